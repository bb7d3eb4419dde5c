package dev.partita.sql.constraint;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.PeekingIterator;
import dev.partita.sql.catalog.Enforcement;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.Breach;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.sql.txn.WriteSet;
import dev.partita.sql.write.sink.ConflictRetries;
import dev.partita.sql.write.sink.Rejection;
import dev.partita.sql.write.sink.RowByRowSink;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows that are older than a constraint their items, and checks them. Writers keep the
 * items meanwhile. Each request needs its rows to be as they were read, and what is there already
 * is left alone, so the work can be cut off and run again.
 */
public final class GuardBuilder {
  /** A row's check, its parent's, its child record and a counter. */
  private static final int MOST_ITEMS_FOR_A_ROW = 4;

  /** Conditions on long values count toward a transaction's size. */
  private static final int MOST_BYTES_AT_ONCE = 256 * 1024;

  private final ConstraintEnforcer enforcer;
  private final GuardTable guards;
  private final Limits limits;

  public GuardBuilder(StatementContext context, Schema schema, GuardTable guards) {
    this.enforcer = new ConstraintEnforcer(context, schema).live();
    this.guards = guards;
    this.limits = context.store().limits();
  }

  /** Throws the violation, if two rows share a unique value or one lacks its parent. */
  public void build() {
    boolean checksParents =
        requireNonNull(guards.constraint().enforcement()).state() == Enforcement.State.BUILDING
            && guards.constraint() instanceof ForeignKey
            && enforcer.links().of(guards).isChecked();
    inBatches(
        rows -> {
          List<RowChange> changes = check(rows, true, checksParents).changes();
          return changes.stream().allMatch(RowChange::onlyTests)
              ? null
              : new RowByRowSink(enforcer.context()).tryTogether(changes, rows.size());
        });
  }

  /**
   * Only checks that each row has its parent, for a foreign key that was NOT VALID or switched off.
   */
  public void validate() {
    inBatches(
        rows -> {
          check(rows, false, true);
          return null;
        });
  }

  private void inBatches(Function<List<Item>, @Nullable Rejection> work) {
    long most = limits.get(Limit.TRANSACTION_ITEMS) / MOST_ITEMS_FOR_A_ROW;
    PeekingIterator<Item> rows =
        Iterators.peekingIterator(
            Iterators.filter(enforcer.scan(guards.owner()), row -> guards.valueOf(row) != null));
    while (rows.hasNext()) {
      List<Item> batch = Lists.newArrayList(requireNonNull(rows.next()));
      while (rows.hasNext()
          && batch.size() < most
          && Page.bytesOf(batch) < MOST_BYTES_AT_ONCE
          && (limits.can(Ability.CROSS_PARTITION)
              || id(requireNonNull(rows.peek()))
                  .key()
                  .partition()
                  .equals(id(batch.get(0)).key().partition()))) {
        batch.add(rows.next());
      }
      untilSettled(batch, work);
    }
  }

  private void untilSettled(List<Item> scanned, Function<List<Item>, @Nullable Rejection> work) {
    ConflictRetries retries = new ConflictRetries(enforcer.context());
    for (List<Item> rows = scanned; ; ) {
      try {
        Rejection rejection = work.apply(rows);
        if (rejection == null) {
          return;
        } else if (!retries.again()) {
          throw RowByRowSink.failure(rejection.change());
        }
        rows = readAgain(rows);
      } catch (PartitaException e) {
        // A row that has changed since it was read may have violated nothing.
        List<Item> now = Breach.isOne(e) ? readAgain(rows) : rows;
        if (now.equals(rows) || !retries.again()) {
          throw e;
        }
        rows = now;
      }
    }
  }

  private List<Item> readAgain(List<Item> rows) {
    PendingItems stored = enforcer.stored();
    stored.prefetch(rows.stream().map(this::id).toList());
    return rows.stream()
        .flatMap(row -> Stream.ofNullable(stored.get(id(row))))
        .filter(row -> guards.valueOf(row) != null)
        .toList();
  }

  private WriteSet check(List<Item> rows, boolean givesItems, boolean checksParents) {
    WriteSet writes = new WriteSet();
    GuardWriter writer = enforcer.verifier(writes);
    for (Item row : rows) {
      GuardValue value = requireNonNull(guards.valueOf(row));
      // An expression may have a value where a column is NULL, so an absent one must stay so.
      writes.add(ItemCheck.unchanged(id(row), row, guards.sources()));
      if (givesItems) {
        writer.noteHolder(guards, value, id(row).key());
      }
      if (checksParents) {
        writer.noteNeeded(enforcer.links().of(guards), value);
      }
    }
    writer.write();
    return writes;
  }

  private RowId id(Item row) {
    return RowId.of(guards.owner(), row);
  }
}
