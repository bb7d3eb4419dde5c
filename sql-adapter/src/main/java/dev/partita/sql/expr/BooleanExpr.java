package dev.partita.sql.expr;

import dev.partita.sql.type.SqlType;

/** An expression that is TRUE, FALSE or NULL. */
public interface BooleanExpr extends Expr {
  @Override
  default SqlType type() {
    return SqlType.BOOLEAN;
  }
}
