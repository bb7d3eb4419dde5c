package dev.partita.store.embedded;

import dev.partita.store.ReadView;
import dev.partita.store.embedded.storage.Snapshot;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.table.Catalog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The open {@link ReadView}s of a database. Each keeps alive what later commits have replaced, so
 * one whose reader has gone quiet is taken back: after an hour, or sooner if the views together
 * keep too much of the heap.
 */
final class ReadViews {
  private static final long IDLE_MILLIS = Duration.ofHours(1).toMillis();
  private static final long MILLIS_BETWEEN_REVIEWS = 1000;
  private static final long BYTES_BETWEEN_REVIEWS = 1 << 20;

  private final Map<Long, View> open = new ConcurrentHashMap<>();
  private final AtomicLong opened = new AtomicLong();
  private final long mostBytes = Runtime.getRuntime().maxMemory() / 4;

  /** The heap that all commits so far have taken or freed. Only the writing thread adds to it. */
  private volatile long written;

  private long writtenAtReview;
  private long reviewedAt;

  final class View implements ReadView {
    private final Long number = opened.incrementAndGet();
    private final Catalog catalog;
    private final long writtenAtStart = written;
    private final long bufferBytes;
    private volatile @Nullable Snapshot<StoredCatalog> snapshot;
    private volatile boolean used = true;
    private volatile @Nullable String revokedBecause;
    private long usedAt;

    /** What a lagging index or replica showed it, by the lag in milliseconds. */
    private Map<Long, Snapshot<StoredCatalog>> trailing = Map.of();

    private View(Snapshot<StoredCatalog> snapshot) {
      this.snapshot = snapshot;
      this.catalog = snapshot.state().catalog();
      this.bufferBytes = snapshot.contents().heapBytes();
    }

    /** Its snapshot, for one read. The caller must close it. */
    Snapshot<StoredCatalog> retain() {
      keepAlive();
      Snapshot<StoredCatalog> held = snapshot;
      if (held == null || !held.retain()) {
        throw gone();
      }
      return held;
    }

    /**
     * The same for a read that trails by {@code lag}. The first such read fixes the moment, to what
     * {@code past} gives, or to the view's own if that is null or later.
     */
    synchronized Snapshot<StoredCatalog> retainTrailing(
        long lag, Supplier<@Nullable Snapshot<StoredCatalog>> past) {
      try (Snapshot<StoredCatalog> own = retain()) {
        Snapshot<StoredCatalog> held = trailing.get(lag);
        if (held == null) {
          try (Snapshot<StoredCatalog> old = past.get()) {
            held = old == null || old.sequence() > own.sequence() ? own : old;
            held.retain();
          }
          trailing = new HashMap<>(trailing);
          trailing.put(lag, held);
        }
        held.retain();
        return held;
      }
    }

    private PartitaException gone() {
      return revokedBecause == null
          ? ErrorCode.CLOSED.error("The result or its database is closed. Run the query again.")
          : ErrorCode.CONFLICT.error(
              "The moment that this query reads is too old to keep: %s. Run it again. Close results that you no longer read, or SET statementSnapshot = false."
                  .formatted(revokedBecause));
    }

    @Override
    public Catalog catalog() {
      return catalog;
    }

    @Override
    public void keepAlive() {
      if (!used) {
        used = true;
      }
    }

    private void revoke(String reason) {
      revokedBecause = reason;
      close();
    }

    @Override
    public synchronized void close() {
      Snapshot<StoredCatalog> held = snapshot;
      if (held != null) {
        snapshot = null;
        open.remove(number);
        held.close();
        trailing.values().forEach(Snapshot::close);
        trailing = Map.of();
      }
    }
  }

  /** Takes over {@code snapshot}, and closes it with the view. */
  View open(Snapshot<StoredCatalog> snapshot) {
    View view = new View(snapshot);
    open.put(view.number, view);
    return view;
  }

  /**
   * Called by the writing thread for each commit, since only a commit makes a view cost anything.
   */
  void committed(long heapBytes, long now) {
    long total = written + heapBytes;
    written = total;
    if (!open.isEmpty()
        && (total - writtenAtReview > BYTES_BETWEEN_REVIEWS
            || Math.abs(now - reviewedAt) > MILLIS_BETWEEN_REVIEWS)) {
      writtenAtReview = total;
      reviewedAt = now;
      review(now);
    }
  }

  private void review(long now) {
    for (View view : open.values()) {
      if (view.used) {
        view.used = false;
        view.usedAt = now;
      } else if (now - view.usedAt > IDLE_MILLIS) {
        view.revoke("its result was not read for an hour, while others wrote");
      }
    }
    List<View> views = new ArrayList<>(open.values());
    views.sort(Comparator.comparingLong(view -> view.writtenAtStart));
    long kept = 0;
    for (int i = 0; i < views.size(); i++) {
      kept += keptBy(views.get(i), i + 1 < views.size() ? views.get(i + 1) : null);
    }
    if (kept > mostBytes) {
      revokeQuietest(views);
    }
  }

  /** Snapshots share what did not change, so each keeps only what was replaced before the next. */
  private long keptBy(View view, @Nullable View next) {
    return Math.min(
        view.bufferBytes, (next == null ? written : next.writtenAtStart) - view.writtenAtStart);
  }

  /** Revokes the half that was read longest ago. A lone view keeps at most one write buffer. */
  private static void revokeQuietest(List<View> views) {
    views.sort(Comparator.comparingLong(view -> view.usedAt));
    for (View view : views.subList(0, views.size() / 2)) {
      view.revoke("open results held a quarter of the heap in rows that have since been replaced");
    }
  }

  void closeAll() {
    open.values().forEach(View::close);
  }
}
