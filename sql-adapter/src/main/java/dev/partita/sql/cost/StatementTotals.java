package dev.partita.sql.cost;

import java.util.concurrent.atomic.AtomicReferenceArray;

/** The summed cost of every run of one statement shape, on any connection. */
public final class StatementTotals {
  private static final int PARTS = 8;

  /** Threads add to different parts, so that those that run one statement do not queue here. */
  private final AtomicReferenceArray<Part> parts = new AtomicReferenceArray<>(PARTS);

  /** How many runs there have been, and what they consumed. */
  public record Sum(long calls, Cost cost) {}

  /** One of the parts, which is its own lock. */
  static final class Part {
    final CostMeter consumed = new CostMeter();
    long calls;
  }

  Part partOfThread() {
    int at = (int) (Thread.currentThread().getId() % PARTS);
    if (parts.get(at) == null) {
      parts.compareAndSet(at, null, new Part());
    }
    return parts.get(at);
  }

  public Sum sum() {
    CostMeter consumed = new CostMeter();
    long calls = 0;
    for (int at = 0; at < PARTS; at++) {
      Part part = parts.get(at);
      if (part != null) {
        synchronized (part) {
          calls += part.calls;
          consumed.add(part.consumed.cost(), Cost.NONE);
        }
      }
    }
    return new Sum(calls, consumed.cost());
  }
}
