package dev.partita.sql.cloud;

import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.partita.sql.Checkpoint;
import dev.partita.sql.Execution;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A statement is cut off with a write in flight, as by a kill, and runs again. */
class CheckpointTest {
  private static final String BUMP = "UPDATE /*+ NON_ATOMIC */ t SET n = n + 1 WHERE p = 1";

  @TempDir Path folder;
  private final Client client =
      new Client(Limits.DYNAMODB)
          .setUp(
              """
              CREATE TABLE t (p INT, k INT, n INT CHECK (n <> 102), hits INT, j JSON, PRIMARY KEY (p, k));
              CREATE TABLE u (k INT PRIMARY KEY, n INT);
              INSERT INTO t SELECT 1, i, 0, 0, JSON '{"a": 0, "b": [1, 2, 3]}' FROM generate_series(1, 5) g (i)""");
  private final Client other = client.other();

  @AfterEach
  void close() {
    client.close();
  }

  private Path file() {
    return folder.resolve("job");
  }

  private long job(String sql) {
    client.last = new Execution();
    client.last.setCheckpoint(new Checkpoint(file(), sql));
    return client
        .session
        .execute(client.session.split(sql).get(0), new Object[0], client.last)
        .count();
  }

  private String failure(String sql) {
    PartitaException e = assertThrows(PartitaException.class, () -> job(sql));
    return e.code().sqlState() + " " + e.getMessage();
  }

  /** Runs it for so many writes. The next has no answer, whether or not it {@code arrives}. */
  private void kill(String sql, int writes, boolean arrives) {
    AtomicInteger left = new AtomicInteger(writes);
    client.store.beforeWrite =
        request -> {
          if (left.getAndDecrement() == 0) {
            if (arrives) {
              client.store.inner.write(request, DEFAULTS);
            }
            throw new IllegalStateException("killed");
          }
        };
    assertThat(failure(sql)).contains("killed");
    client.store.beforeWrite = request -> {};
  }

  private String warning() {
    return client.last.warnings().get(0).message();
  }

  private String column(String name) {
    return String.join(" ", client.run("SELECT " + name + " FROM t WHERE p = 1"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachRowIsChangedOnceWhateverOthersDoToItsOtherValues(boolean arrives) {
    String sql =
        "UPDATE /*+ NON_ATOMIC */ t SET n = n + 1, j.a = j.a + 1 REMOVE j.b[0] WHERE p = 1";
    for (int writes : new int[] {0, 1, 0}) {
      kill(sql, writes, arrives);
      other.run("UPDATE t SET hits = hits + 1, j.c = hits WHERE p = 1");
    }
    assertThat(job(sql)).isEqualTo(arrives ? 1 : 4);
    assertThat(warning()).contains("went on", "in flight");
    assertThat(column("n || j.a || j.b[0] || hits")).isEqualTo("1123 1123 1123 1123 1123");
    assertThat(job(sql)).isZero();
    assertThat(warning()).contains("had finished");
    assertThat(folder.toFile().list()).containsExactly("job");
  }

  @Test
  void aRowWhoseValueAnotherClientChangedIsNamedAndLeft() {
    kill(BUMP, 2, true);
    other.run("UPDATE t SET n = n + 10 WHERE p = 1");
    assertThat(failure(BUMP)).startsWith("08007").contains("1 row in doubt: t (1, 3)");
    assertThat(column("n")).isEqualTo("11 11 11 11 11");
    assertThat(failure(BUMP)).contains("1 row in doubt: t (1, 3)");
  }

  @Test
  void theWantedValueProvesNothingOnceAnotherClientIsSeenToWriteIt() {
    client.store.beforeWrite =
        request -> {
          other.run("UPDATE t SET n = n + 1 WHERE p = 1 AND k = 1");
          client.store.failAfter(1, ErrorCode.OUTCOME_UNKNOWN);
        };
    assertThat(failure(BUMP)).contains("1 row was written");
    other.run("UPDATE t SET n = n + 1 WHERE p = 1 AND k = 2");
    assertThat(failure(BUMP)).contains("1 row in doubt: t (1, 2)");
    assertThat(column("n")).isEqualTo("2 1 1 1 1");
  }

  @Test
  void aWriteThatArrivesOnlyDuringTheNextRunIsNotRepeated() {
    kill(BUMP, 1, false);
    client.store.after(0, () -> other.run("UPDATE t SET n = 1 WHERE p = 1 AND k = 2"));
    assertThat(job(BUMP)).isEqualTo(3);
    assertThat(column("n")).isEqualTo("1 1 1 1 1");
  }

  @Test
  void aFailureThatWroteNothingLeavesNoDoubt() {
    client.store.failAfter(2, ErrorCode.THROTTLED);
    assertThat(failure(BUMP)).contains("2 rows were written", "go on from its checkpoint");
    other.run("UPDATE t SET n = 10 WHERE p = 1 AND k = 3");
    assertThat(job(BUMP)).isEqualTo(3);
    assertThat(column("n")).isEqualTo("1 1 11 1 1");
  }

  @Test
  void aRowThatIsDoneIsNotWorkedOutAgain() {
    client.run("UPDATE t SET n = 100 WHERE p = 1");
    kill(BUMP, 2, true);
    job(BUMP);
    assertThat(column("n")).isEqualTo("101 101 101 101 101");
  }

  @Test
  void aLimitAndTheTimeAreThoseOfTheWholeJob() {
    String sql =
        "UPDATE /*+ NON_ATOMIC */ t SET n = 1, j.t = CAST(now() AS VARCHAR) WHERE p = 1 AND n = 0 LIMIT 3";
    kill(sql, 1, true);
    assertThat(job(sql)).isEqualTo(1);
    assertThat(column("n")).isEqualTo("1 1 1 0 0");
    assertThat(column("count(DISTINCT CAST(j.t AS VARCHAR))")).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT /*+ NON_ATOMIC */ INTO u SELECT k, 1 FROM t WHERE p = 1",
        "UPSERT /*+ NON_ATOMIC */ INTO u SELECT k, 1 FROM t WHERE p = 1",
        "INSERT /*+ NON_ATOMIC */ INTO u SELECT k, 1 FROM t WHERE p = 1 ON CONFLICT (k) DO UPDATE SET n = u.n + 1",
        "MERGE /*+ NON_ATOMIC */ INTO u USING t ON t.k = u.k WHEN MATCHED THEN UPDATE SET n = u.n + 1 WHEN NOT MATCHED THEN INSERT VALUES (t.k, 1)"
      })
  void newRowsAreAddedOnce(String sql) {
    kill(sql, 0, false);
    kill(sql, 0, true);
    job(sql);
    assertThat(client.run("SELECT count(*), sum(n) FROM u")).containsExactly("5|5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t.k = u.k WHEN MATCHED THEN DELETE",
        "t.n = U.N WHEN MATCHED THEN UPDATE SET n = 7"
      })
  void aMergeThatWouldInsertForARowItHadMatchedIsRefused(String match) {
    String sql = "MERGE /*+ NON_ATOMIC */ INTO u USING t ON " + match;
    assertThat(failure(sql + " WHEN NOT MATCHED THEN INSERT VALUES (t.k, 1)"))
        .startsWith("HYC00")
        .contains("two jobs");
    assertThat(job(sql)).isZero();
  }

  @Test
  void anUpsertGoesOnUnlessItSetsTheUniqueValueThatItMeetsRowsBy() {
    client.run(
        "CREATE TABLE g (k INT PRIMARY KEY, v INT UNIQUE, n INT); INSERT INTO g VALUES (1, 1, 0), (2, 2, 0)");
    String sql =
        "INSERT /*+ NON_ATOMIC */ INTO g VALUES (11, 1, 0), (12, 2, 0) ON CONFLICT (v) DO UPDATE SET ";
    assertThat(failure(sql + "v = g.v + 10")).startsWith("HYC00").contains("two jobs");
    kill(sql + "n = g.n + 1", 0, true);
    job(sql + "n = g.n + 1");
    assertThat(client.run("SELECT k, n FROM g ORDER BY k")).containsExactly("1|1", "2|1");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyItsOwnerCanReadTheFile() throws IOException {
    Files.writeString(folder.resolve("job.partita-new"), "left by a killed process");
    kill(BUMP, 2, true);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
        .isEqualTo("rw-------");
  }

  @Test
  void aRowWithAGuardItemIsChangedOnce() {
    client.run(
        "CREATE TABLE g (k INT PRIMARY KEY, n INT UNIQUE); INSERT INTO g VALUES (1, 1), (2, 2), (3, 3)");
    String sql = "UPDATE /*+ NON_ATOMIC */ g SET n = n + 10";
    kill(sql, 1, true);
    job(sql);
    assertThat(client.run("SELECT n FROM g ORDER BY k")).containsExactly("11", "12", "13");
  }

  @Test
  void aLongScanGoesOnFromItsPositionWithASmallFile() throws IOException {
    client.run("UPSERT /*+ NON_ATOMIC */ INTO u SELECT i, 0 FROM generate_series(1, 1010) g (i)");
    String sql = "UPDATE /*+ NON_ATOMIC */ u SET n = n + 1";
    kill(sql, 1003, true);
    assertThat(Files.size(file())).isLessThan(2000);
    assertThat(job(sql)).isEqualTo(6);
    assertThat(client.last.cost().itemsRead()).isEqualTo(10);
    assertThat(warning()).contains("1004 rows");
    assertThat(client.run("SELECT min(n), max(n) FROM u")).containsExactly("1|1");
  }

  @Test
  void aFileCutAnywhereInItsLastLineStillServesAndADamagedOneDoesNot() throws IOException {
    kill(BUMP, 2, false);
    String whole = Files.readString(file());
    Files.writeString(file(), whole.replaceFirst("WRITTEN", "REFUSED"));
    assertThat(failure(BUMP)).contains("damaged");
    Files.writeString(file(), whole.substring(0, whole.length() - 9));
    kill(BUMP, 1, true);
    job(BUMP);
    assertThat(column("n")).isEqualTo("1 1 1 1 1");
  }

  @Test
  void aFileServesOneJobInOneProcess() throws IOException {
    Files.writeString(file(), "my notes");
    assertThat(failure(BUMP)).contains("is not a checkpoint");
    assertThat(file()).hasContent("my notes");
    Files.delete(file());
    client.store.after(0, () -> assertThat(failure(BUMP)).contains("Another process"));
    assertThat(job(BUMP)).isEqualTo(5);
    assertThat(failure(BUMP.replace("+ 1", "+ 2"))).startsWith("22023").contains("n + 1", "n + 2");
    client.run("DROP TABLE t; CREATE TABLE t (p INT, k INT, n INT, PRIMARY KEY (p, k))");
    assertThat(failure(BUMP)).contains("another job", "For the table");
  }

  @Test
  void whatASecondRunCouldNotTellIsRefusedBeforeItWrites() {
    client.setUp("CREATE TABLE i (id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, n INT)");
    Map.of(
            "UPDATE t SET n = 1", "is atomic",
            "UPDATE /*+ NON_ATOMIC */ t SET k = k + 10", "changes keys",
            "UPDATE /*+ NON_ATOMIC */ t SET n = (SELECT max(k) FROM t)", "queries the table",
            "INSERT /*+ NON_ATOMIC */ INTO i (n) SELECT n FROM t", "generated",
            "INSERT /*+ NON_ATOMIC */ INTO u SELECT random() * 1000, n FROM t", "generated",
            "UPSERT /*+ NON_ATOMIC */ INTO u SELECT p, k FROM t", "twice")
        .forEach((sql, reason) -> assertThat(failure(sql)).contains(reason));
    assertThat(client.store.writes).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }
}
