package dev.partita.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.partita.jdbc.ConsumedCapacity;
import dev.partita.jdbc.internal.DriverConnection;
import dev.partita.jdbc.internal.JdbcStatement;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.jdbc.internal.result.JdbcResultSet;
import dev.partita.jdbc.internal.value.PublicCosts;
import dev.partita.sql.Checkpoint;
import dev.partita.sql.Command;
import dev.partita.sql.cost.Amounts;
import dev.partita.store.error.ErrorCode;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection, and prints each one's result, warnings and cost. */
final class StatementRunner {
  private static final Duration CANCEL_AGAIN = Duration.ofMillis(20);

  private static final Pattern SHOW_CREATE = Pattern.compile("(?i)SHOW\\s+CREATE\\b");

  private final DriverConnection connection;
  private Format format;
  private int screenWidth;
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;

  StatementRunner(DriverConnection connection, Format format) {
    this.connection = connection;
    this.format = format;
  }

  DriverConnection connection() {
    return connection;
  }

  Format format() {
    return format;
  }

  /** As {@link Format#print} takes them. */
  void display(Format chosen, int width) {
    format = chosen;
    screenWidth = width;
  }

  /** Stops the running script, from another thread. */
  void cancel() {
    cancelled = true;
    Statement statement = running;
    try {
      // A statement ignores a cancel until it has begun.
      while (statement != null && !statement.isClosed()) {
        statement.cancel();
        Uninterruptibles.sleepUninterruptibly(CANCEL_AGAIN);
      }
    } catch (SQLException closed) {
      // It has just ended.
    }
  }

  /**
   * Runs a script up to its first failure, which it reports. {@code source} names it, unless it was
   * typed.
   */
  boolean runScript(String script, @Nullable String source, @Nullable JobScript job)
      throws SQLException, IOException {
    cancelled = false;
    int position = 0;
    for (Command command : connection.split(script)) {
      try {
        run(
            command,
            job != null && job.write() == position++
                ? new Checkpoint(job.checkpoint(), command.sql().strip())
                : null);
      } catch (SQLException e) {
        StandardStreams.error(source == null ? "" : source + ":" + command.line() + ": ", e);
        return false;
      }
    }
    return true;
  }

  /** Prints one statement as if it were typed, and runs it. */
  ConsumedCapacity show(String sql) throws SQLException, IOException {
    StandardStreams.print("> " + sql + ";");
    return run(connection.split(sql).get(0), null);
  }

  private ConsumedCapacity run(Command command, @Nullable Checkpoint checkpoint)
      throws SQLException, IOException {
    try (JdbcStatement statement = connection.createStatement()) {
      running = statement;
      if (cancelled) {
        throw SqlErrors.of(ErrorCode.CANCELLED, "The rest of the script was cancelled.");
      }
      statement.setCheckpoint(checkpoint);
      ProgressLine progress = new ProgressLine(statement::execution);
      try (progress) {
        statement.execute(command);
      }
      JdbcResultSet rows = statement.getResultSet();
      long count = rows == null ? statement.getLargeUpdateCount() : print(command, rows);
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        StandardStreams.note("Warning " + warning.getSQLState() + ": " + warning.getMessage());
      }
      ConsumedCapacity cost = statement.getConsumedCapacity();
      StandardStreams.note(
          "("
              + Amounts.count(count, "row")
              + (rows == null ? " changed; " : "; ")
              + PublicCosts.describe(cost)
              + ")");
      return cost;
    }
  }

  /** A definition is shown as a script, ready to be read or pasted. */
  private long print(Command command, JdbcResultSet rows) throws SQLException, IOException {
    if (format == Format.CSV
        || format == Format.JSON
        || !SHOW_CREATE.matcher(command.sql()).lookingAt()) {
      return format.print(rows, StandardStreams.OUT, screenWidth);
    }
    long count = 0;
    for (; rows.next(); count++) {
      for (String line : (rows.getString(1) + ";").lines().toList()) {
        StandardStreams.print(StandardStreams.escape(line));
      }
    }
    return count;
  }

  /** Reports a transaction that was left open, and so is about to be rolled back. */
  boolean endedCleanly() throws SQLException {
    if (connection.isClosed() || connection.getAutoCommit()) {
      return true;
    }
    StandardStreams.note(
        "Error: a transaction was still open, and has been rolled back. End it with COMMIT.");
    return false;
  }
}
