package dev.partita.sql.session;

import dev.partita.sql.Deadline;
import dev.partita.sql.Execution;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.catalog.Constraint;
import dev.partita.sql.catalog.Deferral;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.constraint.ConstraintEnforcer;
import dev.partita.sql.exec.Failures;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.Transaction;
import dev.partita.sql.txn.WriteSet;
import dev.partita.sql.write.sink.BufferedSink;
import dev.partita.store.error.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.util.Util;

/** SET CONSTRAINTS and SET REFERENTIAL_INTEGRITY, and the checks that were left for the commit. */
record ConstraintCommands(
    SessionDatabases databases, SessionState state, StatementContexts contexts) {
  void run(Statement.SetIntegrity set) {
    SessionDatabase target = databases.current();
    state.checkWritable(target);
    target.database.integrity().set(set.on());
  }

  /** In autocommit it changes nothing, since each statement's end is its commit. */
  void run(Statement.SetConstraints set, Execution execution, Deadline deadline) {
    List<GuardTable> named =
        set.names().stream().flatMap(name -> find(name, set.deferred())).toList();
    Transaction transaction = state.open();
    if (transaction == null) {
      return;
    }
    if (!set.deferred()) {
      settle(
          guards ->
              set.names().isEmpty()
                  || named.stream()
                      .anyMatch(each -> each.items().name().equals(guards.items().name())),
          execution,
          deadline);
    }
    if (set.names().isEmpty()) {
      transaction.timing().setAll(set.deferred());
    }
    named.forEach(guards -> transaction.timing().set(guards, set.deferred()));
  }

  private Stream<GuardTable> find(List<String> path, boolean toDefer) {
    String name = Util.last(path);
    Namespace namespace =
        path.size() > 1
            ? databases.named(path.get(0)).namespace()
            : databases.current().namespace();
    List<Constraint> all =
        namespace.outlines().stream()
            .flatMap(table -> table.declaration().constraints().stream())
            .filter(each -> each.name().equalsIgnoreCase(name))
            .toList();
    if (all.isEmpty()) {
      throw ErrorCode.NO_SUCH_TABLE.error(
          "There is no UNIQUE or foreign key %s. SHOW CREATE TABLE lists those of a table."
              .formatted(name));
    } else if (toDefer
        && all.stream().anyMatch(each -> each.deferral() == Deferral.NOT_DEFERRABLE)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Constraint %s is not DEFERRABLE. Drop it, and add it again with that.".formatted(name));
    }
    return namespace.guards().stream().filter(guards -> all.contains(guards.constraint()));
  }

  /** If a deferred check fails, the transaction is rolled back. */
  void beforeCommit(Execution execution, Deadline deadline) {
    try {
      settle(guards -> true, execution, deadline);
    } catch (RuntimeException e) {
      state.rollback();
      throw Failures.of(e).and("The transaction was rolled back.");
    }
  }

  private void settle(Predicate<GuardTable> due, Execution execution, Deadline deadline) {
    WriteSet writes = state.transaction.writes();
    if (writes.deferred().isEmpty()) {
      return;
    }
    Schema schema = databases.schema();
    state.checkTables(schema);
    Table table = writes.deferred().get(0).guards().owner();
    StatementContext context =
        contexts.create(
            databases.named(table.schema()),
            false,
            schema,
            true,
            Set.of(),
            execution,
            deadline,
            null);
    try (context) {
      new BufferedSink(new QueryExecution(context, 0, new Object[0]), state.transaction, table)
          .allOrNone(() -> ConstraintEnforcer.of(context, table).settle(writes, due));
    } finally {
      state.transaction.endStatement();
    }
  }
}
