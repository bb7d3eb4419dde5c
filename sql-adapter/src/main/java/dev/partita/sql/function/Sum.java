package dev.partita.sql.function;

import dev.partita.sql.expr.Arithmetic;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Interval;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.SqlType;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SUM and AVG. Exact for floating-point numbers too, so the rows' order cannot change them. */
final class Sum implements Accumulator.Merging {
  private final SqlType type;
  private final boolean mean;
  private long count;

  /** Integers are added here for as long as they fit. */
  private long whole;

  private BigDecimal rest = BigDecimal.ZERO;
  private Interval time = Interval.ZERO;

  private Sum(SqlType type, boolean mean) {
    this.type = type;
    this.mean = mean;
  }

  static Aggregates.Typed typed(String name, Expr argument) {
    boolean mean = name.equals("avg");
    Expr value = argument.type().equals(SqlType.INTERVAL) ? argument : Arithmetic.number(argument);
    SqlType type =
        switch (value.type().kind()) {
          case INTERVAL -> SqlType.INTERVAL;
          case REAL, DOUBLE -> SqlType.DOUBLE;
          case TINYINT, SMALLINT, INTEGER -> mean ? SqlType.NUMBER : SqlType.BIGINT;
          case DECIMAL ->
              mean ? SqlType.NUMBER : SqlType.decimal(SqlType.UNBOUNDED, value.type().scale());
          default -> SqlType.NUMBER;
        };
    return new Aggregates.Typed(type, List.of(value), () -> new Sum(type, mean));
  }

  @Override
  public void add(@Nullable Object[] values) {
    if (values[0] instanceof Long number) {
      addWhole(number);
    } else if (values[0] instanceof Number number) {
      rest = rest.add(Numbers.decimal(number));
    } else if (values[0] instanceof Interval interval) {
      time = time.plus(interval);
    } else {
      return;
    }
    count++;
  }

  private void addWhole(long number) {
    long sum = whole + number;
    if (((whole ^ sum) & (number ^ sum)) < 0) {
      rest = rest.add(BigDecimal.valueOf(number));
    } else {
      whole = sum;
    }
  }

  @Override
  public void merge(Accumulator later) {
    Sum other = (Sum) later;
    addWhole(other.whole);
    rest = rest.add(other.rest);
    time = time.plus(other.time);
    count += other.count;
  }

  @Override
  public @Nullable Object result() {
    if (count == 0) {
      return null;
    } else if (type.isInteger() && rest.signum() == 0) {
      return whole;
    }
    BigDecimal divisor = BigDecimal.valueOf(count);
    if (type.equals(SqlType.INTERVAL)) {
      return mean ? time.times(Numbers.divide(BigDecimal.ONE, divisor)) : time;
    }
    BigDecimal sum = rest.add(BigDecimal.valueOf(whole));
    BigDecimal exact = mean ? Numbers.divide(sum, divisor) : sum;
    return Casts.convert(type.isFloating() ? exact : Numbers.result(exact), type);
  }
}
