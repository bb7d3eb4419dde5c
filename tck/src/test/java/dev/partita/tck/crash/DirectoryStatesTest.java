package dev.partita.tck.crash;

import static dev.partita.tck.Failures.assertFails;
import static dev.partita.tck.Sql.execute;
import static dev.partita.tck.Sql.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.tck.Machine;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What connections make of a directory that is deleted, or cannot be written. */
@DisabledOnOs(OS.WINDOWS)
class DirectoryStatesTest {
  private Path dir;
  private String url;

  @BeforeEach
  void createDatabase(@TempDir Path parent) throws SQLException {
    dir = parent.resolve("db");
    url = "jdbc:partita:file:" + dir;
    try (Connection connection = DriverManager.getConnection(url)) {
      execute(connection, "CREATE TABLE t (id INT PRIMARY KEY); INSERT INTO t VALUES (1)");
    }
  }

  @Test
  void afterItIsDeletedUnderALeakedConnectionItsPathIsANewDatabase() throws Exception {
    try (Connection leaked = DriverManager.getConnection(url)) {
      execute(leaked, "INSERT INTO t VALUES (2)");
      for (File file : dir.toFile().listFiles()) {
        Files.delete(file.toPath());
      }
      Files.delete(dir);

      try (Connection fresh = DriverManager.getConnection(url)) {
        execute(fresh, "CREATE TABLE t (id INT PRIMARY KEY); INSERT INTO t VALUES (7)");
        assertFails("58030", () -> execute(leaked, "INSERT INTO t VALUES (3)"), "deleted");
      }
    }
    try (Connection again = DriverManager.getConnection(url)) {
      assertThat(query(again, "SELECT id FROM t")).containsExactly("7");
    }
  }

  @Test
  void oneThatCannotBeWrittenOpensOnlyToBeRead() throws Exception {
    dir.toFile().setReadOnly();
    try {
      Machine.assume(!Files.isWritable(dir), "The superuser may write anywhere");
      try (Connection reader = DriverManager.getConnection(url + ";readOnly=true")) {
        assertThat(query(reader, "SELECT id FROM t")).containsExactly("1");
        assertFails("25006", () -> execute(reader, "INSERT INTO t VALUES (2)"));
        assertFails("08001", () -> DriverManager.getConnection(url), "readOnly=true");
      }
    } finally {
      dir.toFile().setWritable(true);
    }
  }

  @Test
  void aWriterMayJoinAReaderWhereItCanBeWritten() throws Exception {
    try (Connection reader = DriverManager.getConnection(url + ";readOnly=true");
        Connection writer = DriverManager.getConnection(url)) {
      execute(writer, "INSERT INTO t VALUES (2)");
      assertThat(query(reader, "SELECT COUNT(*) FROM t")).containsExactly("2");
    }
  }
}
