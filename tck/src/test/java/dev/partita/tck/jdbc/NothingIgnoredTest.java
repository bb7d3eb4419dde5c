package dev.partita.tck.jdbc;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.junit.PartitaExtension;
import dev.partita.tck.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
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
