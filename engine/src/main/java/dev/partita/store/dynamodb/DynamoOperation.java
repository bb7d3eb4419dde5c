package dev.partita.store.dynamodb;

import java.util.List;

/**
 * A request, as retries and messages need to know it.
 *
 * @param action the service's name for the operation
 * @param tables those that it addresses; none if it is for the account
 */
record DynamoOperation(String action, List<String> tables, Effect effect) {
  enum Effect {
    READ,
    /** It would be applied again if it were sent again. */
    WRITE,
    /**
     * It leaves the same items if it is applied twice. So it is sent again after the service's own
     * error, but not while it may still be on its way, and could land on a later write.
     */
    OVERWRITE,
    /** It carries a token, by which the service knows a repeat. */
    WRITE_ONCE,
    DEFINITION
  }

  static DynamoOperation on(String table, String action, Effect effect) {
    return new DynamoOperation(action, List.of(table), effect);
  }

  /** Such as "table orders". */
  String subject() {
    return tables.isEmpty() ? "the account" : "table " + String.join(", ", tables);
  }

  @Override
  public String toString() {
    return action + " on " + subject();
  }
}
