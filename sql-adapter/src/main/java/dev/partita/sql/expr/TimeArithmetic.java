package dev.partita.sql.expr;

import dev.partita.sql.expr.Arithmetic.Operator;
import dev.partita.sql.type.CalendarUnit;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Interval;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.SqlType.Family;
import dev.partita.sql.type.SqlType.Kind;
import dev.partita.sql.type.Temporals;
import dev.partita.store.error.ErrorCode;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Arithmetic on dates, times and intervals, with PostgreSQL's result types. */
public final class TimeArithmetic {
  private TimeArithmetic() {}

  public static boolean isTemporal(Expr operand) {
    Family family = operand.type().family();
    return family == Family.DATETIME || family == Family.TIME || family == Family.INTERVAL;
  }

  static Expr of(Operator operator, Expr left, Expr right) {
    if (left.type().kind() == Kind.NULL || right.type().kind() == Kind.NULL) {
      return Constant.NULL;
    }
    Expr result =
        switch (operator) {
          case PLUS -> plus(left, right) instanceof FunctionCall sum ? sum : plus(right, left);
          case MINUS -> minus(left, right);
          case TIMES ->
              left.type().kind() == Kind.INTERVAL ? scale(left, right) : scale(right, left);
          case DIVIDE ->
              isTemporal(right)
                  ? null
                  : scale(left, Arithmetic.of(Operator.DIVIDE, Constant.of(BigDecimal.ONE), right));
          case REMAINDER -> null;
        };
    if (result == null) {
      throw ErrorCode.TYPE_MISMATCH.error(
          "There is no %s %s %s. Use an INTERVAL, or CAST one side."
              .formatted(left.type(), operator, right.type()));
    }
    return result;
  }

  private static @Nullable Expr plus(Expr base, Expr amount) {
    Kind kind = base.type().kind();
    if (kind == Kind.DATE && amount.type().isInteger()) {
      return call(
          "plus",
          SqlType.DATE,
          base,
          amount,
          (a, b) ->
              add(a, CalendarUnit.DAY.one().times(BigDecimal.valueOf((Long) b)), ZoneOffset.UTC));
    } else if (kind == Kind.DATE && amount.type().kind() == Kind.TIME) {
      return call(
          "plus", SqlType.TIMESTAMP, base, amount, (a, b) -> ((LocalDate) a).atTime((LocalTime) b));
    } else if (amount.type().kind() != Kind.INTERVAL) {
      return null;
    }
    SqlType type =
        switch (base.type().family()) {
          case TIME, INTERVAL -> SqlType.of(kind);
          case DATETIME ->
              kind == Kind.DATE && !isWholeDays(amount) ? SqlType.TIMESTAMP : SqlType.of(kind);
          case TEXT, ANY -> SqlType.TIMESTAMP;
          default -> null;
        };
    return type == null
        ? null
        : FunctionCall.strict(
            "plus",
            type,
            List.of(Cast.to(base, type), amount),
            (v, frame) -> add(v[0], (Interval) v[1], frame.zone()));
  }

  private static boolean isWholeDays(Expr amount) {
    return amount instanceof Constant constant
        && constant.value() instanceof Interval interval
        && interval.time().equals(Duration.ofDays(interval.time().toDays()));
  }

  private static @Nullable Expr minus(Expr left, Expr right) {
    Expr a =
        left.type().family() == Family.TEXT && right.type().kind() != Kind.INTERVAL
            ? Cast.to(left, SqlType.of(right.type().kind()))
            : left;
    Expr b =
        right.type().family() == Family.TEXT
            ? Cast.to(right, SqlType.of(left.type().kind()))
            : right;
    if (b instanceof Constant constant && constant.value() instanceof Interval interval) {
      return plus(a, Constant.of(interval.negated()));
    } else if (b.type().kind() == Kind.INTERVAL || b.type().isInteger()) {
      return plus(a, Arithmetic.negate(b));
    } else if (a.type().family() != b.type().family()) {
      return null;
    } else if (a.type().kind() == Kind.DATE && b.type().kind() == Kind.DATE) {
      return call(
          "minus",
          SqlType.INTEGER,
          a,
          b,
          (x, y) -> ChronoUnit.DAYS.between((LocalDate) y, (LocalDate) x));
    } else if (a.type().kind() == Kind.TIME) {
      return call(
          "minus",
          SqlType.INTERVAL,
          a,
          b,
          (x, y) -> Interval.of(Duration.between((LocalTime) y, (LocalTime) x)));
    }
    return call(
        "minus",
        SqlType.INTERVAL,
        Compare.comparable(a, b),
        Compare.comparable(b, a),
        (x, y) ->
            Interval.of(Duration.between(Temporals.timestamp(y), Temporals.timestamp(x)))
                .justifyHours());
  }

  private static @Nullable Expr scale(Expr interval, Expr factor) {
    if (interval.type().kind() != Kind.INTERVAL || isTemporal(factor)) {
      return null;
    }
    return call(
        "times",
        SqlType.INTERVAL,
        interval,
        Arithmetic.number(factor),
        (a, b) -> ((Interval) a).times(Numbers.decimal((Number) b)));
  }

  /** A date, time, timestamp or interval moved by {@code amount}, and still of its own class. */
  public static Object add(Object base, Interval amount, ZoneId zone) {
    if (base instanceof Interval interval) {
      return interval.plus(amount);
    } else if (base instanceof LocalTime time) {
      return time.plus(amount.time());
    }
    return Casts.convert(reach(base, amount, zone), SqlType.ofValue(base));
  }

  /**
   * Where {@code amount} leads from a date, a timestamp or an interval. The result may lie outside
   * the years that a value can have, and so serves as a bound. An instant moves by months and days
   * on the calendar of {@code zone}, so a day after noon is noon.
   */
  public static Object reach(Object base, Interval amount, ZoneId zone) {
    if (base instanceof Interval interval) {
      return interval.plus(amount);
    }
    LocalDateTime day =
        Temporals.local(base, zone).plusMonths(amount.months()).plusDays(amount.days());
    if (!(base instanceof OffsetDateTime instant)) {
      return day.plus(amount.time());
    }
    boolean sameDay = amount.months() == 0 && amount.days() == 0;
    return (sameDay ? instant : Temporals.instant(day, zone)).plus(amount.time());
  }

  /** A time of day as an interval, which does not wrap at midnight. */
  public static Interval sinceMidnight(LocalTime time) {
    return Interval.of(Duration.ofNanos(time.toNanoOfDay()));
  }

  private static Expr call(
      String name, SqlType type, Expr left, Expr right, BinaryOperator<Object> body) {
    return FunctionCall.strict(
        name, type, List.of(left, right), (values, frame) -> body.apply(values[0], values[1]));
  }
}
