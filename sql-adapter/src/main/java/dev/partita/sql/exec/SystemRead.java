package dev.partita.sql.exec;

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
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@code sys} view, which cost nothing.
 *
 * @param tableNames values that its {@code table_name} equals, so that no other table is looked at
 */
public record SystemRead(SystemView view, int[] slots, List<Expr> tableNames) implements Operator {
  /** Where a session's rows come from. */
  public interface Source {
    /** It may leave out all tables but {@code table}. */
    Iterator<@Nullable Object[]> rows(SystemView view, @Nullable String table);

    Iterator<@Nullable Object[]> changes(SystemView stream, StreamRead.Span span);
  }

  /** A read that all of {@code filters} will be applied to. */
  public static SystemRead of(SystemView view, int[] slots, List<Expr> filters) {
    List<Expr> tableNames = new ArrayList<>();
    for (Expr filter : filters) {
      if (view.columns().get(0).name().equals("table_name")
          && filter instanceof Compare compare
          && compare.comparison() == Comparison.EQ
          && compare.left() instanceof ColumnRef column
          && column.slot() == slots[0]
          && (compare.right() instanceof Parameter || compare.right() instanceof Constant)) {
        tableNames.add(compare.right());
      }
    }
    return new SystemRead(view, slots, List.copyOf(tableNames));
  }

  @Override
  public Cursor open(QueryExecution run, long demand) {
    String table = null;
    for (Expr tableName : tableNames) {
      if (tableName.eval(run) instanceof String name) {
        table = name;
      }
    }
    return Cursor.over(
        run, run.context().system().rows(view, table), row -> run.restore(slots, row));
  }

  @Override
  public String describe() {
    return "SYSTEM VIEW " + view.label();
  }
}
