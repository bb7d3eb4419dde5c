package dev.partita.store.embedded.traffic;

/** Units that accrue at a rate, up to some seconds' worth. It starts with one second's. */
final class TokenBucket {
  private static final double ROUNDING = 1e-6;

  private double balance;
  private double rate;
  private double depth;
  private long filledAt;

  TokenBucket(long since) {
    filledAt = since;
  }

  TokenBucket refill(double newRate, int seconds, long now) {
    if (newRate > rate) {
      balance = Math.max(balance, newRate);
    }
    rate = newRate;
    depth = newRate * seconds;
    balance = Math.min(depth, now > filledAt ? balance + rate * (now - filledAt) / 1000 : balance);
    // A little behind is a slower thread. Far behind, the system's clock was set back.
    if (now > filledAt || filledAt - now > 1000) {
      filledAt = now;
    }
    return this;
  }

  /**
   * The milliseconds until it can pay. One request that it could never hold needs only a full
   * bucket; {@code several} must be paid in full.
   */
  long waitFor(double units, boolean several) {
    double missing = (several ? units : Math.min(units, depth)) - balance;
    return missing < ROUNDING ? 0 : (long) Math.ceil(missing * 1000 / rate);
  }

  /** What the balance lacks is either owed, or else forgiven. */
  void take(double units, boolean owed) {
    balance = owed ? balance - units : Math.max(Math.min(balance, 0), balance - units);
  }

  double rate() {
    return rate;
  }
}
