package dev.partita.sql.session;

import dev.partita.sql.Execution;
import dev.partita.sql.Outcome;
import dev.partita.sql.Session;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.exec.Deadline;
import dev.partita.sql.exec.Executable;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.exec.StatementScope;
import dev.partita.sql.exec.SystemRead;
import dev.partita.sql.parse.Definition;
import dev.partita.sql.parse.Hint;
import dev.partita.sql.parse.Statement;
import dev.partita.sql.sys.SystemViews;
import dev.partita.sql.txn.LockConflict;
import dev.partita.sql.txn.Transaction;
import dev.partita.sql.write.PutBatch;
import dev.partita.sql.write.WritePlan;
import dev.partita.store.RequestOptions;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a session's commands, one at a time. */
final class CommandRunner {
  /** A service may go on listing a table that it cannot read. */
  private static final int MOST_MISSES = 8;

  private final SessionDatabases members;
  private final SessionState state;
  private final SessionHistory history;

  private final SystemRead.Source system = this::systemRows;

  /** Those of the results that are still being read. */
  private final Set<StatementScope> openScopes = ConcurrentHashMap.newKeySet();

  /** Whether the command that is running reads only {@code sys}, and so is not a statement. */
  private boolean free;

  CommandRunner(SessionDatabases members, SessionState state, SessionHistory history) {
    this.members = members;
    this.state = state;
    this.history = history;
  }

  Outcome execute(TextCommand command, @Nullable Object[] arguments, Execution execution) {
    Deadline deadline = begin(execution);
    free = false;
    try {
      if (!command.parsed(deadline).isPlanned()) {
        return unplanned(command, arguments, execution, deadline);
      }
      return plannedWithLocks(command, arguments, execution, deadline);
    } finally {
      deadline.pause();
      if (!free) {
        history.add(command.sql(), command.label(), execution.meter());
      }
    }
  }

  /** In a transaction, waits for the rows that the statement finds locked, and runs it again. */
  private Outcome plannedWithLocks(
      TextCommand command, @Nullable Object[] arguments, Execution execution, Deadline deadline) {
    Transaction transaction = state.open();
    if (transaction == null) {
      return planned(command, arguments, execution, deadline);
    }
    try {
      while (true) {
        try {
          return planned(command, arguments, execution, deadline);
        } catch (LockConflict conflict) {
          transaction.locks().await(conflict, state.settings.lockTimeout(), deadline);
        }
      }
    } finally {
      transaction.endStatement();
    }
  }

  private Outcome planned(
      TextCommand command, @Nullable Object[] arguments, Execution execution, Deadline deadline) {
    if (command.parsed().isQuery()) {
      return query(command, arguments, execution, deadline);
    }
    SessionDatabase member = members.writtenBy(command.parsed().statement);
    member.database.lock().startWriting(deadline);
    try {
      TextCommand.Ready ready = plan(command, arguments, deadline);
      return run(ready, member, context(member, true, ready, command, execution, deadline));
    } finally {
      member.database.lock().stopWriting();
    }
  }

  /** Ends the statements whose results are still open. */
  void closeResults() {
    openScopes.forEach(StatementScope::close);
  }

  private Deadline begin(Execution execution) {
    Deadline deadline = new Deadline(execution);
    members.timeouts.running = deadline;
    return deadline;
  }

  /** Plans again if a definition changes between planning and the first page. */
  private Outcome query(
      TextCommand command, @Nullable Object[] arguments, Execution execution, Deadline deadline) {
    for (int misses = 0; ; ) {
      TextCommand.Ready ready = plan(command, arguments, deadline);
      SessionDatabase member = members.own();
      try {
        return run(ready, member, context(member, false, ready, command, execution, deadline));
      } catch (PartitaException e) {
        boolean mayPass =
            e.code() == ErrorCode.CONFLICT
                || (e.code() == ErrorCode.NO_SUCH_TABLE && ++misses < MOST_MISSES);
        if (!mayPass || ready.schema().equals(members.schema())) {
          throw e;
        }
      }
    }
  }

  void executeBatch(List<Session.Call> calls, Execution execution, Consumer<Outcome> done) {
    Deadline deadline = begin(execution);
    Deque<Session.Call> rest = new ArrayDeque<>(calls);
    try {
      while (!rest.isEmpty()) {
        SessionDatabase member = writtenByFirst(rest, deadline);
        if (member == null) {
          Session.Call call = rest.remove();
          done.accept(unplanned(commandOf(call), call.arguments(), execution, deadline));
        } else if (state.open() != null) {
          deadline.check();
          Session.Call call = rest.remove();
          done.accept(plannedWithLocks(commandOf(call), call.arguments(), execution, deadline));
        } else {
          member.database.lock().startWriting(deadline);
          try {
            writeSome(member, rest, execution, deadline, done);
          } finally {
            member.database.lock().stopWriting();
          }
        }
      }
    } finally {
      TextCommand first = commandOf(calls.get(0));
      history.add(first.sql(), first.label(), execution.meter());
    }
  }

  /** Null when there is no call, or the first needs no plan. */
  private @Nullable SessionDatabase writtenByFirst(Deque<Session.Call> calls, Deadline deadline) {
    ParsedStatement first = calls.isEmpty() ? null : commandOf(calls.element()).parsed(deadline);
    return first != null && first.isPlanned() ? members.writtenBy(first.statement) : null;
  }

  /**
   * In autocommit, runs the calls up to the next that needs no plan, or is for another database.
   */
  private void writeSome(
      SessionDatabase member,
      Deque<Session.Call> rest,
      Execution execution,
      Deadline deadline,
      Consumer<Outcome> done) {
    PutBatch puts =
        new PutBatch(member.store, state.options(true, deadline), execution.meter(), deadline);
    try {
      while (member.equals(writtenByFirst(rest, deadline))) {
        deadline.check();
        Session.Call call = rest.remove();
        TextCommand.Ready ready = plan(commandOf(call), call.arguments(), deadline);
        StatementContext context =
            context(member, true, ready, commandOf(call), execution, deadline);
        if (ready.plan().executable() instanceof WritePlan write && write.isBlindPut()) {
          try {
            write.addTo(puts, runs(ready, member, context).get(), done);
          } finally {
            context.scope().close();
          }
        } else {
          puts.flush();
          done.accept(run(ready, member, context));
        }
      }
    } finally {
      // The puts before a failed call are written, as they would be one by one.
      puts.flush();
    }
  }

  <T> T transfer(
      String label,
      SessionDatabase member,
      boolean writes,
      Execution execution,
      Function<StatementContext, T> work) {
    Deadline deadline = begin(execution);
    StatementContext context =
        context(
            member,
            true,
            members.schema(),
            writes,
            Set.of(Hint.ALLOW_SCAN),
            execution,
            deadline,
            state.open());
    try {
      member.refresh(deadline);
      if (!writes) {
        return work.apply(context);
      }
      state.checkWritable(member);
      return member.database.alone(
          deadline, () -> context.store().atomically(context.options(), () -> work.apply(context)));
    } finally {
      context.scope().close();
      history.add(label, label, execution.meter());
    }
  }

  private static TextCommand commandOf(Session.Call call) {
    return (TextCommand) call.command();
  }

  TextCommand.Ready plan(TextCommand command, @Nullable Object[] arguments, Deadline deadline) {
    Schema known = members.schema();
    TextCommand.Ready ready;
    try {
      ready = command.plan(arguments, known, state.settings.consistency(), deadline);
    } catch (PartitaException e) {
      if (!members.mayBeOutdated(known, e, deadline)) {
        throw e;
      }
      ready = command.plan(arguments, members.schema(), state.settings.consistency(), deadline);
    }
    free = ready.plan().isFree();
    return ready;
  }

  private Outcome run(TextCommand.Ready ready, SessionDatabase member, StatementContext context) {
    Executable executable = ready.plan().executable();
    Supplier<QueryExecution> runs = runs(ready, member, context);
    try {
      return context.transaction() == null || ready.plan().isFree()
          ? executable.execute(runs)
          : state.inTransaction(ready.schema(), context.meter(), () -> executable.execute(runs));
    } finally {
      context.scope().closeUnlessHandedOn();
    }
  }

  private Supplier<QueryExecution> runs(
      TextCommand.Ready ready, SessionDatabase member, StatementContext context) {
    Executable executable = ready.plan().executable();
    // A caller who wants a count, as jOOQ does, takes the rows of a RETURNING as generated keys.
    boolean asKeys = executable instanceof WritePlan;
    checkExpected(
        context.execution(),
        executable.columns() != null
            && !(asKeys && context.execution().expect() == Execution.Expect.COUNT));
    if (executable.writes()) {
      state.checkWritable(member);
    } else if (context.transaction() != null) {
      executable.lockedTables().forEach(state::checkLockable);
    }
    return () -> {
      context.scope().restart();
      return new QueryExecution(context, ready.plan().slotCount(), ready.arguments());
    };
  }

  private Outcome unplanned(
      TextCommand command, @Nullable Object[] arguments, Execution execution, Deadline deadline) {
    Statement statement = command.unplanned(arguments);
    boolean shows = ShowResults.columns(statement) != null;
    checkExpected(execution, shows);
    if (shows) {
      if (!(statement instanceof Statement.ShowOption)) {
        (statement instanceof Statement.ShowCreate show
                ? members.holding(show.name())
                : members.current())
            .refresh(deadline);
      }
      return Outcome.of(ShowResults.rows(statement, members.schema(), state.settings));
    }
    SessionDatabase member =
        statement instanceof Definition definition ? members.definedBy(definition) : members.own();
    StatementContext context =
        context(member, true, members.schema(), true, command.hints(), execution, deadline, null);
    try {
      if (statement instanceof Definition definition) {
        state.define(member, definition, context);
      } else {
        state.run(statement, context);
      }
    } finally {
      context.scope().close();
    }
    return Outcome.DONE;
  }

  /** A statement that does not hold the member's lock reads it as a query. */
  private StatementContext context(
      SessionDatabase member,
      boolean holdsLock,
      TextCommand.Ready ready,
      TextCommand command,
      Execution execution,
      Deadline deadline) {
    return context(
        member,
        holdsLock,
        ready.schema(),
        !command.parsed().isQuery() || command.parsed().locksRows(),
        command.hints(),
        execution,
        deadline,
        state.open());
  }

  private StatementContext context(
      SessionDatabase member,
      boolean holdsLock,
      Schema schema,
      boolean toWrite,
      Set<Hint> hints,
      Execution execution,
      Deadline deadline,
      @Nullable Transaction transaction) {
    RequestOptions options = state.options(toWrite, deadline);
    return new StatementContext(
        member.store,
        options,
        state.settings,
        toWrite,
        hints,
        execution,
        transaction,
        system,
        new StatementDatabaseAccess(members, member, holdsLock, schema, options),
        deadline,
        new StatementScope(openScopes),
        null);
  }

  private static void checkExpected(Execution execution, boolean givesRows) {
    if (execution.expect() == (givesRows ? Execution.Expect.COUNT : Execution.Expect.ROWS)) {
      throw ErrorCode.WRONG_METHOD.error(
          givesRows
              ? "This statement gives rows, so it was not run. Use executeQuery or execute."
              : "This statement gives no rows, so it was not run. Use executeUpdate or execute.");
    }
  }

  private Iterator<@Nullable Object[]> systemRows(
      SystemView view, long afterSeq, @Nullable String table) {
    history.flush();
    return SystemViews.rows(
        view,
        afterSeq,
        new SystemViews.State(
            members.observed(table),
            members.current().store,
            state.settings,
            members.own().database.log(),
            history.lastSql(),
            history.lastCost()));
  }
}
