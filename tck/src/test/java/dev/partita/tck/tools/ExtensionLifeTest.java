package dev.partita.tck.tools;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.partita.junit.PartitaDatabase;
import dev.partita.junit.PartitaExtension;
import dev.partita.tck.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** The JUnit extension from outside: each test here launches one of the classes below. */
class ExtensionLifeTest {
  private static final int THREADS = 4;

  private static TestExecutionSummary launch(Class<?> tests) {
    String parallel = "junit.jupiter.execution.parallel.";
    var listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectClass(tests))
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .configurationParameter(parallel + "enabled", "true")
                .configurationParameter(parallel + "mode.default", "concurrent")
                .configurationParameter(parallel + "config.strategy", "fixed")
                .configurationParameter(parallel + "config.fixed.parallelism", "" + 2 * THREADS)
                .build(),
            listener);
    return listener.getSummary();
  }

  @ExtendWith(PartitaExtension.class)
  static class Concurrent {
    /** Unlike a barrier it tells JUnit's pool that a thread waits, so the pool starts another. */
    static final Phaser TOGETHER = new Phaser(THREADS);

    static final Map<String, Connection> LEFT_OPEN = new ConcurrentHashMap<>();

    @RepeatedTest(THREADS)
    void run(PartitaDatabase database, DataSource source) throws Exception {
      Connection connection = source.getConnection();
      LEFT_OPEN.put(database.url(), connection);
      Sql.execute(connection, "CREATE TABLE t (id INT PRIMARY KEY)");
      double units =
          database
              .measure(
                  () -> {
                    TOGETHER.awaitAdvanceInterruptibly(TOGETHER.arrive(), 1, TimeUnit.MINUTES);
                    Sql.execute(connection, "INSERT INTO t VALUES (1)");
                    TOGETHER.awaitAdvanceInterruptibly(TOGETHER.arrive(), 1, TimeUnit.MINUTES);
                  })
              .writeUnits();
      assertThat(units).isEqualTo(1);
    }
  }

  @Test
  void parallelTestsAreKeptApartAndShutDownAfterwards() throws SQLException {
    TestExecutionSummary summary = launch(Concurrent.class);
    assertThat(summary.getFailures())
        .extracting(TestExecutionSummary.Failure::getException)
        .isEmpty();
    assertThat(Concurrent.LEFT_OPEN).hasSize(THREADS);
    for (Connection connection : Concurrent.LEFT_OPEN.values()) {
      assertFails("08003", connection::createStatement, "shut down");
    }
  }

  static class ReadOnlyWithAClock {
    @RegisterExtension
    final PartitaExtension partita =
        new PartitaExtension()
            .withSql("CREATE TABLE t (id INT PRIMARY KEY)")
            .withProperty("clock", "manual")
            .withProperty("readOnly", "true");

    @Test
    void run(Connection connection) throws SQLException {
      assertThat(Sql.query(connection, "SHOW clock")).singleElement().asString().contains("manual");
      assertFails("25006", () -> Sql.execute(connection, "INSERT INTO t VALUES (1)"));
    }
  }

  @Test
  void propertiesReachTheDatabaseAndTheTestButNotItsScripts() {
    TestExecutionSummary summary = launch(ReadOnlyWithAClock.class);
    assertThat(summary.getFailures())
        .extracting(TestExecutionSummary.Failure::getException)
        .isEmpty();
    assertThat(summary.getTestsSucceededCount()).isEqualTo(1);
  }

  abstract static class OneTest {
    @Test
    void run() {
      throw new AssertionError("The test must not start.");
    }
  }

  static class MissingScript extends OneTest {
    @RegisterExtension
    final PartitaExtension partita = new PartitaExtension().withScript("nowhere.sql");
  }

  static class MissingFile extends OneTest {
    @RegisterExtension
    final PartitaExtension partita = new PartitaExtension().withScript(Path.of("nowhere.sql"));
  }

  static class BadScript extends OneTest {
    @RegisterExtension
    final PartitaExtension partita =
        new PartitaExtension().withSql("SELECT 1;\nDROP TABLE nowhere");
  }

  static class OpenTransaction extends OneTest {
    @RegisterExtension final PartitaExtension partita = new PartitaExtension().withSql("BEGIN");
  }

  static class BadProperty extends OneTest {
    @RegisterExtension
    final PartitaExtension partita = new PartitaExtension().withProperty("scanPolcy", "strict");
  }

  @ExtendWith(PartitaExtension.class)
  static class WholeClass extends OneTest {
    @BeforeAll
    static void fill(Connection connection) throws SQLException {
      Sql.createNotes(connection, 1);
    }
  }

  @Test
  void aWrongSetUpIsNamed() {
    Map.of(
            MissingScript.class, "no script nowhere.sql on the class path",
            MissingFile.class, "no file nowhere.sql",
            BadScript.class, "withSql:2: There is no table nowhere",
            OpenTransaction.class, "leaves a transaction open",
            BadProperty.class, "scanPolicy",
            WholeClass.class, "there is none for fill")
        .forEach(
            (tests, message) ->
                assertThat(launch(tests).getFailures())
                    .extracting(failure -> failure.getException().getMessage())
                    .singleElement()
                    .asString()
                    .contains(message));
  }
}
