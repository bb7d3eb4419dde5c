package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.BIGINT;
import static dev.partita.sql.type.SqlType.BOOLEAN;
import static dev.partita.sql.type.SqlType.DOUBLE;
import static dev.partita.sql.type.SqlType.INTEGER;
import static dev.partita.sql.type.SqlType.NUMBER;

import dev.partita.sql.expr.Arithmetic;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.CommonType;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;

/** Functions on numbers. Those that can be exact are, unless an argument is floating-point. */
final class NumberFunctions {
  private static final int MAX_PLACES = 1000;
  private static final int MAX_EXACT_EXPONENT = 100_000;

  private NumberFunctions() {}

  static void declare(FunctionRegistry registry) {
    declareExact(registry);
    declareFloating(registry);
    declareBits(registry);
  }

  private static void declareExact(FunctionRegistry registry) {
    registry.add(
        "abs",
        1,
        (name, a) -> {
          Expr number = Arithmetic.number(a.get(0));
          SqlType type = CommonType.of(number.type(), SqlType.of(SqlType.Kind.TINYINT));
          return FunctionCall.strict(
              name, type, List.of(number), (v, frame) -> Casts.convert(decimal(v[0]).abs(), type));
        });
    registry.add(
        "sign",
        1,
        (name, a) ->
            FunctionCall.strict(
                name, INTEGER, numbers(a), (v, frame) -> (long) decimal(v[0]).signum()));
    registry.add("round", 1, 2, (name, a) -> round(name, a, RoundingMode.HALF_UP));
    registry.add(
        "trunc truncate",
        1,
        2,
        (name, a) ->
            a.size() == 1 && a.get(0).type().family() == SqlType.Family.DATETIME
                ? DateFunctions.toUnit(name, a.get(0), Constant.of("day"), false)
                : round(name, a, RoundingMode.DOWN));
    registry.add(
        "floor ceil ceiling",
        1,
        2,
        (name, a) ->
            a.size() == 2
                ? DateFunctions.toUnit(name, a.get(0), a.get(1), !name.equals("floor"))
                : round(name, a, name.equals("floor") ? RoundingMode.FLOOR : RoundingMode.CEILING));
    registry.add(
        "mod", 2, (name, a) -> Arithmetic.of(Arithmetic.Operator.REMAINDER, a.get(0), a.get(1)));
    registry.add(
        "div",
        NUMBER,
        List.of(NUMBER, NUMBER),
        (v, frame) -> quotient((BigDecimal) v[0], (BigDecimal) v[1]));
    registry.add(
        "gcd",
        BIGINT,
        List.of(BIGINT, BIGINT),
        (v, frame) -> Casts.convert(new BigDecimal(gcd(v)), BIGINT));
    registry.add(
        "power pow ^",
        2,
        (name, a) -> {
          SqlType type = a.stream().anyMatch(each -> each.type().isFloating()) ? DOUBLE : NUMBER;
          return FunctionCall.strict(
              name,
              type,
              numbers(a),
              (v, frame) -> Casts.convert(power(decimal(v[0]), decimal(v[1]), type), type));
        });
    registry.add(
        "width_bucket",
        BIGINT,
        List.of(NUMBER, NUMBER, NUMBER, INTEGER),
        (v, frame) -> bucket((BigDecimal) v[0], (BigDecimal) v[1], (BigDecimal) v[2], (Long) v[3]));
  }

  private static void declareFloating(FunctionRegistry registry) {
    String positive = "Give a number above zero.";
    String withinOne = "Give a number from -1 to 1.";
    String smaller = "The result would be out of range.";
    floating(registry, "sqrt", Math::sqrt, "Give zero or more.");
    floating(registry, "cbrt", Math::cbrt, smaller);
    floating(registry, "exp", StrictMath::exp, smaller);
    floating(registry, "ln", StrictMath::log, positive);
    floating(registry, "log10", StrictMath::log10, positive);
    floating(registry, "sin", StrictMath::sin, smaller);
    floating(registry, "cos", StrictMath::cos, smaller);
    floating(registry, "tan", StrictMath::tan, smaller);
    floating(registry, "cot", x -> 1 / StrictMath.tan(x), smaller);
    floating(registry, "asin", StrictMath::asin, withinOne);
    floating(registry, "acos", StrictMath::acos, withinOne);
    floating(registry, "atan", StrictMath::atan, smaller);
    floating(registry, "sinh", StrictMath::sinh, smaller);
    floating(registry, "cosh", StrictMath::cosh, smaller);
    floating(registry, "tanh", StrictMath::tanh, smaller);
    floating(registry, "degrees", Math::toDegrees, smaller);
    floating(registry, "radians", Math::toRadians, smaller);
    registry.add(
        "atan2",
        DOUBLE,
        List.of(DOUBLE, DOUBLE),
        (v, frame) -> StrictMath.atan2((Double) v[0], (Double) v[1]));
    registry.add(
        "log",
        DOUBLE,
        1,
        List.of(DOUBLE, DOUBLE),
        (v, frame) -> log(v.length > 1 ? (Double) v[0] : 10, (Double) v[v.length - 1]));
    registry.add("pi", 0, (name, a) -> Constant.of(Math.PI));
    registry.add(
        "random rand",
        0,
        (name, a) ->
            FunctionCall.changing(
                name, DOUBLE, (v, frame) -> ThreadLocalRandom.current().nextDouble()));
  }

  private static void floating(
      FunctionRegistry registry, String name, DoubleUnaryOperator function, String remedy) {
    registry.add(
        name,
        DOUBLE,
        List.of(DOUBLE),
        (v, frame) -> {
          double result = function.applyAsDouble((Double) v[0]);
          if (!Double.isFinite(result)) {
            throw FunctionArguments.refuse(name, v[0], remedy);
          }
          return result + 0.0;
        });
  }

  private static void declareBits(FunctionRegistry registry) {
    bits(registry, "bitand &", (a, b) -> a & b);
    bits(registry, "bitor |", (a, b) -> a | b);
    bits(registry, "bitxor #", (a, b) -> a ^ b);
    bits(
        registry,
        "lshift leftshift <<",
        (a, b) ->
            (Long) Casts.convert(new BigDecimal(BigInteger.valueOf(a).shiftLeft(bit(b))), BIGINT));
    bits(registry, "rshift >>", (a, b) -> a >> bit(b));
    registry.add("bitnot", BIGINT, List.of(BIGINT), (v, frame) -> ~(Long) v[0]);
    registry.add(
        "bitcount", BIGINT, List.of(BIGINT), (v, frame) -> (long) Long.bitCount((Long) v[0]));
    registry.add(
        "bitget",
        BOOLEAN,
        List.of(BIGINT, BIGINT),
        (v, frame) -> (((Long) v[0] >> bit((Long) v[1])) & 1) == 1);
  }

  private static void bits(FunctionRegistry registry, String names, LongBinaryOperator operation) {
    registry.add(
        names,
        BIGINT,
        List.of(BIGINT, BIGINT),
        (v, frame) -> operation.applyAsLong((Long) v[0], (Long) v[1]));
  }

  private static int bit(long position) {
    if (position < 0 || position >= Long.SIZE) {
      throw FunctionArguments.refuse("A bit's position", position, "Give one from 0 to 63.");
    }
    return (int) position;
  }

  private static List<Expr> numbers(List<Expr> arguments) {
    return arguments.stream().map(Arithmetic::number).toList();
  }

  private static BigDecimal decimal(Object number) {
    return Numbers.decimal((Number) number);
  }

  private static Expr round(String name, List<Expr> arguments, RoundingMode mode) {
    Expr number = Arithmetic.number(arguments.get(0));
    SqlType from = number.type();
    SqlType type =
        from.isInteger() && arguments.size() == 1
            ? CommonType.of(from, INTEGER)
            : from.isFloating() ? DOUBLE : NUMBER;
    return FunctionCall.strict(
        name,
        type,
        List.of(number, arguments.size() > 1 ? Cast.to(arguments.get(1), BIGINT) : Constant.of(0L)),
        (v, frame) -> {
          long places = (Long) v[1];
          if (places < -MAX_PLACES || places > MAX_PLACES) {
            throw FunctionArguments.refuse(name, places, "Give at most " + MAX_PLACES + " places.");
          }
          BigDecimal rounded = decimal(v[0]).setScale((int) places, mode);
          return Casts.convert(type.equals(NUMBER) ? rounded : rounded.stripTrailingZeros(), type);
        });
  }

  private static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw Numbers.divisionByZero();
    }
    return Numbers.bounded(dividend.divide(divisor, 0, RoundingMode.DOWN));
  }

  private static BigInteger gcd(Object[] values) {
    return BigInteger.valueOf((Long) values[0]).gcd(BigInteger.valueOf((Long) values[1]));
  }

  private static Number power(BigDecimal base, BigDecimal exponent, SqlType type) {
    boolean whole = Numbers.isWhole(exponent);
    if (base.signum() == 0 && exponent.signum() < 0) {
      throw Numbers.divisionByZero();
    } else if (base.signum() < 0 && !whole) {
      throw FunctionArguments.refuse("power", exponent, "A negative number has only whole powers.");
    } else if (whole
        && !type.isFloating()
        && Math.abs(exponent.doubleValue()) <= MAX_EXACT_EXPONENT) {
      return base.pow(exponent.intValue(), Numbers.STORED_DIGITS);
    }
    return Numbers.finite(StrictMath.pow(base.doubleValue(), exponent.doubleValue()));
  }

  private static double log(double base, double number) {
    if (base <= 0 || base == 1 || number <= 0) {
      throw FunctionArguments.refuse(
          "log", number <= 0 ? number : base, "Give numbers above zero, and a base other than 1.");
    }
    double result = StrictMath.log10(number) / StrictMath.log10(base);
    // The quotient of two rounded logarithms can miss a whole power.
    return (StrictMath.pow(base, Math.rint(result)) == number ? Math.rint(result) : result) + 0.0;
  }

  private static long bucket(BigDecimal value, BigDecimal low, BigDecimal high, long count) {
    if (count < 1 || low.compareTo(high) == 0) {
      throw FunctionArguments.refuse(
          "width_bucket",
          count < 1 ? (Object) count : high,
          "Give two different bounds and at least one bucket.");
    }
    BigDecimal buckets = BigDecimal.valueOf(count);
    BigDecimal before =
        value.subtract(low).multiply(buckets).divide(high.subtract(low), 0, RoundingMode.FLOOR);
    return before.signum() < 0 ? 0 : before.min(buckets).longValue() + 1;
  }
}
