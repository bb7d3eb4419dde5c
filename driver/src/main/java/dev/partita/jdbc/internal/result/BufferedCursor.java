package dev.partita.jdbc.internal.result;

import dev.partita.sql.BufferedRows;
import dev.partita.sql.Rows;
import dev.partita.store.error.ErrorCode;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds all its rows in memory, and so can move to any of them. */
public final class BufferedCursor implements ResultCursor {
  private final List<@Nullable Object[]> rows;
  private final Supplier<@Nullable String> continuationAtEnd;
  private final Runnable release;
  private int position;

  public BufferedCursor(List<@Nullable Object[]> rows) {
    this(rows, () -> null, () -> {});
  }

  private BufferedCursor(
      List<@Nullable Object[]> rows,
      Supplier<@Nullable String> continuationAtEnd,
      Runnable release) {
    this.rows = rows;
    this.continuationAtEnd = continuationAtEnd;
    this.release = release;
  }

  public static BufferedCursor readAll(Rows source) {
    BufferedRows all = BufferedRows.of(source);
    return new BufferedCursor(all.asList(), source::continuation, all::close);
  }

  @Override
  public void close() {
    release.run();
  }

  int size() {
    return rows.size();
  }

  /**
   * Moves to a row, counting from 1, or to just before the first or after the last. Gives where it
   * stopped.
   */
  int moveTo(long row) {
    position = (int) Math.max(0, Math.min(row, rows.size() + 1L));
    return position;
  }

  @Override
  public boolean next() {
    return moveTo(position + 1L) <= rows.size();
  }

  @Override
  public boolean hasNext() {
    return position < rows.size();
  }

  @Override
  public @Nullable Object get(int column) {
    return rows.get(position - 1)[column];
  }

  @Override
  public @Nullable String continuation() {
    if (hasNext()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "This result was read at once, so it can be continued only from its end. Move to its last row, or run the query alone and forward only.");
    }
    return continuationAtEnd.get();
  }
}
