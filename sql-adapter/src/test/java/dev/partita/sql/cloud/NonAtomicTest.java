package dev.partita.sql.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.sql.Command;
import dev.partita.sql.Execution;
import dev.partita.sql.session.Session;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.WriteRequest;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements of many rows, on a store that has no bulk writes. */
class NonAtomicTest {
  private static final String SETUP =
      """
      CREATE TABLE t (id INT PRIMARY KEY, g INT, n INT CHECK (n >= 0));
      CREATE INDEX by_g ON t (g, n);
      CREATE TABLE u (id INT PRIMARY KEY, m INT);
      CREATE TABLE heap (n INT);
      SET nonAtomic = true;
      INSERT INTO t SELECT x, 1, 10 FROM generate_series(1, 120) AS s (x);
      INSERT INTO u SELECT x, x FROM generate_series(118, 123) AS s (x)
      """;

  @AutoClose
  private final Client cloud = new Client(Limits.DYNAMODB.with(Limit.PAGE_BYTES, 200)).setUp(SETUP);

  private final Client other = cloud.other();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE t SET n = n + 1 RETURNING id, n",
        "UPDATE /*+ ALLOW_STALE */ t SET n = n + 1 WHERE g = 1",
        "UPDATE t SET n = (SELECT max(n) FROM t AS o WHERE o.id = t.id - 1) + 1",
        "UPDATE t SET n = u.m FROM u WHERE u.id = t.id",
        "UPDATE t SET id = id + 1",
        "UPDATE t SET id = id + 1000 WHERE id IN (1, 2)",
        "DELETE FROM t WHERE id > 3",
        "INSERT INTO t SELECT id + 1000, g, n FROM t",
        "INSERT INTO heap SELECT n FROM t",
        "UPSERT INTO t SELECT x, 2, 2 FROM generate_series(100, 160) AS s (x)",
        "UPSERT INTO t SELECT id, g, n + 1 FROM t",
        "INSERT INTO t VALUES (1, 1, 1), (1, 1, 2), (500, 1, 1) ON CONFLICT (id) DO UPDATE SET n = t.n + excluded.n",
        "MERGE INTO t USING u ON t.id = u.id WHEN MATCHED THEN UPDATE SET n = u.m WHEN NOT MATCHED THEN INSERT VALUES (u.id, 2, u.m)",
        "CREATE TABLE copy AS SELECT * FROM t",
        "ALTER TABLE t ADD COLUMN c INT DEFAULT 5",
      })
  void doesAndCostsWhatTheEmbeddedStoreDoes(String sql) {
    try (Client embedded = new Client(Limits.EMBEDDED.with(Limit.PAGE_BYTES, 200))) {
      embedded.run(SETUP);
      assertThat(cloud.run(sql)).isEqualTo(embedded.run(sql));
      assertThat(cloud.last.cost()).isEqualTo(embedded.last.cost());
      assertThat(cloud.run("SELECT * FROM t")).isEqualTo(embedded.run("SELECT * FROM t"));
      assertThat(cloud.store.writes)
          .isNotEmpty()
          .noneMatch(WriteRequest.Transaction.class::isInstance);
    }
  }

  @Test
  void anAtomicStatementIsOneTransactionWithATokenOrIsRefused() {
    cloud.run("SET nonAtomic = false");
    assertThat(cloud.failure("UPDATE t SET n = 0")).startsWith("54000").contains("NON_ATOMIC");
    assertThat(cloud.store.writes).isEmpty();
    cloud.run("UPSERT INTO t SELECT x % 100, 1, x FROM generate_series(1, 300) AS s (x)");
    assertThat(cloud.store.writes)
        .singleElement()
        .matches(request -> ((WriteRequest.Transaction) request).token() != null);
  }

  @Test
  void whatCanBeKnownBeforehandFailsBeforeAnyWrite() {
    assertThat(cloud.failure("UPDATE t SET n = 119 - id")).startsWith("23514");
    assertThat(cloud.failure("DELETE FROM t RETURNING 1 / (id - 50)")).startsWith("22012");
    assertThat(cloud.failure("SET scanBudget = 1000; DELETE FROM t")).startsWith("54P01");
    assertThat(cloud.store.writes).isEmpty();
  }

  @Test
  void aRowThatChangesMeanwhileIsWorkedOutAgainAndNoOtherIs() {
    cloud.store.after(
        2,
        () ->
            other.run(
                "UPDATE t SET n = 20 WHERE id = 3; UPDATE t SET n = 99 WHERE id = 4; DELETE FROM t WHERE id = 5"));
    assertThat(
            cloud.run(
                "UPDATE t SET n = n - 10 WHERE id IN (1, 2, 3, 4, 5, 6) AND n < 50 RETURNING id, n"))
        .containsExactly("1|0", "2|0", "3|10", "6|0");
    assertThat(cloud.run("SELECT n FROM t WHERE id IN (3, 4, 5)")).containsExactly("10", "99");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "UPDATE t SET n = n + u.m FROM u WHERE u.id = t.id; 1120; 1000",
        "INSERT INTO t SELECT id, 1, m FROM u ON CONFLICT (id) DO UPDATE SET n = t.n + excluded.n; 1120; 1121",
        "MERGE INTO t USING u ON t.id = u.id WHEN MATCHED THEN UPDATE SET n = n + u.m WHEN NOT MATCHED THEN INSERT VALUES (u.id, 1, u.m); 1120; 1121"
      })
  void aJoinedRowIsWorkedOutAgainWithItsPartner(String sql, String updated, String inserted) {
    cloud.store.after(0, () -> other.run("UPSERT INTO t VALUES (120, 1, 1000), (121, 1, 1000)"));
    cloud.run(sql);
    assertThat(cloud.run("SELECT n FROM t WHERE id IN (119, 120, 121)"))
        .containsExactly("129", updated, inserted);
  }

  @Test
  void aLargeStatementWritesWhileItReadsOnOnceTheGuardHasHadItsSay() {
    cloud.run(
        """
        CREATE TABLE big (id INT PRIMARY KEY, n INT, body VARCHAR);
        INSERT INTO big SELECT id, id, repeat('x', 200000) FROM t
        """);
    cloud.store.writes.clear();
    assertThat(cloud.failure("SET scanBudget = '22MB'; UPDATE big SET n = 0")).startsWith("54P01");
    assertThat(cloud.store.writes).isEmpty();

    cloud.store.reads.clear();
    cloud.store.after(
        0,
        () -> {
          assertThat(cloud.store.reads).hasSizeLessThan(120);
          other.run("UPDATE /*+ NON_ATOMIC ALLOW_SCAN */ big SET n = n + 1000");
        });
    cloud.run("SET maxReadUnits = 1000000; UPDATE /*+ ALLOW_SCAN */ big SET n = n + id");
    assertThat(cloud.run("SELECT /*+ ALLOW_SCAN */ DISTINCT n - 2 * id FROM big"))
        .containsExactly("1000");
  }

  @Test
  void aFailureSaysHowFarItGot() {
    assertThat(cloud.failure("INSERT INTO t VALUES (201, 1, 1), (202, 1, 1), (7, 1, 1)"))
        .startsWith("23505")
        .contains("2 rows were written and not undone.");
    cloud.store.failAfter(2, ErrorCode.THROTTLED);
    assertThat(cloud.failure("INSERT INTO heap SELECT n FROM t"))
        .contains("50 rows were written and not undone, and up to 25 more may have been.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void anUnknownOutcomeIsNeitherRetriedNorDenied(String nonAtomic) {
    cloud.run("SET nonAtomic = " + nonAtomic);
    cloud.store.failAfter(0, ErrorCode.OUTCOME_UNKNOWN);
    assertThat(cloud.failure("UPDATE t SET n = n + 1 WHERE id IN (1, 2)"))
        .startsWith("08007")
        .doesNotContain("No row", "none");
    assertThat(cloud.store.writes).isEmpty();
  }

  @Test
  void noRowIsLostWhenAChangeOfKeysStopsAnywhere() {
    for (int stop = 0; stop < 7; stop++) {
      cloud.run("TRUNCATE TABLE u; INSERT INTO u SELECT x, x FROM generate_series(1, 6) AS s (x)");
      cloud.store.failAfter(stop, ErrorCode.IO);
      cloud.failure("UPDATE u SET id = id + 1");
      assertThat(cloud.run("SELECT count(DISTINCT m) FROM u")).containsExactly("6");
    }
    assertThat(cloud.failure("UPDATE t SET id = id + 1 WHERE id < 120")).startsWith("23505");
    assertThat(cloud.failure("UPDATE t SET id = id % 120 + 1")).startsWith("54000");
    assertThat(cloud.run("SELECT count(*) FROM t")).containsExactly("120");
  }

  @Test
  void rowsExchangeKeysInATransaction() {
    cloud.run("UPDATE u SET id = 237 - id WHERE id IN (118, 119)");
    assertThat(cloud.store.writes).singleElement().isInstanceOf(WriteRequest.Transaction.class);
    assertThat(cloud.run("SELECT m FROM u WHERE id IN (118, 119)")).containsExactly("119", "118");
  }

  @Test
  void unprocessedPutsAreSentAgain() {
    cloud.store.batchRoom = 20;
    assertThat(cloud.run("INSERT INTO heap SELECT id FROM t")).containsExactly("120");
    assertThat(cloud.run("SELECT count(*), count(DISTINCT n) FROM heap"))
        .containsExactly("120|120");
  }

  @Test
  void aJdbcBatchThatFailsHalfProcessedSaysWhatItWrote() {
    Command insert = cloud.session.split("INSERT INTO heap VALUES (1)").get(0);
    List<Session.Call> calls = Collections.nCopies(5, new Session.Call(insert, new Object[0]));
    cloud.store.batchRoom = 2;
    cloud.store.failAfter(1, ErrorCode.THROTTLED);
    assertThatThrownBy(() -> cloud.session.executeBatch(calls, new Execution(), done -> {}))
        .hasMessageContaining("written 2 of the 5 rows");
    assertThat(cloud.run("SELECT count(*) FROM heap")).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void incrementsFromManyThreadsAreAllKept(String nonAtomic) {
    Runnable increments =
        () -> {
          Client client = cloud.other();
          client.run("SET nonAtomic = " + nonAtomic);
          for (int i = 0; i < 25; i++) {
            client.run("UPDATE t SET n = n + 1 WHERE id IN (1, 2, 3)");
          }
        };
    Stream.generate(() -> CompletableFuture.runAsync(increments, task -> new Thread(task).start()))
        .limit(4)
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(cloud.run("SELECT DISTINCT n FROM t WHERE id IN (1, 2, 3)")).containsExactly("110");
  }
}
