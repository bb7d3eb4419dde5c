package dev.partita.jdbc.internal;

import dev.partita.jdbc.ConsumedCapacity;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.jdbc.internal.result.BufferedCursor;
import dev.partita.jdbc.internal.result.JdbcResultSet;
import dev.partita.jdbc.internal.result.ResultCursor;
import dev.partita.jdbc.internal.result.StreamingCursor;
import dev.partita.jdbc.internal.value.PublicCosts;
import dev.partita.sql.Command;
import dev.partita.sql.Execution;
import dev.partita.sql.Outcome;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.Rows;
import dev.partita.sql.cost.Warning;
import dev.partita.sql.session.CommandSession;
import dev.partita.sql.session.Session;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a statement object, which may hold several SQL statements or a batch. It keeps
 * their results, warnings and cost until the next.
 */
final class StatementResults {
  /** What one SQL statement gave: rows, or else a count. */
  record Result(@Nullable JdbcResultSet rows, long count) {}

  private final JdbcStatement statement;
  private List<Result> results = List.of();
  private List<Execution> finished = List.of();
  private volatile Execution latest;
  private volatile boolean cancelled;
  private @Nullable List<ResultColumn> keyColumns;
  private List<@Nullable Object[]> keyRows = List.of();
  private int position;
  private int clearedWarnings;

  StatementResults(JdbcStatement statement, Execution first) {
    this.statement = statement;
    this.latest = first;
  }

  void execute(CommandSession session, Command command, @Nullable Object[] arguments) {
    Outcome outcome = session.execute(command, arguments, latest);
    results = List.of(resultOf(outcome, statement.scrollable));
    keepKeys(outcome);
  }

  /**
   * Runs several statements. A query that is not the last is read at once, before the next can
   * change its rows.
   */
  void executeAll(CommandSession session, List<Session.Call> calls) {
    results = new ArrayList<>();
    Execution wishes = latest;
    boolean query = wishes.expect() == Execution.Expect.ROWS;
    if (calls.isEmpty() && query) {
      throw ErrorCode.SYNTAX.error("The SQL holds no statement. Give a query.");
    } else if (wishes.continuation() != null) {
      throw ErrorCode.BAD_VALUE.error("A continuation token resumes one query. Run it on its own.");
    } else if (calls.isEmpty()) {
      results.add(new Result(null, 0));
    }
    calls.forEach(call -> session.checkSyntax(call.command()));
    finished = new ArrayList<>();
    long start = System.nanoTime();
    for (int i = 0; i < calls.size(); i++) {
      boolean last = i == calls.size() - 1;
      Execution execution =
          statement.newExecution(
              query && !last ? Execution.Expect.COUNT : wishes.expect(), wishes.keys());
      if (wishes.timeoutMillis() > 0) {
        long left =
            wishes.timeoutMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        if (left <= 0) {
          throw stopped(ErrorCode.TIMED_OUT, "timed out", i);
        }
        execution.setTimeoutMillis(left);
      }
      finished.add(latest);
      latest = execution;
      if (cancelled) {
        throw stopped(ErrorCode.CANCELLED, "was cancelled", i);
      }
      Outcome outcome =
          session.execute(calls.get(i).command(), calls.get(i).arguments(), execution);
      results.add(resultOf(outcome, statement.scrollable || !last));
      keepKeys(outcome);
    }
    position = query ? calls.size() - 1 : 0;
  }

  private static PartitaException stopped(ErrorCode code, String why, int done) {
    return code.error("The script " + why + " after " + done + " of its statements.");
  }

  /** Runs a batch, and gives each entry's count: the sum over its statements. */
  long[] executeBatch(CommandSession session, List<List<Session.Call>> entries)
      throws BatchUpdateException {
    List<Session.Call> calls = new ArrayList<>(entries.size());
    entries.forEach(calls::addAll);
    List<Long> counts = new ArrayList<>(calls.size());
    try {
      session.executeBatch(
          calls,
          latest,
          outcome -> {
            counts.add(outcome.count());
            keepKeys(outcome);
          });
    } catch (RuntimeException e) {
      throw SqlErrors.inBatch(SqlErrors.from(e), byEntry(entries, counts));
    }
    return byEntry(entries, counts);
  }

  /** The counts of the entries that ran to their end. */
  private static long[] byEntry(List<List<Session.Call>> entries, List<Long> counts) {
    long[] sums = new long[entries.size()];
    int next = 0;
    for (int entry = 0; entry < sums.length; entry++) {
      int end = next + entries.get(entry).size();
      if (end > counts.size()) {
        return Arrays.copyOf(sums, entry);
      }
      while (next < end) {
        sums[entry] += counts.get(next++);
      }
    }
    return sums;
  }

  private Result resultOf(Outcome outcome, boolean readAtOnce) {
    Rows rows = outcome.rows();
    if (rows == null || latest.expect() == Execution.Expect.COUNT) {
      return new Result(null, outcome.count());
    }
    ResultCursor cursor = readAtOnce ? BufferedCursor.readAll(rows) : new StreamingCursor(rows);
    return new Result(
        new JdbcResultSet(statement, latest, rows.columns(), cursor, statement.scrollable)
            .withMaxFieldSize(statement.maxFieldSize),
        -1);
  }

  /**
   * Keys add up over statements that give the same columns. Otherwise the last statement's are
   * kept. A caller who wants a count gets the rows of a RETURNING clause as the keys.
   */
  private void keepKeys(Outcome outcome) {
    Rows keys =
        outcome.rows() != null && latest.expect() == Execution.Expect.COUNT
            ? outcome.rows()
            : outcome.generatedKeys();
    if (keys == null) {
      return;
    }
    if (!keys.columns().equals(keyColumns)) {
      keyColumns = keys.columns();
      keyRows = new ArrayList<>();
    }
    while (keys.next()) {
      keyRows.add(keys.copyRow());
    }
  }

  ResultSet generatedKeys() {
    return new JdbcResultSet(
        statement,
        new Execution(),
        keyColumns == null ? List.of() : keyColumns,
        new BufferedCursor(keyRows),
        statement.scrollable);
  }

  /** The current result, or null after the last. */
  @Nullable Result current() {
    return position < results.size() ? results.get(position) : null;
  }

  /**
   * Moves to the next result, closing earlier ones as {@link Statement#getMoreResults(int)} says.
   */
  void advance(int closing) {
    int end = Math.min(position + 1, results.size());
    if (closing != Statement.KEEP_CURRENT_RESULT) {
      release(closing == Statement.CLOSE_ALL_RESULTS ? 0 : position, end);
    }
    position = end;
  }

  boolean hasOpenRows() {
    return results.stream().anyMatch(result -> result.rows() != null && !result.rows().isClosed());
  }

  /** Closes every result. The cost and warnings stay. */
  void discardResults() {
    release(0, results.size());
    position = results.size();
  }

  private void release(int from, int to) {
    for (int i = from; i < to; i++) {
      JdbcResultSet rows = results.get(i).rows();
      if (rows != null) {
        rows.release();
      }
    }
  }

  Execution latest() {
    return latest;
  }

  void cancel() {
    cancelled = true;
    latest.cancel();
  }

  ConsumedCapacity consumed() {
    return PublicCosts.sum(
        Stream.concat(finished.stream(), Stream.of(latest)).map(Execution::cost).toList());
  }

  @Nullable SQLWarning warnings() {
    return PublicCosts.chain(allWarnings(), clearedWarnings);
  }

  /** Only the latest execution can still warn, so those cleared stay at the front. */
  void clearWarnings() {
    clearedWarnings = allWarnings().size();
  }

  private List<Warning> allWarnings() {
    return finished.isEmpty()
        ? latest.warnings()
        : Stream.concat(finished.stream(), Stream.of(latest))
            .flatMap(execution -> execution.warnings().stream())
            .toList();
  }
}
