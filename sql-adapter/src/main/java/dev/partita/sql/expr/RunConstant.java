package dev.partita.sql.expr;

import dev.partita.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression such as {@code ? + INTERVAL '1' YEAR}, which no row affects. It is evaluated once
 * in a run, when it is first needed, so one that fails does so only if a row reaches it.
 */
public record RunConstant(Expr value) implements Expr {
  /** {@code expression}, with each such part of it evaluated once. */
  public static Expr hoist(Expr expression) {
    boolean computes =
        expression instanceof FunctionCall
            || expression instanceof Cast
            || expression instanceof Arithmetic;
    if (computes && expression.slots().isEmpty() && expression.isStable()) {
      return new RunConstant(expression);
    }
    List<Expr> operands = expression.operands();
    return operands.isEmpty()
        ? expression
        : expression.with(operands.stream().map(RunConstant::hoist).toList());
  }

  @Override
  public SqlType type() {
    return value.type();
  }

  @Override
  public @Nullable Object eval(Frame frame) {
    @Nullable Object[] known = frame.kept(this);
    return (known != null ? known : frame.once(this, () -> new Object[] {value.eval(frame)}))[0];
  }

  @Override
  public String toString() {
    return value.toString();
  }
}
