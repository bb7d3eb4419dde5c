package dev.partita.sql.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The opposite of a condition. */
public record Not(Expr operand) implements Expr.Unary, BooleanExpr {
  /** Moves the negation inwards where it can, so that key tests show. */
  public static Expr of(Expr expression) {
    Expr condition = Logic.condition(expression);
    if (condition instanceof Not not) {
      return not.operand;
    } else if (condition instanceof Compare compare) {
      return new Compare(compare.comparison().negated(), compare.left(), compare.right());
    } else if (condition instanceof IsNull test) {
      return new IsNull(test.operand(), !test.negated());
    } else if (condition instanceof Logic logic) {
      List<Expr> negated = logic.operands().stream().map(Not::of).toList();
      return logic.isOr() ? Logic.and(negated) : Logic.or(negated);
    }
    return new Not(condition);
  }

  @Override
  public @Nullable Boolean eval(Frame frame) {
    return operand.eval(frame) instanceof Boolean truth ? !truth : null;
  }

  @Override
  public Expr with(List<Expr> operands) {
    return new Not(operands.get(0));
  }

  @Override
  public String toString() {
    return "NOT (" + operand + ")";
  }
}
