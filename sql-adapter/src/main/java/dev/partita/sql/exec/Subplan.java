package dev.partita.sql.exec;

import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The plan of a subquery.
 *
 * @param outer the slots through which it sees the outer row
 */
public record Subplan(Operator plan, List<Expr> outputs, List<ColumnRef> outer)
    implements Operator {
  /** An expression that runs a subquery. Its last operands are the values of the outer columns. */
  public interface User extends Expr {
    Subplan nested();
  }

  /** The subqueries of these expressions. */
  public static List<Subplan> in(List<Expr> expressions) {
    return expressions.stream()
        .flatMap(Expr::parts)
        .filter(User.class::isInstance)
        .map(user -> ((User) user).nested())
        .toList();
  }

  private static final class Last<T> {
    @Nullable Object @Nullable [] outer;
    @Nullable T result;
  }

  /** What {@code read} makes of the rows. It runs again only when the outer values change. */
  <T> T result(
      Frame frame,
      List<Expr> operands,
      long demand,
      Function<Iterator<@Nullable Object[]>, T> read) {
    @Nullable Object[] values = new Object[outer.size()];
    Arrays.setAll(values, i -> operands.get(operands.size() - outer.size() + i).held(frame));
    Last<T> last = frame.once(this, Last::new);
    if (last.result == null || !Arrays.equals(last.outer, values)) {
      last.result = null;
      frame.restore(ColumnRef.slotArray(outer), values);
      last.result =
          read.apply(plan.open((QueryExecution) frame, demand).map(() -> frame.evaluate(outputs)));
      last.outer = values;
    }
    return last.result;
  }

  @Override
  public Cursor open(QueryExecution run, long demand) {
    return plan.open(run, demand);
  }

  @Override
  public String describe() {
    return outer.isEmpty() ? "SUBQUERY" : "SUBQUERY for each " + Expr.list(outer);
  }

  @Override
  public List<Operator> inputs() {
    return List.of(plan);
  }

  @Override
  public List<Expr> expressions() {
    return outputs;
  }

  /** By identity, as comparing whole plans would take time that doubles with each level. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
