package dev.partita.sql;

import dev.partita.sql.bounds.MemoryContext;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.bounds.RowBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result that is held whole, and counts against the memory budget until it is closed. */
public final class BufferedRows implements Rows {
  private final List<ResultColumn> columns;
  private final @Nullable MemoryContext memory;
  private List<@Nullable Object[]> rows;
  private int position = -1;

  /** {@code memory} counts the rows, and is null if they are too few for that. */
  public BufferedRows(
      List<ResultColumn> columns, List<@Nullable Object[]> rows, @Nullable MemoryContext memory) {
    this.columns = columns;
    this.rows = rows;
    this.memory = memory;
  }

  /** Reads the rest of {@code source} and closes it, unless it is held whole already. */
  public static BufferedRows of(Rows source) {
    if (source instanceof BufferedRows whole) {
      return whole;
    }
    try (source;
        MemoryContext reading = new MemoryContext()) {
      Reservation reservation = reading.newReservation();
      RowBuffer rows = new RowBuffer(reservation);
      while (source.next()) {
        rows.add(source.copyRow());
      }
      return new BufferedRows(source.columns(), rows.asList(), reservation.detach());
    }
  }

  public List<@Nullable Object[]> asList() {
    return rows;
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public boolean next() {
    if (position + 1 >= rows.size()) {
      close();
      return false;
    }
    position++;
    return true;
  }

  @Override
  public @Nullable Object get(int column) {
    return rows.get(position)[column];
  }

  @Override
  public void close() {
    rows = List.of();
    if (memory != null) {
      memory.close();
    }
  }
}
