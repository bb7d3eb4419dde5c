package dev.partita.tck.dynamodb;

import static dev.partita.tck.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Machine;
import dev.partita.tck.Sql;
import dev.partita.tck.TestDatabase;
import dev.partita.tck.TestStore;
import dev.partita.tck.model.Dice;
import dev.partita.tck.model.Player;
import dev.partita.tck.model.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * moto, which has transactions and an expression parser of its own, but no true prices. It runs if
 * {@code moto_server} is on the PATH, or {@code -Dtck.moto} names it.
 */
@Timeout(300)
class MotoTest {
  private static final Pattern ADDRESS =
      Pattern.compile("Running on (http://127\\.0\\.0\\.1:\\d+)");

  private static @Nullable Process moto;
  private static URI server;

  @BeforeAll
  static void start() {
    String command = System.getProperty("tck.moto", "moto_server");
    Optional<String> address = Optional.empty();
    try {
      moto =
          new ProcessBuilder(command, "-H", "127.0.0.1", "-p", "0")
              .redirectErrorStream(true)
              .start();
      BufferedReader log = moto.inputReader(UTF_8);
      address =
          log.lines()
              .flatMap(line -> ADDRESS.matcher(line).results())
              .map(found -> found.group(1))
              .findFirst();
      new Thread(() -> log.lines().forEach(line -> {})).start(); // A full pipe would stall it.
    } catch (IOException e) {
      System.out.println(e.getMessage());
    }
    if (address.isEmpty()) {
      assertThat(System.getProperty("tck.moto")).as("the moto that did not start").isNull();
      System.out.println("moto_server did not start, so the tests on moto are skipped.");
    }
    Machine.assume(address.isPresent(), "moto is not installed");
    server = URI.create(address.get());
  }

  @AfterAll
  static void stop() {
    if (moto != null) {
      moto.toHandle().destroy();
    }
  }

  /** Each test takes a region, and so an empty database. */
  private static Connection connect(String region) throws SQLException {
    return DriverManager.getConnection(TestStore.dynamoDbUrl(server).replace("us-east-1", region));
  }

  @Test
  void aTransactionAppliesAllOrNone() throws SQLException {
    try (Connection one = connect("eu-west-1");
        Connection other = connect("eu-west-1")) {
      Sql.execute(one, "CREATE TABLE t (id INT PRIMARY KEY, n INT, doc JSON)");
      Sql.execute(one, "INSERT INTO t VALUES (1, 0, '{\"a\": [1]}'), (2, 0, NULL), (3, 0, NULL)");
      assertFails("23505", () -> Sql.execute(one, "INSERT INTO t (id) VALUES (4), (2)"), "(2)");
      String work =
          """
          BEGIN; SELECT * FROM t WHERE id = 3 FOR UPDATE; DELETE FROM t WHERE id = 2;
          UPDATE t SET n = n + 1, doc.a = list_append(doc.a, JSON '[2]') WHERE id = 1;
          INSERT INTO t (id) VALUES (4)
          """;
      String all = "SELECT /*+ TRANSACTIONAL */ * FROM t WHERE id IN (1, 2, 3, 4) ORDER BY id";
      Sql.execute(one, work);
      Sql.execute(other, "UPDATE t SET n = 7 WHERE id = 3");
      assertFails("40001", () -> Sql.execute(one, "COMMIT"));
      assertThat(Sql.query(one, all)).containsExactly("1|0|{\"a\":[1]}", "2|0|null", "3|7|null");
      Sql.execute(one, work + "; COMMIT");
      assertThat(Sql.query(one, all))
          .containsExactly("1|1|{\"a\":[1,2]}", "3|7|null", "4|null|null");
    }
  }

  @Test
  void indexesStreamsAndExpiryAreDefined() throws SQLException {
    try (Connection connection = connect("eu-west-2")) {
      Sql.execute(
          connection,
          "CREATE TABLE t (id INT PRIMARY KEY, n BIGINT) WITH (stream = true, ttl = 'n')");
      Sql.execute(connection, "INSERT INTO t VALUES (1, 4102444800); CREATE INDEX i ON t (n)");
      assertThat(Sql.query(connection, "SELECT id FROM t.i WHERE n = 4102444800"))
          .containsExactly("1");
      assertThat(Sql.query(connection, "SHOW CREATE TABLE t").get(0))
          .contains("stream = true", "ttl = 'n'");
      Sql.execute(connection, "DROP INDEX i; ALTER TABLE t SET (stream = false, ttl = NULL)");
      assertThat(Sql.query(connection, "SHOW CREATE TABLE t").get(0))
          .doesNotContain("INDEX", "stream", "ttl");
    }
  }

  @Test
  void aWorkloadOfWritesGivesTheSameAnswers() throws Exception {
    try (TestDatabase embedded = new TestDatabase(TestStore.MEM);
        Player player = Player.withLiterals(connect("eu-west-3"))) {
      Workload.constrained(Dice.seeds().sum())
          .assertSameAnswers(Player.withLiterals(embedded.connect()), List.of(player));
    }
  }
}
