package dev.partita.sql.query;

import dev.partita.sql.bind.Binder;
import dev.partita.sql.exec.DisplayValues;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Misfit;
import dev.partita.sql.expr.Placeholder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The slots in which a query's row is shown, so that no row need be copied out.
 *
 * @param computed what fills those that are not a column's own
 */
record OutputSlots(int[] slots, List<Binding> computed) {
  static OutputSlots of(List<Expr> outputs, Binder binder) {
    List<ColumnRef> columns = new ArrayList<>();
    List<Binding> computed = new ArrayList<>();
    for (Expr output : outputs) {
      ColumnRef column = output instanceof ColumnRef own ? own : binder.column("", output.type());
      columns.add(column);
      if (!(output instanceof ColumnRef)) {
        computed.add(new Binding(column, output));
      }
    }
    return new OutputSlots(ColumnRef.slotArray(columns), List.copyOf(computed));
  }

  /** Completes the row that is in the run's slots. */
  void fill(QueryExecution run) {
    Binding.apply(computed, run);
    for (int i = 0; run.hasMetMisfit && i < slots.length; i++) {
      if (run.slots[slots[i]] instanceof Misfit misfit) {
        DisplayValues.warn(misfit, run);
      }
    }
  }

  @Nullable Object get(QueryExecution run, int column) {
    return Placeholder.shown(run.slots[slots[column]]);
  }

  /** Only what the row shows: the other slots may hold far more, such as whole items. */
  @Nullable Object[] copy(QueryExecution run) {
    @Nullable Object[] values = new Object[slots.length];
    Arrays.setAll(values, column -> get(run, column));
    return values;
  }
}
