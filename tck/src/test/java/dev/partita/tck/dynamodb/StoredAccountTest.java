package dev.partita.tck.dynamodb;

import static dev.partita.tck.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An account as version 1 of {@code partita_catalog} left it, which must always open. */
class StoredAccountTest extends OnDynalite {
  private static final Path ACCOUNT = Path.of("src/test/resources/formats/1/account.jsonl");

  /** Each line of the file is an operation and its request. */
  @Override
  void fill() {
    HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    try {
      for (String line : Files.readAllLines(ACCOUNT)) {
        JsonNode entry = DynamoRelay.JSON.readTree(line);
        String operation = entry.fieldNames().next();
        HttpRequest request =
            HttpRequest.newBuilder(server)
                .header("X-Amz-Target", "DynamoDB_20120810." + operation)
                .header("Content-Type", "application/x-amz-json-1.0")
                .header("X-Amz-Date", "20240101T000000Z")
                .header(
                    "Authorization", "AWS4-HMAC-SHA256 Credential=a, SignedHeaders=b, Signature=c")
                .POST(HttpRequest.BodyPublishers.ofString(entry.get(operation).toString()))
                .build();
        HttpResponse<String> answer = http.send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        awaitActive(entry.get(operation).get("TableName").asText());
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void itsRowsAndDefinitionsAreWhole() throws SQLException {
    assertThat(query("SELECT * FROM orders WHERE customer = 'Zoë'"))
        .containsExactly(
            "Zoë|1|new|12.50|2024-02-29 23:59:59.125|2024-03-01|123e4567-e89b-12d3-a456-426614174000|{\"a\":[1.5,null,false]}|[\"x\",\"y\"]");
    assertThat(query("SELECT customer, total FROM orders.s WHERE status = 'late'"))
        .containsExactly("bob|99.00");
    assertThat(query("SELECT * FROM dear")).containsExactly("bob|2");
    assertThat(query("SELECT * FROM \"a log\"")).containsExactly("first");
    assertThat(query("SELECT id, _extra.v FROM loose")).containsExactly("a|x");
    assertThat(query("SELECT id, v, note FROM altered")).containsExactly("a|x|null");
    assertThat(query("SELECT id FROM indexed.by_v WHERE v = 'x'")).containsExactly("a");
    assertThat(query("INSERT INTO orders (customer) VALUES ('cy') RETURNING id, status"))
        .containsExactly("4|new");
    assertFails("23514", () -> execute("INSERT INTO orders (customer, total) VALUES ('cy', -1)"));
  }

  @Test
  void aTableThatMayBeAnotherProgramsNeedsAllowDrop() throws SQLException {
    for (String table : List.of("altered", "indexed", "loose")) {
      assertFails("42501", () -> execute("DROP TABLE " + table), "ALLOW_DROP");
      execute("COMMENT ON TABLE " + table + " IS 'noted'");
      assertFails("42501", () -> execute("TRUNCATE TABLE " + table), "ALLOW_DROP");
    }
    execute("DROP INDEX s; DROP TABLE orders, \"a log\", numbered CASCADE");
    assertThat(sdk.listTables().tableNames())
        .containsExactly("altered", "indexed", "loose", "partita_catalog");
  }
}
