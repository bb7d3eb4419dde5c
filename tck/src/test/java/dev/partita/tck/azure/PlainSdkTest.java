package dev.partita.tck.azure;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableItem;
import dev.partita.tck.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Partita and other programs share tables. */
class PlainSdkTest extends OnAzurite {
  private static final UUID ID = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");
  private static final OffsetDateTime TIME = OffsetDateTime.parse("2020-01-02T03:04:05.123456Z");
  private static final String ODD_KEY = "O'Neil  %41 +&=😀";

  /** Equal only if each property has the same type and value. */
  private static Map<String, Object> properties(TableEntity entity) {
    Map<String, Object> own = new TreeMap<>(entity.getProperties());
    own.keySet()
        .removeIf(name -> name.contains("odata.") || name.matches("Timestamp|PartitionKey|RowKey"));
    own.replaceAll(
        (name, value) ->
            value instanceof byte[] bytes ? List.of(HexFormat.of().formatHex(bytes)) : value);
    return own;
  }

  private TableClient mixedTable() throws SQLException {
    TableClient people = sdk.createTable("People");
    people.createEntity(
        new TableEntity("uk", ODD_KEY)
            .addProperty("small", 1)
            .addProperty("big", 2L)
            .addProperty("real", 3.0)
            .addProperty("nan", Double.NaN)
            .addProperty("real@odata.type", "Edm.Double")
            .addProperty("nan@odata.type", "Edm.Double")
            .addProperty("huge", 1.5e300)
            .addProperty("id", ID)
            .addProperty("born", TIME)
            .addProperty("photo", new byte[] {0, -1})
            .addProperty("ok", true)
            .addProperty("doc", "{\"a\": [1.0, {\"b\": null}]}")
            .addProperty("mixed", 7L)
            .addProperty("note", "x"));
    people.createEntity(
        new TableEntity("uk", "").addProperty("mixed", "7").addProperty("big", Long.MAX_VALUE));
    query("SHOW TABLES");
    return people;
  }

  @Test
  void itsTableIsBrowsedAndNothingIsCreated() throws SQLException {
    mixedTable();
    assertThat(
            query(
                "SELECT RowKey, small, big, \"real\", id, born, photo, ok, mixed, nan FROM people"))
        .containsExactly(
            "|null|9223372036854775807|null|null|null|null|null|7|null",
            ODD_KEY + "|1|2|3|" + ID + "|2020-01-02 03:04:05.123456+00|00ff|true|7|NaN");
    assertThat(
            query(
                "SELECT small FROM people WHERE PartitionKey = 'uk' AND born < TIMESTAMP '2021-01-01 00:00:00' AND RowKey LIKE 'O''N%'"))
        .containsExactly("1");
    assertThat(query("SELECT * FROM people WHERE PartitionKey = 'uk' AND RowKey = 'a/b'"))
        .isEmpty();
    assertThat(query("SELECT * FROM people WHERE PartitionKey = 'x'' or PartitionKey ne ''x'"))
        .isEmpty();
    assertThat(
            query(
                "SELECT small FROM people WHERE PartitionKey = 'uk' AND RowKey > 'O''Neil  %41 +&=ｱ'"))
        .containsExactly("1");
    assertThat(sdk.listTables()).extracting(TableItem::getName).containsExactly("People");
  }

  @Test
  void ofTwoThatLockAnEntityOneCommits() throws SQLException {
    TableClient people = mixedTable();
    Map<String, Object> before = properties(people.getEntity("uk", ""));
    Connection other = database.connect(";locks=false");
    for (Connection each : List.of(connection, other)) {
      each.setAutoCommit(false);
      Sql.execute(
          each, "SELECT * FROM people WHERE PartitionKey = 'uk' AND RowKey = '' FOR UPDATE");
    }
    connection.commit();
    assertFails("40001", other::commit);
    assertThat(properties(people.getEntity("uk", ""))).isEqualTo(before);
    assertThat(sdk.listTables()).extracting(TableItem::getName).containsExactly("People");
  }

  @Test
  void anUpdateChangesOnlyWhatItNames() throws SQLException {
    TableClient people = mixedTable();
    Map<String, Object> expected = properties(people.getEntity("uk", ODD_KEY));
    Map<String, Object> other = properties(people.getEntity("uk", ""));
    String where = " WHERE PartitionKey = 'uk' AND RowKey = '" + ODD_KEY.replace("'", "''") + "'";
    execute(
        "UPDATE people SET big = big + 1, \"real\" = 4, mixed = 8, born = TIMESTAMP '2021-01-01 00:00:00'"
            + where);
    expected.putAll(
        Map.of(
            "big",
            3L,
            "real",
            4.0,
            "mixed",
            8L,
            "born",
            OffsetDateTime.parse("2021-01-01T00:00Z")));
    assertThat(properties(people.getEntity("uk", ODD_KEY))).isEqualTo(expected);

    execute("UPDATE people SET note = NULL" + where);
    expected.remove("note");
    assertThat(properties(people.getEntity("uk", ODD_KEY))).isEqualTo(expected);
    assertThat(properties(people.getEntity("uk", ""))).isEqualTo(other);
  }

  @Test
  void theirTableIsDestroyedOnlyWithAllowDrop() throws SQLException {
    mixedTable();
    for (String first : List.of("SHOW TABLES", "COMMENT ON TABLE people IS 'noted'")) {
      execute(first);
      for (String sql :
          List.of(
              "DROP TABLE people", "TRUNCATE TABLE people", "ALTER TABLE people DROP COLUMN big")) {
        assertFails("42501", () -> execute(sql), "ALLOW_DROP");
      }
    }
    execute("DROP /*+ ALLOW_DROP */ TABLE people");
    assertThat(query("SHOW TABLES")).isEmpty();
  }

  @Test
  void aNewRowTakesTheTypesOfTheOthersEvenOnceTheTableIsDeclared() throws SQLException {
    TableClient people = mixedTable();
    execute("ALTER TABLE people ADD COLUMN extra INT");
    execute(
        "INSERT INTO people (PartitionKey, RowKey, big, \"real\", id) VALUES ('a  b', '😀', 1, 1, '"
            + ID
            + "')");
    assertThat(properties(people.getEntity("a  b", "😀")))
        .isEqualTo(Map.of("big", 1L, "real", 1.0, "id", ID));
    assertFails(
        "22023",
        () -> execute("INSERT INTO people (PartitionKey, RowKey) VALUES ('a#b', '')"),
        "PartitionKey",
        "forbids");
  }

  @Test
  void itReadsWhatPartitaWritesAndTheReverse() throws SQLException {
    execute(
        """
        CREATE TABLE orders (customer VARCHAR, n INT, small SMALLINT, big BIGINT, rate DOUBLE, total DECIMAL(30,2), id UUID,
          placed TIMESTAMP, day DATE, info JSON, tags STRING SET, raw VARBINARY, "is paid" BOOLEAN, PRIMARY KEY (customer, n));
        INSERT INTO orders VALUES ('ann', 42, 1, 2, 3, 1234567890123456789.10, '%s', TIMESTAMP '2020-01-02 03:04:05.123456',
          DATE '2020-01-02', '{"a": [1]}', '["b", "a"]', X'00ff', TRUE)"""
            .formatted(ID));
    TableClient orders = sdk.getTableClient("orders");
    Map<String, Object> expected =
        new TreeMap<>(
            Map.of(
                "small",
                1,
                "big",
                2L,
                "rate",
                3.0,
                "total",
                "1234567890123456789.1",
                "id",
                ID,
                "placed",
                TIME));
    expected.putAll(
        Map.of(
            "day",
            "2020-01-02",
            "info",
            "{\"a\":[1]}",
            "tags",
            "[\"a\",\"b\"]",
            "raw",
            List.of("00ff"),
            "is_x0020_paid",
            true));
    assertThat(properties(orders.getEntity("ann", "p501_42"))).isEqualTo(expected);

    orders.createEntity(
        new TableEntity("bob", "p500_7")
            .addProperty("total", "9.50")
            .addProperty("placed", TIME)
            .addProperty("own", 5L));
    execute(
        "UPDATE orders SET total = total + 1, placed = NULL WHERE customer = 'bob' AND n = 7 AND YEAR(placed) = 2020");
    assertThat(properties(orders.getEntity("bob", "p500_7")))
        .isEqualTo(Map.of("total", "10.5", "own", 5L));
    orders.createEntity(new TableEntity("bob", "seven"));
    assertFails(
        "22018", () -> query("SELECT * FROM orders WHERE customer = 'bob'"), "'seven'", "column n");
  }

  @Test
  void namesThatAzureForbidsComeBack() throws SQLException {
    List<String> names = List.of("2nd", "order_lines", "t", "tables", "y".repeat(100));
    for (String name : names) {
      execute(
          "CREATE TABLE \"%s\" (k INT PRIMARY KEY, \"RowKey\" INT, \"Timestamp\" DECIMAL(3,1))"
              .formatted(name));
      execute("INSERT INTO \"%s\" VALUES (1, 2, 3.5)".formatted(name));
    }
    connection.close();
    connection = database.connect();
    assertThat(
            Sql.rows(connection.getMetaData().getTables(null, "public", "%", null), "TABLE_NAME"))
        .isEqualTo(names);
    assertThat(query("SELECT \"RowKey\", \"Timestamp\" + 1 FROM \"tables\" WHERE k = 1"))
        .containsExactly("2|4.5");
  }

  @Test
  void aPropertyMeansTheSameWhetherOrNotTheSampleHeldIt() throws SQLException {
    TableClient events = sdk.createTable("events");
    events.createEntity(new TableEntity("p", "1").addProperty("seen", TIME).addProperty("n", 1));
    assertThat(query("SELECT n FROM events")).containsExactly("1");
    events.createEntity(
        new TableEntity("p", "2")
            .addProperty("seen", TIME)
            .addProperty("late", TIME)
            .addProperty("n", "one"));
    String second = " WHERE PartitionKey = 'p' AND RowKey = '2'";

    assertThat(query("SELECT n, seen = late, _extra.seen = seen FROM events" + second))
        .containsExactly("one|true|true");
    for (String name : List.of("seen", "late", "_extra.seen")) {
      // As text, its T would sort after the space.
      execute("DELETE FROM events" + second + " AND " + name + " > '2020-01-02 23:00:00+00'");
      execute("DELETE FROM events" + second + " AND " + name + " IS MISSING");
    }
    execute(
        "UPDATE events SET seen = '2021-01-01 00:00:00+00', late = '2021-01-01 00:00:00+00', n = '12'"
            + second);
    OffsetDateTime set = OffsetDateTime.parse("2021-01-01T00:00Z");
    assertThat(properties(events.getEntity("p", "2")))
        .isEqualTo(Map.of("seen", set, "late", set, "n", "12"));
  }

  @Test
  void propertiesKeepTheirTypesUnderAnotherKeyOrName() throws SQLException {
    TableClient people = mixedTable();
    Map<String, Object> expected = properties(people.getEntity("uk", ODD_KEY));
    execute("UPDATE people SET RowKey = 'moved' WHERE PartitionKey = 'uk' AND small = 1");
    assertThat(properties(people.getEntity("uk", "moved"))).isEqualTo(expected);

    execute("UPDATE /*+ NON_ATOMIC */ people SET PartitionKey = 'fr' WHERE PartitionKey = 'uk'");
    for (String name : List.of("born", "mixed")) {
      execute("ALTER /*+ ALLOW_DROP */ TABLE people RENAME COLUMN %s TO %<s2".formatted(name));
      expected.put(name + 2, expected.remove(name));
    }
    assertThat(properties(people.getEntity("fr", "moved"))).isEqualTo(expected);
    assertThat(properties(people.getEntity("fr", ""))).containsEntry("mixed2", "7");
    execute(
        "INSERT INTO people (PartitionKey, RowKey, born2) VALUES ('fr', 'new', '%s')"
            .formatted(TIME));
    assertThat(properties(people.getEntity("fr", "new"))).isEqualTo(Map.of("born2", TIME));
  }

  @Test
  void equalValuesKeepTheirOwnTypesWhenRowsOrColumnsChangePlaces() throws SQLException {
    TableClient counts = sdk.createTable("counts");
    counts.createEntity(new TableEntity("p", "1").addProperty("a", 7).addProperty("b", 7L));
    counts.createEntity(new TableEntity("p", "2").addProperty("a", 7L).addProperty("b", 7));

    execute(
        "UPDATE counts SET RowKey = CASE RowKey WHEN '1' THEN '2' ELSE '1' END WHERE PartitionKey = 'p'");
    execute("ALTER /*+ ALLOW_DROP */ TABLE counts RENAME COLUMN b TO c, RENAME COLUMN a TO d");

    assertThat(properties(counts.getEntity("p", "2"))).isEqualTo(Map.of("d", 7, "c", 7L));
    assertThat(properties(counts.getEntity("p", "1"))).isEqualTo(Map.of("d", 7L, "c", 7));
  }

  @Test
  void aPropertyThatAKeyColumnHidesIsKept() throws SQLException {
    execute("CREATE TABLE notes (id VARCHAR PRIMARY KEY, n INT)");
    TableClient notes = sdk.getTableClient("notes");
    notes.createEntity(new TableEntity("a", "").addProperty("id", 5L).addProperty("n", 1));
    execute("UPDATE notes SET n = NULL WHERE id = 'a'");
    assertThat(properties(notes.getEntity("a", ""))).isEqualTo(Map.of("id", 5L));
  }

  @Test
  void aTextKeyThatPartitaSpellsOtherwiseIsNotShownAsASecondRow() throws SQLException {
    execute("CREATE TABLE notes (id VARCHAR PRIMARY KEY); INSERT INTO notes VALUES ('a  b')");
    sdk.getTableClient("notes").createEntity(new TableEntity("a  b", ""));
    assertFails("22018", () -> query("SELECT * FROM notes"), "'a  b'", "column id");
  }
}
