package dev.partita.sql.function;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that give rows, in FROM or in a select list. */
public final class TableFunctions {
  /** The column of a JSON array's elements. */
  public static final String VALUE = "value";

  private static final ImmutableSortedSet<String> NAMES =
      ImmutableSortedSet.of(
          Series.NAME,
          "generate_subscripts",
          "unnest",
          "regexp_matches",
          "regexp_split_to_table",
          "string_to_table",
          "json_array_elements",
          "json_array_elements_text",
          "json_each",
          "json_each_text",
          "json_object_keys");

  private TableFunctions() {}

  public static boolean exists(String name) {
    return NAMES.contains(withoutB(name));
  }

  private static String withoutB(String name) {
    return name.replace("jsonb_", "json_");
  }

  /** The names of a call's columns in FROM. Most have one, which is called {@code alias}. */
  public static List<String> columns(String name, int arguments, String alias) {
    if (!exists(name)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "The table function %s is not supported. FROM takes %s. For a function of one value, write (SELECT %1$s(...))."
              .formatted(name, String.join(", ", NAMES)));
    }
    return switch (withoutB(name)) {
      case "json_each", "json_each_text" -> List.of("key", VALUE);
      case "json_array_elements", "json_array_elements_text" -> List.of(VALUE);
      case "unnest" -> Collections.nCopies(arguments, name);
      default -> List.of(alias);
    };
  }

  /** A call of one that {@link #exists}. Where it has several columns, each value is a row. */
  public static TableFunction call(String name, List<Expr> arguments) {
    return switch (withoutB(name)) {
      case Series.NAME -> Series.of(arguments);
      case "unnest" ->
          arguments.size() == 1
              ? elementsOf(name, arguments.get(0))
              : inStep(arguments.stream().<Expr>map(each -> elementsOf(name, each)).toList());
      case "generate_subscripts" -> subscripts(name, arguments);
      case "regexp_matches" -> PatternFunctions.matches(name, arguments);
      case "regexp_split_to_table" ->
          elementsOf(name, Functions.call("regexp_split_to_array", arguments));
      case "string_to_table" -> elementsOf(name, Functions.call("string_to_array", arguments));
      default -> ofDocument(name, arguments);
    };
  }

  /** A row for each position of the longest of some calls, with NULL for those that have ended. */
  public static TableFunction inStep(List<Expr> calls) {
    return new TableFunction(
        "in_step",
        SqlType.rowOf(Lists.transform(calls, Expr::type)),
        calls,
        (v, frame) -> {
          List<Iterator<?>> sources =
              Stream.of(v).<Iterator<?>>map(rows -> ((Iterable<?>) rows).iterator()).toList();
          Iterable<List<@Nullable Object>> rows =
              () ->
                  new Iterator<>() {
                    @Override
                    public boolean hasNext() {
                      return sources.stream().anyMatch(Iterator::hasNext);
                    }

                    @Override
                    public List<@Nullable Object> next() {
                      return sources.stream()
                          .<@Nullable Object>map(source -> source.hasNext() ? source.next() : null)
                          .toList();
                    }
                  };
          return rows;
        });
  }

  private static TableFunction elementsOf(String name, Expr array) {
    Expr flat = ArrayFunctions.flat(array);
    return new TableFunction(
        name,
        flat.type().elementType(),
        List.of(flat),
        (v, frame) -> ArrayFunctions.elements(v[0], flat.type()));
  }

  private static TableFunction subscripts(String name, List<Expr> arguments) {
    FunctionArguments.checkCount(name, arguments, 2, 2);
    return new TableFunction(
        name,
        SqlType.INTEGER,
        List.of(Functions.call("array_length", arguments)),
        (v, frame) -> ContiguousSet.closed(1L, (long) v[0]));
  }

  private static TableFunction ofDocument(String name, List<Expr> arguments) {
    FunctionArguments.checkCount(name, arguments, 1, 1);
    List<Expr> document = FunctionArguments.castAll(arguments, SqlType.JSON);
    SqlType type = name.endsWith("_text") ? SqlType.VARCHAR : SqlType.JSON;
    if (name.endsWith("_keys")) {
      return new TableFunction(
          name, SqlType.VARCHAR, document, (v, frame) -> fields(name, v[0]).keySet());
    } else if (name.contains("_each")) {
      return new TableFunction(
          name,
          SqlType.rowOf(List.of(SqlType.VARCHAR, type)),
          document,
          (v, frame) ->
              Iterables.transform(
                  fields(name, v[0]).entrySet(),
                  field -> Arrays.asList(field.getKey(), Casts.cast(field.getValue(), type))));
    }
    return new TableFunction(
        name,
        type,
        document,
        (v, frame) ->
            JsonFunctions.elements((Value) v[0])
                .orElseThrow(() -> FunctionArguments.refuse(name, v[0], "Give an array."))
                .stream()
                .<@Nullable Object>map(element -> Casts.cast(element, type))
                .toList());
  }

  private static Map<String, Value> fields(String name, Object document) {
    if (document instanceof MapValue map) {
      return map.entries();
    }
    throw FunctionArguments.refuse(name, document, "Give an object.");
  }
}
