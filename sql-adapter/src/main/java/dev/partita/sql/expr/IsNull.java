package dev.partita.sql.expr;

import java.util.List;

/** IS NULL, or IS NOT NULL. */
public record IsNull(Expr operand, boolean negated) implements Expr.Unary, BooleanExpr {
  @Override
  public Boolean eval(Frame frame) {
    return (operand.eval(frame) == null) != negated;
  }

  @Override
  public Expr with(List<Expr> operands) {
    return new IsNull(operands.get(0), negated);
  }

  @Override
  public String toString() {
    return operand + (negated ? " IS NOT NULL" : " IS NULL");
  }
}
