package dev.partita.sql;

import com.google.common.math.LongMath;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Stops a statement that is cancelled or out of time. The clock runs only while the driver works.
 */
public final class Deadline implements WaitPolicy {
  /** For work that has no statement to cancel. */
  public static final Deadline NONE = new Deadline(new Execution());

  private final Execution execution;
  private final boolean timed;
  private long spentNanos;
  private long resumedAt;

  /** Starts the clock. */
  public Deadline(Execution execution) {
    this.execution = execution;
    this.timed = execution.timeoutMillis() > 0;
    resume();
  }

  public void resume() {
    resumedAt = timed ? System.nanoTime() : 0;
  }

  public void pause() {
    spentNanos += timed ? System.nanoTime() - resumedAt : 0;
  }

  /**
   * Called while the store holds a request back. Waiting that a manual clock skips counts as time
   * spent.
   */
  @Override
  public void check(Duration skipped) {
    spentNanos =
        Math.min(
            Long.MAX_VALUE / 2,
            LongMath.saturatedAdd(spentNanos, TimeUnit.NANOSECONDS.convert(skipped)));
    check(
        "It was throttled, behind another writer, or filling an index. Raise the table's capacity or the query time-out.");
  }

  public void check() {
    check("Narrow it, or raise the query time-out.");
  }

  /** The same, where a time-out has a likelier cause or remedy. */
  public void check(String remedy) {
    if (execution.isCancelled()) {
      throw ErrorCode.CANCELLED.error("The statement was cancelled.");
    }
    if (timed
        && TimeUnit.NANOSECONDS.toMillis(spentNanos + System.nanoTime() - resumedAt)
            >= execution.timeoutMillis()) {
      throw ErrorCode.TIMED_OUT.error(
          "The statement ran past its time-out of " + execution.timeoutMillis() + " ms. " + remedy);
    }
  }
}
