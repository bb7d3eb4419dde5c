package dev.partita.sql.function;

import static dev.partita.sql.function.ArrayFunctions.list;
import static dev.partita.sql.type.SqlType.ARRAY;
import static dev.partita.sql.type.SqlType.INTEGER;

import com.google.common.collect.Lists;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Functions on the positions in an array, which count from 1: searches, bounds and slices. */
final class ArrayPositions {
  private ArrayPositions() {}

  static void declare(FunctionRegistry registry) {
    registry.add("array_position", 2, 3, ArrayPositions::first);
    registry.add(
        "array_positions",
        2,
        (name, a) ->
            FunctionCall.takingNulls(
                name,
                SqlType.arrayOf(List.of(INTEGER)),
                searching(name, a),
                (v, frame) -> v[0] == null ? null : positions(v, 1, frame).boxed().toList()));
    registry.add("array_replace", 3, ArrayPositions::replace);
    List<SqlType> dimension = List.of(ARRAY, INTEGER);
    registry.add(
        "array_upper", INTEGER, dimension, (v, frame) -> ArrayFunctions.extent(v[0], (Long) v[1]));
    registry.add(
        "array_lower",
        INTEGER,
        dimension,
        (v, frame) -> ArrayFunctions.extent(v[0], (Long) v[1]) == null ? null : (Long) 1L);
    registry.add(
        "array_ndims",
        INTEGER,
        List.of(ARRAY),
        (v, frame) -> list(v[0]).isEmpty() ? null : (Long) (long) extents(v[0]).size());
    registry.add(
        "array_dims",
        SqlType.VARCHAR,
        List.of(ARRAY),
        (v, frame) ->
            list(v[0]).isEmpty()
                ? null
                : String.join("", Lists.transform(extents(v[0]), length -> "[1:" + length + "]")));
    registry.add("trim_array", 2, ArrayPositions::trim);
    registry.add("[:]", 3, Integer.MAX_VALUE, (name, a) -> slice(a));
  }

  private static List<Expr> searching(String name, List<Expr> arguments) {
    if (arguments.get(0).type().dimensions() > 1) {
      throw FunctionArguments.mismatch(name, "an array of one dimension", arguments.get(0));
    }
    return ArrayFunctions.searching(arguments);
  }

  private static Expr first(String name, List<Expr> arguments) {
    List<Expr> operands = new ArrayList<>(searching(name, arguments));
    operands.add(arguments.size() > 2 ? Cast.to(arguments.get(2), INTEGER) : Constant.of(1L));
    return FunctionCall.takingNulls(
        name,
        INTEGER,
        List.copyOf(operands),
        (v, frame) ->
            v[0] == null || v[2] == null
                ? null
                : positions(v, (Long) v[2], frame).boxed().findFirst().orElse(null));
  }

  /** Where the second value is in the first. NULL is found like any other. */
  private static LongStream positions(Object[] values, long from, Frame frame) {
    List<?> array = list(values[0]);
    return LongStream.rangeClosed(Math.max(1, from), array.size())
        .filter(at -> ArrayFunctions.same(array.get((int) at - 1), values[1], frame.zone()));
  }

  private static Expr replace(String name, List<Expr> arguments) {
    List<Expr> operands = new ArrayList<>(searching(name, arguments));
    Expr with = ArrayFunctions.searching(List.of(operands.get(0), arguments.get(2))).get(1);
    operands.add(with);
    return FunctionCall.takingNulls(
        name,
        SqlType.arrayOf(List.of(operands.get(0).type().elementType(), with.type())),
        List.copyOf(operands),
        (v, frame) ->
            v[0] == null
                ? null
                : list(v[0]).stream()
                    .map(each -> ArrayFunctions.same(each, v[1], frame.zone()) ? v[2] : each)
                    .toList());
  }

  private static List<Integer> extents(Object array) {
    List<Integer> lengths = new ArrayList<>();
    for (Object level = array;
        level instanceof List<?> elements && !elements.isEmpty();
        level = elements.get(0)) {
      lengths.add(elements.size());
    }
    return lengths;
  }

  private static Expr trim(String name, List<Expr> arguments) {
    List<Expr> operands = FunctionArguments.cast(name, arguments, List.of(ARRAY, INTEGER));
    return FunctionCall.strict(
        name,
        operands.get(0).type(),
        operands,
        (v, frame) -> {
          int size = list(v[0]).size();
          long count = (Long) v[1];
          if (count < 0 || count > size) {
            throw FunctionArguments.refuse(name, count, "Give from 0 to " + size + ".");
          }
          return new ArrayList<>(list(v[0]).subList(0, size - (int) count));
        });
  }

  /** After the array come the two ends for each dimension. */
  private static Expr slice(List<Expr> arguments) {
    Expr array = arguments.get(0);
    if (array.type().dimensions() == 0 && !array.type().equals(SqlType.NULL)) {
      // A document's list counts from 0, so a slice of one could be read in two ways.
      throw FunctionArguments.mismatch("A slice", "an SQL array", array);
    }
    List<Expr> operands = new ArrayList<>(List.of(array));
    operands.addAll(
        FunctionArguments.castAll(arguments.subList(1, arguments.size()), SqlType.BIGINT));
    return FunctionCall.strict(
        "slice", array.type(), List.copyOf(operands), (v, frame) -> slice(v[0], v, 1));
  }

  private static List<?> slice(@Nullable Object array, Object[] ends, int at) {
    if (!(array instanceof List<?> elements)) {
      return List.of();
    }
    long from = Math.max(1, (Long) ends[at]);
    long to = Math.min(elements.size(), (Long) ends[at + 1]);
    List<?> part =
        from > to ? List.of() : new ArrayList<>(elements.subList((int) from - 1, (int) to));
    if (at + 2 == ends.length) {
      return part;
    }
    List<List<?>> inner = part.stream().<List<?>>map(each -> slice(each, ends, at + 2)).toList();
    return inner.stream().allMatch(List::isEmpty) ? List.of() : inner;
  }
}
