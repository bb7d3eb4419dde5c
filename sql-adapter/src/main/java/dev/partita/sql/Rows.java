package dev.partita.sql;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result, read forwards. It fetches pages as it is read. */
public interface Rows extends AutoCloseable {
  List<ResultColumn> columns();

  /** Moves to the next row. May be called from any thread, and while other statements run. */
  boolean next();

  /** A value of the current row, counting from 0, of the class that its type's kind names. */
  @Nullable Object get(int column);

  /** The values of the current row. */
  default @Nullable Object[] copyRow() {
    @Nullable Object[] row = new Object[columns().size()];
    Arrays.setAll(row, this::get);
    return row;
  }

  /**
   * A token that makes the same query go on after the last row read, or null when it is known that
   * no more follow. Fails for a query that does not read one table in the store's order.
   */
  default @Nullable String continuation() {
    throw notResumable();
  }

  /** Ends the statement before its last row. The last row and a failure end it too. */
  @Override
  default void close() {}

  static PartitaException notResumable() {
    return ErrorCode.NOT_SUPPORTED.error(
        "Only a query that reads one table in the store's order, with no uncommitted writes to it, can be continued. Page by key instead: WHERE sort_key > ? ORDER BY sort_key.");
  }

  /** A result of rows that are already known. */
  static Rows of(List<ResultColumn> columns, List<@Nullable Object[]> rows) {
    return new BufferedRows(columns, rows, null);
  }
}
