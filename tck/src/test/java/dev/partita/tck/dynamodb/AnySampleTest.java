package dev.partita.tck.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromBool;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromL;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromM;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromNul;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromSs;

import dev.partita.tck.Sdks;
import dev.partita.tck.Sql;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Tables that hold the same items, but held others when they were sampled, behave alike. */
class AnySampleTest extends OnDynalite {
  private static final int STATEMENTS = 150;
  private static final List<String> TABLES = List.of("unseen", "seen", "misled");
  private static final List<String> NAMES = List.of("a", "b", "c");

  private static final List<AttributeValue> VALUES =
      List.of(
          fromN("1"),
          fromN("2.5"),
          fromS("1"),
          fromS("true"),
          fromS("C5"),
          fromS("2024-05-06"),
          fromBool(true),
          fromNul(true),
          fromSs(List.of("C5")),
          fromL(List.of(fromN("1"))),
          fromM(Map.of("k", fromN("1"))));

  private static final List<String> LITERALS =
      List.of(
          "1",
          "2.5",
          "'1'",
          "'true'",
          "'C5'",
          "'{\"k\": 1}'",
          "'[\"C5\"]'",
          "TRUE",
          "NULL",
          "DATE '2024-05-06'",
          "JSON '{\"k\": 1}'",
          "ARRAY[1]");

  /** $n is a name, $x a name with or without _extra, $v a literal, $k a key and $c a condition. */
  private static final List<String> CONDITIONS =
      List.of(
          "$x IS NULL",
          "$x IS NOT NULL",
          "$x IS MISSING",
          "$x IS NOT MISSING",
          "$x = $v",
          "$x <> $v",
          "$x > $v",
          "$x IN ($v, $v)",
          "$x = $x",
          "$x.k = 1",
          "$x[0] = 1",
          "contains($x, 'C5')",
          "begins_with($x, 'C')",
          "$x LIKE 't%'",
          "size($x) = 1",
          "NOT ($c OR $c)");

  private static final List<String> FORMS =
      List.of(
          "SELECT id, $x, $x FROM $t WHERE $c",
          "SELECT id, coalesce($x, $v), $x || 'z' FROM $t",
          "SELECT count($x), min($x), count(DISTINCT $x) FROM $t WHERE $c",
          "SELECT a, count(*) FROM $t GROUP BY a",
          "SELECT size(b) AS b, count(*) FROM $t GROUP BY b",
          "SELECT size(b) AS a, count(*) FROM $t GROUP BY a",
          "SELECT id FROM (SELECT id, $x AS y FROM $t) WHERE y IS MISSING",
          "SELECT id, _extra.$n FROM (SELECT * FROM $t) WHERE _extra.$n IS NOT NULL",
          "SELECT id FROM $t WHERE size(_extra) = 2",
          "SELECT o.id FROM $t o WHERE EXISTS (SELECT 1 FROM $t WHERE $x = o.$n AND id <> o.id)",
          "SELECT l.id, r.id FROM $t l JOIN $t r ON l.$n = r.$n",
          "UPDATE $t SET $x = $v WHERE $c",
          "UPDATE $t SET $x = $v WHERE id = $k AND $c RETURNING $x",
          "UPDATE $t SET $x = $x WHERE id = $k",
          "UPDATE $t SET $x = $x WHERE $c",
          "UPDATE $t SET $x = $x + 1 WHERE id = $k",
          "UPDATE $t SET $x.k = $v WHERE id = $k",
          "UPDATE $t SET a = set_add(a, 'D') WHERE id = $k",
          "UPDATE $t SET b = list_append(b, ARRAY[2]) WHERE id = $k",
          "UPDATE $t SET _extra = JSON '{\"a\": 1}' WHERE id = $k",
          "UPDATE $t SET id = 'moved' || id WHERE id = $k",
          "UPDATE $t REMOVE $x WHERE $c",
          "DELETE FROM $t WHERE id = $k AND $c",
          "DELETE FROM $t WHERE $c AND $c",
          "INSERT INTO $t (id, $n) VALUES ('new', $v)",
          "INSERT INTO $t VALUES ('new', $v, $v)",
          "INSERT INTO $t (id, $n, _extra) SELECT 'copy', $x, _extra FROM $t WHERE id = $k",
          "INSERT INTO $t (id, $n) VALUES ($k, $v) ON CONFLICT (id) DO UPDATE SET $x = excluded.$n",
          "UPSERT INTO $t (id, $n) VALUES ($k, $v)",
          "UPSERT INTO $t (id, $n) VALUES ($k, $v), ('new', $v)",
          "UPSERT INTO $t (id, a, _extra) VALUES ($k, $v, '{\"b\": 3}')",
          "UPSERT INTO $t SELECT * FROM origin WHERE $c",
          "MERGE INTO $t m USING (VALUES ($k), ('new')) s (k) ON m.id = s.k WHEN MATCHED THEN UPDATE SET $n = m.$n WHEN NOT MATCHED THEN INSERT (id, $n) VALUES (s.k, $v)");

  private final Random random = new Random(Long.getLong("tck.seed", 1));
  private final Map<String, Map<String, AttributeValue>> items = new TreeMap<>();

  @Override
  void fill() {
    for (int i = 0; i < 8; i++) {
      Map<String, AttributeValue> item = new HashMap<>(Map.of("id", fromS("k" + i)));
      NAMES.stream()
          .filter(name -> random.nextInt(5) > 0)
          .forEach(name -> item.put(name, any(VALUES)));
      items.put("k" + i, item);
    }
    for (String table : List.of("unseen", "seen", "misled", "origin")) {
      sdk.createTable(Sdks.table(table, "id").build());
      awaitActive(table);
    }
    items.forEach((id, item) -> put("seen", id, item));
    put("origin", "k1", Map.of("a", fromNul(true), "c", fromS("1"), "d", fromN("4")));
    put("misled", "k0", Map.of("a", fromN("0"), "b", fromS(""), "c", any(VALUES), "z", fromS("")));
  }

  @Test
  void anyStatementGivesTheSameRowsAndStoresTheSameItems() throws SQLException {
    assertThat(columns("unseen")).containsExactly("id|VARCHAR", "_extra|JSON");
    assertThat(columns("misled")).contains("a|NUMBER", "b|VARCHAR");
    assertThat(columns("seen")).hasSize(5);
    TABLES.forEach(this::takeItems);
    int failed = 0;
    int count = STATEMENTS * Integer.getInteger("tck.seeds", 1);
    for (int i = 0; i < count; i++) {
      String sql = filled(FORMS.get(i % FORMS.size()));
      List<Object> expected = outcome(sql, TABLES.get(0));
      for (String table : TABLES.subList(1, TABLES.size())) {
        assertThat(outcome(sql, table)).as("%s in %s", sql, table).isEqualTo(expected);
      }
      failed += expected.get(0) instanceof String ? 1 : 0;
    }
    assertThat(failed).isLessThan(count / 4);
  }

  /** The rows, the count or the SQLState, and then the items. */
  private List<Object> outcome(String sql, String table) {
    Object result;
    try (Statement statement = connection.createStatement()) {
      result =
          statement.execute(sql.replace("$t", table))
              ? Sql.rows(statement.getResultSet()).stream().sorted().toList()
              : statement.getUpdateCount();
    } catch (SQLException e) {
      assertThat(e.getSQLState()).as("%s: %s", sql, e).matches("22...|23...|42601|HYC00");
      result = e.getSQLState();
    }
    return List.of(result, sql.startsWith("SELECT") ? Map.of() : takeItems(table));
  }

  /** What the table holds, which is then put back as it was at first. */
  private Map<String, Map<String, AttributeValue>> takeItems(String table) {
    Map<String, Map<String, AttributeValue>> found = new TreeMap<>();
    sdk.scan(scan -> scan.tableName(table))
        .items()
        .forEach(item -> found.put(item.get("id").s(), item));
    found.keySet().stream()
        .filter(id -> !items.containsKey(id))
        .forEach(
            id -> sdk.deleteItem(delete -> delete.tableName(table).key(Map.of("id", fromS(id)))));
    items.forEach(
        (id, item) -> {
          if (!item.equals(found.get(id))) {
            put(table, id, item);
          }
        });
    return found;
  }

  private String filled(String form) {
    return Pattern.compile("\\$[nxvkc]")
        .matcher(form)
        .replaceAll(
            mark ->
                switch (mark.group()) {
                  case "$n" -> any(NAMES);
                  case "$x" -> (random.nextInt(3) == 0 ? "_extra." : "") + any(NAMES);
                  case "$v" -> any(LITERALS);
                  case "$k" -> "'k" + random.nextInt(items.size()) + "'";
                  default -> filled(any(CONDITIONS));
                });
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
