package dev.partita.sql.session;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.Deadline;
import dev.partita.sql.Execution;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.exec.StatementScope;
import dev.partita.sql.exec.StreamRead;
import dev.partita.sql.exec.SystemRead;
import dev.partita.sql.parse.Hint;
import dev.partita.sql.sys.StreamRows;
import dev.partita.sql.sys.SystemViews;
import dev.partita.sql.txn.Transaction;
import dev.partita.store.RequestOptions;
import dev.partita.store.Simulation;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes what each of a session's statements runs with, and keeps track of those not yet ended. */
final class StatementContexts implements SystemRead.Source {
  private final SessionDatabases databases;
  private final SessionState state;
  private final SessionHistory history;

  /** Those of the results that are still being read. */
  private final Set<StatementScope> openScopes = ConcurrentHashMap.newKeySet();

  StatementContexts(SessionDatabases databases, SessionState state, SessionHistory history) {
    this.databases = databases;
    this.state = state;
    this.history = history;
  }

  /** A statement that does not hold its database's lock reads it as a query. */
  StatementContext forPlan(
      SessionDatabase target,
      boolean holdsLock,
      TextCommand.Ready ready,
      TextCommand command,
      Execution execution,
      Deadline deadline) {
    execution.offerShape(command.label());
    execution.setSetUp(
        state.settings.isSetUp()
            || databases.own().database.workload().callSites().isRunAsSetUp(command.label()));
    return create(
        target,
        holdsLock,
        ready.schema(),
        !command.parsed().isQuery() || command.parsed().locksRows(),
        command.hints(),
        execution,
        deadline,
        state.open());
  }

  /** For what has no plan, and runs while the definitions of its database cannot change. */
  StatementContext forCommand(
      SessionDatabase target,
      boolean toWrite,
      Set<Hint> hints,
      Execution execution,
      Deadline deadline,
      @Nullable Transaction transaction) {
    return create(
        target, true, databases.schema(), toWrite, hints, execution, deadline, transaction);
  }

  StatementContext create(
      SessionDatabase target,
      boolean holdsLock,
      Schema schema,
      boolean toWrite,
      Set<Hint> hints,
      Execution execution,
      Deadline deadline,
      @Nullable Transaction transaction) {
    RequestOptions options = state.options(toWrite, deadline);
    return new StatementContext(
        target.store,
        options,
        state.settings,
        toWrite,
        hints,
        execution,
        transaction,
        this,
        new StatementDatabaseAccess(databases, target, holdsLock, schema, options, state),
        deadline,
        new StatementScope(openScopes));
  }

  /** Ends the statements whose results are still open. */
  void closeResults() {
    openScopes.forEach(StatementScope::close);
  }

  @Override
  public Iterator<@Nullable Object[]> changes(SystemView stream, StreamRead.Span span) {
    Simulation simulation =
        databases.observed(null).stream()
            .filter(database -> database.schema().home().name().equals(stream.schema()))
            .findFirst()
            .flatMap(database -> database.store().simulation())
            .orElseThrow();
    return new StreamRows(simulation, requireNonNull(stream.streamOf()), span);
  }

  @Override
  public Iterator<@Nullable Object[]> rows(SystemView view, @Nullable String table) {
    history.flush();
    return SystemViews.rows(
        view,
        new SystemViews.State(
            databases.observed(table),
            databases.current().store,
            state.settings,
            databases.own().database.log(),
            history.lastSql(),
            history.lastCost()));
  }
}
