package dev.partita.tck.azure;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.TableEntity;
import com.google.common.collect.Lists;
import dev.partita.jdbc.PartitaResultSet;
import dev.partita.jdbc.PartitaStatement;
import dev.partita.tck.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Another program's keys come in SQL's order, by code points, though Azure's is by UTF-16 units.
 */
class KeyOrderTest extends OnAzurite {
  private static final List<String> KEYS =
      List.of("a", "aＡ", "aＢ", "a😀", "a😀Ａ", "a😀😀", "a😁", "b", "b😀", "Ａ", "Ａ😀", "😀", "😁");
  private static final String SELECT = "SELECT RowKey FROM marks WHERE PartitionKey = 'p' ";

  @BeforeEach
  void fill() {
    TableClient marks = sdk.createTable("marks");
    KEYS.forEach(key -> marks.createEntity(new TableEntity("p", key)));
  }

  @Test
  void fromAnyKeyInEitherDirection() throws SQLException {
    assertThat(query(SELECT + "ORDER BY RowKey")).isEqualTo(KEYS);
    for (int i = 0; i < KEYS.size(); i++) {
      String key = KEYS.get(i);
      assertThat(query(SELECT + "AND RowKey > '" + key + "' ORDER BY RowKey LIMIT 2"))
          .isEqualTo(KEYS.subList(i + 1, Math.min(i + 3, KEYS.size())));
      assertThat(query(SELECT + "AND RowKey <= '" + key + "' ORDER BY RowKey DESC LIMIT 2"))
          .isEqualTo(Lists.reverse(KEYS.subList(Math.max(0, i - 1), i + 1)));
    }
  }

  @Test
  void aRowAtATimeByContinuationTokens() throws SQLException {
    assertThat(paged(SELECT + "ORDER BY RowKey LIMIT 1")).isEqualTo(KEYS);
    assertThat(paged(SELECT + "ORDER BY RowKey DESC LIMIT 1")).isEqualTo(Lists.reverse(KEYS));
  }

  private List<String> paged(String sql) throws SQLException {
    List<String> keys = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      String token = null;
      do {
        statement.unwrap(PartitaStatement.class).setContinuationToken(token);
        ResultSet rows = statement.executeQuery(sql);
        keys.addAll(Sql.rows(rows));
        token = rows.unwrap(PartitaResultSet.class).getContinuationToken();
      } while (token != null);
    }
    return keys;
  }
}
