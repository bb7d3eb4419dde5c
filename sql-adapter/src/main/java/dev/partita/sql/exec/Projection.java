package dev.partita.sql.exec;

import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.Expr;
import java.util.List;

/** Adds computed columns to each row. */
public record Projection(Operator input, List<Binding> bindings) implements Operator.Unary {
  public static Operator of(Operator input, List<Binding> bindings) {
    return bindings.isEmpty() ? input : new Projection(input, bindings);
  }

  @Override
  public Cursor open(QueryExecution run, long demand) {
    return input.open(run, demand).each(() -> Binding.apply(bindings, run));
  }

  @Override
  public String describe() {
    return "COMPUTE " + Expr.list(bindings);
  }

  @Override
  public List<Expr> expressions() {
    return Binding.values(bindings);
  }
}
