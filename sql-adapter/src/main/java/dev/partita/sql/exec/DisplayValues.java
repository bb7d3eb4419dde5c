package dev.partita.sql.exec;

import dev.partita.sql.cost.Warning;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Misfit;
import dev.partita.sql.expr.Placeholder;
import org.jspecify.annotations.Nullable;

/** Values as a result shows them. */
public final class DisplayValues {
  private DisplayValues() {}

  /** A column selected as it is shows a value that does not fit it as NULL, with a warning. */
  public static @Nullable Object value(Expr output, QueryExecution run) {
    if (!(output instanceof ColumnRef column)) {
      return output.eval(run);
    }
    Object value = run.slots[column.slot()];
    if (value instanceof Misfit misfit) {
      warn(misfit, run);
    }
    return Placeholder.shown(value);
  }

  public static void warn(Misfit misfit, QueryExecution run) {
    if (!run.context().meter().hasWarned(Warning.Kind.MISFIT)) {
      run.context().meter().warn(Warning.Kind.MISFIT, "Shown as NULL: " + misfit.describe());
    }
  }
}
