package dev.partita.sql.expr;

import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Temporals;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document's value that is compared with a date or a timestamp. It is read as one in the
 * session's zone if it can be, and otherwise stays what it is, and so equals none.
 */
public record DocumentTime(Expr operand, SqlType readAs) implements Expr.Unary {
  @Override
  public SqlType type() {
    return operand.type();
  }

  @Override
  public @Nullable Object eval(Frame frame) {
    Object value = operand.eval(frame);
    if (value instanceof OffsetDateTime && !readAs.isInstant()) {
      return Temporals.local(value, frame.zone());
    }
    return value == null ? null : Compare.asFamily(value, readAs, frame.zone());
  }

  @Override
  public Expr with(List<Expr> operands) {
    return new DocumentTime(operands.get(0), readAs);
  }

  @Override
  public String toString() {
    return operand.toString();
  }
}
