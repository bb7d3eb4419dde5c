package dev.partita.tck.jdbc;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.jdbc.PartitaResultSet;
import dev.partita.jdbc.PartitaStatement;
import dev.partita.junit.PartitaExtension;
import dev.partita.tck.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a caller sets takes effect, or is refused. */
class NothingIgnoredTest {
  @RegisterExtension
  static final PartitaExtension PARTITA =
      new PartitaExtension()
          .withProperty("region", "us")
          .withProperty("regionLag", "1h")
          .withSql(
              """
              CREATE TABLE t (p INT, k INT, PRIMARY KEY (p, k)) WITH (regions = 'eu,us');
              INSERT INTO t VALUES (1, 1), (1, 2)
              """);

  @Test
  void aScriptWritesInTheRegionOfItsTest(Connection connection) throws SQLException {
    assertThat(Sql.query(connection, "SELECT k FROM t WHERE p = 1")).containsExactly("1", "2");
  }

  @Test
  void onlyAQueryTakesAContinuationToken(Connection connection) throws SQLException {
    try (Statement plain = connection.createStatement()) {
      PartitaStatement statement = plain.unwrap(PartitaStatement.class);
      statement.setMaxRows(1);
      ResultSet rows = statement.executeQuery("SELECT k FROM t WHERE p = 1");
      assertThat(rows.next()).isTrue();
      String token = rows.unwrap(PartitaResultSet.class).getContinuationToken();

      statement.setContinuationToken(token);
      assertFails("22023", () -> statement.execute("DELETE FROM t WHERE p = 1"), "not run");
      statement.setContinuationToken(token);
      statement.addBatch("DELETE FROM t WHERE p = 1");
      assertFails("22023", statement::executeBatch, "not run");
    }
    assertThat(Sql.query(connection, "SELECT k FROM t WHERE p = 1")).hasSize(2);
  }

  @Test
  void aMisspelledSettingIsNotTakenForAToolsOwn() throws SQLException {
    for (String name : List.of("read_only", "scanPolcy", "max-read-units")) {
      assertFails("08001", () -> connectWith(name), name, "Did you mean");
    }
    for (String name :
        List.of("ApplicationName", "loginTimeout", "socketTimeout", "ssl", "speed")) {
      connectWith(name);
    }
  }

  private static void connectWith(String name) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty(name, "true");
    DriverManager.getConnection("jdbc:partita:mem:", properties).close();
  }
}
