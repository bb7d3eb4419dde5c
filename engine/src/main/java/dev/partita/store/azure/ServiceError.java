package dev.partita.store.azure;

import com.google.common.base.CharMatcher;
import dev.partita.store.entity.plan.EntityOperations;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An answer from the service that says no. It holds no secret. */
final class ServiceError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** A transaction fails inside an answer that says 202. */
  private static final Pattern FAILED_PART = Pattern.compile("(?m)^HTTP/1\\.1 ([45]\\d\\d)");

  private static final Pattern CODE =
      Pattern.compile("(?i)(?:\"code\"\\s*:\\s*\"|<(?:m:)?code>)(\\w{1,64})");
  private static final Pattern MESSAGE =
      Pattern.compile("\"value\"\\s*:\\s*\"(?:(\\d{1,2}):)?([\\w ,.'()-]{0,300})");

  final int status;
  final String code;

  /** That of the action that failed, in a transaction; negative if the service does not say. */
  final int position;

  private ServiceError(int status, String code, int position, String explanation) {
    super(
        ("HTTP " + status + " " + code).strip() + (explanation.isEmpty() ? "" : ": " + explanation),
        null,
        false,
        false);
    this.status = status;
    this.code = code;
    this.position = position;
  }

  static ServiceError of(int status, String body) {
    Matcher code = CODE.matcher(body);
    Matcher message = MESSAGE.matcher(body);
    boolean explained = message.find();
    return new ServiceError(
        status,
        code.find() ? code.group(1) : "",
        explained && message.group(1) != null ? Integer.parseInt(message.group(1)) : -1,
        // Only plain words on bad input are kept, so neither a URL nor a signature can be.
        explained && status == 400 ? CharMatcher.is('.').trimTrailingFrom(message.group(2)) : "");
  }

  /** The failure in the answer to a transaction, if there is one. */
  static @Nullable ServiceError inTransaction(String body) {
    Matcher part = FAILED_PART.matcher(body);
    return part.find() ? of(Integer.parseInt(part.group(1)), body.substring(part.end())) : null;
  }

  boolean isDenial() {
    return status == 401 || status == 403;
  }

  EntityOperations.@Nullable Found found() {
    return switch (code) {
      case "ResourceNotFound", "EntityNotFound" -> EntityOperations.Found.NOTHING;
      case "EntityAlreadyExists" -> EntityOperations.Found.AN_ENTITY;
      case "UpdateConditionNotSatisfied", "ConditionNotMet" ->
          EntityOperations.Found.ANOTHER_VERSION;
      default -> null;
    };
  }
}
