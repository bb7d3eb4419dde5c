package dev.partita.sql.session;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.ExecutionError;
import dev.partita.sql.Command;
import dev.partita.sql.Deadline;
import dev.partita.sql.Description;
import dev.partita.sql.Execution;
import dev.partita.sql.Outcome;
import dev.partita.sql.advice.WorkloadReview;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.IsolationLevel;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.cost.Cost;
import dev.partita.sql.exec.Failures;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.parse.Script;
import dev.partita.sql.parse.ScriptPosition;
import dev.partita.sql.setting.Settings;
import dev.partita.sql.sys.RelationViews;
import dev.partita.sql.sys.StatementLog;
import dev.partita.sql.type.SqlType;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.TableStats;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection's conversation with a database. Safe from any thread; statements run one at a
 * time. Every failure is a {@link PartitaException}.
 *
 * <p>Arguments are null or of a class that {@link SqlType.Kind#valueClass} names: every whole
 * number is a Long. A session does not keep or change the array.
 */
public final class Session implements CommandSession, AutoCloseable {
  /** A command with its arguments. */
  public record Call(Command command, @Nullable Object[] arguments) {}

  private final SessionDatabases databases;
  private final SessionState state;
  private final SessionHistory history;
  private final CommandRunner runner;
  private volatile boolean closed;

  /** A commit has no statement to cancel, so closing ends one that is waiting for capacity. */
  private volatile @Nullable Execution committing;

  Session(SessionDatabases databases, Settings settings) {
    this.databases = databases;
    this.state = new SessionState(databases, settings);
    this.history = new SessionHistory(databases.own().database);
    this.runner = new CommandRunner(databases, state, history);
  }

  /** Runs {@code body} as the session's only business, and words whatever it throws. */
  private <T> T alone(Supplier<T> body) {
    synchronized (state.lock) {
      if (isClosed()) {
        throw ErrorCode.CLOSED.error(
            closed
                ? "The connection is closed. Open another."
                : "The database was shut down. Open a new connection.");
      }
      try {
        T result = body.get();
        if (state.open() == null) {
          state.endTemporaries();
        }
        return result;
      } catch (RuntimeException
          | StackOverflowError
          | OutOfMemoryError
          | AssertionError
          | ExecutionError e) {
        throw Failures.of(e);
      } finally {
        databases.timeouts.running = null;
      }
    }
  }

  private void aloneDo(Runnable body) {
    alone(
        () -> {
          body.run();
          return true;
        });
  }

  @Override
  public List<Command> split(String script) {
    List<Script.Piece> pieces = Script.split(script);
    return pieces.size() == 1
        ? List.of(new TextCommand(pieces.get(0)))
        : pieces.stream().<Command>map(TextCommand::new).toList();
  }

  /** The command for a piece of a script that was split elsewhere. */
  public Command command(Script.Piece piece) {
    return new TextCommand(piece);
  }

  @Override
  public void checkSyntax(Command command) {
    aloneDo(() -> ((TextCommand) command).parsed());
  }

  @Override
  public Description describe(Command command) {
    TextCommand text = (TextCommand) command;
    return alone(
        () -> {
          if (!text.parsed().isPlanned()) {
            return new Description(
                Collections.nCopies(text.parameterCount(), SqlType.ANY),
                ShowResults.columns(text.parsed().statement));
          }
          TextCommand.Ready ready =
              runner.plans.plan(text, new Object[text.parameterCount()], Deadline.NONE);
          return new Description(ready.callersTypes(), ready.plan().executable().columns());
        });
  }

  @Override
  public Outcome execute(Command command, @Nullable Object[] arguments, Execution execution) {
    if (execution.continuation() != null
        && !alone(() -> ((TextCommand) command).parsed().isQuery())) {
      throw notResumable();
    }
    return alone(() -> runner.execute((TextCommand) command, arguments, execution));
  }

  @Override
  public void executeBatch(List<Call> calls, Execution execution, Consumer<Outcome> done) {
    if (execution.continuation() != null) {
      throw notResumable();
    }
    if (!calls.isEmpty()) {
      aloneDo(() -> runner.executeBatch(calls, execution, done));
    }
  }

  /** A DELETE that ignored its token would take the rows before that point too. */
  private static PartitaException notResumable() {
    return ErrorCode.BAD_VALUE.error(
        "A continuation token resumes a query, so this statement was not run. Set the token just before its query.");
  }

  /**
   * Runs an import or an export on one schema as one statement, which may scan. While one that
   * {@code writes} runs, no other session writes or changes a definition.
   */
  public <T> T transfer(
      String label,
      String schema,
      boolean writes,
      Execution execution,
      Function<StatementContext, T> work) {
    return alone(() -> runner.transfer(label, databases.named(schema), writes, execution, work));
  }

  /**
   * Runs the definition on a file's {@code line} as a part of the {@link #transfer} that has this
   * context.
   */
  public void defineWithin(StatementContext transfer, String sql, long line) {
    runner.defineWithin(
        transfer,
        (Definition) Parser.statement(sql, new ScriptPosition(Ints.saturatedCast(line), 1)));
  }

  /** False with autocommit off, and between BEGIN and its COMMIT or ROLLBACK. */
  public boolean isAutoCommit() {
    return state.open() == null;
  }

  /** Turning it on commits the open transaction. */
  public void setAutoCommit(boolean autoCommit) {
    aloneDo(
        () -> {
          boolean pending =
              autoCommit
                  && (state.transaction.writes().size() > 0
                      || state.transaction.undo().mark() > 0
                      || !state.transaction.reads().isEmpty());
          state.autoCommit = autoCommit;
          if (pending) {
            commit();
          } else if (autoCommit) {
            rollback();
          }
        });
  }

  public void commit() {
    aloneDo(
        () -> {
          Execution execution = new Execution();
          committing = execution;
          try {
            Deadline deadline = new Deadline(execution);
            runner.constraints.beforeCommit(execution, deadline);
            state.commit(execution.meter(), deadline);
          } finally {
            history.add("COMMIT", "COMMIT", execution.meter());
          }
        });
  }

  public void rollback() {
    aloneDo(state::rollback);
  }

  /** The level of the open transaction, or else of the next. */
  public IsolationLevel isolation() {
    return state.transaction.reads().level();
  }

  /** For this transaction and those after it. Fails if this one has begun at another level. */
  public void setIsolation(IsolationLevel level) {
    aloneDo(
        () -> {
          state.transaction.isolate(level);
          state.transaction.isolateLater(level);
        });
  }

  /** Marks this point of the transaction, and returns the mark. Autocommit must be off. */
  public Object setSavepoint(@Nullable String name) {
    return alone(() -> state.requireOpen().savepoint(name));
  }

  public void rollbackTo(Object savepoint) {
    aloneDo(() -> state.requireOpen().rollbackTo(savepoint));
  }

  public void releaseSavepoint(Object savepoint) {
    aloneDo(() -> state.requireOpen().release(savepoint));
  }

  /** Whether writes fail, by {@link #setReadOnly} or by the {@code readOnly} property. */
  public boolean isReadOnly() {
    return state.readOnly || state.settings.readOnly();
  }

  /** Cannot lift the {@code readOnly} property. */
  public void setReadOnly(boolean readOnly) {
    aloneDo(
        () -> {
          if (readOnly != state.readOnly && state.transaction.hasBegun()) {
            throw ErrorCode.ACTIVE_TRANSACTION.error(
                "setReadOnly cannot change a transaction that has begun. Commit or roll back first.");
          }
          state.readOnly = readOnly;
        });
  }

  /** How long one read or write of a cloud store may take, in milliseconds. Zero for no limit. */
  public int networkTimeout() {
    return databases.timeouts.networkMillis;
  }

  public void setNetworkTimeout(int millis) {
    databases.timeouts.networkMillis = millis;
  }

  public Settings settings() {
    return state.settings;
  }

  @Override
  public Schema schema() {
    return databases.schema();
  }

  /** Asks what other processes have defined in a schema. On a cloud store it costs requests. */
  public void refresh(String schema) {
    databases.named(schema).refresh(new Deadline(new Execution()));
  }

  /** The first schema of the search path that exists, or else public. */
  public String currentSchema() {
    return requireNonNullElse(schema().currentSchema(), Schema.NAME);
  }

  public void setCurrentSchema(String schema) {
    aloneDo(() -> databases.setCurrent(schema, new Deadline(new Execution())));
  }

  /** Those of the store that holds a schema. For {@code sys} or null, the current schema's. */
  public Limits limits(@Nullable String schema) {
    SessionDatabase holder =
        schema == null || SystemView.isSystemSchema(schema)
            ? databases.current()
            : databases.named(schema);
    return holder.store.limits();
  }

  /** A view's columns. It has none if it names something that is gone. */
  public List<Column> columns(View view) {
    return alone(() -> RelationViews.columnsOf(view, schema()));
  }

  /** Null if its store does not know. */
  public @Nullable TableStats stats(Table table) {
    Store store = databases.named(table.schema()).store;
    return store.limits().can(Ability.SIZES)
        ? store.stats(table.name(), databases.timeouts.ambient)
        : null;
  }

  /** The cost of the last statement, as in {@code sys.last_statement}; null before the first. */
  public @Nullable Cost lastCost() {
    return history.lastCost();
  }

  /** What all the sessions of this database have done since it was opened. It is free. */
  public WorkloadReview review() {
    return alone(
        () -> {
          history.flush();
          StatementLog log = databases.own().database.log();
          return WorkloadReview.of(
              databases.observed(null),
              log.all(),
              log.statistics(),
              log.expectations(),
              log.expectedByFile(),
              state.settings.consistency());
        });
  }

  /** True once it is closed or its database is shut down. */
  public boolean isClosed() {
    return closed || databases.isAnyShutDown();
  }

  /** Rolls back the open transaction, and drops the temporary tables. */
  @Override
  public void close() {
    closed = true;
    state.transaction.locks().abandon();
    Execution commit = committing;
    if (commit != null) {
      commit.cancel();
    }
    synchronized (state.lock) {
      state.rollback();
      runner.contexts.closeResults();
      TemporaryStore temporary = databases.temporary();
      if (temporary != null) {
        temporary.close();
      }
      history.flush();
    }
  }
}
