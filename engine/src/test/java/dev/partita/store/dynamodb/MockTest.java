package dev.partita.store.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.partita.store.Fixtures;
import dev.partita.store.WaitPolicy;
import dev.partita.store.remote.Account;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.TableDef;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Tests against a loopback server that gives scripted replies and keeps the requests. */
@Timeout(60)
abstract class MockTest {
  static final String SECRET = "dummy-secret";
  static final RetryingClient.Persistence BRIEF =
      new RetryingClient.Persistence(Duration.ofSeconds(20), 3, 4);
  static final TableDef TABLE = Fixtures.table(Fixtures.PK);
  private static final ObjectMapper JSON = new ObjectMapper();

  static {
    System.setProperty("sun.net.httpserver.nodelay", "true"); // Or each reply waits 40 ms.
  }

  /** A request as it arrived. */
  record Request(String operation, JsonNode body) {}

  /** What the server does about a request that it has read. */
  interface Reply {
    void give(HttpExchange exchange, String operation) throws IOException;
  }

  /** The connection closes with no answer. */
  static final Reply LOST = (exchange, operation) -> exchange.close();

  /** The connection stays open with no answer. */
  static final Reply SILENT = (exchange, operation) -> {};

  final List<Request> requests = new CopyOnWriteArrayList<>();
  final Set<Integer> clientPorts = ConcurrentHashMap.newKeySet();
  Account account;
  DynamoService service;
  private final Queue<Reply> script = new ConcurrentLinkedQueue<>();
  private final List<Throwable> faults = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
    account = account(server.getAddress().getPort());
    service = new DynamoService(account, BRIEF);
  }

  @AfterEach
  void stop() {
    service.close();
    server.stop(0);
    assertThat(faults).as("faults of the script").isEmpty();
    assertThat(script).as("replies that were never asked for").isEmpty();
  }

  static Account account(int port) {
    return new Account(
        "us-east-1", URI.create("http://127.0.0.1:" + port), "dummy", SECRET, null, null, Set.of());
  }

  private void serve(HttpExchange exchange) {
    try {
      String operation = exchange.getRequestHeaders().getFirst("X-Amz-Target").split("\\.", -1)[1];
      requests.add(new Request(operation, JSON.readTree(exchange.getRequestBody().readAllBytes())));
      clientPorts.add(exchange.getRemoteAddress().getPort());
      script.remove().give(exchange, operation);
    } catch (IOException | RuntimeException | AssertionError e) {
      faults.add(e);
      exchange.close();
    }
  }

  void answer(Reply... replies) {
    script.addAll(List.of(replies));
  }

  void answer(int times, Reply reply) {
    script.addAll(Collections.nCopies(times, reply));
  }

  /** JSON in which single quotes stand for double ones. */
  static JsonNode json(String text) {
    try {
      return JSON.readTree(text.replace('\'', '"'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Reply ok(String body) {
    return reply(200, body);
  }

  static Reply error(int status, String code, String members) {
    return reply(
        status, "{'__type': 'com.amazonaws.dynamodb.v20120810#%s', %s}".formatted(code, members));
  }

  static Reply error(int status, String code) {
    return error(status, code, "'message': 'As the test asked'");
  }

  private static Reply reply(int status, String body) {
    return (exchange, operation) -> {
      ApiModel.checkReply(operation, json(body));
      byte[] bytes = JSON.writeValueAsBytes(json(body));
      exchange.getResponseHeaders().add("Content-Type", "application/x-amz-json-1.0");
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
      exchange.close();
    };
  }

  List<String> operations() {
    return requests.stream().map(Request::operation).toList();
  }

  JsonNode sent(int number) {
    return requests.get(number).body();
  }

  Page read(Read request) {
    return service.read(TABLE, request, WaitPolicy.ENDLESS);
  }

  WriteResult write(WriteRequest request) {
    return service.write(name -> TABLE, request, WaitPolicy.ENDLESS);
  }

  WriteResult write(Write write) {
    return write(Fixtures.single(write));
  }
}
