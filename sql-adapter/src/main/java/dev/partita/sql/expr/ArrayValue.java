package dev.partita.sql.expr;

import com.google.common.collect.Lists;
import dev.partita.sql.type.SqlType;
import java.util.Arrays;
import java.util.List;

/** {@code ARRAY[...]}. Unlike a {@link RowValue} it is one value, and never NULL. */
public record ArrayValue(List<Expr> operands) implements Expr {
  /** Beside an instant, a date or a timestamp becomes one, so that the elements have an order. */
  public ArrayValue {
    if (operands.stream().anyMatch(each -> each.type().isInstant())) {
      operands =
          operands.stream()
              .map(
                  each ->
                      each.type().family() == SqlType.Family.DATETIME
                          ? Cast.to(each, SqlType.TIMESTAMP_TZ)
                          : each)
              .toList();
    }
  }

  @Override
  public SqlType type() {
    return SqlType.arrayOf(Lists.transform(operands, Expr::type));
  }

  @Override
  public Object eval(Frame frame) {
    return Arrays.asList(frame.evaluate(operands));
  }

  @Override
  public Expr with(List<Expr> changed) {
    return new ArrayValue(changed);
  }

  @Override
  public String toString() {
    return "ARRAY[" + Expr.list(operands) + "]";
  }
}
