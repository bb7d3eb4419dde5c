package dev.partita.sql.write;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.TransactionLimit;
import dev.partita.sql.txn.WriteLimitCheck;
import dev.partita.sql.txn.WriteRequests;
import dev.partita.sql.txn.WriteSet;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limit;
import dev.partita.store.request.WriteRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One try at a statement in autocommit: it finds the changes and makes one request of them. */
final class AtomicAttempt {
  private final QueryExecution run;
  private final Table table;
  private final RowChanges changes;
  private final WriteResults results;
  private @Nullable RowChange earliest;
  private long items;
  private long bytes;

  AtomicAttempt(QueryExecution run, Table table, RowChanges changes, WriteResults results) {
    this.run = run;
    this.table = table;
    this.changes = changes;
    this.results = results;
  }

  /** Reads while others write, so the request may be rejected. Null when nothing changes. */
  @Nullable WriteRequest optimistic(RetainedChanges found) {
    Iterator<RowChange> rest = findChanges(found.changes(run));
    if (!rest.hasNext()) {
      return null;
    }
    RowChange first = rest.next();
    if (!rest.hasNext() && !first.moves() && !WriteRequests.isTooWide(first, run.limits())) {
      return new WriteRequest.Single(WriteRequests.of(first), false);
    }
    Iterator<RowChange> all = Iterators.concat(Iterators.singletonIterator(first), rest);
    if (!isAtomic() && !changes.movesKeys()) {
      return WriteRequests.bulk(weighed(all), run.limits(), false);
    }
    List<RowChange> head = ImmutableList.copyOf(weighed(staged(all)));
    return isAtomic() && !all.hasNext()
        ? WriteRequests.atomic(head, run.limits())
        : WriteRequests.bulk(
            Iterators.concat(head.iterator(), weighed(all)), run.limits(), isAtomic());
  }

  /** Reads only once the store has let the request in, and keeps other writers out. */
  WriteRequest exclusive(boolean several) {
    Iterator<RowChange> later =
        WriteRequests.later(
            () -> {
              Iterator<RowChange> found = findChanges(changes.changes(run));
              return changes.movesKeys() ? staged(found) : found;
            });
    return WriteRequests.bulk(weighed(later), run.limits(), several && isAtomic());
  }

  private Iterator<RowChange> findChanges(Iterator<RowChange> found) {
    return Iterators.transform(
        found,
        change -> {
          run.tick();
          results.add(run, change.result());
          return results.basing(change);
        });
  }

  /**
   * Keys that move must all be known before any is written. Otherwise it stops at what is certainly
   * more than a transaction.
   */
  private Iterator<RowChange> staged(Iterator<RowChange> found) {
    List<RowChange> all = new ArrayList<>();
    Set<Key> keys = new HashSet<>();
    Reservation memory = run.reserve();
    while (found.hasNext()
        && (changes.movesKeys() || keys.size() <= run.limits().get(Limit.TRANSACTION_ITEMS))) {
      RowChange change = found.next();
      all.add(change);
      keys.add(change.key());
      boolean fits = memory.tryAdd(HeapSize.ofChange(change.result()));
      if (!fits && changes.movesKeys()) {
        throw WriteSetBuilder.tooManyMoves(table, all.size());
      } else if (!fits && run.limits().can(Ability.BULK_WRITES)) {
        break;
      }
    }
    WriteSet set = new WriteSet();
    new WriteSetBuilder(run, table, set).add(all);
    return set.changes().iterator();
  }

  /** Warns or fails at the change that the service would not take. */
  private Iterator<RowChange> weighed(Iterator<RowChange> outgoing) {
    StatementContext context = run.context();
    TransactionLimit limit = TransactionLimit.of(context.settings(), run.limits());
    WriteLimitCheck excess = new WriteLimitCheck(context.settings(), run.limits(), context.meter());
    return Iterators.transform(
        outgoing,
        change -> {
          excess.checkWidth(change);
          if (isAtomic() && limit.holds(items, bytes)) {
            earliest = earliest == null ? change : earliest;
            limit.checkTogether(earliest, change, WriteLimitCheck.SPLIT);
            items++;
            bytes += change.bytes(run.limits());
            if (!limit.holds(items, bytes)) {
              excess.tooLarge(table, limit.passedBy(items));
            }
          }
          return change;
        });
  }

  private boolean isAtomic() {
    return run.context().isAtomic();
  }
}
