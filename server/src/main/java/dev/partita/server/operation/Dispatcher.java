package dev.partita.server.operation;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.partita.server.call.ServedDatabase;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.call.ServiceOperation;
import dev.partita.server.http.HttpCall;
import dev.partita.server.http.HttpReply;
import dev.partita.server.http.HttpResponder;
import dev.partita.server.operation.item.BatchOperations;
import dev.partita.server.operation.item.PageOperations;
import dev.partita.server.operation.item.SingleItemOperations;
import dev.partita.server.operation.item.TransactionOperations;
import dev.partita.server.operation.partiql.PartiqlOperations;
import dev.partita.server.operation.stream.StreamOperations;
import dev.partita.server.operation.table.ResourceOperations;
import dev.partita.server.operation.table.TableOperations;
import dev.partita.server.operation.table.TableSettingOperations;
import dev.partita.server.protocol.ErrorWording;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.server.protocol.ShapeCheck;
import dev.partita.server.protocol.WireJson;
import dev.partita.sql.exec.Failures;
import dev.partita.store.item.Text;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** Runs the operation that a request's {@code X-Amz-Target} names. */
public final class Dispatcher implements HttpResponder {
  private static final String JSON = "application/x-amz-json-1.0";
  private static final int REQUEST_ID_LENGTH = 52;
  private static final Pattern TARGET = Pattern.compile("DynamoDB(?:Streams)?_20120810\\.(\\w+)");

  private static final ImmutableMap<String, ServiceOperation> OPERATIONS =
      Maps.uniqueIndex(
          Iterables.concat(
              List.of(
                  SingleItemOperations.ALL,
                  PageOperations.ALL,
                  BatchOperations.ALL,
                  TransactionOperations.ALL,
                  PartiqlOperations.ALL,
                  TableOperations.ALL,
                  TableSettingOperations.ALL,
                  StreamOperations.ALL,
                  ResourceOperations.ALL)),
          ServiceOperation::name);

  private final ServedDatabase database;
  private final AtomicLong requests = new AtomicLong();

  public Dispatcher(ServedDatabase database) {
    this.database = database;
  }

  @Override
  public HttpReply answer(HttpCall http) {
    if (ControlPages.includes(http)) {
      return new ControlPages(database).answer(http);
    }
    ServiceException failure;
    try {
      return reply(200, run(http));
    } catch (ServiceException e) {
      failure = e;
    } catch (RuntimeException | OutOfMemoryError e) {
      failure = ErrorWording.of(Failures.of(e), ServiceCall.regionOf(http));
    }
    return reply(failure.status(), failure.body());
  }

  private Output run(HttpCall http) {
    String type = Ascii.toLowerCase(requireNonNullElse(http.header("Content-Type"), JSON));
    if (!type.contains("json")) {
      throw ServiceException.serialization(
          "Partita takes %s, and not %s. Have the client send JSON."
              .formatted(JSON, Text.brief(type)));
    }
    database.checkOpen();
    ServiceOperation operation = operation(requireNonNullElse(http.header("X-Amz-Target"), ""));
    Input input = WireJson.read(http.body());
    ShapeCheck.run(operation.request(), input, database::hasName);
    try (ServiceCall call = new ServiceCall(database, operation.name(), input, http)) {
      return operation.handler().apply(call);
    }
  }

  private static ServiceOperation operation(String target) {
    Matcher named = TARGET.matcher(target);
    ServiceOperation operation = named.matches() ? OPERATIONS.get(named.group(1)) : null;
    if (operation == null) {
      throw new ServiceException(
          "UnknownOperationException",
          named.matches()
              ? "Partita does not serve the operation " + Text.brief(named.group(1)) + "."
              : "X-Amz-Target must name an operation, as in DynamoDB_20120810.ListTables.");
    }
    return operation;
  }

  @Override
  public HttpReply refuse(int status, String message) {
    String type =
        switch (status) {
          case 403 -> "AccessDeniedException";
          case 408 -> "RequestTimeoutException";
          case 413 -> "RequestEntityTooLarge";
          case 503 -> "ServiceUnavailable";
          default -> "SerializationException";
        };
    return reply(status, new ServiceException(type, message).body());
  }

  private HttpReply reply(int status, Output output) {
    byte[] body = WireJson.write(output);
    CRC32 checksum = new CRC32();
    checksum.update(body);
    return new HttpReply(
        status,
        Map.of(
            "Content-Type",
            JSON,
            "x-amz-crc32",
            Long.toString(checksum.getValue()),
            "x-amzn-RequestId",
            Strings.padStart(Long.toString(requests.incrementAndGet()), REQUEST_ID_LENGTH, '0')),
        body);
  }
}
