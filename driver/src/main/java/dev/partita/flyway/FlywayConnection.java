package dev.partita.flyway;

import com.google.common.base.Throwables;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.internal.database.base.Connection;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.jspecify.annotations.Nullable;

/** The connection on which Flyway migrates, with the lock that it holds meanwhile. */
@SuppressWarnings("rawtypes") // Flyway's own signatures are raw.
final class FlywayConnection extends Connection<FlywayDatabase> {
  private @Nullable MigrationLock held;

  FlywayConnection(FlywayDatabase database, java.sql.Connection connection) {
    super(database, connection);
  }

  @Override
  protected String getCurrentSchemaNameOrSearchPath() throws SQLException {
    return getJdbcConnection().getSchema();
  }

  @Override
  protected void doChangeCurrentSchemaOrSearchPathTo(String schema) throws SQLException {
    getJdbcConnection().setSchema(schema);
  }

  @Override
  public FlywaySchema getSchema(String name) {
    return new FlywaySchema(jdbcTemplate, database, name);
  }

  /** Creating the history table needs no lock: of two that try, the store refuses one. */
  @Override
  public <T> T lock(Table history, Callable<T> work) {
    if (held != null || !history.exists()) {
      return run(work);
    }
    try (MigrationLock lock = database.lock(history)) {
      held = lock;
      return run(work);
    } catch (SQLException e) {
      throw new FlywaySqlException("Cannot lock or unlock " + history, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FlywayException("Interrupted while waiting for the lock of " + history, e);
    } finally {
      held = null;
    }
  }

  /** In no transaction, since Flyway starts its own for each migration. */
  private static <T> T run(Callable<T> work) {
    try {
      return work.call();
    } catch (Exception e) {
      Throwables.throwIfUnchecked(e);
      throw new FlywayException(e);
    }
  }

  void confirmLock() {
    if (held != null) {
      held.confirm();
    }
  }
}
