package dev.partita.sql.txn;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.catalog.Table;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Key;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The row locks of one database, which keep this process's transactions apart. A lock has one
 * holder, and goes to its waiters in the order that they came. Other processes know nothing of it:
 * see {@link LockVersions}.
 */
public final class LockManager {
  private final Map<RowId, Lock> locks = new HashMap<>();

  /** The owners that are running a statement which will lock rows. */
  private final Set<Owner> reading = new HashSet<>();

  private static final class Lock {
    Owner holder;
    final Queue<Owner> waiters = new ArrayDeque<>(0);

    Lock(Owner holder) {
      this.holder = holder;
    }
  }

  /** One transaction's side of the locks. Its fields are guarded by the manager that it uses. */
  static final class Owner {
    private @Nullable Lock awaited;

    /** The rows that others have committed since its statement began, and that it may have read. */
    private final Set<RowId> outdated = new HashSet<>();
  }

  /** What came of asking for a lock. */
  enum Grant {
    TAKEN,
    /** The owner had it already. */
    KEPT,
    /** Another transaction has it, or has committed the row since the statement began. */
    REFUSED
  }

  /** Called before a statement's first read, so that it learns what is committed under it. */
  synchronized void startReading(Owner owner) {
    owner.outdated.clear();
    reading.add(owner);
  }

  synchronized void stopReading(Owner owner) {
    reading.remove(owner);
    owner.outdated.clear();
  }

  synchronized Grant tryLock(Owner owner, RowId row) {
    if (owner.outdated.contains(row)) {
      return Grant.REFUSED;
    }
    Lock lock = locks.putIfAbsent(row, new Lock(owner));
    return lock == null ? Grant.TAKEN : lock.holder == owner ? Grant.KEPT : Grant.REFUSED;
  }

  /**
   * Takes a lock once it is the owner's turn.
   *
   * @param beforeEachWait throws to give up
   */
  synchronized Grant lock(Owner owner, RowId row, Runnable beforeEachWait) {
    Lock lock = locks.putIfAbsent(row, new Lock(owner));
    if (lock == null || lock.holder == owner) {
      return lock == null ? Grant.TAKEN : Grant.KEPT;
    }
    beforeEachWait.run();
    if (waitsFor(lock.holder, owner)) {
      throw ErrorCode.CONFLICT.error(
          "Deadlock: this statement needs %s, whose holder is waiting for this transaction. Roll back, and run the transaction again. Transactions that lock rows in one order do not deadlock."
              .formatted(row));
    }
    lock.waiters.add(owner);
    owner.awaited = lock;
    try {
      while (lock.holder != owner) {
        beforeEachWait.run();
        wait(WaitPolicy.MILLIS_BETWEEN_CHECKS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      if (lock.holder != owner) {
        throw ErrorCode.CANCELLED.error(
            "The thread was interrupted while its statement waited for " + row + ".", e);
      }
    } finally {
      owner.awaited = null;
      lock.waiters.remove(owner);
    }
    return Grant.TAKEN;
  }

  /** Each owner waits for at most one lock, and no wait closes a ring, so this ends. */
  private static boolean waitsFor(Owner first, Owner last) {
    Owner owner = first;
    while (owner != last && owner.awaited != null) {
      owner = owner.awaited.holder;
    }
    return owner == last;
  }

  /** With {@code committed}, the rows may have changed. */
  synchronized void release(Collection<RowId> rows, boolean committed) {
    boolean handedOn = false;
    for (RowId row : rows) {
      Lock lock = requireNonNull(locks.get(row));
      Owner next = lock.waiters.poll();
      if (next == null) {
        locks.remove(row);
      } else {
        lock.holder = next;
        next.awaited = null;
        handedOn = true;
      }
    }
    if (committed) {
      reading.forEach(reader -> reader.outdated.addAll(rows));
    }
    if (handedOn) {
      notifyAll();
    }
  }

  public synchronized boolean isLocked(Table table, Key key) {
    return locks.containsKey(new RowId(table, key));
  }

  /** How many rows are locked, in all tables. */
  public synchronized int size() {
    return locks.size();
  }

  public static PartitaException notAvailable(Table table, Key key) {
    return notAvailable(new RowId(table, key));
  }

  static PartitaException notAvailable(RowId row) {
    return ErrorCode.CONFLICT.error(
        "Another transaction has locked %s, and this statement says NOWAIT. Run it again later, or use SKIP LOCKED."
            .formatted(row));
  }
}
