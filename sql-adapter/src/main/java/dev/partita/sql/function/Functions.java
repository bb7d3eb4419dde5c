package dev.partita.sql.function;

import com.google.common.base.Suppliers;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.expr.Expr;
import dev.partita.store.error.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Turns the name of an operator or a scalar function, and its arguments, into an expression. */
public final class Functions {
  /**
   * In the order of search. Each is declared when a search first reaches it, to start up sooner.
   */
  private static final List<Supplier<FunctionRegistry>> FAMILIES =
      List.of(
          family(Operators::declare),
          family(DocumentFunctions::declare),
          family(GeneralFunctions::declare),
          family(TextFunctions::declare),
          family(DateFunctions::declare),
          family(NumberFunctions::declare),
          family(FormatFunctions::declare),
          family(PatternFunctions::declare),
          family(JsonFunctions::declare),
          family(ArrayFunctions::declare),
          family(BinaryFunctions::declare));

  /** What to write in place of some of PostgreSQL's functions. */
  private static final Map<String, String> INSTEAD =
      Map.of(
          "row_to_json", "Name the columns in json_build_object('a', t.a, ...).",
          "jsonb_object", "Use jsonb_build_object or jsonb_object_agg.",
          "jsonb_pretty", "Cast the document to VARCHAR, and indent it in the application.",
          "jsonb_set_lax", "Write jsonb_set(j, path, coalesce(value, JSON 'null')).",
          "array_fill", "Write ARRAY(SELECT value FROM generate_series(1, n)).");

  private Functions() {}

  private static Supplier<FunctionRegistry> family(Consumer<FunctionRegistry> declare) {
    return Suppliers.memoize(
        () -> {
          FunctionRegistry registry = new FunctionRegistry();
          declare.accept(registry);
          return registry;
        });
  }

  /** {@code name} is lower-case, with underscores between its words. */
  public static Expr call(String name, List<Expr> arguments) {
    return familyOf(name).call(name, arguments);
  }

  /** Fails unless there is a scalar function of this name. */
  public static void checkExists(String name) {
    familyOf(name);
  }

  private static FunctionRegistry familyOf(String name) {
    for (Supplier<FunctionRegistry> family : FAMILIES) {
      if (family.get().names().contains(name)) {
        return family.get();
      }
    }
    String instead = INSTEAD.get(name);
    if (instead != null) {
      throw ErrorCode.NOT_SUPPORTED.error(name + " is not supported. " + instead);
    } else if (name.startsWith("jsonb_path_")) {
      throw ErrorCode.NOT_SUPPORTED.error(
          name + " is not supported. Use json_query, json_value or json_exists.");
    } else if (TableFunctions.exists(name)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          name + " gives rows, and takes no OVER, FILTER or WITHIN GROUP. Call it in FROM.");
    } else if (Windows.names().contains(name)) {
      throw ErrorCode.BAD_GROUPING.error(name + " is a window function. Add OVER (...) after it.");
    }
    throw ErrorCode.NO_SUCH_FUNCTION.error(
        "There is no function "
            + name
            + "."
            + Names.didYouMean(name, Stream.concat(names(), Aggregates.names().stream()).sorted()));
  }

  static Stream<String> names() {
    return FAMILIES.stream().flatMap(family -> family.get().names().stream());
  }
}
