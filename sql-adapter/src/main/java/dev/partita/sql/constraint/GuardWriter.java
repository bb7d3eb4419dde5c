package dev.partita.sql.constraint;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.ReferentialAction;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UniqueConstraint;
import dev.partita.sql.txn.Breach;
import dev.partita.sql.txn.ChildCounters;
import dev.partita.sql.txn.ConditionalWrites;
import dev.partita.sql.txn.DeferredCheck;
import dev.partita.sql.txn.Purpose;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.sql.txn.RowLock;
import dev.partita.sql.txn.WriteSet;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a write set the guards, child records, counters and checks that changed rows need. All
 * values are given up before any is taken, so rows may exchange them. Each item has a condition
 * that the store tests, so the constraints hold whatever other processes do.
 */
final class GuardWriter {
  private final ForeignKeyLinks links;
  private final WriteSet writes;
  private final PendingItems items;
  private final Limits limits;
  private final boolean verifies;
  private final Predicate<GuardTable> deferred;

  private final List<Holding> released = new ArrayList<>();
  private final List<Holding> claimed = new ArrayList<>();
  private final Map<RowId, Long> counts = new LinkedHashMap<>();

  /**
   * The values that have new children, and those that have lost their parent, by their counters.
   */
  private final Map<RowId, Reference> needed = new LinkedHashMap<>();

  private final Map<RowId, Reference> withdrawn = new LinkedHashMap<>();

  /**
   * A row's having a value, and the guard or the child record that says so.
   *
   * @param counter that of the value's children, or for a unique value the guard itself
   */
  private record Holding(
      GuardTable guards, GuardValue value, Key row, Item item, RowId id, RowId counter) {
    static Holding of(GuardTable guards, GuardValue value, Key row) {
      Table items = guards.items();
      Item item = guards.itemOf(value, row);
      RowId id = RowId.of(items, item);
      RowId counter =
          guards.constraint() instanceof ForeignKey
              ? new RowId(items, guards.counterBeside(item))
              : id;
      return new Holding(guards, value, row, item, id, counter);
    }

    boolean isUnique() {
      return guards.constraint() instanceof UniqueConstraint;
    }
  }

  /** {@code parentCheck} is null if no row of the parent's table could have the value. */
  private record Reference(
      ForeignKeyLink link,
      GuardValue value,
      ReferentialAction action,
      @Nullable RowChange parentCheck) {}

  /**
   * @param verifies whether to read the items and report a violation at once, as a statement in a
   *     transaction must. Otherwise the store finds it, at no read's cost
   * @param deferred the constraints whose checks are left in the write set for later
   */
  GuardWriter(
      ForeignKeyLinks links,
      WriteSet writes,
      PendingItems items,
      Limits limits,
      boolean verifies,
      Predicate<GuardTable> deferred) {
    this.links = links;
    this.writes = writes;
    this.items = items;
    this.limits = limits;
    this.verifies = verifies;
    this.deferred = deferred;
  }

  /** Notes what the rows give up and take. */
  void note(ChangedRows rows) {
    for (RowChange row : rows.all()) {
      Item after = row.after();
      for (GuardTable guards : row.table().guards()) {
        GuardValue old = guards.valueOf(row.before());
        GuardValue value = guards.valueOf(after);
        boolean same = Objects.equals(old, value);
        if (old != null && (!same || row.moves())) {
          released.add(Holding.of(guards, old, row.key()));
        }
        if (value != null && (!same || row.moves())) {
          noteHolder(guards, value, row.table().storedKey().of(requireNonNull(after)));
        }
        if (value != null && guards.constraint() instanceof ForeignKey) {
          ForeignKeyLink link = links.of(guards);
          if (link.isChecked() && (!same || rows.wasSetAgain(row, link))) {
            noteNeeded(link, value);
          }
        }
      }
      for (ForeignKeyLink link : links.toOldValuesOf(row)) {
        GuardValue old = link.withdrawnBy(row);
        if (old != null) {
          withdrawn.put(link.counterOf(old), reference(link, old, link.actionFor(row)));
        }
      }
    }
  }

  /** Notes that a row must have its guard or its child record. */
  void noteHolder(GuardTable guards, GuardValue value, Key row) {
    claimed.add(Holding.of(guards, value, row));
  }

  /** Notes that a value must have its parent. */
  void noteNeeded(ForeignKeyLink link, GuardValue value) {
    needed.put(link.counterOf(value), reference(link, value, ReferentialAction.NO_ACTION));
  }

  private Reference reference(ForeignKeyLink link, GuardValue value, ReferentialAction action) {
    return new Reference(link, value, action, link.parentCheck(value, limits));
  }

  /** Notes a check that was deferred, for the rows as they are by now. */
  void note(DeferredCheck check) {
    GuardTable guards = check.guards();
    Key row = check.row();
    if (row != null) {
      if (check.value().equals(guards.valueOf(items.get(new RowId(guards.owner(), row))))) {
        noteHolder(guards, check.value(), row);
      }
      return;
    }
    ForeignKeyLink link = links.of(guards);
    RowId counter = link.counterOf(check.value());
    if (link.isChecked() && items.hasChildren(counter)) {
      noteNeeded(link, check.value());
    } else if (link.isChecked()) {
      withdrawn.put(counter, reference(link, check.value(), ReferentialAction.NO_ACTION));
    }
  }

  /**
   * What a transaction must lock first: a second taker of a value waits for the first, and whoever
   * removes a parent waits for those who add or remove its children.
   */
  NavigableSet<RowLock> locks() {
    NavigableSet<RowLock> locks = new TreeSet<>();
    for (Holding each : Iterables.concat(released, claimed)) {
      locks.add(
          each.isUnique() ? new RowLock(each.id(), false) : new RowLock(each.counter(), true));
    }
    withdrawn.keySet().forEach(counter -> locks.add(new RowLock(counter, false)));
    return locks;
  }

  /** Adds the items for all that was noted. The rows themselves must be in the write set. */
  void write() {
    items.prefetch(holdingsToRead());
    released.forEach(this::release);
    claimed.forEach(this::claim);
    counts.forEach(
        (counter, more) -> {
          if (more != 0) {
            writes.add(ChildCounters.add(counter.table(), counter.key(), more));
          }
        });
    if (verifies) {
      items.prefetch(parentsAndCountersToRead());
    }
    needed.values().forEach(this::requireParent);
    withdrawn.forEach(this::requireNoChildren);
  }

  private List<RowId> holdingsToRead() {
    List<RowId> wanted = new ArrayList<>();
    for (Holding each : released) {
      if (isRead(each, true)) {
        wanted.add(each.id);
      }
    }
    for (Holding each : claimed) {
      if (isRead(each, false)) {
        wanted.add(each.id);
      }
    }
    return wanted;
  }

  private List<RowId> parentsAndCountersToRead() {
    List<RowId> wanted = new ArrayList<>();
    for (Reference each : needed.values()) {
      if (!isPutOff(each) && each.parentCheck != null && !isKnownToHold(each.parentCheck)) {
        wanted.add(RowId.of(each.parentCheck));
      }
    }
    withdrawn.forEach(
        (counter, each) -> {
          if (!each.action.changesChildren() && !isPutOff(each)) {
            wanted.add(counter);
          }
        });
    return wanted;
  }

  /**
   * While a constraint is being built, only reading tells whether an older row has its item yet.
   */
  private boolean isRead(Holding holding, boolean releasing) {
    return holding.guards.constraint().isBuilding()
        || (verifies && (releasing || holding.isUnique()));
  }

  private void release(Holding holding) {
    RowId id = holding.id();
    Item there = isRead(holding, true) ? items.get(id) : holding.item;
    if (there != null && GuardTable.rowOf(there).equals(holding.row)) {
      add(holding, null, RowChange.edit(id.table(), there, null, Set.of(GuardTable.ROW)));
      count(holding, -1);
    } else if (holding.guards.constraint().isBuilding() && !items.isOverwritten(id)) {
      // The builder must not give the row its item between this reading and the commit.
      add(
          holding,
          null,
          there != null
              ? unchanged(id, there)
              : new RowChange(id.table(), RowChange.Mode.CREATE, id.key(), null, null, Set.of()));
    }
  }

  private void claim(Holding holding) {
    RowId id = holding.id();
    boolean known = isRead(holding, false) || items.isOverwritten(id);
    Item there = known ? items.get(id) : null;
    if (there == null) {
      add(
          holding,
          known || !holding.isUnique() ? null : Breach.DUPLICATE,
          RowChange.add(id.table(), RowChange.Mode.CREATE, holding.item));
      count(holding, 1);
    } else if (GuardTable.rowOf(there).equals(holding.row)) {
      add(holding, null, unchanged(id, there));
    } else if (deferred.test(holding.guards)) {
      writes.defer(new DeferredCheck(holding.guards, holding.value, holding.row));
    } else {
      throw Breach.DUPLICATE.of(holding.guards, holding.value);
    }
  }

  private static RowChange unchanged(RowId id, Item there) {
    return RowChange.check(id.table(), id.key(), there.select(GuardTable.ROW::equals));
  }

  private void add(Holding holding, @Nullable Breach breach, RowChange change) {
    writes.add(change.serving(new Purpose.OfConstraint(holding.guards, holding.value, breach)));
  }

  private void count(Holding holding, long more) {
    if (!holding.isUnique()) {
      counts.merge(holding.counter(), more, Long::sum);
    }
  }

  private void requireParent(Reference reference) {
    if (isPutOff(reference)) {
      putOff(reference);
      return;
    }
    RowChange check = reference.parentCheck;
    if (check == null || ((verifies || isWritten(check)) && !holds(check))) {
      throw Breach.NO_PARENT.of(reference.link.guards(), reference.value);
    }
    add(reference, verifies ? null : Breach.NO_PARENT, check);
  }

  private void requireNoChildren(RowId counter, Reference reference) {
    if (isPutOff(reference)) {
      putOff(reference);
      return;
    }
    RowChange parent = requireNonNull(reference.parentCheck);
    if (reference.action != ReferentialAction.RESTRICT && holds(parent)) {
      return; // Another row has taken the value over.
    }
    // An action has dealt with every child that it saw, so any other has only just come.
    boolean counted = !reference.action.changesChildren();
    if (counted && verifies && items.hasChildren(counter)) {
      throw Breach.HAS_CHILDREN.of(reference.link.guards(), reference.value);
    }
    add(
        reference,
        counted && !verifies ? Breach.HAS_CHILDREN : null,
        ChildCounters.reset(counter.table(), counter.key()));
  }

  private boolean isPutOff(Reference reference) {
    return reference.action != ReferentialAction.RESTRICT && deferred.test(reference.link.guards());
  }

  private void putOff(Reference reference) {
    writes.defer(new DeferredCheck(reference.link.guards(), reference.value, null));
  }

  private boolean isWritten(RowChange check) {
    return writes.written(check.table(), check.key()) != null;
  }

  /** Whether the commit depends on the parent's being there already, so that no read is needed. */
  private boolean isKnownToHold(RowChange check) {
    RowChange pending = writes.latest(check.table(), check.key());
    return check.basis().isEmpty() && pending != null && pending.after() != null;
  }

  private boolean holds(RowChange check) {
    return isKnownToHold(check)
        || ConditionalWrites.of(check).condition().holds(items.get(RowId.of(check)));
  }

  private void add(Reference reference, @Nullable Breach breach, RowChange change) {
    writes.add(
        change.serving(new Purpose.OfConstraint(reference.link.guards(), reference.value, breach)));
  }
}
