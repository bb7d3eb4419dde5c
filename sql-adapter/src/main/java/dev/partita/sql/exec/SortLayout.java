package dev.partita.sql.exec;

import dev.partita.sql.expr.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a row is held to be sorted: one array, with its sort keys and then its columns. */
record SortLayout(List<Expr> keys, int[] slots) {
  @Nullable Object[] save(QueryExecution run) {
    @Nullable Object[] row = new Object[keys.size() + slots.length];
    for (int i = 0; i < keys.size(); i++) {
      row[i] = keys.get(i).eval(run);
    }
    for (int i = 0; i < slots.length; i++) {
      row[keys.size() + i] = run.slots[slots[i]];
    }
    return row;
  }

  void restore(QueryExecution run, @Nullable Object[] row) {
    for (int i = 0; i < slots.length; i++) {
      run.slots[slots[i]] = row[keys.size() + i];
    }
  }
}
