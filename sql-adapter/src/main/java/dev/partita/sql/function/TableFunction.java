package dev.partita.sql.function;

import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.type.SqlType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that gives rows. Its value is an {@link Iterable}, and {@code type} is that of each row.
 */
public record TableFunction(String name, SqlType type, List<Expr> operands, Body body)
    implements Expr {
  /** Makes the rows, from operands of which none is NULL. */
  public interface Body {
    Iterable<?> apply(Object[] values, Frame frame);
  }

  @Override
  public Iterable<?> eval(Frame frame) {
    @Nullable Object[] values = frame.evaluate(operands);
    return Arrays.asList(values).contains(null) ? List.of() : body.apply(values, frame);
  }

  @Override
  public Expr with(List<Expr> changed) {
    return new TableFunction(name, type, changed, body);
  }

  @Override
  public String toString() {
    return name + "(" + Expr.list(operands) + ")";
  }
}
