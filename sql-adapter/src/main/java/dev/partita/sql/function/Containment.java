package dev.partita.sql.function;

import static dev.partita.sql.function.ArrayFunctions.list;
import static dev.partita.sql.type.SqlType.BOOLEAN;
import static dev.partita.sql.type.SqlType.JSON;
import static dev.partita.sql.type.SqlType.VARCHAR;

import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.type.Ordering;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's tests of what a document or an array holds: {@code @>}, {@code &&} and {@code ?}.
 */
final class Containment {
  private Containment() {}

  static void declare(FunctionRegistry registry) {
    registry.add("@> jsonb_contains", 2, (name, a) -> contains(a));
    registry.add("<@ jsonb_contained", 2, (name, a) -> contains(List.of(a.get(1), a.get(0))));
    registry.add(
        "&&",
        2,
        (name, a) ->
            FunctionCall.strict(
                "overlap",
                BOOLEAN,
                flatArrays(a),
                (v, frame) -> list(v[1]).stream().anyMatch(memberOf(list(v[0]), frame.zone()))));
    registry.add(
        "?? jsonb_exists",
        BOOLEAN,
        List.of(JSON, VARCHAR),
        (v, frame) -> keys((Value) v[0]).contains(v[1]));
    registry.add("??| jsonb_exists_any", 2, (name, a) -> hasKeys("jsonb_exists_any", a, false));
    registry.add("??& jsonb_exists_all", 2, (name, a) -> hasKeys("jsonb_exists_all", a, true));
  }

  private static Expr contains(List<Expr> sides) {
    if (sides.stream()
            .anyMatch(
                each ->
                    each.type().kind() == SqlType.Kind.ARRAY || each.type().memberType() != null)
        && sides.stream().noneMatch(each -> each.type().equals(JSON))) {
      return FunctionCall.strict(
          "contains_all",
          BOOLEAN,
          flatArrays(sides),
          (v, frame) -> list(v[1]).stream().allMatch(memberOf(list(v[0]), frame.zone())));
    }
    return FunctionCall.strict(
        "jsonb_contains",
        BOOLEAN,
        FunctionArguments.castAll(sides, JSON),
        (v, frame) -> {
          Value whole = (Value) v[0];
          Value part = (Value) v[1];
          // Only at the top does an array contain a bare scalar.
          boolean member =
              JsonFunctions.elements(whole).isPresent() && !JsonFunctions.isContainer(part);
          return contains(whole, member ? new ListValue(List.of(part)) : part);
        });
  }

  private static boolean contains(Value whole, Value part) {
    if (part instanceof MapValue wanted) {
      return whole instanceof MapValue map
          && wanted.entries().entrySet().stream()
              .allMatch(
                  field -> {
                    Value found = map.entries().get(field.getKey());
                    return found != null && contains(found, field.getValue());
                  });
    }
    List<Value> wanted = JsonFunctions.elements(part).orElse(null);
    List<Value> held = JsonFunctions.elements(whole).orElse(null);
    if (wanted == null || held == null) {
      return whole.equals(part);
    }
    Set<Value> same = new HashSet<>(held);
    return wanted.stream()
        .allMatch(
            each ->
                same.contains(each)
                    || (JsonFunctions.isContainer(each)
                        && held.stream().anyMatch(other -> contains(other, each))));
  }

  private static List<Expr> flatArrays(List<Expr> sides) {
    return ArrayFunctions.alike(sides).stream().map(ArrayFunctions::flat).toList();
  }

  /** NULL is in no array. Only values of different families need more than a hash lookup. */
  private static Predicate<@Nullable Object> memberOf(List<?> array, ZoneId zone) {
    Set<Object> keys = new HashSet<>();
    Set<Class<?>> classes = new HashSet<>();
    for (Object element : array) {
      if (element != null) {
        keys.add(Ordering.hashKey(element));
        classes.add(element instanceof Number ? Number.class : element.getClass());
      }
    }
    return value ->
        value != null
            && (keys.contains(Ordering.hashKey(value))
                || (!classes.stream().allMatch(each -> each.isInstance(value))
                    && array.stream().anyMatch(each -> ArrayFunctions.same(each, value, zone))));
  }

  private static Expr hasKeys(String name, List<Expr> arguments, boolean all) {
    return FunctionCall.strict(
        name,
        BOOLEAN,
        List.of(Cast.to(arguments.get(0), JSON), JsonEdits.texts(arguments.get(1))),
        (v, frame) -> {
          Set<String> keys = keys((Value) v[0]);
          Stream<?> wanted = list(v[1]).stream().filter(Objects::nonNull);
          return all ? wanted.allMatch(keys::contains) : wanted.anyMatch(keys::contains);
        });
  }

  /** The names of an object's fields, the strings of an array, or a string itself. */
  private static Set<String> keys(Value document) {
    return document instanceof MapValue map
        ? map.entries().keySet()
        : JsonFunctions.elements(document).orElse(List.of(document)).stream()
            .filter(Text.class::isInstance)
            .map(each -> ((Text) each).value())
            .collect(Collectors.toSet());
  }
}
