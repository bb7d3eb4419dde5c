package dev.partita.sql.cloud;

import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.type.Attributes;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Selection;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Filters and projections that a service applies, against a store that applies none. */
class SelectionTest {
  private static final String COLUMNS =
      "(p INT, k VARCHAR, s VARCHAR, n NUMBER, i INT, d DATE, f DOUBLE, b BOOLEAN, j JSON, PRIMARY KEY (p, k))";
  private static final List<String> ATTRIBUTES = List.of("s", "n", "i", "d", "f", "b", "j", "x");
  private static final List<String> VALUES =
      List.of(
          "\"\"",
          "\"a\"",
          "\"ab\"",
          "\"2020-01-02\"",
          "0",
          "1",
          "1.5",
          "-2",
          "true",
          "false",
          "null",
          "[1, \"a\"]",
          "{\"v\": 1}",
          "{\"v\": \"ab\"}",
          "{\"v\": null}",
          "{\"v\": [\"a\"]}");
  private static final List<String> TESTS =
      List.of(
          "s % 'a'",
          "s % ''",
          "s % k",
          "k % 'b'",
          "n % 1",
          "1.5 % n",
          "n % i",
          "i % 1",
          "i % 0.5",
          "f % 1.5",
          "f % n",
          "d % DATE '2020-01-02'",
          "d % TIMESTAMP '2020-01-02 10:00:00'",
          "b % true",
          "j.v % 1",
          "j.v % 'ab'",
          "j[0] % 1",
          "j % 'a'",
          "j % 1",
          "j % true",
          "_extra.x % 1",
          "_extra.s % 1",
          "j.v % DATE '2020-01-02'",
          "n % NULL",
          "1 / i % 1",
          "n % 1 / 0",
          "n % (SELECT max(n) FROM t AS o WHERE o.p = t.i)",
          "b",
          "s IS NULL",
          "n IS NULL",
          "j IS NULL",
          "j.v IS NULL",
          "j.v IS MISSING",
          "s IS MISSING",
          "s IN ('a', 'b', NULL)",
          "i IN (0, 1)",
          "n BETWEEN 0 AND 1",
          "s LIKE 'a%'",
          "s LIKE 'a_'",
          "s LIKE '%b'",
          "s ILIKE 'A%'",
          "begins_with(s, 'a')",
          "begins_with(j.v, 'a')",
          "begins_with(d, '2020')",
          "contains(s, 'b')",
          "contains(s, '')",
          "contains(j, 1)",
          "contains(j.v, 'a')",
          "1 = 1",
          "1 = 0");
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT k FROM t WHERE %s",
          "SELECT * FROM t WHERE p = 1 AND %s",
          "SELECT n, j FROM t WHERE p IN (0, 2) AND %s ORDER BY k DESC LIMIT 2",
          "SELECT count(*) FROM t WHERE %s",
          "SELECT k FROM t WHERE %s UNION ALL SELECT s FROM t WHERE p = 1",
          "SELECT s FROM t WHERE p = 1 AND k IN ('a', 'b', 'c') AND %s",
          "SELECT x, t.s FROM (VALUES (1), (2), (1)) AS v (x) JOIN t ON t.p = x AND t.n >= x - 1 AND %s",
          "SELECT s FROM t WHERE p = 2 AND %s FOR UPDATE",
          "UPDATE t SET j = '7' WHERE %s RETURNING k, s",
          "UPSERT INTO t (p, k, j) SELECT p, k, '8' FROM t WHERE %s");

  private final Client cloud = new Client(Limits.DYNAMODB.with(Limit.PAGE_BYTES, 150));
  private final Client embedded = new Client(Limits.EMBEDDED.with(Limit.PAGE_BYTES, 150));

  @AfterEach
  void close() {
    cloud.close();
    embedded.close();
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("selection.seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsErrorsAndUnitsAreTheEmbeddedStores(int seed) {
    Random random = new Random(seed);
    boolean schemaless = seed % 2 == 0;
    both("CREATE TABLE t " + COLUMNS + " WITH (schemaless = " + schemaless + ")");
    fill(random, schemaless);
    for (int round = 0; round < 120; round++) {
      both("BEGIN");
      if (random.nextInt(4) == 0) {
        both("UPSERT INTO t (p, k, s, n) VALUES (1, 'a', 'a', 1), (1, 'z', 'ab', NULL)");
      }
      String sql = pick(random, STATEMENTS).formatted(condition(random, 2));
      assertThat(answer(cloud, sql)).as(sql).isEqualTo(answer(embedded, sql));
      both(random.nextInt(20) == 0 ? "COMMIT" : "ROLLBACK");
    }
    assertThat(cloud.store.reads)
        .anyMatch(read -> !read.selection().filter().equals(Condition.ALWAYS));
    assertThat(embedded.store.reads).allMatch(read -> read.selection().equals(Selection.ALL));
  }

  /** A few values of a schemaless table do not fit their columns. */
  private void fill(Random random, boolean schemaless) {
    Table table = cloud.session.schema().table(List.of("t"));
    for (int i = 0; i < 30; i++) {
      Map<String, Value> item =
          new HashMap<>(Map.of("p", Num.of(i % 3), "k", new Text("" + (char) ('a' + i / 3))));
      for (String name : ATTRIBUTES) {
        Column column = table.findColumn(name);
        for (int attempt = 0; attempt < 8 && !item.containsKey(name); attempt++) {
          Value value = Json.parse(pick(random, VALUES));
          boolean fits =
              column == null ? schemaless : Attributes.decode(column.type(), value) != null;
          if (fits
              || (value == Null.NULL && attempt == 0)
              || (schemaless && random.nextInt(150) == 0)) {
            item.put(name, value);
          }
        }
      }
      WriteRequest put =
          new WriteRequest.Single(new Write.Put("t", Item.of(item), Condition.ALWAYS), true);
      cloud.store.write(put, DEFAULTS);
      embedded.store.write(put, DEFAULTS);
    }
  }

  private static String condition(Random random, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 1 -> "NOT (" + condition(random, depth - 1) + ")";
      case 2 -> "(" + condition(random, depth - 1) + " OR " + condition(random, depth - 1) + ")";
      case 3, 4 -> condition(random, depth - 1) + " AND " + condition(random, depth - 1);
      default ->
          pick(random, TESTS).replace(" % ", pick(random, List.of(" = ", " <> ", " < ", " >= ")));
    };
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void both(String sql) {
    cloud.run(sql);
    embedded.run(sql);
  }

  private static List<Object> answer(Client client, String sql) {
    Object result;
    try {
      result = client.run(sql);
    } catch (PartitaException e) {
      result = e.getMessage();
    }
    return List.of(result, client.last.cost(), client.last.meter().warnings());
  }

  @Test
  void anotherProgramsValueIsNotFilteredOutForItsForm() {
    both("CREATE TABLE t " + COLUMNS);
    MapValue fields =
        (MapValue)
            Json.parse(
                "{\"p\": 1, \"k\": \"a\", \"i\": 1.5, \"d\": \"12/31/2021\", \"f\": 0.1000000000000000055511}");
    WriteRequest put =
        new WriteRequest.Single(
            new Write.Put("t", Item.of(fields.entries()), Condition.ALWAYS), true);
    cloud.store.write(put, DEFAULTS);
    embedded.store.write(put, DEFAULTS);
    for (String test :
        List.of("i > 1", "i < 1.7", "i IN (1.5, 3)", "d > DATE '2020-01-02'", "f = 0.1")) {
      String sql = "SELECT k FROM t WHERE " + test;
      assertThat(answer(cloud, sql)).as(sql).isEqualTo(answer(embedded, sql));
    }
    assertThat(cloud.run("SELECT k FROM t WHERE f = 0.1")).containsExactly("a");
  }

  @Test
  void theServiceSendsOnlyWhatIsWanted() {
    cloud.run(
        "CREATE TABLE t "
            + COLUMNS
            + "; INSERT INTO t (p, k, s, n, i) VALUES (1, 'a', 'x', 1, 1), (1, 'b', 'y', 2, 2), (1, 'c', NULL, 3, 3)");
    cloud.run(
        "SELECT n FROM t WHERE p = 1 AND k <> 'z' AND s = 'x' UNION ALL SELECT n FROM t WHERE p = 2");
    assertThat(cloud.store.read(cloud.store.reads.get(0), DEFAULTS).items())
        .extracting(item -> item.toMap().keySet())
        .containsExactly(Set.of("p", "k", "s", "n"));
    assertThat(cloud.last.cost().itemsRead()).isEqualTo(3);
  }

  @Test
  void aFilterTooLongForTheServiceOrASmallBudgetIsLeftToTheDriver() {
    cloud.run("CREATE TABLE t " + COLUMNS + "; INSERT INTO t (p, k, i) VALUES (1, 'a', 999)");
    String many =
        IntStream.range(0, 1000).mapToObj(String::valueOf).collect(Collectors.joining(","));
    assertThat(cloud.run("SELECT k FROM t WHERE i IN (" + many + ")")).containsExactly("a");
    assertThat(cloud.run("SET scanBudget = 1000; SELECT k FROM t WHERE i = 999"))
        .containsExactly("a");
    assertThat(cloud.store.reads)
        .allMatch(read -> read.selection().filter().equals(Condition.ALWAYS));
  }
}
