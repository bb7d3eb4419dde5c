package dev.partita.sql.function;

import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.expr.Arithmetic;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Direction;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Interval;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.Ordering;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The median, the mode and percentiles. Each row gives a value, and then the fraction wanted. */
final class Distribution implements Accumulator {
  private static final Expr HALF = Constant.of(new BigDecimal("0.5"));

  private final String name;
  private final SqlType type;
  private final Direction direction;
  private final List<Object> values = new ArrayList<>();
  private @Nullable BigDecimal fraction;
  private long bytes = 40 + HeapSize.LIST;

  private Distribution(String name, SqlType type, Direction direction) {
    this.name = name;
    this.type = type;
    this.direction = direction;
  }

  static Aggregates.Typed typed(String name, List<Expr> arguments, List<SortKey> order) {
    boolean percentile = name.startsWith("percentile");
    if (order.size() + (percentile ? 0 : arguments.size()) != 1) {
      throw ErrorCode.SYNTAX.error(
          percentile
              ? "Write %s(fraction) WITHIN GROUP (ORDER BY x), with one key.".formatted(name)
              : "Write %s(x), or %s() WITHIN GROUP (ORDER BY x).".formatted(name, name));
    }
    SortKey key =
        order.isEmpty() ? new SortKey(arguments.get(0), Direction.ASCENDING) : order.get(0);
    Expr value = key.value();
    if (interpolates(name) && !value.type().equals(SqlType.INTERVAL)) {
      value = Arithmetic.number(value);
      value = new Cast(value, value.type().isFloating() ? SqlType.DOUBLE : SqlType.NUMBER);
    }
    SqlType type = value.type();
    return new Aggregates.Typed(
        type,
        List.of(value, percentile ? Cast.to(arguments.get(0), SqlType.NUMBER) : HALF),
        () -> new Distribution(name, type, key.direction()));
  }

  private static boolean interpolates(String name) {
    return name.equals("median") || name.equals("percentile_cont");
  }

  @Override
  public void add(@Nullable Object[] row) {
    if (row[1] instanceof BigDecimal wanted) {
      if (wanted.signum() < 0
          || wanted.compareTo(BigDecimal.ONE) > 0
          || (fraction != null && fraction.compareTo(wanted) != 0)) {
        throw FunctionArguments.refuse(
            name, wanted, "Give one fraction from 0 to 1 for the whole group.");
      }
      fraction = wanted;
      if (row[0] != null) {
        values.add(row[0]);
        bytes += HeapSize.LIST_ELEMENT + HeapSize.of(row[0]);
      }
    }
  }

  @Override
  public long heapBytes() {
    return bytes;
  }

  @Override
  public @Nullable Object result() {
    if (values.isEmpty() || fraction == null) {
      return null;
    }
    values.sort(direction::compare);
    if (name.equals("mode")) {
      return mode();
    } else if (!interpolates(name)) {
      int rank =
          fraction
              .multiply(BigDecimal.valueOf(values.size()))
              .setScale(0, RoundingMode.CEILING)
              .intValue();
      return values.get(Math.max(rank, 1) - 1);
    }
    BigDecimal[] place =
        fraction
            .multiply(BigDecimal.valueOf(values.size() - 1L))
            .divideAndRemainder(BigDecimal.ONE);
    Object low = values.get(place[0].intValue());
    return place[1].signum() == 0
        ? low
        : between(low, values.get(place[0].intValue() + 1), place[1]);
  }

  private Object between(Object low, Object high, BigDecimal part) {
    if (low instanceof Interval start) {
      return start.plus(((Interval) high).plus(start.negated()).times(part));
    }
    BigDecimal start = Numbers.decimal((Number) low);
    return Casts.convert(
        start
            .add(Numbers.decimal((Number) high).subtract(start).multiply(part))
            .stripTrailingZeros(),
        type);
  }

  /** The first of the longest runs. */
  private Object mode() {
    int best = 0;
    int longest = 0;
    int start = 0;
    for (int i = 0; i < values.size(); i++) {
      start = Ordering.compare(values.get(start), values.get(i)) == 0 ? start : i;
      if (i - start > longest) {
        longest = i - start;
        best = start;
      }
    }
    return values.get(best);
  }
}
