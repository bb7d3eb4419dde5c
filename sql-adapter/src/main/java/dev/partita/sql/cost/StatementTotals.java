package dev.partita.sql.cost;

import dev.partita.store.capacity.Capacity;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** The summed cost of every run of one statement shape, on any connection. */
public final class StatementTotals {
  private static final int PARTS = 8;

  /** Threads add to different parts, so that those that run one statement do not queue here. */
  private final AtomicReferenceArray<Part> parts = new AtomicReferenceArray<>(PARTS);

  /**
   * How many calls there have been, and what they consumed: in all, and by table and index.
   *
   * @param forecastCalls the calls that the forecast covers
   * @param forecastRuns the runs of plans in those: a batch has several
   */
  public record Sum(
      long calls, Cost cost, Capacity capacity, long forecastCalls, long forecastRuns) {}

  /** One of the parts, which is its own lock. */
  static final class Part {
    final CostMeter counts = new CostMeter();
    final Capacity.Builder lines = new Capacity.Builder();
    long requests;
    long calls;
    long forecastCalls;
    long forecastRuns;
  }

  /** Adds units that were consumed after the call, as its writes are at a commit. */
  public void add(Capacity capacity) {
    Part part = partOfThread();
    synchronized (part) {
      part.lines.add(capacity);
    }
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
    long forecastCalls = 0;
    long forecastRuns = 0;
    for (int at = 0; at < PARTS; at++) {
      Part part = parts.get(at);
      if (part != null) {
        synchronized (part) {
          calls += part.calls;
          forecastCalls += part.forecastCalls;
          forecastRuns += part.forecastRuns;
          consumed.addCounts(part.counts);
          consumed.used(new Capacity.Builder().add(part.lines).build(part.requests));
        }
      }
    }
    return new Sum(calls, consumed.cost(), consumed.capacity(), forecastCalls, forecastRuns);
  }
}
