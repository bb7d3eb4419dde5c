package dev.partita.sql.txn;

import com.google.common.base.Ascii;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Table;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import org.jspecify.annotations.Nullable;

/** A row of one database, whether or not it exists. Locks are taken in this order. */
public record RowId(Table table, Key key) implements Comparable<RowId> {
  public static RowId of(RowChange change) {
    return new RowId(change.table(), change.key());
  }

  public static RowId of(Table table, Item item) {
    return new RowId(table, table.storedKey().of(item));
  }

  @Override
  public int compareTo(RowId other) {
    int order = table.name().compareTo(other.table.name());
    return order != 0 ? order : key.compareTo(other.key);
  }

  /** By the table's name, since a row stays the same row when its table is altered. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowId that
        && table.name().equals(that.table.name())
        && key.equals(that.key);
  }

  @Override
  public int hashCode() {
    return 31 * table.name().hashCode() + key.hashCode();
  }

  @Override
  public String toString() {
    return GuardTable.isOne(table.name())
        ? "a value in " + table.name()
        : "row "
            + Ascii.truncate(table.key().describe(key), 200, "...")
            + " of table "
            + table.name();
  }
}
