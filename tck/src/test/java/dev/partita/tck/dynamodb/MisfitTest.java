package dev.partita.tck.dynamodb;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromNul;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;

/** Tables in which another program has stored what Partita would refuse. */
class MisfitTest extends OnDynalite {
  @Override
  void fill() {
    sdk.createTable(
        table ->
            table
                .tableName("theirs")
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .attributeDefinitions(key -> key.attributeName("id").attributeType("S"))
                .keySchema(key -> key.attributeName("id").keyType("HASH")));
    awaitActive("theirs");
    put("theirs", "a", Map.of("v", fromS("31/12/1999")));
  }

  @Test
  void norDoesItInATableWithNoTypes() throws SQLException {
    for (String value :
        List.of(
            "DATE '2021-01-01'",
            "TIME '10:00:00'",
            "UUID '123e4567-e89b-12d3-a456-426614174000'")) {
      for (String test :
          List.of(
              "v > %s",
              "v <> %s",
              "NOT (v = %s)",
              "v NOT IN (%s, %<s)",
              "v NOT IN (SELECT %s)",
              "v IS DISTINCT FROM %s",
              "v NOT BETWEEN %s AND %<s")) {
        for (String key : List.of("", "id = 'a' AND ")) {
          String delete = "DELETE FROM theirs WHERE " + key + test.formatted(value);
          assertThatThrownBy(() -> execute(delete), delete).hasMessageContaining("31/12/1999");
        }
      }
    }
    assertThat(items("theirs")).hasSize(1);
  }

  @Test
  void malformedTextSatisfiesNoConditionOfAWrite() throws SQLException {
    execute(
        "CREATE TABLE jobs (id VARCHAR PRIMARY KEY, due DATE, other DATE, at TIME, u UUID, n INT)");
    put(
        "jobs",
        "a",
        Map.of(
            "due",
            fromS("31/12/1999"),
            "other",
            fromS("31/12/1999"),
            "at",
            fromS("noon"),
            "u",
            fromS("none")));
    List<Map<String, AttributeValue>> before = items("jobs");
    for (String condition :
        List.of(
            "due > DATE '2021-01-01'",
            "due <> DATE '2021-01-01'",
            "due = DATE '2021-01-01'",
            "due NOT IN (DATE '2021-01-01')",
            "NOT (due < DATE '2021-01-01')",
            "due IS NOT NULL",
            "due = other",
            "begins_with(due, '31')",
            "at > TIME '10:00:00'",
            "u <> UUID '123e4567-e89b-12d3-a456-426614174000'")) {
      assertFails("22018", () -> execute("DELETE FROM jobs WHERE id = 'a' AND " + condition));
      assertFails("22018", () -> execute("UPDATE jobs SET n = 1 WHERE id = 'a' AND " + condition));
      assertFails("22018", () -> execute("DELETE FROM jobs WHERE " + condition));
    }
    assertThat(items("jobs")).isEqualTo(before);
  }

  @Test
  void aCounterAndATestOfEqualityAreOneRequest() throws SQLException {
    for (String table : List.of("strict", "loose")) {
      execute(
          "CREATE TABLE %s (id VARCHAR PRIMARY KEY, due DATE, v INT, n NUMBER) WITH (schemaless = %b)"
              .formatted(table, table.equals("loose")));
      execute("INSERT INTO " + table + " VALUES ('a', '2021-01-01', 3, 0)");
      execute(
          "UPDATE "
              + table
              + " SET n = n + 1, v = 4 WHERE id = 'a' AND due = DATE '2021-01-01' AND v = 3");
      assertThat(query("SELECT requests, read_units FROM sys.last_statement"))
          .containsExactly("1|0");
      assertThat(query("SELECT v, n FROM " + table)).containsExactly("4|1");
    }
  }

  @Test
  void aKeyRangeDoesNotTakeWhatOnlySortsIntoIt() throws SQLException {
    execute(
        "CREATE TABLE days (id VARCHAR, due DATE, k INT, PRIMARY KEY (id, due), LOCAL INDEX by_k (id, k))");
    put("days", "a", Map.of("due", fromS("31/12/1999")));
    put("days", "b", Map.of("due", fromS("2020-01-01"), "k", fromN("1.5")));
    for (String where : List.of("id = 'a' AND due > DATE '2021-01-01'", "id = 'b' AND k > 1.7")) {
      assertFails("22018", () -> execute("DELETE FROM days WHERE " + where));
      assertFails("22018", () -> query("SELECT count(*) FROM days WHERE " + where));
    }
    assertFails(
        "22018",
        () -> execute("DELETE FROM days WHERE id = 'b' AND due = '2020-01-01' AND k > 1.7"));
    assertThat(items("days")).hasSize(2);
  }

  @Test
  void aStoredNullIsNullInAColumnOfAnyType() throws SQLException {
    execute(
        "CREATE TABLE nulls (id VARCHAR PRIMARY KEY, s VARCHAR, t VARCHAR, n INT NOT NULL, j JSON, x INT)");
    Map<String, AttributeValue> nulls =
        Map.of("s", fromNul(true), "t", fromNul(true), "n", fromNul(true), "j", fromNul(true));
    put("nulls", "a", nulls);
    for (String condition :
        List.of(
            "s IS NOT NULL",
            "n IS NOT NULL",
            "j IS NOT NULL",
            "s IS MISSING",
            "j IS MISSING",
            "s = t",
            "s LIKE '%'",
            "n <> 1.5",
            "j = JSON 'null'")) {
      assertThat(query("SELECT id FROM nulls WHERE " + condition)).as(condition).isEmpty();
      execute("DELETE FROM nulls WHERE id = 'a' AND " + condition);
      assertThat(query("SELECT id FROM nulls WHERE n IS NULL AND j IS NULL"))
          .as(condition)
          .hasSize(1);
    }
    execute("UPDATE nulls SET x = 1; UPDATE nulls SET id = 'b'");
    execute("CREATE TABLE copied (PRIMARY KEY (id)) AS SELECT * FROM nulls");
    assertThat(items("copied")).isEqualTo(items("nulls"));
    assertThat(items("copied").get(0)).containsAllEntriesOf(nulls);
  }

  private List<Map<String, AttributeValue>> items(String table) {
    return sdk.scan(scan -> scan.tableName(table)).items();
  }
}
