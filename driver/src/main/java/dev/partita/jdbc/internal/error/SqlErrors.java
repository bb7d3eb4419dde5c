package dev.partita.jdbc.internal.error;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.sql.BatchUpdateException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes every {@link SQLException} that the driver throws. */
public final class SqlErrors {
  /** A call out of order. It is not in class 08, on which pools drop the connection. */
  private static final String WRONG_STATE = "HY010";

  private SqlErrors() {}

  public static SQLException from(RuntimeException failure) {
    return failure instanceof PartitaException known
        ? create(known.code(), known.getMessage(), known)
        : create(
            ErrorCode.INTERNAL,
            "Partita failed unexpectedly: " + failure + ". Please report it with the statement.",
            failure);
  }

  public static SQLException of(ErrorCode code, String message) {
    return create(code, message, null);
  }

  /** The result of {@code action}, or its failure as an SQLException. */
  public static <T> T call(Supplier<T> action) throws SQLException {
    try {
      return action.get();
    } catch (RuntimeException e) {
      throw from(e);
    }
  }

  public static void run(Runnable action) throws SQLException {
    try {
      action.run();
    } catch (RuntimeException e) {
      throw from(e);
    }
  }

  public static SQLException wrongState(String message) {
    return new SQLNonTransientException(message, WRONG_STATE);
  }

  public static SQLFeatureNotSupportedException unsupported(String feature, String remedy) {
    return new SQLFeatureNotSupportedException(
        "Partita does not support " + feature + ". " + remedy, ErrorCode.NOT_SUPPORTED.sqlState());
  }

  public static SQLException unsupportedType(String type) {
    return unsupported(
        "the type " + type, "Use a column of text or JSON, and its primary key to refer to a row.");
  }

  public static SQLFeatureNotSupportedException noLogger() {
    return unsupported("logging", "Read the warnings on each statement and the sys views.");
  }

  public static void checkExecutor(@Nullable Executor executor) throws SQLException {
    if (executor == null) {
      throw from(
          ErrorCode.BAD_VALUE.error("The executor is null. Give one, such as Runnable::run."));
    }
  }

  public static void checkNotNegative(String what, long value) throws SQLException {
    if (value < 0) {
      throw of(ErrorCode.BAD_VALUE, what + " cannot be " + value + ". Give zero or more.");
    }
  }

  /**
   * The failure of a batch, with the counts of the entries before it. Frameworks read the next
   * exception.
   */
  public static BatchUpdateException inBatch(SQLException failure, long[] counts) {
    var batch =
        new BatchUpdateException(
            "Batch entry " + (counts.length + 1) + " failed: " + failure.getMessage(),
            failure.getSQLState(),
            0,
            counts,
            failure);
    batch.setNextException(failure);
    return batch;
  }

  private static SQLException create(ErrorCode code, String message, @Nullable Throwable cause) {
    String state = code.sqlState();
    if (code == ErrorCode.NOT_SUPPORTED) {
      return new SQLFeatureNotSupportedException(message, state, cause);
    } else if (code == ErrorCode.TIMED_OUT) {
      // Not for a cancel, which has the same state: some pools drop the connection on this class.
      return new SQLTimeoutException(message, state, cause);
    }
    return ofState(state, message, cause);
  }

  /** JDBC ties each subclass to a class of SQLState, the first two characters. */
  public static SQLException ofState(
      @Nullable String state, String message, @Nullable Throwable cause) {
    return switch (state == null || state.length() < 2 ? "" : state.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, state, cause);
      case "22" -> new SQLDataException(message, state, cause);
      case "23" -> new SQLIntegrityConstraintViolationException(message, state, cause);
      case "40" -> new SQLTransactionRollbackException(message, state, cause);
      case "42" -> new SQLSyntaxErrorException(message, state, cause);
      case "53" -> new SQLTransientConnectionException(message, state, cause);
      default -> new SQLNonTransientException(message, state, cause);
    };
  }
}
