package dev.partita.sql.session;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.advice.Workload;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.exec.Reach;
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
record StatementReach(Members members, Member base, String currentSchema, Map<String, Store> others)
    implements Reach {
  static StatementReach of(
      Members members, Member base, Schema planned, Function<Member, Store> stores) {
    Map<String, Store> others = new HashMap<>();
    for (Member member : members.all()) {
      if (!member.equals(base)) {
        others.put(member.name, PlannedStore.of(member, stores.apply(member), planned));
      }
    }
    return new StatementReach(members, base, planned.home().name(), others);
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
