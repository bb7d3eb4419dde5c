package dev.partita.sql.exec;

import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.RowTable;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.type.Ordering;
import java.util.List;

/** INTERSECT ALL or EXCEPT ALL of two inputs that fill the same slots. */
public record IntersectOrExcept(
    boolean intersect, Operator left, Operator right, List<ColumnRef> columns) implements Operator {
  @Override
  public Cursor open(QueryExecution run, long demand) {
    RowTable<long[]> others = new RowTable<>(run.reserve(this));
    for (Cursor rows = right.open(run, ALL_ROWS); rows.next(); ) {
      others
          .getOrAdd(
              Ordering.rowKey(run.evaluate(columns)),
              HeapSize.ofBytes(Long.BYTES),
              () -> new long[1])[0]++;
    }
    return left.open(run, ALL_ROWS)
        .where(
            () -> {
              long[] unmatched = others.get(Ordering.rowKey(run.evaluate(columns)));
              return (unmatched != null && unmatched[0]-- > 0) == intersect;
            })
        .atEnd(others::clear);
  }

  @Override
  public String describe() {
    return intersect ? "INTERSECT" : "EXCEPT";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(left, right);
  }
}
