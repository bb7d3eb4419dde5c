package dev.partita.flyway;

import dev.partita.store.error.ErrorCode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.logging.LogFactory;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.jspecify.annotations.Nullable;

/**
 * Lets one process at a time migrate. The lock is a lease: a row of the history table, at a rank
 * that Flyway does not read, whose holder raises a counter in it every second. A waiter that sees
 * the counter stand still for the whole lease takes the row over, so no two clocks need agree.
 *
 * <p>The row's {@code description} names the holder, {@code execution_time} is the counter, and
 * {@code checksum} is the lease in milliseconds.
 */
final class MigrationLock implements AutoCloseable {
  private static final int RANK = -100;
  private static final int LEASE_MILLIS = 30_000;
  private static final int HEARTBEAT_MILLIS = 1_000;
  private static final int POLL_MILLIS = 200;

  private record Holder(String name, int heartbeats, int leaseMillis) {}

  private final Connection connection;
  private final boolean originalAutoCommit;
  private final String history;
  private final String name = UUID.randomUUID().toString();
  private final CountDownLatch released = new CountDownLatch(1);

  private MigrationLock(Connection connection, String history) throws SQLException {
    this.connection = connection;
    this.originalAutoCommit = connection.getAutoCommit();
    this.history = history;
    connection.setAutoCommit(true);
  }

  /**
   * Takes charge of {@code connection}. It waits {@code seconds} for a holder that is alive, or
   * without end if that is negative.
   */
  static MigrationLock acquire(Connection connection, String history, int seconds)
      throws SQLException, InterruptedException {
    try {
      MigrationLock lock = new MigrationLock(connection, history);
      lock.await(seconds);
      Thread heartbeat = new Thread(lock::keepAlive, "partita-flyway-lock");
      heartbeat.setDaemon(true);
      heartbeat.start();
      return lock;
    } catch (SQLException | InterruptedException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /**
   * Time is counted in polls. A long {@code ALTER TABLE} holds up both the heartbeat and this
   * thread's write, and that delay must not count against the holder.
   */
  private void await(int seconds) throws SQLException, InterruptedException {
    Holder last = null;
    long stillMillis = 0;
    for (long waitedMillis = 0; !insert(); waitedMillis += POLL_MILLIS) {
      Holder holder = holder();
      if (holder != null && holder.equals(last)) {
        stillMillis += POLL_MILLIS;
        if (stillMillis >= holder.leaseMillis()) {
          removeIfUnchanged(holder);
        }
      } else if (last != null && seconds >= 0 && waitedMillis >= seconds * 1_000L) {
        throw new FlywayException(
            "Another process is migrating, and has held the lock of %s for over %d seconds. Try again when it has finished, or raise lockRetryCount."
                .formatted(history, seconds));
      } else {
        last = holder;
        stillMillis = 0;
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private boolean insert() throws SQLException {
    return update(
        "INSERT INTO "
            + history
            + " (installed_rank, description, type, script, checksum, installed_by, execution_time, success)"
            + " VALUES (?, ?, 'LOCK', '', ?, '', 0, TRUE) ON CONFLICT DO NOTHING",
        RANK,
        name,
        LEASE_MILLIS);
  }

  private @Nullable Holder holder() throws SQLException {
    try (PreparedStatement query =
            prepare(
                "SELECT description, execution_time, checksum FROM "
                    + history
                    + " WHERE installed_rank = ?",
                RANK);
        ResultSet row = query.executeQuery()) {
      return row.next() ? new Holder(row.getString(1), row.getInt(2), row.getInt(3)) : null;
    }
  }

  private void removeIfUnchanged(Holder holder) throws SQLException {
    update(
        "DELETE FROM "
            + history
            + " WHERE installed_rank = ? AND description = ? AND execution_time = ?",
        RANK,
        holder.name(),
        holder.heartbeats());
  }

  private void keepAlive() {
    try {
      while (!released.await(HEARTBEAT_MILLIS, TimeUnit.MILLISECONDS)) {
        try {
          renew();
        } catch (SQLException e) {
          // The next heartbeat may get through, and confirm() stops a holder that has lost the row.
          LogFactory.getLog(MigrationLock.class)
              .warn("Cannot renew the lock of " + history + ": " + e.getMessage());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Whether the row is still this holder's. */
  private synchronized boolean renew() throws SQLException {
    return released.getCount() > 0
        && update(
            "UPDATE "
                + history
                + " SET execution_time = execution_time + 1 WHERE installed_rank = ? AND description = ?",
            RANK,
            name);
  }

  /** Fails if another process has taken the lock over, as it may after a long pause of this one. */
  void confirm() {
    try {
      if (!renew()) {
        throw new FlywayException(
            "This process lost the lock of %s, which it had not renewed for %d seconds, so its migration is not recorded. Check what the migration left, and migrate again."
                .formatted(history, LEASE_MILLIS / 1_000));
      }
    } catch (SQLException e) {
      throw new FlywaySqlException("Cannot renew the lock of " + history, e);
    }
  }

  @Override
  public synchronized void close() throws SQLException {
    released.countDown();
    try (connection) {
      try {
        update(
            "DELETE FROM " + history + " WHERE installed_rank = ? AND description = ?", RANK, name);
      } catch (SQLException e) {
        // Flyway drops the history table while it holds the lock.
        if (!ErrorCode.NO_SUCH_TABLE.sqlState().equals(e.getSQLState())) {
          throw e;
        }
      }
      connection.setAutoCommit(originalAutoCommit);
    }
  }

  /** Whether it changed the row. */
  private boolean update(String sql, Object... arguments) throws SQLException {
    try (PreparedStatement statement = prepare(sql, arguments)) {
      return statement.executeUpdate() > 0;
    }
  }

  private PreparedStatement prepare(String sql, Object... arguments) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }
}
