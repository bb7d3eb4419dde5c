package dev.partita.sql.function;

import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.SortKey;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For each row of a partition, the rows that tie with it in the window's order. */
final class PeerGroups {
  private final int[] starts;
  private final int[] ends;

  PeerGroups(List<SortKey> order, WindowFunction.Partition rows) {
    int size = rows.size();
    starts = new int[size];
    ends = new int[size];
    List<Expr> keys = SortKey.values(order);
    Comparator<@Nullable Object[]> comparator = SortKey.comparator(order);
    @Nullable Object[] previous = {};
    for (int i = 0; i < size; i++) {
      @Nullable Object[] current = rows.row(i).evaluate(keys);
      starts[i] = i > 0 && comparator.compare(previous, current) == 0 ? starts[i - 1] : i;
      previous = current;
    }
    for (int i = size - 1; i >= 0; i--) {
      ends[i] = i + 1 < size && starts[i + 1] == starts[i] ? ends[i + 1] : i + 1;
    }
  }

  int start(int row) {
    return starts[row];
  }

  /** The position after the last peer. */
  int end(int row) {
    return ends[row];
  }
}
