package dev.partita.sql.bounds;

import com.google.common.collect.AbstractIterator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of rows that counts against the memory budget. Several may share one reservation. */
public final class RowBuffer implements Iterable<@Nullable Object[]> {
  /** What an empty one takes. */
  public static final int BYTES = 32 + HeapSize.LIST;

  private static final @Nullable Object[] DRAINED = {};

  private final Reservation memory;
  private List<@Nullable Object[]> rows = new ArrayList<>(0);

  /** Its own part of the reservation. */
  private long bytes;

  public RowBuffer(Reservation memory) {
    this.memory = memory;
  }

  /** Fails with 54000 if the budget has no room. */
  public void add(@Nullable Object[] row) {
    long before = memory.bytes();
    memory.addRow(row, HeapSize.LIST_ELEMENT);
    bytes += memory.bytes() - before;
    rows.add(row);
  }

  public int size() {
    return rows.size();
  }

  public long bytes() {
    return bytes;
  }

  public @Nullable Object[] get(int position) {
    return rows.get(position);
  }

  @Override
  public Iterator<@Nullable Object[]> iterator() {
    return rows.iterator();
  }

  public List<@Nullable Object[]> asList() {
    return Collections.unmodifiableList(rows);
  }

  /** Rows that tie keep their order. */
  public void sort(Comparator<@Nullable Object[]> order) {
    rows.sort(order);
  }

  /** Keeps the first {@code count} rows. */
  public void truncate(int count) {
    List<@Nullable Object[]> kept = rows.subList(0, count);
    clear();
    kept.forEach(this::add);
  }

  /** Reads the rows for the last time, letting go of each, so that the reader has room for it. */
  public Iterator<@Nullable Object[]> drain() {
    return new AbstractIterator<>() {
      private int at;

      @Override
      protected @Nullable Object @Nullable [] computeNext() {
        if (at >= rows.size()) {
          clear();
          return endOfData();
        }
        long share = bytes / (rows.size() - at);
        bytes -= share;
        memory.remove(share);
        return rows.set(at++, DRAINED);
      }
    };
  }

  public void clear() {
    rows = new ArrayList<>(0);
    memory.remove(bytes);
    bytes = 0;
  }
}
