package dev.partita.jdbc.internal.share;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.sql.exec.Failures;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.io.IOException;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * An exception or a warning on its way to the guest.
 *
 * @param state its SQLState, or the name of its {@link ErrorCode}
 */
record RemoteFailure(Kind kind, @Nullable String message, @Nullable String state) {
  /** The classes that are made anew, each before its superclass. */
  @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
  enum Kind {
    UNSUPPORTED(SQLFeatureNotSupportedException.class, SQLFeatureNotSupportedException::new),
    TIME_OUT(SQLTimeoutException.class, SQLTimeoutException::new),
    CLIENT_INFO(
        SQLClientInfoException.class,
        (message, state) -> new SQLClientInfoException(message, state, Map.of())),
    WARNING(SQLWarning.class, SQLWarning::new),
    OTHER_SQL(SQLException.class, (message, state) -> SqlErrors.ofState(state, message, null)),
    FILE(IOException.class, (message, state) -> new IOException(message)),
    ARGUMENT(
        IllegalArgumentException.class, (message, state) -> new IllegalArgumentException(message)),
    PARTITA(PartitaException.class, (message, state) -> ErrorCode.valueOf(state).error(message));

    private final Class<?> type;
    private final BiFunction<String, String, Exception> make;

    Kind(Class<?> type, BiFunction<String, String, Exception> make) {
      this.type = type;
      this.make = make;
    }
  }

  static RemoteFailure of(Throwable thrown) {
    for (Kind kind : Kind.values()) {
      if (kind.type.isInstance(thrown)) {
        return new RemoteFailure(
            kind,
            thrown.getMessage(),
            thrown instanceof SQLException sql
                ? sql.getSQLState()
                : thrown instanceof PartitaException known ? known.code().name() : null);
      }
    }
    return of(Failures.of(thrown));
  }

  Exception toException() {
    return kind.make.apply(message, state);
  }

  /** For a failure of a {@link RemoteSession}, which has only this kind. */
  PartitaException toPartitaException() {
    return Failures.of(toException());
  }
}
