package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.ANY;
import static dev.partita.sql.type.SqlType.ARRAY;
import static dev.partita.sql.type.SqlType.BOOLEAN;
import static dev.partita.sql.type.SqlType.INTEGER;
import static dev.partita.sql.type.SqlType.VARCHAR;

import com.google.common.collect.Lists;
import dev.partita.sql.expr.ArrayValue;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.type.ArrayText;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.request.Comparison;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions on arrays. They take a JSON list or a set as one too. */
public final class ArrayFunctions {
  static final SqlType TEXTS = SqlType.arrayOf(List.of(VARCHAR));

  private ArrayFunctions() {}

  static void declare(FunctionRegistry registry) {
    registry.add(
        "cardinality",
        1,
        (name, a) ->
            FunctionCall.strict(
                name,
                INTEGER,
                List.of(Cast.to(flat(a.get(0)), ARRAY)),
                (v, frame) -> (long) list(v[0]).size()));
    // With a dimension it is PostgreSQL's, to which an empty array has none.
    registry.add(
        "array_length",
        INTEGER,
        1,
        List.of(ARRAY, INTEGER),
        (v, frame) -> v.length > 1 ? extent(v[0], (Long) v[1]) : (Long) (long) list(v[0]).size());
    registry.add(
        "array_contains",
        2,
        (name, a) ->
            FunctionCall.strict(
                name,
                BOOLEAN,
                searching(a),
                (v, frame) ->
                    list(v[0]).stream().anyMatch(each -> same(each, v[1], frame.zone()))));
    ArrayPositions.declare(registry);
    // What ANY and ALL range over. A NULL array gives one NULL, so that their answer is unknown.
    registry.add(
        "quantified",
        1,
        (name, a) ->
            FunctionCall.takingNulls(
                name,
                SqlType.arrayOf(List.of(flat(a.get(0)).type().elementType())),
                List.of(flat(a.get(0))),
                (v, frame) ->
                    Documents.unwrap(v[0]) == null
                        ? Collections.singletonList(null)
                        : elements(v[0], a.get(0).type())));
    registry.add("array_cat array_concat", 2, (name, a) -> join(name, alike(a)));
    registry.add(
        "array_append",
        2,
        (name, a) -> join(name, List.of(holding(a.get(0), a.get(1)), single(a.get(1)))));
    registry.add(
        "array_prepend",
        2,
        (name, a) -> join(name, List.of(single(a.get(0)), holding(a.get(1), a.get(0)))));
    registry.add(
        "array_remove",
        2,
        (name, a) ->
            FunctionCall.takingNulls(
                name,
                holding(a.get(0), a.get(1)).type(),
                searching(a),
                (v, frame) ->
                    v[0] == null
                        ? null
                        : list(v[0]).stream()
                            .filter(each -> !same(each, v[1], frame.zone()))
                            .toList()));
    registry.add(
        "array_to_string",
        2,
        3,
        (name, a) ->
            FunctionCall.takingNulls(
                name,
                VARCHAR,
                FunctionArguments.cast(name, a, List.of(ARRAY, VARCHAR, VARCHAR)),
                (v, frame) ->
                    v[0] == null || v[1] == null
                        ? null
                        : text(
                            list(v[0]), (String) v[1], v.length > 2 ? v[2] : null, frame.zone())));
    registry.addTakingNulls(
        "string_to_array",
        TEXTS,
        2,
        3,
        (v, frame) ->
            v[0] == null ? null : split((String) v[0], (String) v[1], v.length > 2 ? v[2] : null));
  }

  /**
   * The elements of a value of this type, which is an array, a set or a JSON list; none for NULL.
   */
  public static List<?> elements(@Nullable Object value, SqlType type) {
    Object array =
        value instanceof List<?> && !type.elementType().equals(ANY)
            ? value
            : Casts.cast(value, ARRAY);
    return array == null ? List.of() : list(array);
  }

  /** Text as an array of what compares with {@code element}, and any other value as it is. */
  public static Expr readAs(Expr array, SqlType element) {
    return array.type().family() == SqlType.Family.TEXT
        ? new Cast(
            array,
            Compare.isMixed(element) || element.equals(SqlType.NULL)
                ? ARRAY
                : SqlType.arrayOf(List.of(element.widest())))
        : array;
  }

  /** As in PostgreSQL, a cast to {@code INT[]} keeps the dimensions of an array or a literal. */
  public static SqlType castTarget(Expr operand, SqlType written) {
    int dimensions =
        operand instanceof Constant constant && constant.value() instanceof String text
            ? ArrayText.dimensions(text)
            : operand.type().dimensions();
    SqlType target = written;
    while (target.dimensions() > 0 && target.dimensions() < dimensions) {
      target = SqlType.arrayOf(List.of(target));
    }
    return target;
  }

  private static Expr holding(Expr array, Expr element) {
    return Cast.to(readAs(array, element.type()), ARRAY);
  }

  /** An array and a value to find in it, where text is read as the other's type. */
  static List<Expr> searching(List<Expr> arguments) {
    Expr array = holding(arguments.get(0), arguments.get(1));
    Expr sought = arguments.get(1);
    SqlType element = array.type().elementType();
    boolean converts = sought.type().family() == SqlType.Family.TEXT && !Compare.isMixed(element);
    return List.of(array, Cast.to(sought, converts ? element.widest() : ANY));
  }

  /** Two arrays, where text is read as the other's type. */
  static List<Expr> alike(List<Expr> two) {
    return List.of(
        Cast.to(readAs(two.get(0), two.get(1).type().elementType()), ARRAY),
        Cast.to(readAs(two.get(1), two.get(0).type().elementType()), ARRAY));
  }

  /** The length along a dimension, where those after the first are of the arrays inside. */
  static @Nullable Long extent(@Nullable Object array, long dimension) {
    if (!(array instanceof List<?> elements) || elements.isEmpty() || dimension < 1) {
      return null;
    }
    return dimension == 1 ? (Long) (long) elements.size() : extent(elements.get(0), dimension - 1);
  }

  /** With no separator, each character is an element. */
  private static List<@Nullable String> split(
      String text, @Nullable String separator, @Nullable Object forNull) {
    Stream<String> pieces =
        separator == null || text.isEmpty()
            ? text.codePoints().mapToObj(Character::toString)
            : CodePoints.split(text, separator).stream();
    return pieces.<@Nullable String>map(piece -> piece.equals(forNull) ? null : piece).toList();
  }

  private static Stream<@Nullable Object> flattened(@Nullable Object value) {
    return value instanceof List<?> elements
        ? elements.stream().flatMap(ArrayFunctions::flattened)
        : Stream.of(value);
  }

  /** {@code ||}, where a side with fewer dimensions than the other is one element. */
  static Expr concatenate(List<Expr> arguments) {
    if (arguments.stream().anyMatch(each -> each.type().family() == SqlType.Family.TEXT)
        && arguments.stream().anyMatch(each -> holdsNoText(each.type()))) {
      return join("array_cat", alike(arguments));
    }
    int most =
        Math.max(
            1,
            Math.max(arguments.get(0).type().dimensions(), arguments.get(1).type().dimensions()));
    return join(
        "array_cat",
        arguments.stream()
            .map(each -> isElement(each.type(), most) ? asArray(each, most) : each)
            .toList());
  }

  private static boolean holdsNoText(SqlType array) {
    return switch (array.elementType().family()) {
      case TEXT, ANY, NULL, DOCUMENT -> false;
      default -> true;
    };
  }

  /** A document's list or set is joined as an array is, and a missing one is empty. */
  private static Expr asArray(Expr side, int dimensions) {
    if (dimensions > 1 || !Compare.isMixed(side.type())) {
      return single(side);
    }
    return FunctionCall.strict(
        "elements",
        SqlType.arrayOf(List.of(SqlType.ANY)),
        List.of(side),
        (v, frame) -> Objects.requireNonNullElse(Documents.elements(v[0]), List.of(v[0])));
  }

  /** A NULL, and an array whose elements are not known, may have any number of dimensions. */
  private static boolean isElement(SqlType type, int dimensions) {
    return type.dimensions() < dimensions
        && !type.equals(SqlType.NULL)
        && !type.equals(ARRAY)
        && !type.equals(SqlType.arrayOf(List.of()));
  }

  /** An array of arrays as one array of all their elements, and any other value as it is. */
  public static Expr flat(Expr array) {
    return array.type().dimensions() < 2
        ? array
        : flat(
            FunctionCall.strict(
                "flatten",
                array.type().elementType(),
                List.of(array),
                (v, frame) ->
                    list(v[0]).stream()
                        .filter(Objects::nonNull)
                        .flatMap(inner -> list(inner).stream())
                        .toList()));
  }

  static List<?> list(Object array) {
    return (List<?>) array;
  }

  private static Expr single(Expr element) {
    return new ArrayValue(List.of(element));
  }

  static boolean same(@Nullable Object a, @Nullable Object b, ZoneId zone) {
    return (a == null || b == null)
        ? (a == null && b == null)
        : Objects.equals(Compare.mixed(Comparison.EQ, a, b, zone), true);
  }

  private static Expr join(String name, List<Expr> arrays) {
    return FunctionCall.takingNulls(
        name,
        SqlType.arrayOf(Lists.transform(arrays, each -> each.type().elementType())),
        arrays,
        (v, frame) -> {
          if (v[0] == null || v[1] == null) {
            return v[0] == null ? v[1] : v[0];
          }
          ResultSize.check(name, (long) list(v[0]).size() + list(v[1]).size());
          return Stream.concat(list(v[0]).stream(), list(v[1]).stream()).toList();
        });
  }

  private static String text(
      List<?> elements, String separator, @Nullable Object forNull, ZoneId zone) {
    return ResultSize.join(
        "array_to_string",
        separator,
        flattened(elements)
            .map(each -> each == null ? forNull : each)
            .filter(Objects::nonNull)
            .map(each -> Texts.of(each, zone))
            .toList());
  }
}
