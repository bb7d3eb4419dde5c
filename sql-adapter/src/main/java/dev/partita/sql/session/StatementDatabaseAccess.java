package dev.partita.sql.session;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.advice.Workload;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.exec.DatabaseAccess;
import dev.partita.sql.txn.LockManager;
import dev.partita.store.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The stores of a statement that runs on {@code base}. It holds no lock on the others, so it reads
 * them as a query would.
 */
record StatementDatabaseAccess(
    SessionDatabases members, SessionDatabase base, String currentSchema, Map<String, Store> others)
    implements DatabaseAccess {
  static StatementDatabaseAccess of(
      SessionDatabases members,
      SessionDatabase base,
      Schema planned,
      Function<SessionDatabase, Store> stores) {
    Map<String, Store> others = new HashMap<>();
    for (SessionDatabase member : members.all()) {
      if (!member.equals(base)) {
        others.put(member.name, PlannedStore.of(member, stores.apply(member), planned));
      }
    }
    return new StatementDatabaseAccess(members, base, planned.home().name(), others);
  }

  @Override
  public @Nullable Store other(String schema) {
    return schema.equals(base.name) ? null : requireNonNull(others.get(schema));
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
