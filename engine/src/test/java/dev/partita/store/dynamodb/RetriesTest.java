package dev.partita.store.dynamodb;

import static dev.partita.store.Fixtures.BY_TOTALS;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.literal;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.totals;
import static dev.partita.store.Fixtures.update;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Throwables;
import dev.partita.store.Fixtures;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Path;
import dev.partita.store.remote.Account;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is sent again, what never is, and what the caller is told. */
class RetriesTest extends MockTest {
  private static final Read GET = new Read.Get("t", key("a"), Consistency.STRONG);
  private static final Write INCREMENT =
      update(
          key("a"),
          new Edit.Assign(
              Path.of("n"), new Operand.Plus(new Operand.At(Path.of("n")), literal(1))));
  private static final Write INSERT =
      new Write.Put("t", item("pk", "a"), new Condition.Not(new Condition.Exists(Path.of("pk"))));
  private static final WriteRequest BOTH =
      Fixtures.transaction(List.of(INCREMENT, put(item("pk", "b"))));
  private static final Reply THROTTLED = error(400, "ProvisionedThroughputExceededException");
  private static final Reply FAULT = error(500, "InternalServerError");

  @Test
  void aWriteWithNoAnswerIsNeverSentAgain() {
    Reply cutShort =
        (exchange, operation) -> {
          exchange.sendResponseHeaders(200, 100);
          exchange.close();
        };
    List<WriteRequest> writes =
        List.of(
            Fixtures.single(INCREMENT), Fixtures.single(INSERT), Fixtures.single(delete(key("a"))));
    for (WriteRequest request : writes) {
      for (Reply reply : List.of(LOST, cutShort, FAULT, error(503, "ServiceUnavailable"))) {
        requests.clear();
        answer(ok("{}"), reply);
        read(GET); // HTTP clients are readiest to repeat a request on a connection that they kept.
        assertFails(() -> write(request), ErrorCode.OUTCOME_UNKNOWN, "unknown", "table t");
        assertThat(requests).hasSize(2);
      }
    }
  }

  @Test
  void aBatchIsSentAgainAfterAServerErrorButNotWhileItMayBeOnItsWay() {
    WriteRequest batch = new WriteRequest.Batch(List.of(put(item("pk", "a"))));
    answer(FAULT, error(503, "ServiceUnavailable"), ok("{}"));
    assertThat(write(batch)).isInstanceOf(WriteResult.Applied.class);
    answer(BRIEF.faults(), FAULT);
    assertFails(() -> write(batch), ErrorCode.OUTCOME_UNKNOWN);
    answer(FAULT, error(400, "AccessDeniedException"));
    assertFails(() -> write(batch), ErrorCode.OUTCOME_UNKNOWN);
    answer(LOST);
    assertFails(() -> write(batch), ErrorCode.OUTCOME_UNKNOWN);
  }

  @Test
  void aWriteThatTimesOutOrIsCancelledInFlightIsUnknown() {
    answer(SILENT, SILENT);
    assertFails(
        () -> service.write(name -> TABLE, Fixtures.single(INCREMENT), onceSent()),
        ErrorCode.OUTCOME_UNKNOWN);
    try (DynamoService hasty =
        new DynamoService(account, new RetryingClient.Persistence(Duration.ofSeconds(1), 3, 4))) {
      assertFails(
          () -> hasty.write(name -> TABLE, Fixtures.single(INCREMENT), WaitPolicy.ENDLESS),
          ErrorCode.OUTCOME_UNKNOWN,
          "no answer in 1 s");
    }
    assertThat(requests).hasSize(2);
  }

  @Test
  void aReadEndsWhenItIsCancelled() {
    answer(SILENT);
    assertFails(() -> service.read(TABLE, GET, onceSent()), ErrorCode.CANCELLED);
  }

  private WaitPolicy onceSent() {
    return skipped -> {
      if (!requests.isEmpty()) {
        throw ErrorCode.CANCELLED.error("Cancelled.");
      }
    };
  }

  @Test
  void aRefusedWriteIsSentAgainOnTheSameConnection() {
    answer(
        THROTTLED, error(400, "TransactionConflictException"), error(400, "ThrottlingException"));
    answer(ok("{'Attributes': {'n': {'N': '2'}}, 'ConsumedCapacity': {'CapacityUnits': 3}}"));
    assertThat(write(INCREMENT))
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(new WriteResult.Applied(item("n", 2), List.of(), totals(0, 3, 1)));
    assertThat(clientPorts).hasSize(1);
  }

  @Test
  void retriesAreBounded() {
    answer(BRIEF.attempts(), THROTTLED);
    assertFails(() -> write(INCREMENT), ErrorCode.THROTTLED, "table t", "raise the capacity");
    answer(BRIEF.attempts(), error(400, "RequestLimitExceeded"));
    assertFails(() -> read(GET), ErrorCode.THROTTLED);
    answer(BRIEF.attempts(), cancelled("None", "TransactionConflict"));
    assertFails(() -> write(BOTH), ErrorCode.CONFLICT);
    answer(BRIEF.faults(), FAULT);
    assertFails(() -> read(GET), ErrorCode.IO, "InternalServerError");
    answer(BRIEF.faults(), LOST);
    assertFails(() -> write(BOTH), ErrorCode.OUTCOME_UNKNOWN);
  }

  @Test
  void aReadIsSentAgainWhateverWentWrong() {
    answer(LOST, FAULT, THROTTLED, ok("{'Item': {'pk': {'S': 'a'}}}"));
    assertThat(read(GET).items()).containsExactly(item("pk", "a"));
  }

  @Test
  void aTransactionIsSentAgainWithItsToken() {
    answer(LOST, error(400, "TransactionInProgressException"));
    answer(ok("{'ConsumedCapacity': [{'CapacityUnits': 4, 'ReadCapacityUnits': 4}]}"), ok("{}"));
    assertThat(write(BOTH).used()).usingRecursiveComparison(BY_TOTALS).isEqualTo(totals(4, 0, 1));
    assertThat(sent(0)).isEqualTo(sent(1)).isEqualTo(sent(2));
    write(BOTH);
    assertThat(sent(3).get("ClientRequestToken")).isNotEqualTo(sent(0).get("ClientRequestToken"));
  }

  @Test
  void afterALostReplyOnlySuccessSettlesATransaction() {
    answer(LOST, cancelled("ConditionalCheckFailed", "None"));
    assertFails(() -> write(BOTH), ErrorCode.OUTCOME_UNKNOWN);
    answer(BRIEF.attempts(), error(400, "TransactionInProgressException"));
    assertFails(() -> write(BOTH), ErrorCode.OUTCOME_UNKNOWN);
    answer(FAULT, THROTTLED, THROTTLED, THROTTLED);
    assertFails(() -> write(BOTH), ErrorCode.OUTCOME_UNKNOWN, "throttling");
  }

  @Test
  void theCallerHearsOfEachThrottleAndOfNothingElse() {
    AtomicInteger heard = new AtomicInteger();
    WaitPolicy listening =
        new WaitPolicy() {
          @Override
          public void check(Duration skipped) {}

          @Override
          public void throttled() {
            heard.incrementAndGet();
          }
        };
    answer(
        THROTTLED,
        cancelled("None", "TransactionConflict"),
        cancelled("ThrottlingError", "None"),
        ok("{}"));
    service.write(name -> TABLE, BOTH, listening.endedAlsoBy(() -> {}));
    assertThat(heard).hasValue(2);
  }

  @Test
  void eachCancellationReasonHasItsMeaning() {
    answer(cancelled("ThrottlingError", "None"), cancelled("None", "TransactionConflict"));
    answer(cancelled("ProvisionedThroughputExceeded", "None"), ok("{}"));
    assertThat(write(BOTH)).isInstanceOf(WriteResult.Applied.class);
    answer(cancelled("TransactionConflict", "ValidationError"));
    assertFails(() -> write(BOTH), ErrorCode.BAD_VALUE, "ValidationError");
    answer(cancelled("None", "ItemCollectionSizeLimitExceeded"));
    assertFails(() -> write(BOTH), ErrorCode.LIMIT, "ItemCollectionSizeLimitExceeded");
  }

  private static Reply cancelled(String first, String second) {
    return error(
        400,
        "TransactionCanceledException",
        "'CancellationReasons': [{'Code': '%s'}, {'Code': '%s'}]".formatted(first, second));
  }

  @ParameterizedTest
  @CsvSource({
    "Item size to update has exceeded the maximum allowed size, LIMIT",
    "Nesting Levels have exceeded supported limits, LIMIT",
    "Number overflow. Attempting to store a number with magnitude larger than supported range, OUT_OF_RANGE",
    "An operand in the update expression has an incorrect data type, BAD_VALUE"
  })
  void anInvalidWriteFailsAsOnTheEmbeddedStore(String message, ErrorCode code) {
    answer(error(400, "ValidationException", "'message': '" + message + "'"));
    assertFails(() -> write(INCREMENT), code, "table t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UnrecognizedClientException",
        "InvalidSignatureException",
        "ExpiredTokenException"
      })
  void wrongCredentialsFailAtOnceAndShowNoSecret(String code) {
    answer(
        error(400, code, "'message': 'The Canonical String: x-amz-security-token:" + SECRET + "'"));
    PartitaException e =
        catchThrowableOfType(PartitaException.class, () -> DynamoService.open(account));
    assertThat(e.code()).isEqualTo(ErrorCode.CANNOT_OPEN);
    assertThat(Throwables.getStackTraceAsString(e))
        .contains(code, "credentials")
        .doesNotContain(SECRET);
  }

  @Test
  void aKeyThatCannotSignARequestIsNotShown() {
    Account swapped =
        new Account(
            "us-east-1", account.endpoint(), SECRET + "\n\u0001x", "dummy", null, null, Set.of());
    assertThatThrownBy(() -> DynamoService.open(swapped))
        .hasMessageContaining("credentials")
        .hasMessageNotContaining(SECRET)
        .hasNoCause();
  }

  @Test
  void aServerThatNeverAnswersCannotBeOpened() {
    answer(SILENT);
    assertFails(() -> DynamoService.open(account), ErrorCode.CANNOT_OPEN, "no answer in 5 s");
  }

  @Test
  void aMissingPermissionIsNamed() {
    answer(error(400, "AccessDeniedException"));
    assertFails(() -> read(GET), ErrorCode.DENIED, "dynamodb:GetItem", "table t");
    answer(
        error(
            400,
            "AccessDeniedException",
            "'Message': 'User: ann is not authorized to perform: dynamodb:PutItem on resource: t'"));
    assertFails(() -> write(BOTH), ErrorCode.DENIED, "dynamodb:PutItem");
  }

  @Test
  void aWriteThatReachedNoServerIsKnownNotToBeApplied() throws IOException {
    Account nowhere;
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      nowhere = account(closed.getLocalPort());
    }
    assertFails(
        () -> DynamoService.open(nowhere), ErrorCode.CANNOT_OPEN, "Cannot reach", "127.0.0.1");
    try (DynamoService gone = new DynamoService(nowhere, BRIEF)) {
      assertFails(
          () -> gone.write(name -> TABLE, Fixtures.single(INCREMENT), WaitPolicy.ENDLESS),
          ErrorCode.CANNOT_OPEN);
    }
  }

  @Test
  void somethingThatIsNotDynamoDbCannotBeOpened() {
    for (int status : new int[] {200, 404}) {
      answer(
          (exchange, operation) -> {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write("<html>".getBytes(UTF_8));
            exchange.close();
          });
      assertFails(() -> DynamoService.open(account), ErrorCode.CANNOT_OPEN, "127.0.0.1");
    }
  }
}
