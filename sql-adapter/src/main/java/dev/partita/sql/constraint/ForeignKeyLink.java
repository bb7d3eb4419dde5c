package dev.partita.sql.constraint;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.ReferentialAction;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limits;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An enforced foreign key with both its tables. Its values are in the child's stored form.
 *
 * @param guards its child records and counters
 * @param parentGuards those of the UNIQUE that it refers to, or null if the parent's key finds the
 *     row
 * @param isChecked false while referential integrity is off
 */
record ForeignKeyLink(
    GuardTable guards,
    ForeignKey key,
    Table parent,
    @Nullable GuardTable parentGuards,
    ReferentialAction onDelete,
    ReferentialAction onUpdate,
    boolean isChecked) {
  private static final Item NOTHING = Item.of(Map.of());

  Table child() {
    return guards.owner();
  }

  /** What happens to the children of a value that a change to the parent takes away. */
  ReferentialAction actionFor(RowChange parentRow) {
    return parentRow.after() == null ? onDelete : onUpdate;
  }

  /** The value by which children may refer to a parent row. Null if none can. */
  @Nullable GuardValue offeredBy(@Nullable Item parentRow) {
    GuardValue value = GuardValue.of(parent, key.parentColumns(), parentRow);
    return value == null ? null : value.convert(parentTypes(), childTypes());
  }

  /** The value that a parent row offered before a change, if it does not after. */
  @Nullable GuardValue withdrawnBy(RowChange parentRow) {
    GuardValue old = offeredBy(parentRow.before());
    return old == null || old.equals(offeredBy(parentRow.after())) ? null : old;
  }

  /** The test that a value has its parent. Null if no row of that table could have the value. */
  @Nullable RowChange parentCheck(GuardValue value, Limits limits) {
    GuardValue wanted = value.convert(childTypes(), parentTypes());
    if (wanted == null) {
      return null;
    }
    Item row = wanted.toRow(key.parentColumns());
    if (parentGuards != null) {
      return RowChange.check(
          parentGuards.items(),
          parentGuards.keyOf(requireNonNull(parentGuards.valueOf(row))),
          NOTHING);
    }
    Key address = parent.key().find(row);
    if (address == null || !ItemRules.canBeKey(limits, parent.def(), address)) {
      return null;
    }
    boolean isKey = row.width() == parent.key().names().size();
    return RowChange.check(
        parent, address, isKey ? NOTHING : row.select(name -> !parent.key().has(name)));
  }

  List<SqlType> parentTypes() {
    return Lists.transform(key.parentColumns(), name -> parent.column(name).type());
  }

  private List<SqlType> childTypes() {
    return Lists.transform(key.columns(), name -> child().column(name).type());
  }

  /**
   * The item that counts the children of a value, which also stands for the value in maps and
   * locks.
   */
  RowId counterOf(GuardValue value) {
    return new RowId(guards.items(), guards.keyOf(value));
  }
}
