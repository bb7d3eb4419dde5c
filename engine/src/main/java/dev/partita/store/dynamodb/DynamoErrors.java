package dev.partita.store.dynamodb;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Value;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.remote.Account;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.model.CancellationReason;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.LimitExceededException;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughputExceededException;
import software.amazon.awssdk.services.dynamodb.model.RequestLimitExceededException;
import software.amazon.awssdk.services.dynamodb.model.ResourceInUseException;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.ThrottlingException;
import software.amazon.awssdk.services.dynamodb.model.ThrottlingReason;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;

/**
 * What the SDK's exceptions mean. None becomes a cause, since the service's complaint about a
 * signature quotes the signed headers, and a session token is among them.
 */
final class DynamoErrors {
  private static final Set<String> THROTTLED =
      Set.of(
          "ProvisionedThroughputExceededException",
          "ProvisionedThroughputExceeded",
          "ThrottlingException",
          "ThrottlingError",
          "RequestLimitExceeded");
  private static final Set<String> CONFLICTS =
      Set.of(
          "TransactionConflictException",
          "TransactionConflict",
          "TransactionInProgressException",
          "ReplicatedWriteConflictException");
  private static final Pattern BAD_CREDENTIALS =
      Pattern.compile(
          "UnrecognizedClient|Signature|ExpiredToken|AuthenticationToken|InvalidClientTokenId");
  private static final Pattern TOO_LARGE =
      Pattern.compile("(?i)exceed|nesting levels|cannot be larger|too many|size limit");
  private static final Pattern OUT_OF_RANGE =
      Pattern.compile("(?i)number (over|under)flow|significant digits|precision");
  private static final Pattern MISSING_INDEX =
      Pattern.compile("does not have the specified index|Cannot read from backfilling");
  private static final Pattern DENIED_ACTION = Pattern.compile("perform:? ([\\w-]+:\\w+)");

  /** The service's code and words: for a cancelled transaction, those of the reason that counts. */
  private record Reason(String code, String message) {
    static Reason of(AwsServiceException e) {
      Stream<Reason> reasons =
          e instanceof TransactionCanceledException cancelled
              ? cancelled.cancellationReasons().stream().map(r -> of(r.code(), r.message()))
              : Stream.empty();
      return reasons
          .filter(reason -> !reason.code.equals("None"))
          .min(Comparator.comparing(Reason::isPassing))
          .orElseGet(() -> of(e.awsErrorDetails().errorCode(), e.awsErrorDetails().errorMessage()));
    }

    static Reason of(@Nullable String code, @Nullable String message) {
      return new Reason(Strings.nullToEmpty(code), Strings.nullToEmpty(message));
    }

    boolean isPassing() {
      return THROTTLED.contains(code) || CONFLICTS.contains(code);
    }
  }

  private final Account account;
  private final String credentials;
  private final Set<String> strongGlobalTables = ConcurrentHashMap.newKeySet();

  /** {@code credentials} names their source, as in "the profile dev". */
  DynamoErrors(Account account, String credentials) {
    this.account = account;
    this.credentials = credentials;
  }

  void noteConsistency(String table, boolean strongAcrossRegions) {
    if (strongAcrossRegions) {
      strongGlobalTables.add(table);
    } else {
      strongGlobalTables.remove(table);
    }
  }

  static boolean isThrottle(RuntimeException e) {
    return e instanceof AwsServiceException answer && THROTTLED.contains(Reason.of(answer).code());
  }

  /** Whether the service said that it did nothing. */
  static boolean isRefusal(RuntimeException e) {
    return e instanceof AwsServiceException answer
        && answer.statusCode() < 500
        && answer.statusCode() != 408;
  }

  /** Whether no answer came, or the service itself failed. */
  static boolean isFault(RuntimeException e) {
    return e instanceof SdkException && !isRefusal(e);
  }

  static boolean isFalseCondition(RuntimeException e) {
    return e instanceof ConditionalCheckFailedException
        || (e instanceof TransactionCanceledException cancelled
            && cancelled.cancellationReasons().stream().anyMatch(DynamoErrors::isFalseCondition));
  }

  static boolean isFalseCondition(CancellationReason reason) {
    return "ConditionalCheckFailed".equals(reason.code());
  }

  /** Whether the same request may succeed after a wait. */
  static boolean isPassing(RuntimeException e, DynamoOperation call) {
    return e instanceof AwsServiceException answer
        && (Reason.of(answer).isPassing()
            || isBusy(e, call)
            || (e instanceof LimitExceededException
                && call.effect() == DynamoOperation.Effect.DEFINITION));
  }

  /**
   * A table takes one change at a time, and a stale description may say that the last has ended.
   */
  private static boolean isBusy(RuntimeException e, DynamoOperation call) {
    return e instanceof ResourceInUseException && !call.action().equals("CreateTable");
  }

  static PartitaException unknownOutcome(DynamoOperation call, PartitaException last) {
    return ErrorCode.OUTCOME_UNKNOWN.error(
        "It is unknown whether DynamoDB applied %s, since no answer settled it. Look at what is stored before you run it again. The last failure: %s"
            .formatted(call, last.getMessage()));
  }

  /** The service's reasons are such as IndexWriteMaxOnDemandThroughputExceeded, with an ARN. */
  static PartitaException throttled(
      DynamoOperation call, String how, List<ThrottlingReason> reasons) {
    String said =
        reasons.isEmpty()
            ? how
            : reasons.stream()
                .map(
                    each ->
                        each.reason() + (each.resource() == null ? "" : " on " + each.resource()))
                .distinct()
                .collect(joining(", "));
    String remedy =
        reasons.isEmpty()
            ? "raise the capacity, or spread the load over more partition keys"
            : reasons.stream()
                .map(each -> remedyFor(Strings.nullToEmpty(each.reason())))
                .distinct()
                .collect(joining(" and ", "or ", ""));
    return ErrorCode.THROTTLED.error(
        "DynamoDB kept throttling %s (%s). Try again later, %s.".formatted(call, said, remedy));
  }

  private static String remedyFor(String throttlingReason) {
    String whose = throttlingReason.startsWith("Index") ? "the index's" : "the table's";
    if (throttlingReason.contains("KeyRange")) {
      return "spread the load over more of " + whose + " partition keys";
    } else if (throttlingReason.contains("AccountLimit")) {
      return "ask AWS to raise the account's quota";
    }
    return throttlingReason.contains("MaxOnDemand")
        ? "raise " + whose + " on-demand maximum"
        : "raise " + whose + " capacity";
  }

  private static List<ThrottlingReason> throttlingReasons(AwsServiceException e) {
    if (e instanceof ProvisionedThroughputExceededException exceeded) {
      return exceeded.throttlingReasons();
    } else if (e instanceof RequestLimitExceededException exceeded) {
      return exceeded.throttlingReasons();
    }
    return e instanceof ThrottlingException throttled ? throttled.throttlingReasons() : List.of();
  }

  PartitaException explain(RuntimeException e, DynamoOperation call, boolean sent) {
    for (Throwable each : Throwables.getCausalChain(e)) {
      if (each instanceof PartitaException own) {
        return own;
      }
    }
    if (e instanceof AwsServiceException answer) {
      return explain(answer, call);
    }
    // Only the network's own words are safe to show.
    String cause =
        Throwables.getCausalChain(e).stream()
            .filter(IOException.class::isInstance)
            .reduce((outer, inner) -> outer.getMessage() == null ? outer : inner)
            .map(Throwable::toString)
            .orElse(null);
    if (!sent && cause == null) {
      return ErrorCode.CANNOT_OPEN.error(
          "The AWS SDK cannot sign a request with %s. Check that the credentials were copied whole, on one line."
              .formatted(credentials));
    }
    return sent
        ? ErrorCode.IO.error(
            "DynamoDB in %s gave no usable answer to %s (%s). Check the network and the endpoint."
                .formatted(account, call, requireNonNullElse(cause, "it could not be read")))
        : ErrorCode.CANNOT_OPEN.error(
            "Cannot reach DynamoDB in %s (%s). Check the region, the endpoint and the network."
                .formatted(account, cause));
  }

  private PartitaException explain(AwsServiceException e, DynamoOperation call) {
    Reason reason = Reason.of(e);
    String code = reason.code();
    if (BAD_CREDENTIALS.matcher(code).find()) {
      return ErrorCode.CANNOT_OPEN.error(
          "DynamoDB in %s did not accept the credentials of %s (%s). %s"
              .formatted(
                  account,
                  credentials,
                  code,
                  code.contains("Expired")
                      ? "They were temporary: get new ones, or use awsProfile, which renews them."
                      : "Check the access key (user), its secret (password), the sessionToken of a temporary key, the region and this machine's clock."));
    }
    if (code.startsWith("AccessDenied")) {
      return denied(reason.message(), call);
    }
    if (THROTTLED.contains(code)) {
      // In a cancelled transaction only the words tell a table from an index.
      String how =
          e instanceof TransactionCanceledException ? code + ": " + reason.message() : code;
      return throttled(call, how, throttlingReasons(e));
    }
    if (CONFLICTS.contains(code)) {
      return ErrorCode.CONFLICT.error(
          "%s kept meeting another transaction (%s). Run it again.".formatted(call, code));
    }
    if (isBusy(e, call)) {
      return ErrorCode.CONFLICT.error(
          "DynamoDB refused %s while an earlier change goes on (%s). Run it again when that has ended."
              .formatted(call, reason.message()));
    }
    if (code.equals("UnknownOperationException")) {
      return ErrorCode.NOT_SUPPORTED.error(
          "The DynamoDB server in %s lacks the operation %s. %s"
              .formatted(account, call.action(), remedyWithout(call.action())));
    }
    if (call.action().startsWith("Transact")
        && code.equals("ValidationException")
        && call.tables().stream().anyMatch(strongGlobalTables::contains)) {
      return ErrorCode.NOT_SUPPORTED.error(
          "DynamoDB refused %s (%s), as a global table with strong consistency has no transactions. %s"
              .formatted(call, reason.message(), remedyWithout(call.action())));
    }
    if (e instanceof ResourceNotFoundException) {
      return ErrorCode.NO_SUCH_TABLE.error(
          "DynamoDB in %s did not find %s. It has been dropped, or is not ready yet."
              .formatted(account, call.subject()));
    }
    if (MISSING_INDEX.matcher(reason.message()).find()) {
      return ErrorCode.NO_SUCH_TABLE.error(
          "DynamoDB in %s did not find the index for %s. It has been dropped, or is not ready yet."
              .formatted(account, call));
    }
    if (reason.message().startsWith("Item size")) {
      return ErrorCode.LIMIT.error(
          "%s would make an item pass the limit of %s. Split it, or keep large values elsewhere."
              .formatted(call, Limits.DYNAMODB.describeBytes(Limit.ITEM_BYTES)));
    } else if (reason.message().startsWith("Nesting Levels")) {
      return ErrorCode.LIMIT.error(
          "%s would nest a document deeper than %d levels. Flatten it."
              .formatted(call, Value.MOST_LEVELS));
    }
    String said = code.isEmpty() ? "HTTP " + e.statusCode() : code + ": " + reason.message();
    return kindOf(e, reason, call)
        .error("DynamoDB in %s answered %s with %s".formatted(account, call, said));
  }

  private static ErrorCode kindOf(AwsServiceException e, Reason reason, DynamoOperation call) {
    if (reason.code().contains("LimitExceeded") || e.statusCode() == 413) {
      return ErrorCode.LIMIT;
    }
    if (e instanceof ResourceInUseException) {
      return ErrorCode.ALREADY_EXISTS;
    }
    if (!reason.code().startsWith("Validation")) {
      return ErrorCode.IO;
    }
    if (call.effect() == DynamoOperation.Effect.DEFINITION) {
      return reason.message().contains("count exceeds")
          ? ErrorCode.LIMIT
          : ErrorCode.BAD_DEFINITION;
    }
    if (OUT_OF_RANGE.matcher(reason.message()).find()) {
      return ErrorCode.OUT_OF_RANGE;
    }
    return TOO_LARGE.matcher(reason.message()).find() ? ErrorCode.LIMIT : ErrorCode.BAD_VALUE;
  }

  /** The service's words name the principal, and the kind of policy that decided. */
  private PartitaException denied(String words, DynamoOperation call) {
    Matcher named = DENIED_ACTION.matcher(words);
    return ErrorCode.DENIED.error(
        "The credentials of %s may not perform %s on %s%s. %s"
            .formatted(
                credentials,
                named.find() ? named.group(1) : "dynamodb:" + call.action(),
                call.subject(),
                words.isEmpty() ? "" : " (" + words.lines().findFirst().orElse("") + ")",
                words.contains("explicit deny")
                    ? "No allow overrides a deny: ask the owner of that policy, or use another role."
                    : words.contains("because no") && !words.contains("identity-based")
                        ? "Allow that action in the kind of policy that DynamoDB names."
                        : "Allow that action in their IAM policy."));
  }

  private static String remedyWithout(String action) {
    return switch (action) {
      case "TransactWriteItems" ->
          "Write one item at a time, or give up atomicity with /*+ NON_ATOMIC */ or nonAtomic=true.";
      case "TransactGetItems" -> "Read without /*+ TRANSACTIONAL */.";
      case "UpdateTimeToLive" -> "Leave the ttl option out.";
      default -> "Use a server that has it.";
    };
  }
}
