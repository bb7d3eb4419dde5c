package dev.partita.tck.dynamodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.partita.tck.Relay;
import dev.partita.tck.TestStore;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Notes each request to a dynalite as "Operation table", and fails those that a test names so. */
final class DynamoRelay extends Relay {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern TABLE = Pattern.compile("\"TableName\":\"([^\"]+)\"");

  final Set<String> denied = ConcurrentHashMap.newKeySet();
  final Set<String> unanswered = ConcurrentHashMap.newKeySet();

  /** The next of each of these reaches the server, but its reply does not come back. */
  final Set<String> losing = ConcurrentHashMap.newKeySet();

  /** What happens just before the next of each of these is passed on. */
  final Map<String, Runnable> before = new ConcurrentHashMap<>();

  private final Map<String, Queue<String>> refusals = new ConcurrentHashMap<>();

  /** Changes every answer to each of these. */
  final Map<String, Consumer<ObjectNode>> rewriting = new ConcurrentHashMap<>();

  /** Answers each of these in the server's place, given the request. */
  final Map<String, Function<JsonNode, String>> standIns = new ConcurrentHashMap<>();

  private final List<String> seen = new CopyOnWriteArrayList<>();

  DynamoRelay(URI target) throws IOException {
    super(target);
  }

  String url() {
    return TestStore.dynamoDbUrl(endpoint());
  }

  /** Refuses the next few of these requests, one with each error. */
  void refuse(String request, String... errors) {
    refusals.put(request, new ConcurrentLinkedQueue<>(List.of(errors)));
  }

  /** Keeps a table's ttl, which dynalite cannot. Its attribute is empty while it is off. */
  AtomicReference<String> keepTtl(String table) {
    AtomicReference<String> attribute = new AtomicReference<>("");
    standIns.put(
        "DescribeTimeToLive " + table,
        request ->
            "{\"TimeToLiveDescription\": {\"TimeToLiveStatus\": \"%s\", \"AttributeName\": \"%s\"}}"
                .formatted(attribute.get().isEmpty() ? "DISABLED" : "ENABLED", attribute.get()));
    standIns.put(
        "UpdateTimeToLive " + table,
        request -> {
          JsonNode ttl = request.get("TimeToLiveSpecification");
          String wanted = ttl.get("Enabled").asBoolean() ? ttl.get("AttributeName").asText() : "";
          return attribute.getAndSet(wanted).equals(wanted) ? error("ValidationException") : "{}";
        });
    return attribute;
  }

  private static String error(String type) {
    return "{\"__type\":\"com.amazonaws.dynamodb.v20120810#%s\"}".formatted(type);
  }

  /** The requests since the last call. */
  List<String> drain() {
    List<String> requests = List.copyOf(seen);
    seen.clear();
    return requests;
  }

  @Override
  protected void handle(Call call) throws IOException, InterruptedException {
    String request = name(call);
    seen.add(request);
    Optional.ofNullable(before.remove(request)).ifPresent(Runnable::run);
    String refusal = refusals.containsKey(request) ? refusals.get(request).poll() : null;
    Consumer<ObjectNode> rewrite = rewriting.get(request);
    Function<JsonNode, String> standIn = standIns.get(request);
    if (refusal != null) {
      call.answer(refusal.equals("InternalServerError") ? 500 : 400, error(refusal));
    } else if (standIn != null) {
      String answer = standIn.apply(JSON.readTree(call.body()));
      call.answer(JSON.readTree(answer).has("__type") ? 400 : 200, answer);
    } else if (rewrite != null) {
      HttpResponse<String> answer = call.forward();
      ObjectNode body = (ObjectNode) JSON.readTree(answer.body());
      if (answer.statusCode() == 200) {
        rewrite.accept(body);
      }
      call.answer(answer.statusCode(), body.toString());
    } else if (denied.contains(request)) {
      call.answer(400, "{\"__type\":\"com.amazon.coral.service#AccessDeniedException\"}");
    } else if (losing.remove(request)) {
      call.forward();
      call.cutOff();
    } else if (!unanswered.contains(request)) {
      call.pass();
    }
  }

  private static String name(Call call) {
    String operation =
        call.exchange().getRequestHeaders().getFirst("X-Amz-Target").replaceAll(".*\\.", "");
    Matcher table = TABLE.matcher(new String(call.body(), UTF_8));
    return table.find() ? operation + " " + table.group(1) : operation;
  }
}
