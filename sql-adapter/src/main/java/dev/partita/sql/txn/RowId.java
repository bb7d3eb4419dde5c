package dev.partita.sql.txn;

import com.google.common.base.Ascii;
import dev.partita.store.item.Key;
import java.util.Comparator;

/** A row of one database, whether or not it exists. Locks are taken in this order. */
record RowId(String table, Key key) implements Comparable<RowId> {
  private static final Comparator<RowId> ORDER =
      Comparator.comparing(RowId::table).thenComparing(RowId::key);

  @Override
  public int compareTo(RowId other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return "row " + Ascii.truncate(key.toString(), 200, "...") + " of table " + table;
  }
}
