package dev.partita.store.embedded.traffic;

import dev.partita.store.RequestOptions;
import dev.partita.store.Throttle;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets one connection's requests through, holds them back or refuses them.
 *
 * @param skipsWaits whether the clock is manual, so that sleeping would bring nothing
 * @param checkOpen throws once the database is closed, which ends any wait
 */
public record AdmissionControl(
    RequestOptions options, InstantSource clock, boolean skipsWaits, Runnable checkOpen)
    implements WaitPolicy {
  private static final long NANOS_BETWEEN_CHECKS =
      TimeUnit.MILLISECONDS.toNanos(WaitPolicy.MILLIS_BETWEEN_CHECKS);

  /**
   * Settles a request's bill and returns 0, or returns the milliseconds to {@link #sleep} before it
   * is made again. That way it waits with no lock held.
   */
  public long pass(RequestCharges bill, long now) {
    ThrottleCause shortage = meet(bill, false, now);
    if (shortage != null && !skipsWaits) {
      return shortage.millis();
    }
    waitOut(bill, shortage);
    return 0;
  }

  /** Settles the bill of what cannot be made again, and may be several requests. It waits here. */
  public void passOnce(RequestCharges bill, boolean several) {
    waitOut(bill, meet(bill, several, clock.millis()));
  }

  /** Null when the bill met no shortage, and so has been settled. */
  private @Nullable ThrottleCause meet(RequestCharges bill, boolean several, long now) {
    Throttle throttle = options.throttle();
    ThrottleCause shortage = throttle == Throttle.OFF ? null : bill.shortage(several, now);
    if (shortage == null) {
      bill.settle(throttle != Throttle.OFF, now);
    } else if (throttle == Throttle.FAIL) {
      throw shortage.error(bill.rules.writes());
    }
    return shortage;
  }

  private void waitOut(RequestCharges bill, @Nullable ThrottleCause shortage) {
    if (shortage == null) {
      return;
    }
    if (skipsWaits) {
      check(Duration.ofMillis(shortage.millis()));
    } else {
      sleep(shortage.millis());
    }
    bill.settle(false, clock.millis());
  }

  /** Throws if the connection's request is cancelled or out of time. */
  public void checkWaitPolicy() {
    check(Duration.ZERO);
  }

  @Override
  public void check(Duration skipped) {
    checkOpen.run();
    options.waitPolicy().check(skipped);
  }

  public void sleep(long millis) {
    long start = System.nanoTime();
    long nanos = TimeUnit.MILLISECONDS.toNanos(millis);
    for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
      LockSupport.parkNanos(Math.min(left, NANOS_BETWEEN_CHECKS));
      checkWaitPolicy();
      if (Thread.currentThread().isInterrupted()) {
        throw ErrorCode.CANCELLED.error("The thread was interrupted while it waited for capacity.");
      }
    }
  }
}
