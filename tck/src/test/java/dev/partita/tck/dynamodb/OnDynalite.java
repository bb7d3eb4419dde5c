package dev.partita.tck.dynamodb;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.partita.tck.Sdks;
import dev.partita.tck.Servers;
import dev.partita.tck.Sql;
import java.io.IOException;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An account that the plain SDK fills, and Partita's connection to it through a relay. */
@Timeout(120)
abstract class OnDynalite {
  final URI server;
  final DynamoDbClient sdk;
  DynamoRelay relay;
  Connection connection;

  OnDynalite() {
    this("dynalite");
  }

  OnDynalite(String kind) {
    server = Servers.start(kind);
    sdk = Sdks.dynamoDb(server);
  }

  /** Makes what is there before Partita connects. */
  abstract void fill();

  @BeforeEach
  void open() throws IOException, SQLException {
    fill();
    relay = new DynamoRelay(server);
    connection = DriverManager.getConnection(relay.url());
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
    relay.close();
    sdk.close();
    Servers.stop(server);
  }

  void awaitActive(String table) {
    sdk.waiter()
        .waitUntilTableExists(
            describe -> describe.tableName(table),
            wait ->
                wait.backoffStrategyV2(BackoffStrategy.fixedDelay(Duration.ofMillis(10)))
                    .maxAttempts(1000));
  }

  /** Other credentials share no client, and no copy of the catalog. */
  Connection connectAsAnotherProcess() throws SQLException {
    return DriverManager.getConnection(relay.url().replace("user=dummy", "user=second"));
  }

  void execute(String sql) throws SQLException {
    Sql.execute(connection, sql);
  }

  void put(String table, String id, Map<String, AttributeValue> attributes) {
    Map<String, AttributeValue> item = new HashMap<>(attributes);
    item.put("id", fromS(id));
    sdk.putItem(put -> put.tableName(table).item(item));
  }

  List<String> query(String sql) throws SQLException {
    return Sql.query(connection, sql);
  }

  List<String> columns(String table) throws SQLException {
    return Sql.rows(
        connection.getMetaData().getColumns(null, "public", table, null),
        "COLUMN_NAME",
        "TYPE_NAME");
  }
}
