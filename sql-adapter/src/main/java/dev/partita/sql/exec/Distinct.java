package dev.partita.sql.exec;

import dev.partita.sql.bounds.KeySet;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.type.Ordering;
import java.util.List;

/** Keeps the first of the rows that agree in some columns. */
public record Distinct(Operator input, List<ColumnRef> columns) implements Operator.Unary {
  @Override
  public Cursor open(QueryExecution run, long demand) {
    KeySet seen = new KeySet(run.reserve(this));
    return input
        .open(run, ALL_ROWS)
        .where(() -> seen.add(Ordering.rowKey(run.evaluate(columns))))
        .atEnd(seen::clear);
  }

  @Override
  public String describe() {
    return "DISTINCT " + Expr.list(columns);
  }
}
