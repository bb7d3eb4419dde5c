package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.BOOLEAN;
import static dev.partita.sql.type.SqlType.INTEGER;
import static dev.partita.sql.type.SqlType.JSON;
import static dev.partita.sql.type.SqlType.VARCHAR;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.partita.sql.expr.ArrayValue;
import dev.partita.sql.expr.Case;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Coalesce;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.IsMissing;
import dev.partita.sql.expr.Not;
import dev.partita.sql.expr.PathRef;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Bool;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Value;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that build and inspect JSON. Not Calcite's, which read numbers as doubles. */
final class JsonFunctions {
  private static final int ANY_NUMBER = Integer.MAX_VALUE;

  private JsonFunctions() {}

  static void declare(FunctionRegistry registry) {
    // The grammar puts the ON NULL clause first.
    registry.add(
        "json_object json_array",
        1,
        ANY_NUMBER,
        (name, a) ->
            build(name, a.subList(1, a.size()), a.get(0).equals(Constant.of("absent_on_null"))));
    registry.add(
        "json_build_object jsonb_build_object json_build_array jsonb_build_array",
        0,
        ANY_NUMBER,
        (name, a) -> build(name, a, false));
    registry.add(
        "to_json to_jsonb array_to_json",
        1,
        (name, a) ->
            FunctionCall.strict(
                name, JSON, withRowsAsObjects(a), (v, frame) -> Documents.toValue(v[0])));
    registry.add("format_json", 1, (name, a) -> Cast.to(a.get(0), JSON));
    registry.add("json_typeof jsonb_typeof", 1, (name, a) -> typeOf(name, a.get(0)));
    registry.add(
        "json_array_length jsonb_array_length",
        INTEGER,
        List.of(JSON),
        (v, frame) ->
            (long)
                elements((Value) v[0])
                    .orElseThrow(
                        () -> FunctionArguments.refuse("json_array_length", v[0], "Give an array."))
                    .size());
    registry.add(
        "json_keys",
        ArrayFunctions.TEXTS,
        List.of(JSON),
        (v, frame) -> v[0] instanceof MapValue map ? List.copyOf(map.entries().keySet()) : null);
    registry.add(
        "json_strip_nulls jsonb_strip_nulls",
        JSON,
        List.of(JSON),
        (v, frame) -> withoutNulls((Value) v[0]));
    registry.add("json_extract_path jsonb_extract_path", 2, ANY_NUMBER, JsonFunctions::extract);
    registry.add(
        "json_extract_path_text jsonb_extract_path_text",
        2,
        ANY_NUMBER,
        (name, a) -> new Cast(extract(name, a), VARCHAR));
    for (String kind : List.of("value", "object", "array", "scalar")) {
      registry.add(
          "is_json_" + kind,
          1,
          (name, a) ->
              FunctionCall.strict(name, BOOLEAN, a, (v, frame) -> is(kind, v[0], a.get(0).type())));
      registry.add(
          "is_not_json_" + kind, 1, (name, a) -> Not.of(Functions.call("is_json_" + kind, a)));
    }
    registry.add(
        "#>", 2, (name, a) -> extract("jsonb_extract_path", a.get(0), JsonEdits.texts(a.get(1))));
    registry.add("#>>", 2, (name, a) -> new Cast(Functions.call("#>", a), VARCHAR));
    JsonQueries.declare(registry);
    JsonEdits.declare(registry);
    Containment.declare(registry);
  }

  /** The elements of a list, or the members of a set, which JSON shows as an array too. */
  static Optional<List<Value>> elements(Value value) {
    return value instanceof ListValue list
        ? Optional.of(list.elements())
        : value instanceof SetValue set
            ? Optional.of(List.copyOf(set.members()))
            : Optional.empty();
  }

  /** In JSON, {@code ROW(1, 2)} is {@code {"f1": 1, "f2": 2}}. */
  static List<Expr> withRowsAsObjects(List<Expr> arguments) {
    return arguments.stream()
        .map(
            each ->
                holdsRow(each.type())
                    ? FunctionCall.strict(
                        "to_json", JSON, List.of(each), (v, frame) -> document(v[0], each.type()))
                    : each)
        .toList();
  }

  private static boolean holdsRow(SqlType type) {
    return !type.fieldTypes().isEmpty()
        || (type.kind() == SqlType.Kind.ARRAY && holdsRow(type.elementType()));
  }

  private static Value document(@Nullable Object value, SqlType type) {
    List<SqlType> fields = type.fieldTypes();
    if (!(value instanceof List<?> parts)) {
      return Documents.toValue(value);
    } else if (fields.isEmpty()) {
      return new ListValue(parts.stream().map(each -> document(each, type.elementType())).toList());
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      entries.put("f" + (i + 1), document(parts.get(i), fields.get(i)));
    }
    return new MapValue(entries);
  }

  static boolean isContainer(Value value) {
    return value instanceof MapValue || value instanceof ListValue || value instanceof SetValue;
  }

  private static String key(String name, @Nullable Object key) {
    Object plain = Documents.unwrap(key);
    if (plain == null) {
      throw FunctionArguments.refuse(name, null, "Give every field a name.");
    }
    return Texts.of(plain);
  }

  private static Expr build(String name, List<Expr> arguments, boolean skipNulls) {
    boolean object = name.endsWith("object");
    if (object && arguments.size() % 2 != 0) {
      throw ErrorCode.NO_SUCH_FUNCTION.error(
          name + " takes names and values in pairs. Add the last value.");
    }
    return FunctionCall.takingNulls(
        skipNulls ? name + "_absent_on_null" : name,
        JSON,
        withRowsAsObjects(arguments),
        (v, frame) -> container(name, object, v, skipNulls));
  }

  /** An array of the values, or an object of names and values in turn. */
  static Value container(
      String name, boolean object, @Nullable Object[] values, boolean skipNulls) {
    if (!object) {
      Stream<@Nullable Object> kept =
          Arrays.stream(values).filter(each -> each != null || !skipNulls);
      return ResultSize.checked(name, new ListValue(kept.map(Documents::toValue).toList()));
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i += 2) {
      if (values[i + 1] != null || !skipNulls) {
        entries.put(key(name, values[i]), Documents.toValue(values[i + 1]));
      }
    }
    return ResultSize.checked(name, new MapValue(entries));
  }

  /** {@code ||}: two objects give one with the fields of both, and anything else an array. */
  static Expr merge(List<Expr> arguments) {
    return FunctionCall.strict(
        "json_concat",
        JSON,
        FunctionArguments.castAll(arguments, JSON),
        (v, frame) -> {
          if (v[0] instanceof MapValue first && v[1] instanceof MapValue second) {
            Map<String, Value> entries = new LinkedHashMap<>(first.entries());
            entries.putAll(second.entries());
            return ResultSize.checked("||", new MapValue(entries));
          }
          return ResultSize.checked(
              "||",
              new ListValue(
                  Arrays.stream(v)
                      .map(Value.class::cast)
                      .flatMap(side -> elements(side).orElse(List.of(side)).stream())
                      .toList()));
        });
  }

  /** A JSON null in a column or at a path reads as NULL, but is not missing. */
  private static Expr typeOf(String name, Expr document) {
    Expr type =
        FunctionCall.strict(
            name, VARCHAR, List.of(Cast.to(document, JSON)), (v, frame) -> typeOf((Value) v[0]));
    return document instanceof PathRef || document instanceof ColumnRef
        ? Case.of(
            List.of(
                new IsMissing(document),
                Constant.NULL,
                Coalesce.of(List.of(type, Constant.of("null")))))
        : type;
  }

  private static String typeOf(Value value) {
    if (isContainer(value)) {
      return value instanceof MapValue ? "object" : "array";
    }
    return value instanceof Num
        ? "number"
        : value instanceof Bool ? "boolean" : value == Null.NULL ? "null" : "string";
  }

  private static boolean is(String kind, Object value, SqlType type) {
    try {
      Value document = (Value) requireNonNull(Cast.convert(value, type, JSON));
      return kind.equals("value")
          || kind.equals(isContainer(document) ? typeOf(document) : "scalar");
    } catch (PartitaException notJson) {
      return false;
    }
  }

  private static Value withoutNulls(Value value) {
    if (value instanceof MapValue map) {
      return new MapValue(
          Maps.transformValues(
              Maps.filterValues(map.entries(), each -> each != Null.NULL),
              JsonFunctions::withoutNulls));
    }
    return value instanceof ListValue list
        ? new ListValue(list.elements().stream().map(JsonFunctions::withoutNulls).toList())
        : value;
  }

  private static Expr extract(String name, List<Expr> arguments) {
    return extract(
        name,
        arguments.get(0),
        new ArrayValue(FunctionArguments.castAll(arguments.subList(1, arguments.size()), VARCHAR)));
  }

  private static Expr extract(String name, Expr document, Expr path) {
    return FunctionCall.strict(
        name,
        JSON,
        List.of(Cast.to(document, JSON), path),
        (v, frame) -> {
          Value value = (Value) v[0];
          for (Object each : ArrayFunctions.list(v[1])) {
            if (value == null || !(each instanceof String step)) {
              return null;
            }
            value =
                PathRef.from(
                    value,
                    value instanceof ListValue && step.matches("[-+]?\\d{1,9}")
                        ? new Path.Element(Integer.parseInt(step))
                        : new Path.Field(step));
          }
          return value;
        });
  }
}
