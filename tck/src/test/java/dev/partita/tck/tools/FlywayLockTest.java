package dev.partita.tck.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.tck.Jvm;
import dev.partita.tck.Sql;
import dev.partita.tck.TestDatabase;
import dev.partita.tck.TestStore;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class FlywayLockTest {
  private static final String HISTORY = "SELECT version, success FROM flyway_schema_history";

  private interface Step {
    void run() throws Exception;
  }

  /** Counts its runs in a table, and then takes a step while it holds the lock. */
  private record Counting(Step then) implements JavaMigration {
    @Override
    public MigrationVersion getVersion() {
      return MigrationVersion.fromVersion("1");
    }

    @Override
    public String getDescription() {
      return "count";
    }

    @Override
    public Integer getChecksum() {
      return 0;
    }

    @Override
    public boolean canExecuteInTransaction() {
      return true;
    }

    @Override
    public void migrate(Context context) throws Exception {
      Sql.execute(
          context.getConnection(), "CREATE TABLE IF NOT EXISTS runs (id VARCHAR PRIMARY KEY)");
      Sql.execute(context.getConnection(), "INSERT INTO runs VALUES (CAST(uuid() AS VARCHAR))");
      then.run();
    }
  }

  private static Flyway flyway(String url, int seconds, Step step) {
    return Flyway.configure()
        .dataSource(url + ";locks=false", null, null)
        .locations(new String[0])
        .javaMigrations(new Counting(step))
        .lockRetryCount(seconds)
        .load();
  }

  /** A process that stops for good in its migration. */
  public static void main(String[] arguments) {
    flyway(
            arguments[0],
            0,
            () -> {
              System.out.println("locked");
              System.in.read();
            })
        .migrate();
  }

  private static void shortenLease(Connection connection, int millis) throws Exception {
    Sql.execute(
        connection,
        "UPDATE flyway_schema_history SET checksum = " + millis + " WHERE type = 'LOCK'");
  }

  @Test
  void aLiveHolderIsWaitedForAndAKilledOneIsReplaced() throws Exception {
    try (TestDatabase database = new TestDatabase(TestStore.DYNALITE)) {
      Process holder = Jvm.start(List.of(), FlywayLockTest.class, database.url());
      try {
        assertThat(holder.inputReader().lines().anyMatch("locked"::equals)).isTrue();
        assertThatThrownBy(flyway(database.url(), 1, () -> {})::migrate)
            .hasMessageContaining("Another process is migrating");
      } finally {
        holder.destroyForcibly().waitFor();
      }
      Connection connection = database.connect();
      shortenLease(connection, 400);
      assertThat(flyway(database.url(), 0, () -> {}).migrate().migrationsExecuted).isEqualTo(1);
      assertThat(Sql.query(connection, HISTORY)).containsExactly("1|true");
      assertThat(Sql.query(connection, "SELECT COUNT(*) FROM runs")).containsExactly("1");
    }
  }

  @Test
  void racingApplicationsMigrateOnce() throws Exception {
    try (TestDatabase database = new TestDatabase(TestStore.MEM)) {
      Flyway flyway = flyway(database.url(), 60, () -> Thread.sleep(300));
      var other =
          CompletableFuture.supplyAsync(
              flyway(database.url(), 60, () -> Thread.sleep(300))::migrate);
      assertThat(flyway.migrate().migrationsExecuted + other.get().migrationsExecuted).isEqualTo(1);
      assertThat(Sql.query(database.connect(), "SELECT COUNT(*) FROM runs")).containsExactly("1");
    }
  }

  @Test
  void aHolderThatLostTheLockCommitsNothing() throws Exception {
    try (TestDatabase database = new TestDatabase(TestStore.MEM)) {
      Connection connection = database.connect();
      Step loseLock = () -> Sql.execute(connection, "DELETE FROM flyway_schema_history");
      assertThatThrownBy(flyway(database.url(), 0, loseLock)::migrate)
          .hasMessageContaining("lost the lock");
      assertThat(Sql.query(connection, HISTORY)).isEmpty();
      assertThat(Sql.query(connection, "SELECT * FROM runs")).isEmpty();
    }
  }
}
