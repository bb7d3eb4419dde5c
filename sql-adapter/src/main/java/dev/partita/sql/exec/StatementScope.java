package dev.partita.sql.exec;

import com.google.common.collect.ImmutableMap;
import dev.partita.sql.bounds.Abandoned;
import dev.partita.sql.bounds.MemoryContext;
import dev.partita.store.ReadView;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import java.lang.ref.Cleaner;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one statement holds: its snapshots and its memory. Most statements end when they return. A
 * query with rows still to read ends at its last row, on failure, when its result or its session is
 * closed, or when its result is collected as garbage.
 */
public final class StatementScope implements AutoCloseable {
  private final Set<StatementScope> sessionScopes;

  /**
   * By schema; empty for a store that has no snapshots. Another thread changes it only under the
   * lock.
   */
  private Map<String, Optional<ReadView>> views = Map.of();

  private volatile @Nullable MemoryContext memory;

  /** What ends it once a result has taken it over, and until then null. */
  private Cleaner.@Nullable Cleanable ending;

  private @Nullable RunObserver observer;
  private @Nullable PlanProfile profile;
  private boolean closed;

  /** {@code sessionScopes} holds it while a result keeps it open, for the session to close. */
  public StatementScope(Set<StatementScope> sessionScopes) {
    this.sessionScopes = sessionScopes;
  }

  /** Null unless this run is sampled. */
  public @Nullable RunObserver observer() {
    return observer;
  }

  public void setObserver(@Nullable RunObserver observer) {
    this.observer = observer;
  }

  /** What each read consumes. Null except under EXPLAIN ANALYZE. */
  @Nullable PlanProfile profile() {
    return profile;
  }

  public void setProfile(PlanProfile profile) {
    this.profile = profile;
  }

  /**
   * The moment at which it reads a database: that of its first read. Null if the store has none.
   */
  synchronized @Nullable ReadView view(String schema, Store store) {
    if (closed) {
      throw ErrorCode.CLOSED.error("The result or its connection is closed. Run the query again.");
    }
    Optional<ReadView> view = views.get(schema);
    if (view == null) {
      view = Optional.ofNullable(store.openView());
      views =
          views.isEmpty()
              ? Map.of(schema, view)
              : ImmutableMap.<String, Optional<ReadView>>builder()
                  .putAll(views)
                  .put(schema, view)
                  .buildOrThrow();
    }
    return view.orElse(null);
  }

  /** The present attempt's share of the memory budget. */
  synchronized MemoryContext memory() {
    MemoryContext current = memory;
    if (current == null) {
      current = new MemoryContext();
      memory = current;
      if (closed) {
        current.close();
      }
    }
    return current;
  }

  /** Tells the stores that its rows are still being read. */
  public void keepAlive() {
    views.forEach((schema, view) -> view.ifPresent(ReadView::keepAlive));
  }

  /** Lets go of all that it holds, so that another attempt reads a later moment. */
  public void restart() {
    MemoryContext used = memory;
    if (used != null) {
      memory = null;
      used.close();
    }
    closeViews();
  }

  private void closeViews() {
    if (!views.isEmpty()) {
      views.values().forEach(view -> view.ifPresent(ReadView::close));
      views = Map.of();
    }
  }

  /** Leaves it to {@code result} to close it. Nothing that it holds may refer to the result. */
  public void handTo(Object result) {
    // Before the lock is taken, since hashing a locked object gives it a monitor, which is slow.
    sessionScopes.add(this);
    synchronized (this) {
      ending = Abandoned.CLEANER.register(result, this::releaseForResult);
    }
  }

  /**
   * The same for a result that has fetched its last page, as most have at once. With no snapshot to
   * free, nobody need watch for its being abandoned.
   */
  public void handOnWithoutSnapshots() {
    ending = this::release;
    closeViews();
  }

  /** Ends it with its statement, unless a result has taken it over. */
  public void closeUnlessHandedOn() {
    if (ending == null) {
      release();
    }
  }

  @Override
  public void close() {
    if (ending == null) {
      release();
    } else {
      ending.clean();
    }
  }

  private void release() {
    closed = true;
    restart();
  }

  /** Once a result has it, any thread may close it, even while another reads. */
  private synchronized void releaseForResult() {
    release();
    sessionScopes.remove(this);
  }
}
