package dev.partita.sql.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test that some values are among a set of candidates, as IN makes of a list or a query. */
public interface Membership extends BooleanExpr {
  /** The values on the left of IN. */
  List<Expr> tested();

  /** The expressions that the candidates depend on. */
  default List<Expr> inputs() {
    return operands().subList(tested().size(), operands().size());
  }

  /** Each candidate has a value for each of {@link #tested}. */
  List<@Nullable Object[]> candidates(Frame frame);
}
