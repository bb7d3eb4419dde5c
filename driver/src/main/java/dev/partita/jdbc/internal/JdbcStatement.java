package dev.partita.jdbc.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.partita.jdbc.ConsumedCapacity;
import dev.partita.jdbc.PartitaStatement;
import dev.partita.jdbc.internal.base.JdbcWrapper;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.jdbc.internal.result.JdbcResultSet;
import dev.partita.jdbc.internal.result.ResultOwner;
import dev.partita.sql.Checkpoint;
import dev.partita.sql.Command;
import dev.partita.sql.Execution;
import dev.partita.sql.Execution.Expect;
import dev.partita.sql.KeyRequest;
import dev.partita.sql.session.CommandSession;
import dev.partita.sql.session.Session;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Limits;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. One thread uses it at a time, except that any may call {@link #cancel}. */
public class JdbcStatement extends JdbcWrapper implements PartitaStatement, ResultOwner {
  private static final @Nullable Object[] NO_ARGUMENTS = {};

  final DriverConnection connection;
  final boolean scrollable;
  private List<List<Session.Call>> batch = List.of();
  private volatile @Nullable StatementResults run;
  private volatile boolean closed;
  private boolean closeOnCompletion;
  private long maxRows;
  int maxFieldSize;
  private int timeoutSeconds;
  private int fetchSize;
  private int fetchDirection = ResultSet.FETCH_FORWARD;
  private boolean poolable = this instanceof PreparedStatement;
  private @Nullable String continuation;
  private @Nullable Checkpoint checkpoint;

  JdbcStatement(DriverConnection connection, boolean scrollable) {
    this.scrollable = scrollable;
    this.connection = connection;
  }

  /** Runs one statement of a script. Its failures count lines from the start of that script. */
  public boolean execute(Command command) throws SQLException {
    run(withoutParameters(List.of(command)), NO_ARGUMENTS, Expect.EITHER, null);
    return getResultSet() != null;
  }

  /** Has the write that it runs keep a checkpoint, and go on from it. */
  public void setCheckpoint(@Nullable Checkpoint checkpoint) {
    this.checkpoint = checkpoint;
  }

  /** That of the SQL which is running, or ran last. Any thread may ask. */
  public Execution execution() {
    StatementResults last = run;
    return last == null ? new Execution() : last.latest();
  }

  /** The statements in SQL that is given to an execute method. */
  List<Command> parse(String sql) throws SQLException {
    checkOpen();
    return withoutParameters(connection.split(sql));
  }

  private static List<Command> withoutParameters(List<Command> commands) throws SQLException {
    for (Command command : commands) {
      if (command.parameterCount() > 0) {
        throw SqlErrors.of(
            ErrorCode.BAD_PARAMETER,
            "The statement has a parameter (?) and no value for it. Write the value in its place, or use a PreparedStatement. JSON's operator ? is written ??.");
      }
    }
    return commands;
  }

  /** Runs the commands and gives their first result. */
  final StatementResults.Result run(
      List<Command> commands,
      @Nullable Object[] arguments,
      Expect expect,
      @Nullable KeyRequest keys)
      throws SQLException {
    CommandSession session = connection.commands();
    StatementResults started = start(expect, keys);
    try {
      if (commands.size() == 1) {
        started.execute(session, commands.get(0), arguments);
      } else {
        started.executeAll(session, calls(commands, arguments));
      }
      return requireNonNull(started.current());
    } catch (RuntimeException e) {
      started.discardResults();
      throw SqlErrors.from(e);
    }
  }

  private StatementResults start(Expect expect, @Nullable KeyRequest keys) throws SQLException {
    checkOpen();
    discardResults();
    StatementResults started = new StatementResults(this, newExecution(expect, keys));
    run = started;
    connection.started(this);
    return started;
  }

  /** Each command with a copy of its share of the arguments. */
  static List<Session.Call> calls(List<Command> commands, @Nullable Object[] arguments) {
    List<Session.Call> calls = new ArrayList<>(commands.size());
    int from = 0;
    for (Command command : commands) {
      int to = from + command.parameterCount();
      calls.add(new Session.Call(command, Arrays.copyOfRange(arguments, from, to)));
      from = to;
    }
    return calls;
  }

  private boolean executeText(String sql, @Nullable KeyRequest keys) throws SQLException {
    return run(parse(sql), NO_ARGUMENTS, Expect.EITHER, keys).rows() != null;
  }

  private long updateText(String sql, @Nullable KeyRequest keys) throws SQLException {
    return run(parse(sql), NO_ARGUMENTS, Expect.COUNT, keys).count();
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return requireNonNull(run(parse(sql), NO_ARGUMENTS, Expect.ROWS, null).rows());
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return executeText(sql, null);
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    return executeText(sql, KeyRequests.of(generatedKeys));
  }

  @Override
  public boolean execute(String sql, int[] keyPositions) throws SQLException {
    return executeText(sql, KeyRequests.of(keyPositions));
  }

  @Override
  public boolean execute(String sql, String[] keyNames) throws SQLException {
    return executeText(sql, KeyRequests.of(keyNames));
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return updateText(sql, null);
  }

  @Override
  public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    return updateText(sql, KeyRequests.of(generatedKeys));
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keyPositions) throws SQLException {
    return updateText(sql, KeyRequests.of(keyPositions));
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keyNames) throws SQLException {
    return updateText(sql, KeyRequests.of(keyNames));
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql));
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql, generatedKeys));
  }

  @Override
  public int executeUpdate(String sql, int[] keyPositions) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql, keyPositions));
  }

  @Override
  public int executeUpdate(String sql, String[] keyNames) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql, keyNames));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    addToBatch(parse(sql), NO_ARGUMENTS);
  }

  final void addToBatch(List<Command> commands, @Nullable Object[] arguments) {
    if (batch.isEmpty()) {
      batch = new ArrayList<>();
    }
    batch.add(calls(commands, arguments));
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch = List.of();
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(Ints::saturatedCast).toArray();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    return runBatch(null);
  }

  final long[] runBatch(@Nullable KeyRequest keys) throws SQLException {
    List<List<Session.Call>> entries = batch;
    clearBatch();
    return start(Expect.COUNT, keys).executeBatch(connection.commands(), entries);
  }

  private StatementResults.@Nullable Result current() throws SQLException {
    checkNotClosed();
    StatementResults last = run;
    return last == null ? null : last.current();
  }

  @Override
  public @Nullable JdbcResultSet getResultSet() throws SQLException {
    StatementResults.Result result = current();
    return result == null ? null : result.rows();
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return Ints.saturatedCast(getLargeUpdateCount());
  }

  @Override
  public long getLargeUpdateCount() throws SQLException {
    StatementResults.Result result = current();
    return result == null ? -1 : result.count();
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public boolean getMoreResults(int closing) throws SQLException {
    if (closing < CLOSE_CURRENT_RESULT || closing > CLOSE_ALL_RESULTS) {
      throw SqlErrors.of(
          ErrorCode.BAD_VALUE,
          closing + " does not say what to do with open results. Use the constants of Statement.");
    }
    lastRun().advance(closing);
    return getResultSet() != null;
  }

  /** The last run, or an empty one before the first. */
  private StatementResults lastRun() throws SQLException {
    checkNotClosed();
    StatementResults last = run;
    return last == null ? new StatementResults(this, new Execution()) : last;
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    return lastRun().generatedKeys();
  }

  @Override
  public ConsumedCapacity getConsumedCapacity() throws SQLException {
    return lastRun().consumed();
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    return lastRun().warnings();
  }

  @Override
  public void clearWarnings() throws SQLException {
    lastRun().clearWarnings();
  }

  @Override
  public void cancel() throws SQLException {
    checkNotClosed();
    cancelRun();
  }

  /** Stops what it is running, even once the connection counts as closed. */
  final void cancelRun() {
    StatementResults last = run;
    if (last != null) {
      last.cancel();
    }
  }

  @Override
  public Connection getConnection() throws SQLException {
    checkOpen();
    return connection;
  }

  @Override
  public void closeOnCompletion() throws SQLException {
    checkOpen();
    closeOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() throws SQLException {
    checkOpen();
    return closeOnCompletion;
  }

  @Override
  public final ZoneId zone() {
    return connection.zone();
  }

  @Override
  public final Limits limits(@Nullable String schema) {
    return connection.limits(schema);
  }

  @Override
  public final boolean connectionWasClosed() {
    return connection.wasClosed();
  }

  @Override
  public final void resultClosed() {
    StatementResults last = run;
    if (closeOnCompletion && (last == null || !last.hasOpenRows())) {
      close();
    }
  }

  private void discardResults() {
    StatementResults last = run;
    if (last != null) {
      last.discardResults();
    }
  }

  @Override
  public void close() {
    closed = true;
    batch = List.of();
    discardResults();
  }

  @Override
  public boolean isClosed() {
    return closed || connection.isClosed();
  }

  @Override
  public final void checkOpen() throws SQLException {
    connection.checkOpen();
    checkNotClosed();
  }

  /** Passes after SHUTDOWN, so that the caller who ran it can still ask what it gave. */
  private void checkNotClosed() throws SQLException {
    connection.checkNotClosed();
    if (closed) {
      throw SqlErrors.wrongState("The statement is closed. Create a new one.");
    }
  }

  // What a caller sets before running it.

  /** An execution with these options. It uses up the continuation token. */
  final Execution newExecution(Execution.Expect expect, @Nullable KeyRequest keys) {
    Execution execution = new Execution();
    execution.setExpect(expect);
    execution.setKeys(keys);
    execution.setMaxRows(maxRows);
    execution.setTimeoutMillis(timeoutSeconds * 1000L);
    execution.setCheckpoint(checkpoint);
    execution.setContinuation(continuation);
    continuation = null;
    return execution;
  }

  @Override
  public void setContinuationToken(@Nullable String token) throws SQLException {
    checkOpen();
    continuation = token;
  }

  @Override
  public int getMaxRows() throws SQLException {
    return Ints.saturatedCast(getLargeMaxRows());
  }

  @Override
  public void setMaxRows(int max) throws SQLException {
    setLargeMaxRows(max);
  }

  @Override
  public long getLargeMaxRows() throws SQLException {
    checkOpen();
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long max) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative("The most rows", max);
    maxRows = max;
  }

  @Override
  public int getQueryTimeout() throws SQLException {
    checkOpen();
    return timeoutSeconds;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative("The time-out", seconds);
    timeoutSeconds = seconds;
  }

  @Override
  public int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  /** A hint, which JDBC lets a driver pass over: the store decides how much a page holds. */
  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative("The fetch size", rows);
    fetchSize = rows;
  }

  @Override
  public int getFetchDirection() throws SQLException {
    checkOpen();
    return fetchDirection;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    JdbcResultSet.checkDirection(direction);
    fetchDirection = direction;
  }

  @Override
  public int getMaxFieldSize() throws SQLException {
    checkOpen();
    return maxFieldSize;
  }

  @Override
  public void setMaxFieldSize(int max) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative("The field size", max);
    maxFieldSize = max;
  }

  /** Escapes are part of the grammar, so there is no step to turn off. */
  @Override
  public void setEscapeProcessing(boolean enable) throws SQLException {
    checkOpen();
  }

  /** JDBC asks a driver without positioned updates to do nothing here. */
  @Override
  public void setCursorName(String name) throws SQLException {
    checkOpen();
  }

  @Override
  public boolean isPoolable() throws SQLException {
    checkOpen();
    return poolable;
  }

  @Override
  public void setPoolable(boolean poolable) throws SQLException {
    checkOpen();
    this.poolable = poolable;
  }

  @Override
  public int getResultSetType() throws SQLException {
    checkOpen();
    return scrollable ? ResultSet.TYPE_SCROLL_INSENSITIVE : ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public int getResultSetConcurrency() throws SQLException {
    checkOpen();
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetHoldability() throws SQLException {
    checkOpen();
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }
}
