package dev.partita.sql.session;

import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.store.ForwardingStore;
import dev.partita.store.ReadView;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.simulation.Simulation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The store as a query sees it. A query holds no lock, so its table may be altered between two
 * pages, unless it reads a snapshot of the definitions that it was planned for. Rather than show a
 * renamed or dropped column as NULL, or end early, it then fails.
 */
record PlannedStore(Store store, SessionDatabase member, Namespace planned, long generations)
    implements ForwardingStore {
  static PlannedStore of(SessionDatabase member, Store store, Schema planned) {
    return new PlannedStore(
        store, member, member.in(planned), member.database.generations().count());
  }

  @Override
  public Page read(Read request) {
    return read(request, null);
  }

  @Override
  public Page read(Read request, @Nullable ReadView view) {
    Page page = store.read(request, view);
    if (view != null && planned.isOf(view.catalog())) {
      return page;
    }
    boolean continues =
        request instanceof Read.Query query
            ? query.after() != null
            : request instanceof Read.Scan scan && scan.after() != null;
    if (view == null
        && continues
        && member.database.generations().wasEmptiedSince(request.table(), generations)) {
      throw ErrorCode.CONFLICT.error(
          "Table "
              + request.table()
              + " was truncated or dropped while this query read it. Run it again.");
    }
    if (!planned.isOf(store.catalog())) {
      if (member.namespace().find(request.table()) instanceof Table now
          && planned.find(request.table()) instanceof Table old
          && !canStandIn(now, old)) {
        throw ErrorCode.CONFLICT.error(
            "Table " + request.table() + " was altered while this query read it. Run it again.");
      }
    }
    return page;
  }

  private static boolean canStandIn(Table now, Table old) {
    return now.key().equals(old.key())
        && old.columns().stream()
            .allMatch(
                column ->
                    now.declares(column.name())
                        && now.column(column.name()).type().equals(column.type()));
  }

  @Override
  public Optional<Simulation> simulation() {
    return store.simulation();
  }
}
