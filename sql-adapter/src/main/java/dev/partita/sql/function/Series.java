package dev.partita.sql.function;

import dev.partita.sql.expr.Arithmetic;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.TimeArithmetic;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Interval;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.Ordering;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** The values from one to another, by a step. They are made as they are read. */
final class Series {
  static final String NAME = "generate_series";

  private Series() {}

  static TableFunction of(List<Expr> operands) {
    boolean moments = operands.size() == 3 && TimeArithmetic.isTemporal(operands.get(0));
    if (moments) {
      SqlType.Kind given = operands.get(operands.get(1).type().isInstant() ? 1 : 0).type().kind();
      SqlType type = given == SqlType.Kind.DATE ? SqlType.TIMESTAMP : SqlType.of(given);
      return call(
          new Cast(operands.get(0), type),
          new Cast(operands.get(1), type),
          new Cast(operands.get(2), SqlType.INTERVAL));
    } else if (operands.size() < 2 || operands.size() > 3) {
      throw ErrorCode.NO_SUCH_FUNCTION.error(
          NAME + " takes a first value, a last value and an optional step.");
    }
    List<Expr> numbers = operands.stream().map(Arithmetic::number).toList();
    SqlType type =
        numbers.stream().allMatch(each -> each.type().isInteger())
            ? SqlType.BIGINT
            : SqlType.NUMBER;
    return call(
        new Cast(numbers.get(0), type),
        numbers.get(1),
        numbers.size() == 3 ? numbers.get(2) : Constant.of(1L));
  }

  private static TableFunction call(Expr first, Expr last, Expr step) {
    SqlType type = first.type();
    return new TableFunction(
        NAME,
        type,
        List.of(first, last, step),
        (v, frame) -> values(type, measured(v[0]), measured(v[1]), v[2], frame.zone()));
  }

  private static Iterable<Object> values(
      SqlType type, Object from, Object to, Object by, ZoneId zone) {
    int direction =
        (by instanceof Interval interval ? interval.seconds() : Numbers.decimal((Number) by))
            .signum();
    if (direction == 0) {
      throw ErrorCode.BAD_VALUE.error("The step of " + NAME + " cannot be zero.");
    }
    return () ->
        Stream.iterate(
                from,
                value -> Integer.signum(Ordering.compare(value, to)) != direction,
                value -> next(value, by, direction, zone))
            .map(value -> shown(value, type))
            .iterator();
  }

  private static Object measured(Object value) {
    return value instanceof LocalTime time ? TimeArithmetic.sinceMidnight(time) : value;
  }

  private static Object shown(Object value, SqlType type) {
    return value instanceof Interval span && type.kind() == SqlType.Kind.TIME
        ? LocalTime.MIDNIGHT.plus(span.time())
        : Casts.convert(value, type);
  }

  private static Object next(Object value, Object by, int direction, ZoneId zone) {
    if (!(by instanceof Interval interval)) {
      return Numbers.decimal((Number) value).add(Numbers.decimal((Number) by));
    }
    Object next = TimeArithmetic.reach(value, interval, zone);
    // A month and some days back can cancel out, where the month is a short one.
    if (Integer.signum(Ordering.compare(next, value)) != direction) {
      throw ErrorCode.BAD_VALUE.error(
          "The step %s of %s gets no further than %s. Give its months and its days one sign."
              .formatted(interval, NAME, Texts.of(value)));
    }
    return next;
  }
}
