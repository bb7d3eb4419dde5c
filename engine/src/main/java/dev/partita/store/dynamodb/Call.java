package dev.partita.store.dynamodb;

/**
 * A request, as retries and messages need to know it.
 *
 * @param action the service's name for the operation
 * @param subject what it addresses, such as "table orders"
 */
record Call(String action, String subject, Effect effect) {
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

  static Call on(String table, String action, Effect effect) {
    return new Call(action, "table " + table, effect);
  }

  @Override
  public String toString() {
    return action + " on " + subject;
  }
}
