package dev.partita.sql.bounds;

import dev.partita.store.error.ErrorCode;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What one statement, or one result that outlives its statement, has of the budget: the sum of its
 * {@link Reservation}s. It takes from the budget in chunks, and the first is free, so a small
 * statement touches nothing shared and is never refused. One thread uses it at a time, and any may
 * close it.
 */
public final class MemoryContext implements AutoCloseable {
  static final long CHUNK = 256 * 1024;

  private final MemoryBudget budget;

  /** An object of its own, to be given back if this one is collected without being closed. */
  private final AtomicLong taken = new AtomicLong();

  private long held;
  private boolean watched;
  private volatile boolean closed;

  public MemoryContext() {
    this(MemoryBudget.JVM);
  }

  MemoryContext(MemoryBudget budget) {
    this.budget = budget;
  }

  public Reservation newReservation() {
    return new Reservation(this);
  }

  /** Fails with 54000 if the budget has no room. */
  void grow(long bytes) {
    if (!fits(bytes) && !take(bytes)) {
      throw budget.exceeded(taken.get());
    }
    held += bytes;
  }

  /** For memory that can be done without, which is refused long before the budget is used up. */
  boolean tryGrow(long bytes) {
    boolean granted =
        held + bytes <= CHUNK / 2
            || (!closed && budget.canSpare(bytes) && (fits(bytes) || take(bytes)));
    held += granted ? bytes : 0;
    return granted;
  }

  void shrink(long bytes) {
    held -= bytes;
    // A spare chunk stays, or one row that comes and goes would reach the budget each time.
    if (taken.get() - held > CHUNK) {
      giveBack(held);
    }
  }

  /** Hands {@code bytes} to a new context, which may outlive this one. That cannot be refused. */
  synchronized MemoryContext split(long bytes) {
    MemoryContext part = new MemoryContext(budget);
    held -= bytes;
    part.held = bytes;
    if (bytes > CHUNK) {
      long moved = Math.min(bytes, taken.get());
      taken.addAndGet(-moved);
      part.own(moved);
    }
    return part;
  }

  private boolean fits(long bytes) {
    return held + bytes <= CHUNK + taken.get();
  }

  private synchronized boolean take(long bytes) {
    if (closed) {
      throw ErrorCode.CLOSED.error("The result or its connection is closed. Run the query again.");
    }
    long more = held + bytes - taken.get();
    boolean granted = budget.tryReserve(more);
    if (granted) {
      own(more);
    }
    return granted;
  }

  private void own(long bytes) {
    taken.addAndGet(bytes);
    if (!watched) {
      watched = true;
      Abandoned.CLEANER.register(this, returning(budget, taken));
    }
  }

  private static Runnable returning(MemoryBudget budget, AtomicLong taken) {
    return () -> budget.release(taken.getAndSet(0));
  }

  private synchronized void giveBack(long kept) {
    long surplus = taken.get() - kept;
    if (surplus > 0) {
      taken.addAndGet(-surplus);
      budget.release(surplus);
    }
  }

  /** Gives back all that it has, whatever its reservations say. */
  @Override
  public synchronized void close() {
    closed = true;
    giveBack(0);
  }
}
