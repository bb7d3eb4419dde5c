package dev.partita.tck.dynamodb;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromB;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromBool;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromL;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromM;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromNul;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromSs;

import dev.partita.jdbc.PartitaConnection;
import dev.partita.tck.Sdks;
import dev.partita.tck.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexUpdate;

/**
 * A DynamoDB account whose tables another program made, and the requests that it takes to see them.
 */
class ExistingTablesTest extends OnDynalite {
  @Override
  void fill() {
    CreateTableRequest byKind = Sdks.table("by_kind", "kind").build();
    CreateTableRequest things = Sdks.table("things", "id").build();
    sdk.createTable(
        things.toBuilder()
            .attributeDefinitions(
                things.attributeDefinitions().get(0), byKind.attributeDefinitions().get(0))
            .globalSecondaryIndexes(
                GlobalSecondaryIndex.builder()
                    .indexName("by_kind")
                    .keySchema(byKind.keySchema())
                    .projection(all -> all.projectionType("ALL"))
                    .build())
            .build());
    sdk.createTable(Sdks.table("plain", "id").build());
    put(
        "things",
        "a",
        Map.of(
            "n",
            fromN("1"),
            "N",
            fromBool(true),
            "mixed",
            fromN("1"),
            "doc",
            fromM(Map.of("x", fromL(List.of(fromN("1"))))),
            "tags",
            fromSs(List.of("t")),
            "_extra",
            fromS("own")));
    put(
        "things",
        "b",
        Map.of(
            "n",
            fromN("2.5"),
            "mixed",
            fromS("one"),
            "raw",
            fromB(SdkBytes.fromUtf8String("x")),
            "none",
            fromNul(true)));
    put("plain", "a", Map.of("v", fromS("x")));
  }

  private Map<String, AttributeValue> get(String id) {
    return sdk.getItem(get -> get.tableName("things").key(Map.of("id", fromS(id)))).item();
  }

  /** The requests so far, but for the listings and the catalog's, which time also prompts. */
  private List<String> requests() {
    return relay.drain().stream()
        .filter(request -> !request.equals("ListTables") && !request.endsWith("partita_catalog"))
        .toList();
  }

  @Test
  void columnsAreTheKeysAndThenWhatASampleHolds() throws SQLException {
    assertThat(columns("things"))
        .containsExactly(
            "id|VARCHAR",
            "kind|VARCHAR",
            "N|BOOLEAN",
            "doc|JSON",
            "mixed|JSON",
            "n|NUMBER",
            "none|JSON",
            "raw|VARBINARY",
            "tags|STRING SET",
            "_extra|JSON");
    assertThat(query("SELECT n, N, mixed, doc.x[0], _extra FROM things WHERE id = 'a'"))
        .containsExactly("1|true|1|1|{\"_extra\":\"own\"}");
  }

  @Test
  void theSampleIsBoundedTakenOnceAndBilledApart() throws SQLException {
    for (int i = 0; i < 110; i++) {
      put(
          "plain",
          "k" + i,
          Map.of("a" + i, fromN("1"), "b" + i, fromN("1"), "c" + i, fromN("1"), "v", fromS("x")));
    }
    assertThat(query("SELECT v FROM plain WHERE id = 'a'")).containsExactly("x");
    assertThat(query("SELECT access, requests FROM sys.last_statement")).containsExactly("GET|1");
    List<String> columns = columns("plain");
    assertThat(columns).hasSize(201).contains("v|VARCHAR");
    put("plain", "a", Map.of("late", fromN("1"), "v", fromN("2")));
    try (Connection second = DriverManager.getConnection(relay.url())) {
      assertThat(Sql.query(second, "SELECT v, _extra.late, _extra.v FROM plain WHERE id = 'a'"))
          .containsExactly("2|1|2");
    }
    assertThat(columns("plain")).isEqualTo(columns);
    assertThat(
            query("SELECT calls, items_read FROM sys.statements WHERE statement = 'SAMPLE plain'"))
        .containsExactly("1|100");
  }

  @Test
  void browsingOnlyReads(@TempDir Path directory) throws Exception {
    DatabaseMetaData data = connection.getMetaData();
    assertThat(Sql.rows(data.getTables(null, "public", "%", null), "TABLE_NAME"))
        .containsExactly("plain", "things");
    assertThat(Sql.rows(data.getIndexInfo(null, null, "%", false, true), "INDEX_NAME"))
        .contains("by_kind");
    assertThat(query("SELECT * FROM things")).hasSize(2);
    assertThat(query("SHOW CREATE TABLE things").get(0)).contains("schemaless");
    assertThat(query("SELECT table_name, partition_count FROM sys.tables"))
        .containsExactly("plain|null", "things|null");
    Path report = directory.resolve("report.html");
    connection.unwrap(PartitaConnection.class).writeReport(report);
    assertThat(report)
        .content()
        .doesNotContain("dummy-secret", "Throttled")
        .contains("no heat map");
    assertThat(relay.drain()).allMatch(request -> request.matches("(List|Describe|Scan).*"));
  }

  @Test
  void whatOnlyTheEmbeddedStoreHasIsRefusedByName() throws SQLException {
    assertFails("HYC00", () -> query("SELECT * FROM sys.partitions"), "sys.partitions");
    assertFails("HYC00", () -> query("SELECT * FROM \"things$changes\""), "things$changes");
    assertFails("HYC00", () -> execute("CALL sys.advance_clock(1)"), "clock");
    assertFails("HYC00", () -> execute("DROP ALL OBJECTS"), "every table");
    assertFails("22023", () -> execute("SET throttle = wait"), "throttle");
    assertFails("22023", () -> execute("SET maxTransactionItems = 0"), "1 to 100");
    assertFails(
        "08001", () -> DriverManager.getConnection(relay.url() + ";maxTransactionItems=101"));
    execute("SHUTDOWN");
    assertThat(connection.isClosed()).isTrue();
    assertThat(sdk.listTables().tableNames()).containsExactly("plain", "things");
  }

  @Test
  void aWriteChangesOnlyWhatItNames() throws SQLException {
    Map<String, AttributeValue> expected = new HashMap<>(get("a"));
    expected.put("n", fromN("3"));
    execute("UPDATE things SET n = n + 1 WHERE id = 'a'");
    execute("BEGIN; UPDATE things SET n = n + 1 WHERE n = 2; COMMIT");
    assertThat(get("a")).isEqualTo(expected);
    assertThat(sdk.listTables().tableNames()).doesNotContain("partita_catalog");
  }

  @Test
  void anAlterRecordsTheColumnsAndAnIndexDoesNot() throws SQLException {
    execute("CREATE INDEX by_n ON things (n); ALTER TABLE plain ADD age INT");
    put("plain", "b", Map.of("late", fromN("1")));
    put("things", "c", Map.of("late", fromN("1")));
    connection.close();
    connection = DriverManager.getConnection(relay.url());
    assertThat(columns("plain"))
        .containsExactly("id|VARCHAR", "v|VARCHAR", "age|INTEGER", "_extra|JSON");
    assertThat(columns("things")).contains("late|NUMBER");
    execute("DROP /*+ ALLOW_DROP */ INDEX by_kind");
    assertThat(query("SELECT index_name FROM sys.indexes")).containsExactly("by_n");
  }

  @Test
  void aCopyInALocalFileKeepsEveryAttribute(@TempDir Path directory) throws SQLException {
    String url = "jdbc:partita:file:" + directory + ";attach.aws={" + relay.url() + "}";
    try (Connection local = DriverManager.getConnection(url)) {
      assertThat(local.getMetaData().getURL()).doesNotContain("dummy-secret").endsWith("}");
      Sql.execute(local, "CREATE TABLE copy (PRIMARY KEY (id)) AS SELECT * FROM aws.things");
      assertThat(Sql.query(local, "SELECT * FROM copy ORDER BY id"))
          .isEqualTo(query("SELECT * FROM things ORDER BY id"));
    }
  }

  @Test
  void aKeyMayBeCalledExtra() throws SQLException {
    sdk.createTable(Sdks.table("odd", "_extra").build());
    execute("INSERT INTO odd VALUES ('k', '{\"a\": 1}')");
    assertThat(query("SELECT _extra, _extra_2.a FROM odd WHERE _extra = 'k'"))
        .containsExactly("k|1");
  }

  @Test
  void anAlterationLeavesTheCapacityThatAnotherProgramSet() throws SQLException {
    execute(
        "CREATE TABLE scaled (id INT PRIMARY KEY, v INT) WITH (read_capacity = 5, write_capacity = 5)");
    execute("INSERT INTO scaled VALUES (1, 1)");
    scale(8);
    execute("ALTER TABLE scaled SET (read_capacity = 5)");
    assertThat(capacities()).containsExactly(5L, 8L);

    // Its own scan makes the table scale up.
    relay.before.put("Scan scaled", () -> scale(9));
    execute("ALTER /*+ ALLOW_DROP */ TABLE scaled DROP COLUMN v");
    assertThat(capacities()).containsExactly(9L, 9L);
  }

  private void scale(long units) {
    sdk.updateTable(
        table ->
            table
                .tableName("scaled")
                .provisionedThroughput(
                    both -> both.readCapacityUnits(units).writeCapacityUnits(units)));
    awaitActive("scaled");
  }

  private List<Long> capacities() {
    var units =
        sdk.describeTable(table -> table.tableName("scaled")).table().provisionedThroughput();
    return List.of(units.readCapacityUnits(), units.writeCapacityUnits());
  }

  @Test
  void aQueryGoesOnWithoutAnIndexThatAnotherProgramDropped() throws SQLException {
    put("things", "c", Map.of("kind", fromS("k")));
    assertThat(query("SELECT id FROM things WHERE kind = 'k'")).containsExactly("c");
    sdk.updateTable(
        table ->
            table
                .tableName("things")
                .globalSecondaryIndexUpdates(
                    GlobalSecondaryIndexUpdate.builder()
                        .delete(index -> index.indexName("by_kind"))
                        .build()));
    assertThat(query("SELECT id FROM things WHERE kind = 'k'")).containsExactly("c");
  }

  @Test
  void anotherProgramsNewTableIsFoundAtOnce() throws SQLException {
    sdk.createTable(Sdks.table("first", "id").build());
    assertThat(query("SELECT id FROM first")).isEmpty();
    sdk.createTable(Sdks.table("second", "id").build());
    execute("CREATE TABLE IF NOT EXISTS second (other INT PRIMARY KEY)");
    assertThat(columns("second")).startsWith("id|VARCHAR");
    sdk.deleteTable(drop -> drop.tableName("first"));
    assertFails("42P01", () -> query("SELECT id FROM first"));
    assertThat(query("SHOW TABLES")).containsExactly("plain", "second", "things");
  }

  @Test
  void aThousandTablesCostOnlyTheirListing() throws SQLException {
    connection.close();
    for (int i = 0; i < 1000; i++) {
      sdk.createTable(Sdks.table("customer" + i, "id").build());
    }
    relay.drain();
    connection = DriverManager.getConnection(relay.url());
    assertThat(relay.drain()).hasSizeBetween(11, 12).containsOnly("ListTables");
    DriverManager.getConnection(relay.url()).close();
    assertThat(relay.drain()).isEmpty();

    assertThat(query("SHOW TABLES")).hasSize(1002);
    DatabaseMetaData data = connection.getMetaData();
    assertThat(Sql.rows(data.getTables(null, "public", "%", null))).hasSize(1002);
    assertThat(Sql.rows(data.getExportedKeys(null, "public", "customer7"))).isEmpty();
    assertThat(query("SELECT * FROM sys.advice")).isEmpty();
    assertThat(requests()).isEmpty();

    assertThat(query("SELECT * FROM CUSTOMER7 WHERE id = 'a'")).isEmpty();
    assertThat(query("SELECT item_count FROM sys.tables WHERE table_name = 'customer7'"))
        .hasSize(1);
    execute("ALTER TABLE customer7 ADD n INT; ALTER /*+ ALLOW_DROP */ TABLE customer7 DROP n");
    execute("DROP /*+ ALLOW_DROP */ TABLE customer7");
    assertThat(requests()).isNotEmpty().allMatch(request -> request.endsWith(" customer7"));

    // So the cost of a new table does not grow with the others.
    execute("CREATE TABLE one_more (id INT PRIMARY KEY)");
    assertThat(relay.drain()).hasSizeLessThan(10).doesNotContain("ListTables");
  }
}
