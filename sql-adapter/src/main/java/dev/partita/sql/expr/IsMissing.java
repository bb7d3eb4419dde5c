package dev.partita.sql.expr;

import java.util.List;

/** Whether a column or a path holds nothing. A stored null is NULL but not missing. */
public record IsMissing(Expr operand) implements Expr.Unary, BooleanExpr {
  @Override
  public Boolean eval(Frame frame) {
    Object held =
        operand instanceof ColumnRef column ? frame.slots[column.slot()] : operand.held(frame);
    return held == null || (held instanceof ExtraAttributes extra && extra.value() == null);
  }

  @Override
  public Expr with(List<Expr> operands) {
    return new IsMissing(operands.get(0));
  }

  @Override
  public String toString() {
    return operand + " IS MISSING";
  }
}
