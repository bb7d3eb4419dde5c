package dev.partita.sql.exec;

import dev.partita.sql.bounds.RowBuffer;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.SortKey;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts in memory. Rows that tie keep their order.
 *
 * @param slots the columns that are needed afterwards
 * @param fetch with {@code offset}, the limit above it, so that it need keep only that many rows
 */
public record Sort(Operator input, List<SortKey> keys, int[] slots, Expr offset, Expr fetch)
    implements Operator.Unary {
  /** Under a limit, the rows beyond it are dropped once they take this much. */
  private static final int SPARE_BYTES = 64 * 1024;

  @Override
  public Cursor open(QueryExecution run, long demand) {
    long wanted = OffsetLimit.end(offset, fetch, run);
    Comparator<@Nullable Object[]> order = run.ticking(SortKey.comparator(keys));
    SortLayout layout = new SortLayout(SortKey.values(keys), slots);
    RowBuffer rows = new RowBuffer(run.reserve(this));
    for (Cursor cursor = input.open(run, ALL_ROWS); cursor.next(); ) {
      rows.add(layout.save(run));
      if (rows.size() / 2 > wanted && rows.bytes() > SPARE_BYTES) {
        rows.sort(order);
        rows.truncate((int) wanted);
      }
    }
    rows.sort(order);
    return Cursor.over(run, rows.drain(), row -> layout.restore(run, row));
  }

  @Override
  public String describe() {
    return "SORT " + Expr.list(keys);
  }
}
