package dev.partita.sql.session;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.partita.sql.advice.Workload;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.DatabaseAccess;
import dev.partita.sql.txn.LockManager;
import dev.partita.store.ReadView;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.request.Read;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The databases of a statement that runs on {@code base}. It holds no lock on the others, so it
 * reads them as a query would.
 *
 * @param locksBase whether the definitions of {@code base} cannot change while the statement runs
 * @param generations the count of tables that {@code base} had emptied when the statement began
 * @param otherGenerations the same for the others, by name
 */
record StatementDatabaseAccess(
    SessionDatabases members,
    SessionDatabase base,
    boolean locksBase,
    Schema planned,
    RequestOptions options,
    long generations,
    Map<String, Long> otherGenerations)
    implements DatabaseAccess {

  static StatementDatabaseAccess of(
      SessionDatabases members,
      SessionDatabase base,
      boolean locksBase,
      Schema planned,
      RequestOptions options) {
    Map<String, Long> others =
        members.hasAttached()
            ? members.all().stream()
                .collect(toMap(each -> each.name, each -> each.database.generations().count()))
            : Map.of();
    return new StatementDatabaseAccess(
        members, base, locksBase, planned, options, base.database.generations().count(), others);
  }

  @Override
  public String currentSchema() {
    return planned.home().name();
  }

  @Override
  public @Nullable Store other(String schema) {
    return schema.equals(base.name) ? null : members.named(schema).store;
  }

  @Override
  public void checkUnaltered(String schema, Read request, @Nullable ReadView view) {
    boolean isBase = schema.equals(base.name);
    SessionDatabase member = isBase ? base : members.named(schema);
    Namespace expected = member.in(planned);
    if ((isBase && locksBase) || (view != null && expected.isOf(view.catalog()))) {
      return;
    }
    boolean continues =
        request instanceof Read.Query query
            ? query.after() != null
            : request instanceof Read.Scan scan && scan.after() != null;
    if (view == null
        && continues
        && member
            .database
            .generations()
            .wasEmptiedSince(
                request.table(),
                isBase ? generations : requireNonNull(otherGenerations.get(schema)))) {
      throw ErrorCode.CONFLICT.error(
          "Table "
              + request.table()
              + " was truncated or dropped while this query read it. Run it again.");
    }
    if (!expected.isOf(member.store.catalog(options))) {
      if (member.namespace().find(request.table()) instanceof Table now
          && expected.find(request.table()) instanceof Table old
          && !canStandIn(now, old)) {
        throw ErrorCode.CONFLICT.error(
            "Table " + request.table() + " was altered while this query read it. Run it again.");
      }
    }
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
  public Workload workload(String schema) {
    return database(schema).workload();
  }

  @Override
  public LockManager locks(String schema) {
    return database(schema).rowLocks();
  }

  private Database database(String schema) {
    return (schema.equals(base.name) ? base : members.named(schema)).database;
  }
}
