package dev.partita.tck.crash;

import static dev.partita.tck.Failures.assertFails;
import static dev.partita.tck.Sql.execute;
import static dev.partita.tck.Sql.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.jdbc.PartitaDriver;
import dev.partita.tck.Jvm;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 2, unit = TimeUnit.MINUTES)
class BackupTest {
  @TempDir Path parent;
  private String url;

  @BeforeEach
  void createDatabase() throws SQLException {
    url = urlOf(parent.resolve("db"));
    try (Connection connection = DriverManager.getConnection(url)) {
      execute(connection, Committer.SCHEMA);
    }
  }

  private static String urlOf(Path directory) {
    return "jdbc:partita:file:" + directory + ";scanPolicy=allow";
  }

  /** The last commit of a {@link Committer}, having checked that every one is whole. */
  private static int lastCommit(Path directory) throws SQLException {
    try (Connection connection = DriverManager.getConnection(urlOf(directory))) {
      int last =
          Integer.parseInt(query(connection, "SELECT txn FROM progress WHERE id = 1").get(0));
      assertThat(query(connection, "SELECT COUNT(*), MAX(txn) FROM parts GROUP BY part"))
          .isEqualTo(Collections.nCopies(Committer.ROWS, last + "|" + last));
      return last;
    }
  }

  /** The writer's heap is small, so that it writes its buffer out and merges often. */
  @Test
  void anotherProcessGoesOnWritingAndEachCopyHoldsWhatItHadAcknowledged() throws Exception {
    Process child = Jvm.start(List.of("-Xmx48m"), Committer.class, url);
    int[] acknowledged = new int[4];
    try (BufferedReader lines = child.inputReader(UTF_8)) {
      for (int i = 0; i < acknowledged.length; i++) {
        for (int commits = 0; commits < 80 || lines.ready(); commits++) {
          acknowledged[i] = Integer.parseInt(lines.readLine());
        }
        PartitaDriver.backup(url, parent.resolve("copy" + i));
      }
    } finally {
      child.destroyForcibly().waitFor();
    }
    for (int i = 0; i < acknowledged.length; i++) {
      assertThat(lastCommit(parent.resolve("copy" + i))).isGreaterThanOrEqualTo(acknowledged[i]);
    }
  }

  @Test
  void theOwnerCopiesWhatIsCommittedAndKeepsOtherProcessesOut() throws Exception {
    Path copy = parent.resolve("copy");
    try (Connection owner = DriverManager.getConnection(url)) {
      execute(owner, "INSERT INTO progress VALUES (2, 0)");
      owner.setAutoCommit(false);
      execute(owner, "INSERT INTO progress VALUES (3, 0)");
      PartitaDriver.backup(url, copy);

      Process other = Jvm.start(List.of(), Opener.class, url);
      try (BufferedReader lines = other.inputReader(UTF_8)) {
        assertThat(lines.readLine()).contains("in use");
      } finally {
        other.waitFor();
      }
      owner.commit();
    }
    try (Connection connection = DriverManager.getConnection(urlOf(copy))) {
      assertThat(query(connection, "SELECT id FROM progress ORDER BY id"))
          .containsExactly("1", "2");
    }
  }

  /** Prints why it cannot open a database. */
  static final class Opener {
    public static void main(String[] args) {
      try {
        DriverManager.getConnection(args[0]).close();
      } catch (SQLException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void onlyOneExistingDatabaseOnDiskIsCopied() {
    Path copy = parent.resolve("copy");
    Path missing = parent.resolve("missing");

    assertFails("HYC00", () -> PartitaDriver.backup("jdbc:partita:mem:a", copy), "exportTable");
    assertFails(
        "HYC00",
        () ->
            PartitaDriver.backup(
                "jdbc:partita:dynamodb:eu-west-1;endpoint=http://127.0.0.1:1;user=a;password=b",
                copy),
        "partita export");
    assertFails(
        "HYC00",
        () -> PartitaDriver.backup(url + ";attach.b={jdbc:partita:mem:}", copy),
        "own URL");
    assertFails("08001", () -> PartitaDriver.backup(urlOf(missing), copy), "no database");
    assertThat(copy).doesNotExist();
    assertThat(missing).doesNotExist();
  }
}
