package dev.partita.sql.expr;

import dev.partita.sql.type.Documents;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document's value as a condition. Anything but a boolean is unknown, so that {@code NOT active}
 * does not take a row whose {@code active} is 1 or 'yes'.
 */
public record DocumentBoolean(Expr operand) implements Expr.Unary, BooleanExpr {
  @Override
  public @Nullable Boolean eval(Frame frame) {
    Object value = operand.eval(frame);
    return (value != null && Documents.unwrap(value) instanceof Boolean truth) ? truth : null;
  }

  @Override
  public Expr with(List<Expr> operands) {
    return new DocumentBoolean(operands.get(0));
  }

  @Override
  public String toString() {
    return operand.toString();
  }
}
