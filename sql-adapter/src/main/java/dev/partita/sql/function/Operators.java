package dev.partita.sql.function;

import static java.lang.Integer.MAX_VALUE;

import com.google.common.primitives.Bytes;
import dev.partita.sql.expr.Arithmetic;
import dev.partita.sql.expr.ArrayValue;
import dev.partita.sql.expr.Case;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Coalesce;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.In;
import dev.partita.sql.expr.IsMissing;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.expr.Like;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.Not;
import dev.partita.sql.expr.RowValue;
import dev.partita.sql.expr.Subscript;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.IntervalText;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import dev.partita.store.request.Comparison;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** SQL's operators and conditional expressions, under the names that the grammar gives them. */
final class Operators {
  private Operators() {}

  static void declare(FunctionRegistry registry) {
    for (Comparison comparison : Comparison.values()) {
      registry.add(comparison.symbol(), 2, (name, a) -> Compare.of(comparison, a.get(0), a.get(1)));
    }
    for (Arithmetic.Operator operator : Arithmetic.Operator.values()) {
      registry.add(
          operator.toString(),
          2,
          (name, a) ->
              operator == Arithmetic.Operator.MINUS
                      && JsonEdits.mayDelete(a.get(0).type(), a.get(1).type())
                  ? JsonEdits.minus(a.get(0), a.get(1))
                  : Arithmetic.of(operator, a.get(0), a.get(1)));
    }
    registry.add("unary_-", 1, (name, a) -> Arithmetic.negate(a.get(0)));
    registry.add("unary_+", 1, (name, a) -> a.get(0));
    registry.add("||", 2, Operators::concatenate);
    registry.add("row", 0, MAX_VALUE, (name, a) -> new RowValue(a));
    registry.add("array", 0, MAX_VALUE, (name, a) -> new ArrayValue(a));
    registry.add("item", 2, (name, a) -> Subscript.of(a.get(0), a.get(1)));

    registry.add("case", 3, MAX_VALUE, (name, a) -> Case.of(a));
    registry.add("coalesce", 1, MAX_VALUE, (name, a) -> Coalesce.of(a));
    registry.add(
        "nullif",
        2,
        (name, a) ->
            Case.of(
                List.of(Compare.of(Comparison.EQ, a.get(0), a.get(1)), Constant.NULL, a.get(0))));
    registry.add(
        "interval",
        SqlType.INTERVAL,
        List.of(SqlType.NUMBER, SqlType.VARCHAR),
        (v, frame) -> IntervalText.unit((String) v[1]).one().times((BigDecimal) v[0]));

    registry.add("and", 1, MAX_VALUE, (name, a) -> Logic.and(a));
    registry.add("or", 1, MAX_VALUE, (name, a) -> Logic.or(a));
    registry.add("not", 1, (name, a) -> Not.of(a.get(0)));
    withOpposite(
        registry, "in", "not_in", 2, MAX_VALUE, a -> In.of(a.get(0), a.subList(1, a.size())));
    withOpposite(registry, "like", "not_like", 2, 3, a -> Like.of(likeOperands("LIKE", a), false));
    withOpposite(
        registry, "ilike", "not_ilike", 2, 3, a -> Like.of(likeOperands("ILIKE", a), true));
    withOpposite(
        registry,
        "between_asymmetric",
        "not_between_asymmetric",
        3,
        3,
        a -> between(a.get(0), a.get(1), a.get(2)));
    withOpposite(
        registry,
        "between_symmetric",
        "not_between_symmetric",
        3,
        3,
        a ->
            Logic.or(
                List.of(
                    between(a.get(0), a.get(1), a.get(2)), between(a.get(0), a.get(2), a.get(1)))));
    withOpposite(registry, "is_missing", "is_not_missing", 1, 1, a -> new IsMissing(a.get(0)));
    withOpposite(registry, "is_true", "is_not_true", 1, 1, a -> isTrue(Logic.condition(a.get(0))));
    withOpposite(registry, "is_false", "is_not_false", 1, 1, a -> isTrue(Not.of(a.get(0))));
    withOpposite(
        registry, "is_not_distinct_from", "is_distinct_from", 2, 2, a -> same(a.get(0), a.get(1)));
    registry.add("is_null is_unknown", 1, (name, a) -> isNull(a.get(0), false));
    registry.add("is_not_null is_not_unknown", 1, (name, a) -> isNull(a.get(0), true));
  }

  private static void withOpposite(
      FunctionRegistry registry,
      String name,
      String opposite,
      int least,
      int most,
      Function<List<Expr>, Expr> test) {
    registry.add(name, least, most, (unused, arguments) -> test.apply(arguments));
    registry.add(opposite, least, most, (unused, arguments) -> Not.of(test.apply(arguments)));
  }

  /** Text that ignores case keeps its type, so that its key can serve. */
  private static List<Expr> likeOperands(String name, List<Expr> arguments) {
    List<Expr> texts = new ArrayList<>(FunctionArguments.texts(name, arguments));
    if (arguments.get(0).type().family() == SqlType.Family.CASELESS_TEXT) {
      texts.set(0, arguments.get(0));
    }
    return texts;
  }

  private static Expr between(Expr value, Expr low, Expr high) {
    return Logic.and(
        List.of(Compare.of(Comparison.GE, value, low), Compare.of(Comparison.LE, value, high)));
  }

  private static Expr isTrue(Expr condition) {
    return Coalesce.of(List.of(condition, Constant.of(false)));
  }

  private static Expr isNull(Expr value, boolean negated) {
    List<Expr> fields = RowValue.fields(value);
    return fields.isEmpty()
        ? new IsNull(value, negated)
        : Logic.and(fields.stream().<Expr>map(each -> new IsNull(each, negated)).toList());
  }

  private static Expr same(Expr a, Expr b) {
    if (a instanceof RowValue
        && b instanceof RowValue
        && a.operands().size() == b.operands().size()) {
      return Logic.and(
          IntStream.range(0, a.operands().size())
              .mapToObj(i -> same(a.operands().get(i), b.operands().get(i)))
              .toList());
    }
    return Coalesce.of(
        List.of(
            Compare.of(Comparison.EQ, a, b),
            Logic.and(List.of(new IsNull(a, false), new IsNull(b, false)))));
  }

  private static Expr concatenate(String name, List<Expr> arguments) {
    if (arguments.stream().anyMatch(each -> each.type().kind() == SqlType.Kind.JSON)) {
      return JsonFunctions.merge(arguments);
    } else if (arguments.stream().anyMatch(each -> each.type().kind() == SqlType.Kind.ARRAY)) {
      return ArrayFunctions.concatenate(arguments);
    } else if (arguments.stream().anyMatch(FunctionArguments::isBinary)) {
      return FunctionCall.strict(
          "concat",
          SqlType.VARBINARY,
          FunctionArguments.castAll(arguments, SqlType.VARBINARY),
          (v, frame) -> {
            ResultSize.check(name, (long) ((Binary) v[0]).size() + ((Binary) v[1]).size());
            return Binary.of(
                Bytes.concat(((Binary) v[0]).toByteArray(), ((Binary) v[1]).toByteArray()));
          });
    }
    return FunctionCall.strict(
        "concat",
        SqlType.VARCHAR,
        arguments.stream()
            .map(each -> Compare.isMixed(each.type()) ? each : Cast.to(each, SqlType.VARCHAR))
            .toList(),
        (v, frame) -> ResultSize.checked(name, joinedAsText(v[0], v[1], frame.zone())));
  }

  /** Refuses two documents, since {@code SET m = m || '{"a": 1}'} would turn a map into text. */
  private static String joinedAsText(Object left, Object right, ZoneId zone) {
    if (left instanceof String first && right instanceof String second) {
      return first + second;
    }
    String first = (String) Casts.convert(left, SqlType.VARCHAR, zone);
    String second = (String) Casts.convert(right, SqlType.VARCHAR, zone);
    if ((isDocument(left) || isDocument(right)) && isBracketed(first) && isBracketed(second)) {
      throw ErrorCode.BAD_CAST.error(
          "|| would join %s and %s as text. To merge them, CAST one to JSON; for text, CAST both to VARCHAR."
              .formatted(Texts.brief(first), Texts.brief(second)));
    }
    return first + second;
  }

  private static boolean isDocument(Object value) {
    return SqlType.ofValue(value).family() == SqlType.Family.DOCUMENT;
  }

  private static boolean isBracketed(String text) {
    return (text.startsWith("{") && text.endsWith("}"))
        || (text.startsWith("[") && text.endsWith("]"));
  }
}
