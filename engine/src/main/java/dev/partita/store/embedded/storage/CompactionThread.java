package dev.partita.store.embedded.storage;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs in the background, on a thread that exists only while a merge is due. It runs
 * under the writers' lock, which a merge lets go of while it works, and all but {@link #await} is
 * called under that lock.
 */
final class CompactionThread {
  private final Lock lock;
  private final BooleanSupplier due;
  private final Runnable mergeOnce;

  /** The last that was started, kept so that closing can see it end. */
  private volatile @Nullable Thread thread;

  private boolean running;

  /** Set when a merge has failed, so that it is not tried again until the runs have changed. */
  private boolean failed;

  CompactionThread(Lock lock, BooleanSupplier due, Runnable mergeOnce) {
    this.lock = lock;
    this.due = due;
    this.mergeOnce = mergeOnce;
  }

  void startIfDue() {
    try {
      if (running || !isDue()) {
        return;
      }
      Thread started = new Thread(this::mergeWhileDue, "partita-merge");
      started.setDaemon(true);
      // Nothing is lost. If the cause lasts, writers meet it when they come to merge themselves.
      started.setUncaughtExceptionHandler(
          (ended, e) -> FileStore.logQuietly("A merge ended early", e));
      started.start();
      thread = started;
      running = true;
    } catch (RuntimeException | Error noThread) {
      // The caller's commit is made, and must not seem to have failed. Writers will merge instead.
      failed = true;
    }
  }

  void runsChanged() {
    failed = false;
  }

  void await(Duration atMost) {
    Thread last = thread;
    if (last != null) {
      Uninterruptibles.joinUninterruptibly(last, atMost);
    }
  }

  private boolean isDue() {
    return !failed && due.getAsBoolean();
  }

  private void mergeWhileDue() {
    lock.lock();
    try {
      while (isDue()) {
        failed = true;
        mergeOnce.run();
      }
    } finally {
      running = false;
      lock.unlock();
    }
  }
}
