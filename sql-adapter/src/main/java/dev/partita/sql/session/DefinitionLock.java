package dev.partita.sql.session;

import dev.partita.sql.Deadline;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps writes and changes of definition apart, so that no write follows a definition that is gone.
 * Whoever waits can still be cancelled or time out. Only a thread that is defining may take it
 * again, as an import does for the statements of a dump.
 */
public final class DefinitionLock {
  private int writers;
  private @Nullable Thread definer;

  /** How many times the definer has taken it. */
  private int depth;

  private boolean writersExcluded;

  public synchronized void startWriting(Deadline deadline) {
    while (writersExcluded) {
      await(deadline);
    }
    writers++;
  }

  /** With {@code alone}, keeps the other writers out too. */
  void startWriting(boolean alone, Deadline deadline) {
    if (alone) {
      startDefining(true, deadline);
    } else {
      startWriting(deadline);
    }
  }

  void stopWriting(boolean alone) {
    if (alone) {
      stopDefining();
    } else {
      stopWriting();
    }
  }

  public synchronized void stopWriting() {
    if (--writers == 0 && writersExcluded) {
      notifyAll();
    }
  }

  /** One change at a time. With {@code alone}, new writes wait and those under way end first. */
  public synchronized void startDefining(boolean alone, Deadline deadline) {
    if (Thread.currentThread().equals(definer)) {
      depth++;
      return;
    }
    while (definer != null) {
      await(deadline);
    }
    definer = Thread.currentThread();
    depth = 1;
    writersExcluded = alone;
    try {
      while (alone && writers > 0) {
        await(deadline);
      }
    } catch (PartitaException stopped) {
      stopDefining();
      throw stopped;
    }
  }

  public synchronized void stopDefining() {
    if (--depth == 0) {
      definer = null;
      writersExcluded = false;
      notifyAll();
    }
  }

  @SuppressWarnings("WaitNotInLoop") // Each caller loops.
  private void await(Deadline deadline) {
    deadline.check();
    try {
      wait(WaitPolicy.MILLIS_BETWEEN_CHECKS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ErrorCode.CANCELLED.error(
          "The thread was interrupted while its statement waited for another connection's.", e);
    }
  }
}
