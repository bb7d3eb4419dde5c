package dev.partita.sql.function;

import static dev.partita.sql.function.ArrayFunctions.list;
import static dev.partita.sql.type.SqlType.BOOLEAN;
import static dev.partita.sql.type.SqlType.JSON;

import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import dev.partita.sql.expr.Arithmetic;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Functions that give a changed copy of a document: {@code jsonb_set}, {@code -} and their kin. */
record JsonEdits(String name, JsonEdits.Edit edit, List<?> path, Value value) {
  /** What happens at the end of a path. */
  enum Edit {
    SET,
    REPLACE,
    INSERT_BEFORE,
    INSERT_AFTER,
    DELETE
  }

  static void declare(FunctionRegistry registry) {
    registry.add("jsonb_set", 3, 4, (name, a) -> put(name, a, Edit.SET, Edit.SET, Edit.REPLACE));
    registry.add(
        "jsonb_insert",
        3,
        4,
        (name, a) -> put(name, a, Edit.INSERT_BEFORE, Edit.INSERT_AFTER, Edit.INSERT_BEFORE));
    registry.add(
        "#-",
        2,
        (name, a) ->
            FunctionCall.strict(
                "jsonb_delete_path",
                JSON,
                List.of(Cast.to(a.get(0), JSON), texts(a.get(1))),
                (v, frame) ->
                    new JsonEdits(name, Edit.DELETE, list(v[1]), Null.NULL).applyTo((Value) v[0])));
  }

  /** A path or a list of keys. */
  static Expr texts(Expr array) {
    return array.type().equals(ArrayFunctions.TEXTS)
        ? array
        : new Cast(array, ArrayFunctions.TEXTS);
  }

  /** The optional fourth argument chooses the edit. */
  private static Expr put(
      String name, List<Expr> arguments, Edit usual, Edit ifTrue, Edit ifFalse) {
    List<Expr> operands =
        new ArrayList<>(
            FunctionArguments.cast(name, arguments, List.of(JSON, SqlType.ANY, JSON, BOOLEAN)));
    operands.set(1, texts(arguments.get(1)));
    return FunctionCall.strict(
        name,
        JSON,
        List.copyOf(operands),
        (v, frame) -> {
          Edit edit = v.length < 4 ? usual : (Boolean) v[3] ? ifTrue : ifFalse;
          return ResultSize.checked(
              name, new JsonEdits(name, edit, list(v[1]), (Value) v[2]).applyTo((Value) v[0]));
        });
  }

  private Value applyTo(Value document) {
    if (!JsonFunctions.isContainer(document)) {
      throw FunctionArguments.refuse(name, document, "Give an object or an array.");
    }
    return path.isEmpty()
        ? JsonFunctions.elements(document).<Value>map(ListValue::new).orElse(document)
        : edited(document, 0);
  }

  /** A path that leads nowhere before its last step changes nothing. */
  private Value edited(Value document, int depth) {
    if (!(path.get(depth) instanceof String step)) {
      throw FunctionArguments.refuse(name, path, "Leave NULL out of the path.");
    }
    return document instanceof MapValue map
        ? inObject(new LinkedHashMap<>(map.entries()), step, depth)
        : JsonFunctions.elements(document)
            .map(elements -> inArray(new ArrayList<>(elements), step, depth))
            .orElse(document);
  }

  private Value inObject(Map<String, Value> fields, String key, int depth) {
    if (depth < path.size() - 1) {
      fields.computeIfPresent(key, (unused, inner) -> edited(inner, depth + 1));
      return new MapValue(fields);
    }
    switch (edit) {
      case SET -> fields.put(key, value);
      case REPLACE -> fields.replace(key, value);
      case DELETE -> fields.remove(key);
      case INSERT_BEFORE, INSERT_AFTER -> {
        if (fields.putIfAbsent(key, value) != null) {
          throw FunctionArguments.refuse(
              name, key, "The object has that field: use jsonb_set to replace it.");
        }
      }
    }
    return new MapValue(fields);
  }

  private Value inArray(List<Value> elements, String step, int depth) {
    Integer position = Ints.tryParse(step);
    if (position == null) {
      throw FunctionArguments.refuse(name, step, "A step into an array is a position, from 0.");
    }
    int at = position < 0 ? elements.size() + position : position;
    boolean last = depth == path.size() - 1;
    if (at < 0 || at >= elements.size()) {
      if (last && edit != Edit.REPLACE && edit != Edit.DELETE) {
        elements.add(at < 0 ? 0 : elements.size(), value);
      }
    } else if (!last) {
      elements.set(at, edited(elements.get(at), depth + 1));
    } else {
      switch (edit) {
        case SET, REPLACE -> elements.set(at, value);
        case INSERT_BEFORE -> elements.add(at, value);
        case INSERT_AFTER -> elements.add(at + 1, value);
        case DELETE -> elements.remove(at);
      }
    }
    return new ListValue(elements);
  }

  /**
   * Whether {@code left - right} may take something out of a document. A path less a number cannot.
   */
  static boolean mayDelete(SqlType left, SqlType right) {
    boolean keys = right.family() == SqlType.Family.TEXT || right.kind() == SqlType.Kind.ARRAY;
    return left.equals(JSON) ? keys || right.isInteger() : left.equals(SqlType.ANY) && keys;
  }

  /** A document without a key, some keys or a position. One that is a scalar is subtracted from. */
  static Expr minus(Expr document, Expr removed) {
    return FunctionCall.strict(
        "jsonb_delete",
        document.type(),
        List.of(document, removed.type().kind() == SqlType.Kind.ARRAY ? texts(removed) : removed),
        (v, frame) -> {
          Value whole = Documents.toValue(v[0]);
          if (!JsonFunctions.isContainer(whole)) {
            Object difference =
                Arithmetic.of(
                        Arithmetic.Operator.MINUS,
                        Constant.of(Casts.cast(v[0], SqlType.NUMBER)),
                        Constant.of(Casts.cast(v[1], SqlType.NUMBER)))
                    .eval(frame);
            return Casts.cast(difference, document.type());
          } else if (!(v[1] instanceof Long)) {
            return without(
                whole, new HashSet<>(v[1] instanceof List<?> keys ? keys : List.of(v[1])));
          } else if (whole instanceof MapValue) {
            throw FunctionArguments.refuse(
                "-", v[1], "An object has no positions: give the name of a field.");
          }
          return new JsonEdits("-", Edit.DELETE, List.of(v[1].toString()), Null.NULL)
              .applyTo(whole);
        });
  }

  private static Value without(Value document, Set<?> keys) {
    return document instanceof MapValue map
        ? new MapValue(Maps.filterKeys(map.entries(), key -> !keys.contains(key)))
        : new ListValue(
            JsonFunctions.elements(document).orElseThrow().stream()
                .filter(each -> !(each instanceof Text text && keys.contains(text.value())))
                .toList());
  }
}
