package dev.partita.store.remote;

import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The pauses between the attempts at one request. They double, and are random so that clients drift
 * apart.
 */
public final class Backoff {
  private static final long FIRST_MILLIS = 10;
  private static final long LONGEST_MILLIS = 2000;

  private final WaitPolicy waitPolicy;
  private long ceiling = FIRST_MILLIS;
  private int pauses;

  public Backoff(WaitPolicy waitPolicy) {
    this.waitPolicy = waitPolicy;
  }

  /** How many there have been. */
  public int pauses() {
    return pauses;
  }

  /** Waits, unless the statement is cancelled or runs out of time. */
  public void pause() {
    long millis = ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling + 1);
    ceiling = Math.min(2 * ceiling, LONGEST_MILLIS);
    pauses++;
    sleep(millis, waitPolicy);
  }

  static void sleep(long total, WaitPolicy waitPolicy) {
    try {
      for (long millis = total; millis > 0; millis -= WaitPolicy.MILLIS_BETWEEN_CHECKS) {
        waitPolicy.check(Duration.ZERO);
        Thread.sleep(Math.min(millis, WaitPolicy.MILLIS_BETWEEN_CHECKS));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.error(
          "The thread was interrupted while it waited for the service.", e);
    }
  }
}
