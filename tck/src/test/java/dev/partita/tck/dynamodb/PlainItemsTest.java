package dev.partita.tck.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromB;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromBool;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromBs;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromL;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromM;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromNs;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromNul;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromSs;

import dev.partita.tck.Sql;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;

/** A table that the plain SDK wrote. */
class PlainItemsTest extends OnDynalite {
  private static final SdkBytes BYTES = SdkBytes.fromByteArray(new byte[] {0, -1});
  private static final Map<String, AttributeValue> INFO =
      Map.of(
          "rating", fromN("8.25"),
          "cast", fromL(List.of(fromS("Zoë"), fromNul(true), fromM(Map.of("still", fromB(BYTES))))),
          "awards", fromSs(List.of("a", "b")),
          "none", fromM(Map.of()));
  private static final Map<String, AttributeValue> FIRST =
      Map.ofEntries(
          Map.entry("year", fromN("1999")),
          Map.entry("title", fromS("First")),
          Map.entry("info", fromM(INFO)),
          Map.entry("mixed", fromN("1")),
          Map.entry("views", fromN("12345678901234567890123456789012345678")),
          Map.entry("sizes", fromNs(List.of("1", "2.5"))),
          Map.entry("stills", fromBs(List.of(BYTES))),
          Map.entry("poster", fromB(BYTES)),
          Map.entry("seen", fromBool(false)),
          Map.entry("gone", fromNul(true)),
          Map.entry("a.b #c", fromS("")));
  private static final Map<String, AttributeValue> SECOND =
      Map.of(
          "year",
          fromN("1999"),
          "title",
          fromS("Second"),
          "mixed",
          fromS("one"),
          "genre",
          fromS("noir"));

  @Override
  void fill() {
    sdk.createTable(
        table ->
            table
                .tableName("Films")
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .attributeDefinitions(typed("year", "N"), typed("title", "S"), typed("genre", "S"))
                .keySchema(key("year", KeyType.HASH), key("title", KeyType.RANGE))
                .globalSecondaryIndexes(
                    GlobalSecondaryIndex.builder()
                        .indexName("by-genre")
                        .keySchema(key("genre", KeyType.HASH))
                        .projection(all -> all.projectionType(ProjectionType.ALL))
                        .build()));
    awaitActive("Films");
    List.of(FIRST, SECOND).forEach(item -> sdk.putItem(put -> put.tableName("Films").item(item)));
  }

  @Test
  void browsingOnlyReads() throws SQLException {
    DatabaseMetaData meta = connection.getMetaData();
    assertThat(Sql.rows(meta.getTables(null, "public", "%", null), "TABLE_NAME"))
        .containsExactly("Films");
    assertThat(Sql.rows(meta.getPrimaryKeys(null, null, "Films"), "COLUMN_NAME", "KEY_SEQ"))
        .containsExactlyInAnyOrder("year|1", "title|2");
    assertThat(
            Sql.rows(
                meta.getIndexInfo(null, null, "Films", false, true), "INDEX_NAME", "COLUMN_NAME"))
        .contains("by-genre|genre");
    assertThat(Sql.rows(meta.getColumns(null, null, "Films", "%"), "COLUMN_NAME", "TYPE_NAME"))
        .contains(
            "year|NUMBER",
            "title|VARCHAR",
            "info|JSON",
            "mixed|JSON",
            "sizes|NUMBER SET",
            "stills|BINARY SET",
            "poster|VARBINARY",
            "seen|BOOLEAN",
            "a.b #c|VARCHAR",
            "_extra|JSON");
    assertThat(query("SELECT * FROM Films")).hasSize(2);
    assertThat(
            query(
                "SELECT info.rating, info.\"cast\"[0], views, seen, \"a.b #c\" FROM Films WHERE year = 1999 AND title < 'G'"))
        .containsExactly("8.25|Zoë|12345678901234567890123456789012345678|false|");
    assertThat(query("SELECT title FROM Films WHERE genre = 'noir'")).containsExactly("Second");
    assertThat(relay.drain())
        .map(request -> request.replace(" Films", ""))
        .isSubsetOf("ListTables", "DescribeTable", "DescribeTimeToLive", "Scan", "Query");
  }

  @Test
  void anUpdateChangesOnlyWhatItNames() throws SQLException {
    execute(
        "UPDATE Films SET info.rating = 9, views = views + 1 WHERE year = 1999 AND title = 'First'");
    execute("UPDATE Films SET seen = NOT seen, poster = NULL WHERE info.rating > 8.5");
    execute("UPSERT INTO Films (year, title, genre) VALUES (1999, 'Second', 'farce')");
    execute("INSERT INTO Films (year, title, info) VALUES (1999, 'Third', JSON '{\"n\": [1.50]}')");
    Map<String, AttributeValue> first =
        with(FIRST, "info", fromM(with(INFO, "rating", fromN("9"))));
    first.put("views", fromN("12345678901234567890123456789012345679"));
    first.put("seen", fromBool(true));
    first.remove("poster");
    assertThat(sdk.scan(scan -> scan.tableName("Films")).items())
        .containsExactly(
            first,
            with(SECOND, "genre", fromS("farce")),
            Map.of(
                "year",
                fromN("1999"),
                "title",
                fromS("Third"),
                "info",
                fromM(Map.of("n", fromL(List.of(fromN("1.5")))))));
    assertThat(sdk.listTables().tableNames()).containsExactly("Films");
  }

  private static Map<String, AttributeValue> with(
      Map<String, AttributeValue> map, String name, AttributeValue value) {
    Map<String, AttributeValue> changed = new HashMap<>(map);
    changed.put(name, value);
    return changed;
  }

  private static AttributeDefinition typed(String name, String type) {
    return AttributeDefinition.builder().attributeName(name).attributeType(type).build();
  }

  private static KeySchemaElement key(String name, KeyType role) {
    return KeySchemaElement.builder().attributeName(name).keyType(role).build();
  }
}
