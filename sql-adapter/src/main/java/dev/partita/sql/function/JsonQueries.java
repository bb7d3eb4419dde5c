package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.BOOLEAN;
import static dev.partita.sql.type.SqlType.JSON;
import static dev.partita.sql.type.SqlType.VARCHAR;
import static java.util.Objects.requireNonNull;

import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** JSON_VALUE, JSON_QUERY and JSON_EXISTS. Their clauses follow the path, as keywords. */
final class JsonQueries {
  private JsonQueries() {}

  static void declare(FunctionRegistry registry) {
    registry.add("json_value", 2, 10, JsonQueries::value);
    registry.add("json_query", 5, 6, JsonQueries::query);
    registry.add("json_exists", 2, 3, JsonQueries::exists);
  }

  private static Expr next(Iterator<Expr> clauses) {
    return clauses.hasNext() ? clauses.next() : Constant.NULL;
  }

  private static String keyword(Expr clause) {
    if (clause instanceof Constant constant && constant.value() instanceof String word) {
      return word;
    }
    throw ErrorCode.SYNTAX.error("Expected a clause such as NULL ON ERROR, not " + clause + ".");
  }

  /** The document is read inside the call, so that ON ERROR covers text that is not JSON. */
  private static List<Value> find(Expr document, Object value, JsonPath path) {
    return path.in((Value) requireNonNull(Cast.convert(value, document.type(), JSON)));
  }

  private static PartitaException found(String what, Object path) {
    return ErrorCode.BAD_VALUE.error(
        "The path %s finds %s. Change it, or the ON EMPTY or ON ERROR clause."
            .formatted(Texts.brief(path), what));
  }

  private static Expr value(String name, List<Expr> arguments) {
    Iterator<Expr> clauses = arguments.subList(2, arguments.size()).iterator();
    SqlType returned = VARCHAR;
    Map<String, Expr> defaults = new HashMap<>();
    Set<String> failsOn = new HashSet<>();
    while (clauses.hasNext()) {
      String word = keyword(clauses.next());
      Expr given =
          word.equals("default") || word.equals("returning") ? next(clauses) : Constant.NULL;
      if (word.equals("returning")) {
        returned = given.type();
      } else {
        String event = keyword(next(clauses));
        defaults.put(event, given);
        if (word.equals("error")) {
          failsOn.add(event);
        }
      }
    }
    SqlType type = returned;
    return FunctionCall.takingNulls(
        name,
        type,
        List.of(
            arguments.get(0),
            Cast.to(arguments.get(1), VARCHAR),
            Cast.to(defaults.getOrDefault("empty", Constant.NULL), type),
            Cast.to(defaults.getOrDefault("error", Constant.NULL), type),
            Constant.of(failsOn.contains("empty")),
            Constant.of(failsOn.contains("error"))),
        (v, frame) -> {
          if (v[0] == null || v[1] == null) {
            return null;
          }
          JsonPath path = new JsonPath((String) v[1]);
          try {
            List<Value> values = find(arguments.get(0), v[0], path);
            if (values.size() > 1 || values.stream().anyMatch(JsonFunctions::isContainer)) {
              throw found("more than a scalar", v[1]);
            } else if (!values.isEmpty()) {
              return Casts.cast(values.get(0), type, frame.zone());
            }
          } catch (PartitaException e) {
            if (failsOn.contains("error")) {
              throw e;
            }
            return v[3];
          }
          if (failsOn.contains("empty")) {
            throw found("nothing", v[1]);
          }
          return v[2];
        });
  }

  private static Expr query(String name, List<Expr> arguments) {
    String wrapper = keyword(arguments.get(2));
    String onEmpty = keyword(arguments.get(3));
    String onError = keyword(arguments.get(4));
    Expr call =
        FunctionCall.strict(
            name,
            JSON,
            List.of(
                arguments.get(0),
                Cast.to(arguments.get(1), VARCHAR),
                arguments.get(2),
                arguments.get(3),
                arguments.get(4)),
            (v, frame) -> {
              JsonPath path = new JsonPath((String) v[1]);
              List<Value> values;
              try {
                values = find(arguments.get(0), v[0], path);
              } catch (PartitaException e) {
                return instead(onError, e);
              }
              if (values.isEmpty()) {
                return instead(onEmpty, found("nothing", v[1]));
              } else if (wrapper.equals("with_unconditional_array")
                  || (wrapper.equals("with_conditional_array") && values.size() > 1)) {
                return new ListValue(values);
              }
              return values.size() == 1
                  ? values.get(0)
                  : instead(onError, found("several values", v[1]));
            });
    return arguments.size() > 5 ? Cast.to(call, arguments.get(5).type()) : call;
  }

  private static @Nullable Value instead(String behavior, PartitaException failure) {
    return switch (behavior) {
      case "error" -> throw failure;
      case "empty_array" -> new ListValue(List.of());
      case "empty_object" -> new MapValue(Map.of());
      default -> null;
    };
  }

  private static Expr exists(String name, List<Expr> arguments) {
    String onError = arguments.size() > 2 ? keyword(arguments.get(2)) : "false";
    return FunctionCall.strict(
        name,
        BOOLEAN,
        List.of(arguments.get(0), Cast.to(arguments.get(1), VARCHAR), Constant.of(onError)),
        (v, frame) -> {
          JsonPath path = new JsonPath((String) v[1]);
          try {
            return !find(arguments.get(0), v[0], path).isEmpty();
          } catch (PartitaException e) {
            if (onError.equals("error")) {
              throw e;
            }
            return onError.equals("unknown") ? null : (Boolean) onError.equals("true");
          }
        });
  }
}
