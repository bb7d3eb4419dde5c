package dev.partita.server.partiql;

import static dev.partita.server.protocol.ServiceException.validation;

import dev.partita.store.expression.Conditions;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.TypeTag;
import dev.partita.store.item.Value;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Operand;
import dev.partita.store.table.KeySchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A WHERE as an equality on each attribute of a table's key, and the rest of it.
 *
 * @param rest the other conditions that are joined to those by AND
 */
public record KeyEquality(Key key, List<Condition> rest) {
  /** Null unless the condition addresses one item. */
  public static @Nullable KeyEquality find(KeySchema schema, Condition where) {
    checkWhole(schema, where);
    Map<String, Value> values = new HashMap<>();
    List<Condition> rest = new ArrayList<>();
    for (Condition part : Conditions.conjuncts(where)) {
      KeySchema.Attribute attribute =
          valuesOf(schema.partition(), part).isEmpty() ? schema.sort() : schema.partition();
      List<Value> listed = attribute == null ? List.of() : valuesOf(attribute, part);
      if (attribute == null || listed.size() != 1) {
        rest.add(part);
        continue;
      }
      Value value = listed.get(0);
      Value earlier = values.put(attribute.name(), keyValue(attribute, value));
      if (earlier != null && !earlier.equals(value)) {
        throw validation(
            "Multiple conditions on same key %s. Only single item Update/Insert/Delete are supported"
                .formatted(attribute.name()));
      }
    }
    Key key = schema.find(Item.of(values));
    return key == null ? null : new KeyEquality(key, rest);
  }

  /** The values that an equality or an IN leaves the attribute; none if it is another condition. */
  public static List<Value> valuesOf(KeySchema.Attribute attribute, Condition condition) {
    Operand key = new Operand.At(Path.of(attribute.name()));
    List<Operand> candidates = List.of();
    if (condition instanceof Condition.OneOf in && in.operand().equals(key)) {
      candidates = in.candidates();
    } else if (condition instanceof Condition.Compare compare
        && compare.comparison() == Comparison.EQ) {
      if (compare.left().equals(key)) {
        candidates = List.of(compare.right());
      } else if (compare.right().equals(key)) {
        candidates = List.of(compare.left());
      }
    }
    return candidates.stream().allMatch(Operand.Literal.class::isInstance)
        ? candidates.stream().map(each -> ((Operand.Literal) each).value()).toList()
        : List.of();
  }

  /** The value, which must be of the attribute's type. */
  public static Scalar keyValue(KeySchema.Attribute attribute, Value value) {
    if (!(value instanceof Scalar scalar)) {
      throw validation(
          "Key value must be of type S, N, or B. Key name: %s, Key type: %s"
              .formatted(attribute.name(), TypeTag.of(value)));
    } else if (scalar.kind() != attribute.kind()) {
      throw validation(
          "Key attribute's data type should match its data type in table's schema: Key "
              + attribute.name());
    }
    return scalar;
  }

  /** Throws if the condition steps into a key attribute. */
  static void checkWhole(KeySchema schema, Condition condition) {
    for (Path path : Conditions.paths(condition)) {
      if (!path.steps().isEmpty() && schema.has(path.attribute())) {
        throw validation(
            "Key attributes must be scalars; list random access '[]' and map lookup '.' are not allowed: Key "
                + path.attribute());
      }
    }
  }
}
