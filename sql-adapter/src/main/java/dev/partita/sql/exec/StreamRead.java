package dev.partita.sql.exec;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Parameter;
import dev.partita.sql.expr.SortKey;
import dev.partita.store.request.Comparison;
import java.util.List;
import java.util.stream.Stream;

/**
 * The changes of a table's stream in the order of their {@code seq}, which cost nothing.
 *
 * @param bounds comparisons of {@code seq} with a value, outside which nothing need be read
 */
public record StreamRead(SystemView view, int[] slots, List<Compare> bounds, boolean descending)
    implements Operator {
  /** The changes from {@code first} to {@code last}, both included. */
  public record Span(long first, long last, boolean descending) {}

  /** A read that all of {@code filters} will be applied to, in {@code order} if it can be. */
  public static StreamRead of(
      SystemView view, int[] slots, List<Expr> filters, List<SortKey> order) {
    List<Compare> bounds =
        filters.stream()
            .flatMap(
                filter ->
                    filter instanceof Compare compare
                        ? Stream.of(compare, compare.mirrored())
                        : Stream.empty())
            .filter(
                compare ->
                    compare.comparison() != Comparison.NE
                        && isSeq(compare.left(), slots)
                        && (compare.right() instanceof Parameter
                            || compare.right() instanceof Constant))
            .toList();
    return new StreamRead(
        view, slots, bounds, isBySeq(order, slots) && order.get(0).direction().descending());
  }

  /** Whether its rows come in the order that it was made for. */
  public boolean gives(List<SortKey> order) {
    return isBySeq(order, slots);
  }

  /** No two changes have one {@code seq}, so any further keys decide nothing. */
  private static boolean isBySeq(List<SortKey> order, int[] slots) {
    return !order.isEmpty() && isSeq(order.get(0).value(), slots);
  }

  private static boolean isSeq(Expr value, int[] slots) {
    return value instanceof ColumnRef column && column.slot() == slots[0];
  }

  @Override
  public Cursor open(QueryExecution run, long demand) {
    long first = 1;
    long last = Long.MAX_VALUE;
    for (Compare bound : bounds) {
      if (bound.right().eval(run) instanceof Long seq) {
        Comparison comparison = bound.comparison();
        int excluded = comparison.holds(0) ? 0 : 1;
        if (!comparison.holds(-1)) {
          first = Math.max(first, LongMath.saturatedAdd(seq, excluded));
        }
        if (!comparison.holds(1)) {
          last = Math.min(last, LongMath.saturatedSubtract(seq, excluded));
        }
      }
    }
    return Cursor.over(
        run,
        run.context().system().changes(view, new Span(first, last, descending)),
        row -> run.restore(slots, row));
  }

  @Override
  public String describe() {
    return "STREAM "
        + Names.label(view.schema(), requireNonNull(view.streamOf()))
        + describe("; from seq ", -1)
        + describe("; to seq ", 1)
        + (descending ? "; descending" : "");
  }

  /** The values of the bounds that rule out what lies on one {@code side} of them. */
  private String describe(String label, int side) {
    List<Expr> values =
        bounds.stream()
            .filter(bound -> !bound.comparison().holds(side))
            .map(Compare::right)
            .toList();
    return values.isEmpty() ? "" : label + Expr.list(values);
  }
}
