package dev.partita.server.protocol;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** An error as the service would send it. */
public final class ServiceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** How the service begins most of its complaints about a parameter's value. */
  static final String INVALID = "One or more parameter values were invalid: ";

  private final String type;
  private final transient Output members = new Output();

  /** {@code type} is the error's name, such as {@code ResourceInUseException}. */
  public ServiceException(String type, String message) {
    super(message, null, false, false);
    this.type = type;
  }

  public static ServiceException validation(String message) {
    return new ServiceException("ValidationException", message);
  }

  public static ServiceException invalidParameter(String detail) {
    return validation(INVALID + detail);
  }

  /** The request is not the JSON that its operation takes. */
  public static ServiceException serialization(String message) {
    return new ServiceException("SerializationException", message);
  }

  public static ServiceException notFound(String detail) {
    return new ServiceException(
        "ResourceNotFoundException", "Requested resource not found: " + detail);
  }

  /** Adds a member to the error's body, unless {@code value} is null. */
  public ServiceException with(String name, @Nullable Object value) {
    members.put(name, value);
    return this;
  }

  public String type() {
    return type;
  }

  /** Its name as the reason that one part of a batch or a transaction failed. */
  public String code() {
    return type.replace(
        "Exception", type.matches("(Validation|Throttling)Exception") ? "Error" : "");
  }

  /** The whole of that reason. */
  public Output reason() {
    return new Output()
        .put("Code", code())
        .put("Message", getMessage())
        .put("Item", members.members.get("Item"));
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  public int status() {
    return type.equals("InternalServerError") ? 500 : 400;
  }

  public Output body() {
    String namespace =
        switch (type) {
          case "ValidationException" -> "com.amazon.coral.validate";
          case "SerializationException", "UnknownOperationException", "AccessDeniedException" ->
              "com.amazon.coral.service";
          case "ThrottlingException" -> "com.amazon.coral.availability";
          default -> "com.amazonaws.dynamodb.v20120810";
        };
    // The service's model spells these errors' member with a capital.
    boolean capital = type.startsWith("Transaction") || type.startsWith("Idempotent");
    return new Output()
        .put("__type", namespace + "#" + type)
        .put(capital ? "Message" : "message", getMessage())
        .putAll(members);
  }
}
