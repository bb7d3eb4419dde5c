package dev.partita.sql.session;

import dev.partita.sql.Deadline;
import dev.partita.sql.Execution;
import dev.partita.sql.Outcome;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.parse.Hint;
import dev.partita.sql.write.WritePlan;
import dev.partita.sql.write.sink.PutBatch;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a session's commands, batches and transfers, one at a time, and enters each in its history.
 */
final class CommandRunner {
  private final SessionDatabases databases;
  private final SessionState state;
  private final SessionHistory history;
  final StatementContexts contexts;
  final PlanRunner plans;
  final ConstraintCommands constraints;

  CommandRunner(SessionDatabases databases, SessionState state, SessionHistory history) {
    this.databases = databases;
    this.state = state;
    this.history = history;
    this.contexts = new StatementContexts(databases, state, history);
    this.plans = new PlanRunner(databases, state, contexts);
    this.constraints = new ConstraintCommands(databases, state, contexts);
  }

  Outcome execute(TextCommand command, @Nullable Object[] arguments, Execution execution) {
    Deadline deadline = begin(execution);
    try {
      if (!command.parsed(deadline).isPlanned()) {
        return unplanned(command, arguments, execution, deadline);
      }
      return plans.execute(command, arguments, execution, deadline);
    } finally {
      deadline.pause();
      if (!execution.isFree()) {
        history.add(command.sql(), command.label(), execution, state.open() != null);
      }
    }
  }

  private Deadline begin(Execution execution) {
    Deadline deadline = new Deadline(execution);
    databases.timeouts.running = deadline;
    return deadline;
  }

  void executeBatch(List<Session.Call> calls, Execution execution, Consumer<Outcome> done) {
    Deadline deadline = begin(execution);
    Deque<Session.Call> rest = new ArrayDeque<>(calls);
    try {
      while (!rest.isEmpty()) {
        SessionDatabase target = writtenByFirst(rest, deadline);
        if (target == null) {
          Session.Call call = rest.remove();
          done.accept(unplanned(commandOf(call), call.arguments(), execution, deadline));
        } else if (state.open() != null || runsAlone(rest)) {
          deadline.check();
          Session.Call call = rest.remove();
          done.accept(plans.execute(commandOf(call), call.arguments(), execution, deadline));
        } else {
          state.startWriting(target, deadline);
          try {
            writeSome(target, rest, execution, deadline, done);
          } finally {
            state.stopWriting(target);
          }
        }
      }
    } finally {
      TextCommand first = commandOf(calls.get(0));
      history.add(first.sql(), first.label(), execution.meter());
    }
  }

  private static boolean runsAlone(Deque<Session.Call> calls) {
    return commandOf(calls.element()).parsed().runsAlone();
  }

  /** Null when there is no call, or the first needs no plan. */
  private @Nullable SessionDatabase writtenByFirst(Deque<Session.Call> calls, Deadline deadline) {
    ParsedStatement first = calls.isEmpty() ? null : commandOf(calls.element()).parsed(deadline);
    return first != null && first.isPlanned() ? databases.writtenBy(first.statement) : null;
  }

  /**
   * In autocommit, runs the calls up to the next that needs no plan, or is for another database.
   */
  private void writeSome(
      SessionDatabase target,
      Deque<Session.Call> rest,
      Execution execution,
      Deadline deadline,
      Consumer<Outcome> done) {
    PutBatch puts =
        new PutBatch(target.store, state.options(true, deadline), execution.meter(), deadline);
    try {
      while (target.equals(writtenByFirst(rest, deadline)) && !runsAlone(rest)) {
        deadline.check();
        Session.Call call = rest.remove();
        TextCommand.Ready ready = plans.plan(commandOf(call), call.arguments(), deadline);
        StatementContext context =
            contexts.forPlan(target, true, ready, commandOf(call), execution, deadline);
        if (ready.plan().executable() instanceof WritePlan write && write.isBlindPut()) {
          try (context) {
            plans.sample(ready, target, context, true);
            write.addTo(puts, plans.runs(ready, target, context).get(), done);
          }
        } else {
          puts.flush();
          done.accept(plans.run(ready, target, context));
        }
      }
    } finally {
      // The puts before a failed call are written, as they would be one by one.
      puts.flush();
    }
  }

  <T> T transfer(
      String label,
      SessionDatabase target,
      boolean writes,
      Execution execution,
      Function<StatementContext, T> work) {
    Deadline deadline = begin(execution);
    StatementContext context =
        contexts.forCommand(
            target, writes, Set.of(Hint.ALLOW_SCAN), execution, deadline, state.open());
    try (context) {
      target.refresh(deadline);
      if (!writes) {
        return work.apply(context);
      }
      state.checkWritable(target);
      return target.database.alone(
          deadline, () -> context.store().atomically(context.options(), () -> work.apply(context)));
    } finally {
      history.add(label, label, execution.meter());
    }
  }

  void defineWithin(StatementContext transfer, Definition definition) {
    SessionDatabase target = state.definedBy(definition);
    if (!target.store.equals(transfer.store())) {
      throw ErrorCode.BAD_VALUE.error(
          "An import stays within one database, and this belongs in %s. Connect to the database that is to have it."
              .formatted(target.name));
    }
    StatementContext context =
        contexts.forCommand(
            target,
            true,
            definition instanceof Definition.CreateView ? Set.of() : transfer.hints(),
            transfer.execution(),
            transfer.deadline(),
            null);
    try (context) {
      state.define(target, definition, context);
    }
  }

  private static TextCommand commandOf(Session.Call call) {
    return (TextCommand) call.command();
  }

  private Outcome unplanned(
      TextCommand command, @Nullable Object[] arguments, Execution execution, Deadline deadline) {
    Statement statement = command.unplanned(arguments);
    boolean shows = ShowResults.columns(statement) != null;
    execution.checkExpected(shows);
    if (shows) {
      if (!(statement instanceof Statement.ShowOption)) {
        (statement instanceof Statement.ShowCreate show
                ? databases.holding(show.name())
                : statement instanceof Statement.ShowRelation relation
                    ? databases.holding(relation.name())
                    : databases.current())
            .refresh(deadline);
      }
      return Outcome.of(
          ShowResults.rows(statement, databases.schema(), databases.searchPath(), state.settings));
    }
    SessionDatabase target =
        statement instanceof Definition definition ? state.definedBy(definition) : databases.own();
    StatementContext context =
        contexts.forCommand(
            target,
            true,
            command.hints(),
            execution,
            deadline,
            target.name.equals(Schema.TEMPORARY) ? state.open() : null);
    try (context) {
      if (statement instanceof Statement.Commit
          || (statement instanceof Definition && !target.name.equals(Schema.TEMPORARY))) {
        constraints.beforeCommit(execution, deadline);
      }
      if (statement instanceof Statement.SetConstraints set) {
        constraints.run(set, execution, deadline);
      } else if (statement instanceof Statement.SetIntegrity set) {
        constraints.run(set);
      } else if (statement instanceof Definition definition) {
        state.define(target, definition, context);
      } else {
        state.run(statement, context);
      }
    }
    return Outcome.DONE;
  }
}
