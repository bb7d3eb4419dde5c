package dev.partita.sql.function;

import dev.partita.sql.expr.Arithmetic;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.RowValue;
import dev.partita.sql.type.CommonType;
import dev.partita.sql.type.Ordering;
import dev.partita.sql.type.SqlType;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Tests on two periods, each written as (start, end) or (start, length). Ends are excluded. */
final class Periods {
  private record Span(Object start, Object end) {
    static Span of(Object a, Object b) {
      return Ordering.compare(a, b) <= 0 ? new Span(a, b) : new Span(b, a);
    }

    boolean overlaps(Span other) {
      return Ordering.compare(start, other.start) == 0
          || (!precedes(other) && !other.precedes(this));
    }

    boolean precedes(Span other) {
      return Ordering.compare(end, other.start) <= 0;
    }

    boolean contains(Span other) {
      return Ordering.compare(start, other.start) <= 0
          && Ordering.compare(other.start, end) < 0
          && Ordering.compare(other.end, end) <= 0;
    }

    boolean meets(Span other) {
      return Ordering.compare(end, other.start) == 0;
    }
  }

  private Periods() {}

  static void declare(FunctionRegistry registry) {
    test(registry, "overlaps", Span::overlaps);
    test(registry, "period_contains", Span::contains);
    test(registry, "precedes", Span::precedes);
    test(registry, "succeeds", (a, b) -> b.precedes(a));
    test(registry, "immediately_precedes", Span::meets);
    test(registry, "immediately_succeeds", (a, b) -> b.meets(a));
  }

  private static void test(
      FunctionRegistry registry, String operator, BiPredicate<Span, Span> test) {
    registry.add(
        operator,
        2,
        (name, periods) -> {
          List<Expr> ends = periods.stream().flatMap(period -> ends(name, period)).toList();
          SqlType type = ends.stream().map(Expr::type).reduce(SqlType.NULL, CommonType::of);
          return FunctionCall.strict(
              name,
              SqlType.BOOLEAN,
              FunctionArguments.castAll(
                  ends,
                  type.family() == SqlType.Family.TIME || type.isInstant()
                      ? SqlType.of(type.kind())
                      : SqlType.TIMESTAMP),
              (v, frame) -> test.test(Span.of(v[0], v[1]), Span.of(v[2], v[3])));
        });
  }

  private static Stream<Expr> ends(String name, Expr period) {
    if (name.equals("period_contains") && !(period instanceof RowValue)) {
      return Stream.of(period, period);
    } else if (!(period instanceof RowValue) || period.operands().size() != 2) {
      throw FunctionArguments.mismatch(name, "periods such as (start, end)", period);
    }
    Expr start = period.operands().get(0);
    Expr end = period.operands().get(1);
    return Stream.of(
        start,
        end.type().family() == SqlType.Family.INTERVAL
            ? Arithmetic.of(Arithmetic.Operator.PLUS, start, end)
            : end);
  }
}
