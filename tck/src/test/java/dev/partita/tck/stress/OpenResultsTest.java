package dev.partita.tck.stress;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What an open result sees of the files that are merged away beneath it, and what it keeps. */
@Timeout(60)
class OpenResultsTest {
  private static final int ROWS = 1200;
  private static final int SLICES = 3;

  private static final List<String> QUERIES =
      List.of(
          "SELECT id, body FROM notes WHERE topic = 1 ORDER BY id",
          "SELECT id, body FROM notes WHERE topic = 1 ORDER BY id DESC",
          "SELECT id, body FROM notes.by_id");

  @TempDir Path directory;

  private List<String> sortedFiles() {
    return Stream.of(directory.toFile().list()).filter(name -> name.startsWith("sorted")).toList();
  }

  /** Even rows stay, and must each come once. Odd ones come and go, and must be whole if seen. */
  @Test
  void rowsThatStayAreEachSeenOnceWhileTheirFilesAreMergedAway() throws Exception {
    String url =
        "jdbc:partita:file:"
            + directory
            + ";scanPolicy=allow;sync=false;pageSize=50KB;statementSnapshot=false";
    try (Connection reader = DriverManager.getConnection(url);
        Connection writer = DriverManager.getConnection(url)) {
      Sql.createNotes(writer, ROWS);
      Sql.execute(writer, "CREATE INDEX by_id ON notes (id)");
      mergeEverything(writer);
      List<ResultSet> results = new ArrayList<>();
      List<List<Integer>> seen = new ArrayList<>();
      for (String query : QUERIES) {
        results.add(reader.createStatement().executeQuery(query));
        seen.add(new ArrayList<>());
      }
      for (int slice = 1; slice <= SLICES; slice++) {
        for (int i = 0; i < results.size(); i++) {
          read(results.get(i), seen.get(i), slice == SLICES ? ROWS : slice * ROWS / 2 / SLICES);
        }
        if (slice < SLICES) {
          Sql.execute(
              writer,
              slice % 2 == 1
                  ? "DELETE FROM notes WHERE topic = 1 AND id % 2 = 1"
                  : "INSERT INTO notes SELECT 1, id - 1, body FROM notes WHERE topic = 1");
          mergeEverything(writer);
        }
      }
      List<Integer> staying = IntStream.rangeClosed(1, ROWS / 2).mapToObj(i -> 2 * i).toList();
      Collections.reverse(seen.get(1));
      Collections.sort(seen.get(2));
      assertThat(seen).allMatch(staying::equals);
    }
  }

  /** Each way for a result to end. The clock is moved for the one that nobody touches again. */
  enum Ending {
    LAST_ROW,
    CLOSED,
    STATEMENT_CLOSED,
    RUN_AGAIN,
    CONNECTION_CLOSED,
    COLLECTED,
    FORGOTTEN
  }

  @ParameterizedTest
  @EnumSource
  void aResultKeepsItsFilesUntilItEnds(Ending ending) throws Exception {
    String url = "jdbc:partita:file:" + directory + ";sync=false;pageSize=50KB;clock=manual";
    try (Connection reader = DriverManager.getConnection(url);
        Connection writer = DriverManager.getConnection(url)) {
      Sql.createNotes(writer, ROWS);
      writeBallast(writer);
      List<String> old = sortedFiles();
      ResultSet result = reader.createStatement().executeQuery(QUERIES.get(0));
      Sql.execute(writer, "DROP TABLE ballast; DELETE FROM notes WHERE topic = 1 AND id > 1");
      while (old.containsAll(sortedFiles())) {
        Thread.sleep(5);
      }
      for (int id = 1; id <= ROWS / 2; id++) {
        assertThat(result.next()).isTrue();
        assertThat(result.getInt(1)).isEqualTo(id);
      }
      assertThat(sortedFiles()).containsAll(old);

      switch (ending) {
        case LAST_ROW -> assertThat(Sql.rows(result)).hasSize(ROWS / 2);
        case CLOSED -> result.close();
        case STATEMENT_CLOSED -> result.getStatement().close();
        case RUN_AGAIN -> result.getStatement().execute("SELECT 1");
        case CONNECTION_CLOSED -> reader.close();
        case COLLECTED -> {
          result = null;
          Sql.execute(reader, "SELECT 1");
        }
        case FORGOTTEN -> {
          for (int hour = 0; hour < 3; hour++) {
            Sql.execute(writer, "CALL sys.advance_clock(3600)");
          }
          ResultSet forgotten = result;
          assertFails("40001", () -> Sql.rows(forgotten), "too old", "an hour");
        }
      }
      while (!Collections.disjoint(old, sortedFiles())) {
        if (result == null) {
          System.gc();
        }
        Thread.sleep(5);
      }
    }
  }

  private static void writeBallast(Connection writer) throws SQLException {
    Sql.execute(
        writer,
        "CREATE TABLE ballast (PRIMARY KEY (n)) AS SELECT n, repeat('x', 300000) v FROM generate_series(1, 60) g (n)");
  }

  private static void read(ResultSet result, List<Integer> even, int upTo) throws SQLException {
    while (even.size() < upTo && result.next()) {
      assertThat(result.getString(2)).isEqualTo("x".repeat(1000));
      if (result.getInt(1) % 2 == 0) {
        even.add(result.getInt(1));
      }
    }
  }

  /** Writes and drops more than a log holds, and waits until every sorted file is a new one. */
  private void mergeEverything(Connection writer) throws SQLException, InterruptedException {
    writeBallast(writer);
    List<String> old = sortedFiles();
    assertThat(old).isNotEmpty();
    Sql.execute(writer, "DROP TABLE ballast");
    while (!Collections.disjoint(old, sortedFiles())) {
      Thread.sleep(5);
    }
  }
}
