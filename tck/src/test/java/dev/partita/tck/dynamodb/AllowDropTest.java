package dev.partita.tck.dynamodb;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.partita.tck.Sdks;
import dev.partita.tck.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What another program stored is destroyed only by a statement that says ALLOW_DROP. */
class AllowDropTest extends OnDynalite {
  private static final List<String> DESTRUCTIVE =
      List.of(
          "DROP INDEX by_g",
          "ALTER TABLE theirs ALTER COLUMN n SET DATA TYPE INT",
          "ALTER TABLE theirs SET (ttl = 'n')",
          "ALTER TABLE theirs RENAME COLUMN v TO w",
          "ALTER TABLE theirs ADD COLUMN more INT, DROP COLUMN spare",
          "TRUNCATE TABLE theirs",
          "DROP TABLE IF EXISTS theirs CASCADE");

  @Override
  void fill() {
    sdk.createTable(Sdks.table("theirs", "id").build());
    awaitActive("theirs");
    put(
        "theirs",
        "a",
        Map.of("g", fromS("g"), "v", fromS("x"), "n", fromN("1"), "spare", fromS("s")));
  }

  private void assertGuarded(Connection on, String sql) {
    assertFails("42501", () -> Sql.execute(on, sql), "did not create", "theirs", "ALLOW_DROP");
  }

  @Test
  void eachStatementIsRefusedAndThenAllowedByTheHint() throws SQLException {
    relay.keepTtl("theirs");
    execute("CREATE INDEX by_g ON theirs (g)");
    DESTRUCTIVE.forEach(sql -> assertGuarded(connection, sql));

    execute("COMMENT ON TABLE theirs IS 'noted'; ALTER TABLE theirs ADD COLUMN note VARCHAR");
    try (Connection other = connectAsAnotherProcess()) {
      relay.drain();
      DESTRUCTIVE.forEach(sql -> assertGuarded(other, sql));
      assertThat(relay.drain()).allMatch(request -> request.matches("(List|Describe|Get|Query).*"));
    }
    assertThat(query("SELECT id, v, n, spare FROM theirs.by_g")).containsExactly("a|x|1|s");

    for (String sql : DESTRUCTIVE) {
      assertGuarded(connection, sql);
      execute(sql.replaceFirst(" ", " /*+ ALLOW_DROP */ "));
    }
    execute("CREATE TABLE theirs (id VARCHAR PRIMARY KEY) WITH (schemaless = true)");
    execute("DROP TABLE theirs");
    assertThat(sdk.listTables().tableNames()).containsExactly("partita_catalog");
  }

  @Test
  void aStatementOnSeveralObjectsChangesNone() throws SQLException {
    execute(
        """
        CREATE TABLE ours (id INT PRIMARY KEY); INSERT INTO ours VALUES (1);
        CREATE VIEW shown AS SELECT id FROM theirs""");
    assertGuarded(connection, "TRUNCATE TABLE ours, theirs");
    assertGuarded(connection, "DROP TABLE ours, theirs CASCADE");
    assertThat(query("SELECT * FROM ours, shown")).containsExactly("1|a");
  }

  @Test
  void anAttachedAccountIsGuardedToo() throws SQLException {
    try (Connection local =
        DriverManager.getConnection("jdbc:partita:mem:;attach.prod={" + relay.url() + "}")) {
      assertGuarded(local, "DROP TABLE prod.theirs");
      assertGuarded(local, "TRUNCATE TABLE prod.theirs");
      assertGuarded(local, "ALTER TABLE prod.theirs DROP COLUMN v");
      local.setSchema("prod");
      assertFails("HYC00", () -> Sql.execute(local, "DROP /*+ ALLOW_DROP */ ALL OBJECTS"));
    }
  }

  @Test
  void aDefaultForTheTtlWouldExpireEveryRow() {
    relay.keepTtl("theirs").set("ends");
    assertGuarded(connection, "ALTER TABLE theirs ADD COLUMN ends BIGINT DEFAULT 0");
  }

  @Test
  void aTableThatAnotherProgramMadeAgainIsTheirs() throws SQLException {
    execute("DROP /*+ ALLOW_DROP */ TABLE theirs; CREATE TABLE theirs (id VARCHAR PRIMARY KEY)");
    assertThat(query("SELECT * FROM theirs")).isEmpty();
    sdk.deleteTable(drop -> drop.tableName("theirs"));
    while (sdk.listTables().tableNames().contains("theirs")) {
      Thread.onSpinWait();
    }
    fill();
    assertGuarded(connection, "DROP TABLE theirs");
  }
}
