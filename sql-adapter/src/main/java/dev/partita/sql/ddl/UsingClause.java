package dev.partita.sql.ddl;

import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.write.planning.RowConstraints;
import dev.partita.sql.write.planning.RowExpressions;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import java.util.List;

/** The expression of {@code ALTER COLUMN ... TYPE ... USING}, over a row as it was before. */
record UsingClause(RowExpressions row, QueryExecution run) {
  static UsingClause bind(DdlDryRun trial, Table table, String sql) {
    Binder binder = trial.binder();
    RowExpressions row = RowExpressions.parse(binder, table, List.of(sql));
    if (!Subplan.in(row.outputs()).isEmpty()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "USING cannot have a subquery. Add a new column, and fill it with UPDATE.");
    }
    return new UsingClause(row, trial.run(binder));
  }

  /** Whether it is {@code column::type}, which migration tools write even to widen a key. */
  boolean onlyCasts(Column changed) {
    Expr value = row.outputs().get(0);
    if (value instanceof Cast && value.type().equals(changed.type())) {
      value = value.operands().get(0);
    }
    return value instanceof ColumnRef read
        && row.source().declared(read).name().equals(changed.name());
  }

  /** The item with its new value in the column. */
  Item apply(RowConstraints rules, Column changed, Item item) {
    row.decoder().load(run, item);
    return item.with(changed.name(), rules.stored(changed, row.outputs().get(0), run));
  }
}
