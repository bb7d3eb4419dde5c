package dev.partita.store.dynamodb;

import static java.util.stream.Collectors.joining;

import dev.partita.store.item.Path;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Writes the expressions of one request, in which every name and every value is a placeholder. They
 * are as short as {@link dev.partita.store.limit.ExpressionRules} takes them to be.
 */
final class DynamoExpressions {
  private final Map<String, String> placeholderOfName = new HashMap<>();
  private final Map<String, String> names = new LinkedHashMap<>();
  private final Map<String, AttributeValue> values = new LinkedHashMap<>();

  /** The names used so far, or null, since the service refuses an empty map. */
  @Nullable Map<String, String> names() {
    return names.isEmpty() ? null : names;
  }

  @Nullable Map<String, AttributeValue> values() {
    return values.isEmpty() ? null : values;
  }

  String name(String name) {
    String placeholder =
        placeholderOfName.computeIfAbsent(name, key -> "#" + Integer.toString(names.size(), 36));
    names.put(placeholder, name);
    return placeholder;
  }

  String value(Value value) {
    String placeholder = ":" + Integer.toString(values.size(), 36);
    values.put(placeholder, AttributeValues.encode(value));
    return placeholder;
  }

  /** Null for a condition that always holds. */
  @Nullable String condition(TableDef table, Condition condition) {
    Condition simple = ConditionSimplifier.simplify(condition);
    if (simple.equals(ConditionSimplifier.NEVER)) {
      return "attribute_exists(%1$s) AND attribute_not_exists(%1$s)".formatted(partition(table));
    }
    return simple.equals(Condition.ALWAYS) ? null : test(simple, false);
  }

  /** For a request that must have a condition. */
  String requiredCondition(TableDef table, Condition condition) {
    String written = condition(table, condition);
    return written != null
        ? written
        : "attribute_exists(%1$s) OR attribute_not_exists(%1$s)".formatted(partition(table));
  }

  String update(List<Edit> edits) {
    if (edits.isEmpty()) {
      // A transaction's update must have an edit, and no item has this attribute.
      return "REMOVE " + name(UUID.randomUUID().toString());
    }
    Map<String, List<String>> clauses = new LinkedHashMap<>();
    for (Edit edit : edits) {
      String clause = "REMOVE";
      String action = path(edit.path());
      if (edit instanceof Edit.Assign assign) {
        clause = "SET";
        action += "=" + operand(assign.value());
      } else if (edit instanceof Edit.AddMembers add) {
        clause = "ADD";
        action += " " + value(add.members());
      } else if (edit instanceof Edit.DeleteMembers delete) {
        clause = "DELETE";
        action += " " + value(delete.members());
      }
      clauses.computeIfAbsent(clause, word -> new ArrayList<>()).add(action);
    }
    return clauses.entrySet().stream()
        .map(clause -> clause.getKey() + " " + String.join(",", clause.getValue()))
        .collect(joining(" "));
  }

  private String partition(TableDef table) {
    return name(table.key().partition().name());
  }

  private String test(Condition condition, boolean nested) {
    if (condition instanceof Condition.All all) {
      return junction(all.conditions(), " AND ", nested);
    }
    if (condition instanceof Condition.Any any) {
      return junction(any.conditions(), " OR ", nested);
    }
    if (condition instanceof Condition.Not not) {
      return not.condition() instanceof Condition.Exists exists
          ? call("attribute_not_exists", path(exists.path()))
          : "NOT " + test(not.condition(), true);
    }
    if (condition instanceof Condition.Exists exists) {
      return call("attribute_exists", path(exists.path()));
    }
    if (condition instanceof Condition.IsMap isMap) {
      return call("attribute_type", path(isMap.path()), value(new Text("M")));
    }
    if (condition instanceof Condition.BeginsWith begins) {
      return call("begins_with", path(begins.path()), value(begins.prefix()));
    }
    if (condition instanceof Condition.Contains contains) {
      return call("contains", path(contains.path()), value(contains.part()));
    }
    Condition.Compare compare = (Condition.Compare) condition;
    return operand(compare.left()) + compare.comparison().symbol() + operand(compare.right());
  }

  private String junction(List<Condition> parts, String word, boolean nested) {
    String joined = parts.stream().map(part -> test(part, true)).collect(joining(word));
    return nested ? "(" + joined + ")" : joined;
  }

  private String operand(Operand operand) {
    if (operand instanceof Operand.Literal literal) {
      return value(literal.value());
    }
    if (operand instanceof Operand.At at) {
      return path(at.path());
    }
    if (operand instanceof Operand.Plus plus) {
      return operand(plus.left()) + "+" + operand(plus.right());
    }
    if (operand instanceof Operand.Minus minus) {
      return operand(minus.left()) + "-" + operand(minus.right());
    }
    if (operand instanceof Operand.IfAbsent absent) {
      return call("if_not_exists", path(absent.path()), operand(absent.otherwise()));
    }
    Operand.ListAppend append = (Operand.ListAppend) operand;
    return call("list_append", operand(append.left()), operand(append.right()));
  }

  private String path(Path path) {
    StringBuilder text = new StringBuilder(name(path.attribute()));
    for (Path.Step step : path.steps()) {
      text.append(step instanceof Path.Field field ? "." + name(field.name()) : step.toString());
    }
    return text.toString();
  }

  private static String call(String function, String... arguments) {
    return function + "(" + String.join(",", arguments) + ")";
  }
}
