package dev.partita.tck.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.tck.Sql;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What JDBC shows of derived keys, generated columns, enums and arrays. */
class DerivedMetaDataTest {
  private static final String TABLE =
      """
      CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR_IGNORECASE(9), size ENUM('s', 'm'), ids BIGINT[],
        twice INT AS (id * 2), INDEX i (lower(name), size) WHERE twice > 4)
      """;

  @Test
  void metadataHasExpressionsAndFilters() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:partita:mem:")) {
      Sql.execute(connection, TABLE);
      assertThat(
              Sql.rows(
                  connection.getMetaData().getIndexInfo(null, null, "t", false, true),
                  "COLUMN_NAME",
                  "FILTER_CONDITION"))
          .endsWith("lower(name)|twice > 4", "size|twice > 4");
      assertThat(
              Sql.rows(
                  connection.getMetaData().getColumns(null, null, "t", null),
                  "TYPE_NAME",
                  "IS_GENERATEDCOLUMN"))
          .containsExactly(
              "INTEGER|NO", "VARCHAR_IGNORECASE|NO", "ENUM|NO", "ARRAY|NO", "INTEGER|YES");
    }
  }

  @Test
  void anIndexCanHaveAsManyColumnsAsMetadataSaysAndNoMore() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:partita:mem:")) {
      int most = connection.getMetaData().getMaxColumnsInIndex();
      List<String> names = IntStream.rangeClosed(0, most).mapToObj(i -> "c" + i).toList();
      Sql.execute(
          connection,
          "CREATE TABLE t (id INT PRIMARY KEY, %s INT)".formatted(String.join(" INT, ", names)));
      Sql.execute(
          connection,
          "CREATE INDEX widest ON t (%s)".formatted(String.join(", ", names.subList(0, most))));
      assertThatThrownBy(
              () ->
                  Sql.execute(
                      connection,
                      "CREATE INDEX wider ON t (%s)".formatted(String.join(", ", names))))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining(String.valueOf(most));
    }
  }

  @Test
  void valuesComeAsTheirJdbcClasses() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:partita:mem:")) {
      Sql.execute(connection, TABLE);
      PreparedStatement insert =
          connection.prepareStatement("INSERT INTO t (id, name, size, ids) VALUES (1, ?, ?, ?)");
      insert.setString(1, "Ann");
      insert.setObject(2, "m", Types.OTHER);
      insert.setArray(3, connection.createArrayOf("integer", new Object[] {7, null}));
      insert.executeUpdate();
      ResultSet row = connection.createStatement().executeQuery("SELECT name, size, ids FROM t");
      row.next();
      assertThat(List.of(row.getObject(1), row.getObject(2))).containsExactly("Ann", "m");
      Array ids = row.getArray(3);
      assertThat(ids.getBaseType()).isEqualTo(Types.BIGINT);
      assertThat((Long[]) ids.getArray()).containsExactly(7L, null);
    }
  }
}
