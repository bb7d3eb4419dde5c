package dev.partita.tck.writes;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Need;
import dev.partita.tck.Reply;
import dev.partita.tck.Sql;
import dev.partita.tck.StoreTest;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Writers on many threads lose nothing and always end, whatever is redefined beside them. */
class ConcurrencyTest extends StoreTest {
  private static final int ROUNDS = 60;

  private interface Work {
    void run(Connection own, int round) throws SQLException;
  }

  /** Runs each piece of work on a connection and a thread of its own. */
  private void together(Work... works) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Callable<Boolean>> tasks = new ArrayList<>();
      for (Work work : works) {
        Connection own = database.connect(";sync=false");
        tasks.add(
            () -> {
              for (int round = 0; round < ROUNDS; round++) {
                work.run(own, round);
              }
              return true;
            });
      }
      for (Future<Boolean> done : threads.invokeAll(tasks)) {
        done.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static Work repeat(String sql) {
    return (own, round) -> Sql.execute(own, sql.replace("#", Integer.toString(round)));
  }

  /** As a transaction, again after each conflict. */
  private static Work retried(String sql) {
    return (own, round) -> {
      for (Reply reply = Reply.of(own, "BEGIN; " + sql + "; COMMIT");
          reply.failed();
          reply = Reply.of(own, "ROLLBACK; BEGIN; " + sql + "; COMMIT")) {
        assertThat(reply.state()).as(reply.message()).isEqualTo("40001");
      }
    };
  }

  @Test
  void everyWayOfCountingLosesNothing() throws Exception {
    execute("CREATE TABLE t (id INT PRIMARY KEY, n INT); INSERT INTO t VALUES (1, 0)");
    together(
        repeat("UPDATE t SET n = n + 1 WHERE id = 1"),
        repeat("UPDATE t SET n = n * 1 + 1"),
        repeat("UPDATE t SET n = (SELECT n + 1 FROM t WHERE id = 1) WHERE id = 1"),
        repeat("INSERT INTO t VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = t.n + excluded.n"),
        repeat(
            "MERGE INTO t USING (VALUES (1)) v (id) ON t.id = v.id WHEN MATCHED THEN UPDATE SET n = n + 1"),
        retried("UPDATE t SET n = n + 1 WHERE id = 1"));
    assertThat(query("SELECT n FROM t")).containsExactly(Integer.toString(6 * ROUNDS));
  }

  @Test
  void aWriteThatQueriesItsOwnRowLosesNothing() throws Exception {
    execute(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT, other INT); INSERT INTO t VALUES (1, 0, 0)");
    together(
        repeat(
            "MERGE INTO t USING (SELECT id, n FROM t WHERE id = 1) u ON u.id = t.id WHEN MATCHED THEN UPDATE SET n = u.n + 1"),
        repeat("UPDATE t SET n = u.n + 1 FROM t u WHERE u.id = 1 AND t.id = 1"),
        repeat("UPSERT INTO t (id, n) SELECT id, n + 1 FROM t WHERE id = 1"),
        repeat("UPSERT INTO t SELECT id, n + 1, other FROM t"),
        repeat("UPSERT INTO t (id, n) VALUES (1, (SELECT n + 1 FROM t WHERE id = 1))"),
        retried("UPSERT INTO t SELECT id, n + 1, 0 FROM t WHERE id = 1"));
    assertThat(query("SELECT n FROM t")).containsExactly(Integer.toString(6 * ROUNDS));
  }

  @Test
  void upsertsRaceToMakeEachRow() throws Exception {
    execute("CREATE TABLE t (id INT PRIMARY KEY, n INT)");
    Work upsert =
        repeat("INSERT INTO t VALUES (#, 1), (-1, 1) ON CONFLICT DO UPDATE SET n = t.n + 1");
    Work merge =
        repeat(
            "MERGE INTO t USING (VALUES (#), (-1)) v (id) ON t.id = v.id WHEN MATCHED THEN UPDATE SET n = n + 1 WHEN NOT MATCHED THEN INSERT VALUES (v.id, 1)");
    together(upsert, upsert, merge, merge);
    assertThat(query("SELECT n, count(*) FROM t GROUP BY n ORDER BY n"))
        .containsExactly("4|" + ROUNDS, 4 * ROUNDS + "|1");
  }

  @Test
  void whatDeleteReturnsIsWhatItRemoved() throws Exception {
    execute("CREATE TABLE t (id INT PRIMARY KEY, n INT)");
    AtomicInteger taken = new AtomicInteger();
    Work add = repeat("INSERT INTO t VALUES (1, 1) ON CONFLICT DO UPDATE SET n = t.n + 1");
    Work take =
        (own, round) ->
            Sql.query(own, "DELETE FROM t RETURNING n")
                .forEach(n -> taken.addAndGet(Integer.parseInt(n)));
    together(add, add, add, take);
    take.run(connection, 0);
    assertThat(taken).hasValue(3 * ROUNDS);
  }

  @Test
  void transfersKeepTheirSumWhileTheTableIsRedefined() throws Exception {
    store.assume(Need.CROSS_PARTITION);
    execute(
        """
        CREATE TABLE t (id INT PRIMARY KEY, n INT, a INT DEFAULT 5);
        INSERT INTO t (id, n) VALUES (1, 0), (2, 0), (3, 0);
        CREATE TABLE other (id INT PRIMARY KEY)
        """);
    together(
        retried("UPDATE t SET n = n - 1 WHERE id = 1; UPDATE t SET n = n + 1 WHERE id = 2"),
        repeat("UPDATE t SET n = n + CASE id WHEN 2 THEN -2 ELSE 2 END WHERE id IN (2, 3)"),
        repeat("CREATE INDEX by_n ON t (n); DROP INDEX by_n"),
        repeat("ALTER TABLE t RENAME a TO b; ALTER TABLE t RENAME b TO a"),
        repeat("TRUNCATE other; DROP TABLE other; CREATE TABLE other (id INT PRIMARY KEY)"),
        (own, round) ->
            assertThat(Sql.query(own, "SELECT * FROM t WHERE id = 1").get(0)).endsWith("|5"));
    execute("CREATE INDEX by_n ON t (n)");
    assertThat(query("SELECT id, n, a FROM t.by_n ORDER BY id"))
        .containsExactly("1|" + -ROUNDS + "|5", "2|" + -ROUNDS + "|5", "3|" + 2 * ROUNDS + "|5");
  }

  @Test
  void aDefinitionThatWaitsForAWriteTimesOut() throws Exception {
    execute("CREATE TABLE t (id INT PRIMARY KEY)");
    Statement slow = database.connect().createStatement();
    CompletableFuture<Void> write =
        CompletableFuture.runAsync(
            () ->
                assertFails(
                    "57014",
                    () ->
                        slow.execute(
                            "INSERT INTO t WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 900) SELECT 1 FROM r a, r b, r c, r d WHERE a.n + b.n + c.n + d.n < 0")));
    statement.setQueryTimeout(1);
    assertFails(
        "57014",
        () -> {
          while (!write.isDone()) {
            statement.execute("TRUNCATE t");
          }
        },
        "time-out");
    execute("INSERT INTO t VALUES (1)");
    slow.cancel();
    write.get();
  }

  @Test
  void aWriteBehindALongOneTimesOutAndWritesNothing() throws Exception {
    execute("CREATE TABLE slow (id INT PRIMARY KEY) WITH (read_capacity = 1, write_capacity = 1)");
    execute("CREATE TABLE t (id INT PRIMARY KEY)");
    Statement slow = database.connect(";throttle=wait").createStatement();
    CompletableFuture<Void> write =
        CompletableFuture.runAsync(
            () ->
                assertFails(
                    "57014",
                    () -> slow.execute("INSERT INTO slow SELECT * FROM generate_series(1, 300)")));
    int[] written = {0};
    statement.setQueryTimeout(1);
    assertFails(
        "57014",
        () -> {
          while (!write.isDone()) {
            written[0] += statement.executeUpdate("INSERT INTO t VALUES (" + written[0] + ")");
          }
        },
        "another writer");
    slow.cancel();
    write.get();
    assertThat(query("SELECT count(*) FROM t")).containsExactly(Integer.toString(written[0]));
  }

  @Test
  void aResultFailsRatherThanShowARenamedColumnAsNull() throws SQLException {
    execute("SET statementSnapshot = false");
    Sql.createNotes(connection, 1500);
    ResultSet rows = statement.executeQuery("SELECT body FROM notes WHERE topic = 1");
    Sql.execute(database.connect(), "ALTER /*+ ALLOW_SCAN */ TABLE notes RENAME body TO text");
    assertFails("40001", () -> Sql.rows(rows), "notes", "altered");
  }

  @Test
  void aResultFailsRatherThanEndEarlyWhenItsTableIsEmptied() throws SQLException {
    execute("SET statementSnapshot = false");
    Sql.createNotes(connection, 1500);
    ResultSet rows = statement.executeQuery("SELECT body FROM notes WHERE topic = 1");
    Sql.execute(database.connect(), "TRUNCATE notes");
    assertFails("40001", () -> Sql.rows(rows), "notes", "truncated");
  }
}
