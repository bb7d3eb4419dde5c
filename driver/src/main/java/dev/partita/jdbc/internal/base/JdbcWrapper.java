package dev.partita.jdbc.internal.base;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.store.error.ErrorCode;
import java.sql.SQLException;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/** A JDBC object that wraps nothing but itself. */
public abstract class JdbcWrapper implements Wrapper {
  protected JdbcWrapper() {}

  @Override
  public final <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw SqlErrors.of(
          ErrorCode.BAD_VALUE,
          getClass().getSimpleName() + " is not a " + type + ". Ask isWrapperFor first.");
    }
    return type.cast(this);
  }

  @Override
  public final boolean isWrapperFor(@Nullable Class<?> type) {
    return type != null && type.isInstance(this);
  }
}
