package dev.partita.server.expression;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.partita.server.protocol.ServiceException;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Path;
import dev.partita.store.item.PrefixRange;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.TypeTag;
import dev.partita.store.item.Value;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Operand;
import dev.partita.store.table.KeySchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A query's key condition, as the range of values that it leaves each attribute that it names. */
public final class KeyCondition {
  /** The test of one attribute. Only an equality can address a partition. */
  private record Clause(
      List<Value> values, boolean isEquality, Function<List<Scalar>, KeyRange> range) {}

  private final Map<String, Clause> clauses = new LinkedHashMap<>();
  private final boolean legacy;

  /** Throws unless the condition is of the form that a query takes, whatever its table. */
  public KeyCondition(Condition condition, boolean legacy) {
    this.legacy = legacy;
    add(condition);
  }

  private void add(Condition condition) {
    if (condition instanceof Condition.All all) {
      all.conditions().forEach(this::add);
    } else if (condition instanceof Condition.Compare compare
        && compare.comparison() != Comparison.NE) {
      boolean mirrored = compare.left() instanceof Operand.Literal;
      Comparison comparison = mirrored ? compare.comparison().mirrored() : compare.comparison();
      List<Operand> sides = List.of(compare.left(), compare.right());
      add(
          comparison.symbol(),
          mirrored ? Lists.reverse(sides) : sides,
          values -> comparison.range(values.get(0)));
    } else if (condition instanceof Condition.Between between) {
      add(
          "BETWEEN",
          List.of(between.operand(), between.low(), between.high()),
          values -> new KeyRange(values.get(0), true, values.get(1), true));
    } else if (condition instanceof Condition.BeginsWith begins) {
      add(
          "begins_with",
          List.of(begins.whole(), begins.prefix()),
          values -> KeyRange.beginningWith(values.get(0)));
    } else {
      throw ServiceException.validation(
          legacy
              ? "Attempted conditional constraint is not an indexable operation"
              : "Invalid operator used in KeyConditionExpression: " + operatorOf(condition));
    }
  }

  private void add(
      String operator, List<Operand> operands, Function<List<Scalar>, KeyRange> range) {
    List<Path> paths =
        operands.stream()
            .filter(Operand.At.class::isInstance)
            .map(each -> ((Operand.At) each).path())
            .toList();
    if (operands.stream().anyMatch(Operand.Size.class::isInstance)) {
      throw ServiceException.validation("KeyConditionExpressions cannot contain nested operations");
    } else if (paths.size() != 1) {
      throw invalid(
          paths.isEmpty()
              ? "No key attribute specified"
              : "Multiple attribute names used in one condition");
    } else if (!(operands.get(0) instanceof Operand.At)) {
      throw invalid(operator + " operator must have the key attribute as its first operand");
    } else if (!paths.get(0).steps().isEmpty()) {
      throw ServiceException.validation(
          "KeyConditionExpressions cannot have conditions on nested attributes");
    }
    List<Value> values =
        operands.stream().skip(1).map(each -> ((Operand.Literal) each).value()).toList();
    if (clauses.put(paths.get(0).attribute(), new Clause(values, operator.equals("="), range))
        != null) {
      throw ServiceException.validation(
          "KeyConditionExpressions must only contain one condition per key");
    }
  }

  private static ServiceException invalid(String fault) {
    return ServiceException.validation("Invalid condition in KeyConditionExpression: " + fault);
  }

  private static String operatorOf(Condition condition) {
    if (condition instanceof Condition.Not not) {
      return not.condition() instanceof Condition.Exists ? "attribute_not_exists" : "NOT";
    } else if (condition instanceof Condition.Exists) {
      return "attribute_exists";
    } else if (condition instanceof Condition.HasType) {
      return "attribute_type";
    } else if (condition instanceof Condition.Contains) {
      return "contains";
    } else if (condition instanceof Condition.OneOf) {
      return "IN";
    }
    return condition instanceof Condition.Any ? "OR" : "<>";
  }

  /** The partition key's value. Throws unless the condition suits {@code key} as a whole. */
  public Scalar partition(KeySchema key) {
    if (key.isMultiAttribute()) {
      MultiAttributeConditions.check(key, Maps.transformValues(clauses, Clause::isEquality));
      return KeySchema.pack(equated(key.partitionAttributes()));
    }
    Clause clause = clauses.get(key.partition().name());
    KeySchema.Attribute sort = key.sort();
    if (clauses.isEmpty() || clauses.size() > 2) {
      throw ServiceException.validation("Conditions can be of length 1 or 2 only");
    } else if (clause == null) {
      throw missed(key.partition());
    } else if (clauses.size() == 2 && sort != null && !clauses.containsKey(sort.name())) {
      throw missed(sort);
    }
    Scalar value = values(clause, key.partition()).get(0);
    if (!clause.isEquality || clauses.size() > key.names().size()) {
      throw ServiceException.validation("Query key condition not supported");
    }
    return value;
  }

  /** The values that a key attribute is compared with, if any. */
  public List<Scalar> values(KeySchema.Attribute attribute) {
    Clause clause = clauses.get(attribute.name());
    return clause == null ? List.of() : values(clause, attribute);
  }

  private List<Scalar> equated(List<KeySchema.Attribute> attributes) {
    return attributes.stream().map(each -> values(each).get(0)).toList();
  }

  /** The sort keys that pass, once {@link #partition} has accepted the condition. */
  public KeyRange sortRange(KeySchema key) {
    List<KeySchema.Attribute> named =
        key.sortAttributes().stream().filter(each -> clauses.containsKey(each.name())).toList();
    if (named.isEmpty()) {
      return KeyRange.ALL;
    }
    KeySchema.Attribute last = named.get(named.size() - 1);
    return key.sortRange(
        new PrefixRange(
            equated(named.subList(0, named.size() - 1)),
            requireNonNull(clauses.get(last.name())).range.apply(values(last))));
  }

  private static List<Scalar> values(Clause clause, KeySchema.Attribute attribute) {
    if (!clause.values.stream()
        .allMatch(value -> TypeTag.of(value) == TypeTag.of(attribute.kind()))) {
      throw ServiceException.invalidParameter(
          "Condition parameter type does not match schema type");
    }
    return Lists.transform(clause.values, Scalar.class::cast);
  }

  static ServiceException missed(KeySchema.Attribute attribute) {
    return ServiceException.validation(
        "Query condition missed key schema element: " + attribute.name());
  }
}
