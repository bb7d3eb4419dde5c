package dev.partita.store.embedded.storage;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Lets many commits share one sync of the log: those that arrive during a sync all wait for the
 * next. A lock would not do, since threads whose commits are already durable would queue behind a
 * later sync.
 */
final class GroupCommit {
  /** Opens when the run that has not yet begun is over. Null while nobody waits for one. */
  private final AtomicReference<@Nullable CountDownLatch> next = new AtomicReference<>();

  private volatile CountDownLatch begun = new CountDownLatch(0);

  /**
   * Returns after a run that began later than this call. The first to arrive runs its own {@code
   * work}, and it alone sees what that throws.
   */
  void share(Runnable work) {
    CountDownLatch own = new CountDownLatch(1);
    CountDownLatch joined = next.compareAndExchange(null, own);
    if (joined != null) {
      Uninterruptibles.awaitUninterruptibly(joined);
      return;
    }
    try {
      begin(own);
      work.run();
    } finally {
      own.countDown();
    }
  }

  private void begin(CountDownLatch own) {
    try {
      Uninterruptibles.awaitUninterruptibly(begun);
      begun = own;
    } finally {
      next.set(null);
    }
  }
}
