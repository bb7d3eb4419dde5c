package dev.partita.sql.session;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.ast.Definition;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.txn.Transaction;
import dev.partita.sql.write.sink.UndoableSink;
import dev.partita.store.ForwardingStore;
import dev.partita.store.ReadView;
import dev.partita.store.RequestOptions;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds one session's temporary tables, in the driver's memory on every store. No service sees its
 * requests, so they consume nothing and are never throttled.
 */
final class TemporaryStore extends ForwardingStore {
  /** With no throttle, no lag and nothing to wait for. */
  private static final RequestOptions FREE = RequestOptions.DEFAULTS;

  private final ScratchStore scratch;
  private final Supplier<@Nullable Transaction> open;
  private final Map<String, Definition.CreateTemporary.OnCommit> onCommit = new HashMap<>();

  /** The tables with an entry in {@link #onCommit} that the end of a transaction must see to. */
  private final Set<String> due = new LinkedHashSet<>();

  /** {@code open} gives the session's transaction, or null in autocommit. */
  TemporaryStore(ScratchStore scratch, Supplier<@Nullable Transaction> open) {
    super(scratch.store());
    this.scratch = scratch;
    this.open = open;
  }

  void setOnCommit(String table, Definition.CreateTemporary.OnCommit action) {
    if (action != Definition.CreateTemporary.OnCommit.PRESERVE_ROWS) {
      onCommit.put(table, action);
      due.add(table);
    }
  }

  /** Empties and drops the tables that asked for it. */
  void endTransaction() {
    for (String table : List.copyOf(due)) {
      boolean drops = onCommit.get(table) == Definition.CreateTemporary.OnCommit.DROP;
      Table temporary =
          Table.of(Schema.TEMPORARY, requireNonNull(store.catalog(FREE).tables().get(table)));
      Stream.concat(
              Stream.of(table), temporary.guards().stream().map(guards -> guards.items().name()))
          .forEach(
              name ->
                  alter(
                      drops
                          ? new CatalogChange.DropTable(name)
                          : new CatalogChange.Truncate(name, false),
                      FREE));
    }
    due.clear();
  }

  void close() {
    scratch.close().run();
  }

  private static RequestOptions unthrottled(RequestOptions options) {
    return options.view() == null ? FREE : FREE.withView(options.view());
  }

  @Override
  public Page read(Read request, RequestOptions options) {
    Page page = store.read(request, unthrottled(options));
    return new Page(
        page.items(),
        page.resumeAfter(),
        page.unprocessed(),
        page.itemsRead(),
        page.bytesRead(),
        Capacity.NONE);
  }

  @Override
  public WriteResult write(WriteRequest request, RequestOptions options) {
    Transaction transaction = open.get();
    due.addAll(onCommit.keySet());
    WriteResult result =
        transaction == null
            ? store.write(request, FREE)
            : new UndoableSink(store, transaction.undo()).write(request);
    if (result instanceof WriteResult.Rejected rejected) {
      return new WriteResult.Rejected(rejected.position(), rejected.found(), Capacity.NONE);
    }
    WriteResult.Applied applied = (WriteResult.Applied) result;
    return new WriteResult.Applied(applied.item(), applied.unprocessed(), Capacity.NONE);
  }

  @Override
  public Capacity alter(CatalogChange change, RequestOptions options) {
    store.alter(change, FREE);
    if (change instanceof CatalogChange.DropTable drop) {
      onCommit.remove(drop.table());
      due.remove(drop.table());
    } else if (change instanceof CatalogChange.RenameTable rename
        && onCommit.containsKey(rename.table())) {
      due.remove(rename.table());
      setOnCommit(rename.newName(), onCommit.remove(rename.table()));
    }
    return Capacity.NONE;
  }

  @Override
  public @Nullable ReadView openView() {
    return store.openView();
  }

  @Override
  public <T> T atomically(RequestOptions options, Supplier<T> work) {
    return store.atomically(FREE, work);
  }
}
