package dev.partita.store.embedded;

import dev.partita.store.embedded.storage.Snapshot;
import dev.partita.store.embedded.storage.Storage;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The database as it recently was. Snapshots share all that did not change, so this holds little
 * more than the items replaced. Readers take no lock.
 */
final class SnapshotHistory {
  /** Roughly what a snapshot keeps of the write buffer's own nodes. */
  private static final int MOMENT_BYTES = 2048;

  /**
   * The database just before the commits of one millisecond.
   *
   * @param written the bytes that had been written by then
   */
  private record Moment(long at, long written, Snapshot<StoredCatalog> before) {}

  private final Deque<Moment> moments = new ConcurrentLinkedDeque<>();
  private final long reach;
  private final long mostBytes = Runtime.getRuntime().maxMemory() / 8;
  private long written;

  /** Reaches back so many milliseconds. At 0 it keeps nothing. */
  SnapshotHistory(long reach) {
    this.reach = reach;
  }

  boolean isKept() {
    return reach > 0;
  }

  /** Called by the thread that commits, before it changes anything. */
  @SuppressWarnings("ReferenceEquality") // A state is replaced whenever it changes.
  void beforeCommit(Storage<StoredCatalog> storage, long now) {
    Moment last = moments.peekLast();
    if (last == null || last.at != now || last.before.state() != storage.state()) {
      written += MOMENT_BYTES;
      moments.addLast(new Moment(now, written, storage.snapshot()));
    }
    forget(now);
    // Rather than fill the heap, those who trail catch up early.
    Moment newest = moments.peekLast();
    for (Moment first = moments.peekFirst();
        first != null && newest != null && newest.written - first.written > mostBytes;
        first = moments.peekFirst()) {
      drop(first);
    }
  }

  void wrote(long bytes) {
    written += bytes;
  }

  /**
   * The database as it was {@code lag} ago, or as soon after as its state was {@code usable}. Null
   * if that is how it is now. The caller must close it.
   */
  @Nullable Snapshot<StoredCatalog> asOf(long now, long lag, Predicate<StoredCatalog> usable) {
    forget(now);
    for (Moment moment : moments) {
      if (moment.at > now - lag && usable.test(moment.before.state()) && moment.before.retain()) {
        return moment.before;
      }
    }
    return null;
  }

  void clear() {
    moments.forEach(this::drop);
  }

  private void forget(long now) {
    for (Moment first = moments.peekFirst();
        first != null && first.at <= now - reach;
        first = moments.peekFirst()) {
      drop(first);
    }
  }

  private void drop(Moment moment) {
    if (moments.remove(moment)) {
      moment.before.close();
    }
  }
}
