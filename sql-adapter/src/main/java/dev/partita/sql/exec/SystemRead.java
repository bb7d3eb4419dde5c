package dev.partita.sql.exec;

import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Parameter;
import dev.partita.store.request.Comparison;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@code sys} view or a stream, which cost nothing.
 *
 * @param from values that a stream's {@code seq} is known to reach, so that it need not be read
 *     from its start; or that a view's {@code table_name} equals, so that no other table is looked
 *     at
 */
public record SystemRead(SystemView view, int[] slots, List<Expr> from) implements Operator {
  /** Where a session's rows come from. */
  @FunctionalInterface
  public interface Source {
    /** It may leave out a stream's changes up to {@code afterSeq}, and tables but {@code table}. */
    Iterator<@Nullable Object[]> rows(SystemView view, long afterSeq, @Nullable String table);
  }

  /** A read that all of {@code filters} will be applied to. */
  public static SystemRead of(SystemView view, int[] slots, List<Expr> filters) {
    Set<Comparison> narrowing =
        view.streamOf() != null
            ? Set.of(Comparison.GT, Comparison.GE, Comparison.EQ)
            : view.columns().get(0).name().equals("table_name") ? Set.of(Comparison.EQ) : Set.of();
    List<Expr> from = new ArrayList<>();
    for (Expr filter : filters) {
      if (filter instanceof Compare compare
          && narrowing.contains(compare.comparison())
          && compare.left() instanceof ColumnRef column
          && column.slot() == slots[0]
          && (compare.right() instanceof Parameter || compare.right() instanceof Constant)) {
        from.add(compare.right());
      }
    }
    return new SystemRead(view, slots, List.copyOf(from));
  }

  @Override
  public Cursor open(QueryExecution run, long demand) {
    long afterSeq = 0;
    String table = null;
    for (Expr bound : from) {
      Object value = bound.eval(run);
      if (value instanceof Long seq && seq > afterSeq) {
        afterSeq = seq - 1;
      } else if (value instanceof String name) {
        table = name;
      }
    }
    return Cursor.over(
        run, run.context().system().rows(view, afterSeq, table), row -> run.restore(slots, row));
  }

  @Override
  public String describe() {
    return view.streamOf() == null
        ? "SYSTEM VIEW " + view.label()
        : "STREAM "
            + Names.label(view.schema(), view.streamOf())
            + (from.isEmpty() ? "" : "; from seq " + Expr.list(from));
  }
}
