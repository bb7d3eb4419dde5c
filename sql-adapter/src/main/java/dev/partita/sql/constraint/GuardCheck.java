package dev.partita.sql.constraint;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.txn.ChildCounters;
import dev.partita.sql.txn.ConditionalWrites;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of an {@link ItemCheck} for one constraint: its rows against its items, and back. */
final class GuardCheck {
  /**
   * No transaction can test that a range has no further item. So a counter is wrong only if so many
   * counts in a row differ from it by the same amount, each while it stood still.
   */
  private static final int AGREEING_COUNTS = 16;

  private static final int MOST_COUNTS = 200;

  private static final Set<String> ROW = Set.of(GuardTable.ROW);

  private final ItemCheck check;
  private final ConstraintEnforcer enforcer;
  private final GuardTable guards;
  private final Table owner;
  private final Table items;
  private final boolean isForeignKey;

  GuardCheck(ItemCheck check, ConstraintEnforcer enforcer, GuardTable guards) {
    this.check = check;
    this.enforcer = enforcer;
    this.guards = guards;
    this.owner = guards.owner();
    this.items = guards.items();
    this.isForeignKey = guards.constraint() instanceof ForeignKey;
  }

  /** Rows come first, so that a wrong guard goes straight to its row and is never free to take. */
  void run() {
    eachRow(row -> Stream.of(itemId(itemOf(row))), this::withoutItem);
    check.each(
        Iterators.filter(enforcer.scan(items), item -> !guards.isCounter(item)),
        item -> Stream.ofNullable(holderOf(item)),
        this::withoutRow,
        this::itemId);
    if (isForeignKey) {
      counters();
      eachRow(row -> Stream.ofNullable(parentCheck(row)).map(RowId::of), this::withoutParent);
    }
  }

  /** A row that is read again may have lost its value. */
  private void eachRow(Function<Item, Stream<RowId>> related, ItemCheck.Inspection inspection) {
    check.each(
        Iterators.filter(enforcer.scan(owner), row -> guards.valueOf(row) != null),
        related,
        (row, others) -> guards.valueOf(row) == null ? null : inspection.of(row, others),
        this::rowId);
  }

  private @Nullable CheckFinding withoutItem(Item row, PendingItems others) {
    Item wanted = itemOf(row);
    Item there = others.get(itemId(wanted));
    RowId holder = there == null ? null : holderOf(there);
    if (rowId(row).equals(holder)) {
      return null;
    }
    List<RowChange> evidence = new ArrayList<>(List.of(unchanged(rowId(row), row)));
    Item other = holder == null || isForeignKey ? null : others.get(holder);
    if (holder != null && !isForeignKey) {
      evidence.add(unchanged(holder, other));
    }
    GuardValue value = requireNonNull(guards.valueOf(row));
    if (holder != null && value.equals(guards.valueOf(other))) {
      evidence.add(ItemCheck.unchanged(itemId(wanted), there, ROW));
      return new CheckFinding(
          "%s has %s, as row %s has, which violates the %s. Change or delete one of them."
              .formatted(
                  ItemCheck.describe(rowId(row)),
                  describe(value),
                  owner.key().describe(holder.key()),
                  guards),
          evidence,
          null);
    }
    return new CheckFinding(
        "%s has no %s for %s in the %s."
            .formatted(ItemCheck.describe(rowId(row)), itemName(), describe(value), guards),
        evidence,
        there == null
            ? RowChange.add(items, RowChange.Mode.CREATE, wanted)
            : RowChange.edit(items, there, wanted, ROW));
  }

  private @Nullable CheckFinding withoutParent(Item row, PendingItems others) {
    GuardValue value = requireNonNull(guards.valueOf(row));
    List<RowChange> evidence = new ArrayList<>(List.of(unchanged(rowId(row), row)));
    RowChange needed = parentCheck(row);
    if (needed != null) {
      Item parent = others.get(RowId.of(needed));
      if (ConditionalWrites.of(needed).condition().holds(parent)) {
        return null;
      } else if (!RowId.of(needed).equals(rowId(row))) {
        evidence.add(ItemCheck.unchanged(RowId.of(needed), parent, needed.basis()));
      }
    }
    return new CheckFinding(
        "%s has %s and no parent in table %s, which violates the %s. Insert the parent, or change or delete the row."
            .formatted(
                ItemCheck.describe(rowId(row)),
                describe(value),
                enforcer.links().of(guards).parent().label(),
                guards),
        evidence,
        null);
  }

  private @Nullable CheckFinding withoutRow(Item item, PendingItems others) {
    RowId holder = holderOf(item);
    Item row = holder == null ? null : others.get(holder);
    if (row != null && guards.valueOf(row) != null && itemId(itemOf(row)).equals(itemId(item))) {
      return null;
    }
    return new CheckFinding(
        "The %s has a %s for %s."
            .formatted(
                guards,
                itemName(),
                holder == null
                    ? "no row"
                    : "row "
                        + owner.key().describe(holder.key())
                        + (row == null ? ", which is not there" : ", which has another value")),
        holder == null ? List.of() : List.of(unchanged(holder, row)),
        RowChange.edit(items, item, null, ROW));
  }

  /** A scan gives a value's items together. Where it does not, the second look finds no fault. */
  private void counters() {
    PeekingIterator<Item> scan = Iterators.peekingIterator(enforcer.scan(items));
    while (scan.hasNext()) {
      Key counter = guards.counterBeside(requireNonNull(scan.peek()));
      long excess = 0;
      while (scan.hasNext() && guards.counterBeside(requireNonNull(scan.peek())).equals(counter)) {
        Item item = requireNonNull(scan.next());
        excess += guards.isCounter(item) ? ChildCounters.count(item) : -1;
      }
      if (excess != 0) {
        check.settle(items, unused -> miscounted(new RowId(items, counter)));
      }
    }
  }

  private @Nullable CheckFinding miscounted(RowId id) {
    int needed = enforcer.readsOneMoment(items) ? 1 : AGREEING_COUNTS;
    int agreeing = 0;
    long excess = 0;
    Item counter = enforcer.stored().get(id);
    for (int i = 0; i < MOST_COUNTS; i++) {
      long before = ChildCounters.count(counter);
      long records = enforcer.stored().countChildren(guards, id.key());
      counter = enforcer.stored().get(id);
      if (ChildCounters.count(counter) != before) {
        continue;
      } else if (before == records) {
        return null;
      }
      agreeing = before - records == excess ? agreeing + 1 : 1;
      excess = before - records;
      if (agreeing == needed) {
        Item wanted = items.storedKey().toItem(id.key()).with(GuardTable.CHILDREN, Num.of(records));
        return new CheckFinding(
            "The %s counts %d children of %s, and has records of %d."
                .formatted(guards, before, guards.describeValue(id.key()), records),
            List.of(),
            counter == null
                ? RowChange.add(items, RowChange.Mode.CREATE, wanted)
                : RowChange.edit(items, counter, wanted, Set.of(GuardTable.CHILDREN)));
      }
    }
    return null;
  }

  private @Nullable RowChange parentCheck(Item row) {
    return enforcer
        .links()
        .of(guards)
        .parentCheck(requireNonNull(guards.valueOf(row)), enforcer.context().store().limits());
  }

  private Item itemOf(Item row) {
    return guards.itemOf(requireNonNull(guards.valueOf(row)), rowId(row).key());
  }

  private @Nullable RowId holderOf(Item item) {
    return item.get(GuardTable.ROW) instanceof Text
        ? new RowId(owner, GuardTable.rowOf(item))
        : null;
  }

  private RowId rowId(Item row) {
    return RowId.of(owner, row);
  }

  private RowId itemId(Item item) {
    return RowId.of(items, item);
  }

  private RowChange unchanged(RowId id, @Nullable Item row) {
    return ItemCheck.unchanged(id, row, guards.sources());
  }

  private String itemName() {
    return isForeignKey ? "child record" : "guard";
  }

  private String describe(GuardValue value) {
    return value.describe(guards.constraint().columns());
  }
}
