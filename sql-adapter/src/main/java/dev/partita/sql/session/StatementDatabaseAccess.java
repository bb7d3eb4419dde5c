package dev.partita.sql.session;

import dev.partita.sql.advice.Workload;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.DatabaseAccess;
import dev.partita.sql.expr.SequenceAccess;
import dev.partita.sql.txn.LockManager;
import dev.partita.sql.txn.ReferentialIntegrity;
import dev.partita.store.ReadView;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.request.Read;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The databases of a statement that runs on {@code base}. It holds no lock on the others, so it
 * reads them as a query would.
 *
 * @param locksBase whether the definitions of {@code base} cannot change while the statement runs
 */
record StatementDatabaseAccess(
    SessionDatabases databases,
    SessionDatabase base,
    boolean locksBase,
    Schema planned,
    RequestOptions options,
    SessionState state)
    implements DatabaseAccess {
  @Override
  public Schema latest() {
    return databases.schema().defining(base.name);
  }

  @Override
  public @Nullable Store other(String schema) {
    return schema.equals(base.name) ? null : databases.named(schema).store;
  }

  @Override
  public void checkUnaltered(String schema, Read request, @Nullable ReadView view) {
    boolean isBase = schema.equals(base.name);
    SessionDatabase target = isBase ? base : databases.named(schema);
    Namespace expected = target.in(planned);
    if ((isBase && locksBase) || (view != null && expected.isOf(view.catalog()))) {
      return;
    }
    if (!expected.isOf(target.store.catalog(options))) {
      checkUnaltered(expected, target.namespace(), request, view);
    }
  }

  private static void checkUnaltered(
      Namespace expected, Namespace current, Read request, @Nullable ReadView view) {
    boolean continues =
        request instanceof Read.Query query
            ? query.after() != null
            : request instanceof Read.Scan scan && scan.after() != null;
    if (view == null && continues && current.wasEmptiedSince(expected, request.table())) {
      throw ErrorCode.CONFLICT.error(
          "Table "
              + request.table()
              + " was truncated or dropped while this query read it. Run it again.");
    } else if (current.find(request.table()) instanceof Table now
        && expected.find(request.table()) instanceof Table old
        && !canStandIn(now, old)) {
      throw ErrorCode.CONFLICT.error(
          "Table " + request.table() + " was altered while this query read it. Run it again.");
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
  public String location() {
    return base.database.location();
  }

  @Override
  public Object sessionLock() {
    return state.lock;
  }

  @Override
  public SequenceAccess sequences(String schema) {
    SessionDatabase holder = databases.named(schema);
    return new SessionSequences(
        holder,
        name -> holder.name.equals(schema) ? name : databases.schema().storedName(schema, name),
        state,
        options);
  }

  @Override
  public Workload workload(String schema) {
    return database(schema).workload();
  }

  @Override
  public LockManager locks(String schema) {
    return database(schema).rowLocks();
  }

  @Override
  public void checkNoNewConstraint(Table table, boolean asParent) {
    if (base.simulated || base.in(planned).isOf(base.store.catalog(options))) {
      return;
    }
    Namespace now = base.namespace();
    Set<String> added = new HashSet<>(now.guardTablesOn(table));
    added.removeAll(base.in(planned).guardTablesOn(table));
    table.guards().forEach(guards -> added.remove(guards.items().name()));
    now.referencesTo(table).stream()
        .filter(guards -> !asParent && !guards.owner().name().equals(table.name()))
        .forEach(guards -> added.remove(guards.items().name()));
    if (!added.isEmpty()) {
      throw ErrorCode.CONFLICT.error(
          "Another process added a constraint on table %s during this statement. Run it again."
              .formatted(table));
    }
  }

  @Override
  public ReferentialIntegrity integrity(String schema) {
    return database(schema).integrity();
  }

  private Database database(String schema) {
    return (schema.equals(base.name) ? base : databases.named(schema)).database;
  }
}
