package dev.partita.tck.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.partita.tck.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;

/** Two processes lock rows of another program's table, whose items must stay as they are. */
class ForeignLocksTest extends OnDynalite {
  private static final String LOCK = "SELECT id FROM events WHERE id = 'a' FOR UPDATE";
  private static final Map<String, AttributeValue> ITEM =
      Map.of("id", fromS("a"), "n", fromN("0"), "m", fromN("0"));

  @Override
  void fill() {
    sdk.createTable(
        table ->
            table
                .tableName("events")
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .attributeDefinitions(key -> key.attributeName("id").attributeType("S"))
                .keySchema(key -> key.attributeName("id").keyType("HASH")));
    awaitActive("events");
    put("events", "a", ITEM);
  }

  @Test
  void onlyTheFirstToCommitSucceeds() throws SQLException {
    List<String> ways =
        List.of(
            LOCK,
            "UPDATE events SET n = n WHERE id = 'a'",
            "UPDATE events SET m = m + 1 WHERE id = 'a'");
    try (Connection other = connectAsAnotherProcess()) {
      connection.setAutoCommit(false);
      other.setAutoCommit(false);
      for (String first : ways) {
        for (String second : ways) {
          execute(first);
          Sql.execute(other, second);
          connection.commit();
          assertThatThrownBy(other::commit, "%s, then %s", first, second)
              .isInstanceOf(SQLTransactionRollbackException.class);
        }
      }
    }
    assertThat(sdk.scan(scan -> scan.tableName("events")).items())
        .containsExactly(Map.of("id", fromS("a"), "n", fromN("0"), "m", fromN("3")));
    assertThat(query("SHOW TABLES")).singleElement().asString().contains("events");
  }

  @Test
  void theLockItemIsBilled() throws SQLException {
    connection.setAutoCommit(false);
    execute(LOCK);
    assertThat(query("SELECT requests FROM sys.last_statement")).containsExactly("2");
    connection.commit();
    assertThat(query("SELECT write_units FROM sys.last_statement")).containsExactly("4");
  }

  @Test
  void aRestoredTableListsNoLockVersion() throws SQLException {
    put("events", "b", Map.of("id", fromS("b"), "n", fromN("1"), "partita_lock", fromN("3")));
    assertThat(query("SELECT * FROM events WHERE id = 'b'")).containsExactly("b|null|1|null");
  }

  @Test
  void aPlainWriteCreatesNoTable() throws SQLException {
    connection.setAutoCommit(false);
    execute("UPDATE events SET n = 1 WHERE id = 'a'");
    connection.commit();
    assertThat(sdk.listTables().tableNames()).containsExactly("events");
  }
}
