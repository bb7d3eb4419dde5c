package dev.partita.tck.dynamodb;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.partita.jdbc.PartitaDataSource;
import dev.partita.tck.Reply;
import dev.partita.tck.Sdks;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Requests that are denied or never answered, and replies that are lost. */
class FaultTest extends OnDynalite {
  @Override
  void fill() {
    for (String table : List.of("plain", "things")) {
      sdk.createTable(Sdks.table(table, "id").build());
      awaitActive(table);
      put(table, "a", Map.of("v", fromS("x")));
    }
  }

  @Test
  void aForbiddenTableDoesNotHideTheOthers() throws SQLException {
    relay.denied.addAll(List.of("DescribeTable things", "Scan plain"));
    assertThat(columns("%")).containsExactly("id|VARCHAR", "_extra|JSON");
    assertThat(query("SELECT _extra.v FROM plain WHERE id = 'a'")).containsExactly("x");
    assertThat(query("SELECT table_name FROM sys.tables WHERE item_count IS NULL"))
        .containsExactly("things");
    assertFails("42501", () -> columns("things"), "things");
  }

  @Test
  void aSilentServiceMeetsTheTimeOutsAndHoldsUpNoOtherDatabase() throws SQLException {
    assertThat(columns("plain")).isNotEmpty();
    relay.unanswered.add("GetItem plain");
    connection.setNetworkTimeout(Runnable::run, 100);
    assertFails("57014", () -> query("SELECT v FROM plain WHERE id = 'a'"), "network time-out");
    connection.setNetworkTimeout(Runnable::run, 0);
    assertThat(query("SELECT v FROM plain")).containsExactly("x");

    relay.unanswered.add("ListTables");
    PartitaDataSource source =
        new PartitaDataSource(relay.url().replace("user=dummy", "user=second"));
    source.setLoginTimeout(1);
    assertFails("08001", source::getConnection, "login time-out");
    DriverManager.getConnection("jdbc:partita:mem:").close();
  }

  @Test
  @Timeout(60) // Unbounded, the check takes two minutes.
  void theCheckOfTheCatalogMeetsTheTimeOutsToo() throws SQLException {
    assertThat(query("SELECT id FROM things")).hasSize(1);
    assertThat(query("SELECT id FROM plain")).hasSize(1);
    // Missing a table makes the check due at once.
    sdk.deleteTable(drop -> drop.tableName("things"));
    assertFails("42P01", () -> execute("UPSERT INTO things (id) VALUES ('c')"));
    relay.unanswered.addAll(List.of("ListTables", "GetItem plain"));
    connection.setNetworkTimeout(Runnable::run, 100);
    assertFails("57014", () -> query("SELECT id FROM plain WHERE id = 'a'"), "network time-out");
    assertThat(relay.drain()).endsWith("ListTables", "GetItem plain");
  }

  @Test
  @Timeout(60) // Unbounded, each takes two minutes.
  void describingAndSamplingATableMeetTheTimeOutsToo() throws SQLException {
    for (String request : List.of("DescribeTable plain", "Scan plain")) {
      relay.unanswered.add(request);
      try (Statement statement = connection.createStatement()) {
        relay.before.put(request, () -> assertThatNoException().isThrownBy(statement::cancel));
        assertFails("57014", () -> statement.execute("SELECT v FROM plain"), "cancelled");
      }
      connection.setNetworkTimeout(Runnable::run, 100);
      assertFails("57014", () -> columns("plain"), "network time-out");
      connection.setNetworkTimeout(Runnable::run, 0);
      relay.unanswered.clear();
    }
    assertThat(query("SELECT v FROM plain")).containsExactly("x");
  }

  @Test
  void aServerErrorDoesNotEndALoad() throws SQLException {
    execute("CREATE TABLE loaded (id INT PRIMARY KEY)");
    relay.refuse("BatchWriteItem", "InternalServerError");
    execute("UPSERT /*+ NON_ATOMIC */ INTO loaded SELECT * FROM generate_series(1, 30)");
    assertThat(relay.drain()).filteredOn("BatchWriteItem"::equals).hasSize(3);
    assertThat(query("SELECT count(*) FROM loaded")).containsExactly("30");
  }

  @Test
  void aQueryThatComesOutOfOrderFails() throws SQLException {
    execute("CREATE TABLE events (pk INT, sk INT, PRIMARY KEY (pk, sk))");
    execute("INSERT INTO events VALUES (1, 1), (1, 2), (1, 3)");
    relay.rewriting.put(
        "Query events", page -> page.withArray("Items").add(page.withArray("Items").remove(0)));
    for (String direction : List.of("ASC", "DESC")) {
      assertFails(
          "58030",
          () -> query("SELECT sk FROM events WHERE pk = 1 ORDER BY sk " + direction),
          "key order");
    }
    relay.standIns.put(
        "Query events",
        request ->
            request.has("ExclusiveStartKey")
                ? "{\"Items\": [%s]}".formatted(event(1))
                : "{\"Items\": [%1$s], \"LastEvaluatedKey\": %1$s}".formatted(event(2)));
    assertFails("58030", () -> query("SELECT sk FROM events WHERE pk = 1"), "key order");
  }

  private static String event(int sk) {
    return "{\"pk\": {\"N\": \"1\"}, \"sk\": {\"N\": \"%d\"}}".formatted(sk);
  }

  @Test
  void anInterruptedTruncateSaysThatRowsMayBeGone() {
    relay.denied.add("BatchWriteItem");
    assertFails("42501", () -> execute("TRUNCATE /*+ ALLOW_DROP */ TABLE plain"), "may be gone");
  }

  @Test
  void aWriteWhoseReplyIsLostIsAppliedOnceAndTheCallerIsToldTheTruth() throws SQLException {
    execute("CREATE TABLE counts (id INT PRIMARY KEY, n INT); INSERT INTO counts VALUES (1, 0)");
    relay.losing.addAll(
        List.of("PutItem counts", "UpdateItem counts", "TransactWriteItems counts", "Scan counts"));
    assertFails("08007", () -> execute("INSERT INTO counts VALUES (2, 0)"), "PutItem");
    assertFails("08007", () -> execute("UPDATE counts SET n = n + 1 WHERE id = 1"));
    assertThat(Reply.of(connection, "UPDATE counts SET n = n + 10 WHERE id IN (1, 2)"))
        .isEqualTo(Reply.counting(2));
    assertThat(query("SELECT id, n FROM counts ORDER BY id")).containsExactly("1|11", "2|10");
    assertThat(relay.losing).isEmpty();
  }
}
