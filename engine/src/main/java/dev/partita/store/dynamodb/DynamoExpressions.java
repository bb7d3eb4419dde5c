package dev.partita.store.dynamodb;

import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import dev.partita.store.item.Value;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.ExpressionPrinter;
import dev.partita.store.table.TableDef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The expressions of one request, in which every name and every value is a placeholder. */
final class DynamoExpressions {
  private final BiMap<String, String> names = HashBiMap.create();
  private final Map<String, AttributeValue> values = new LinkedHashMap<>();

  /** The names used so far, or null, since the service refuses an empty map. */
  @Nullable Map<String, String> names() {
    return names.isEmpty() ? null : names;
  }

  @Nullable Map<String, AttributeValue> values() {
    return values.isEmpty() ? null : values;
  }

  String name(String name) {
    return names
        .inverse()
        .computeIfAbsent(name, unused -> "#" + Integer.toString(names.size(), 36));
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
    if (simple.equals(Condition.ALWAYS)) {
      return null;
    }
    TextSink sink = new TextSink();
    sink.print(simple);
    return sink.text.toString();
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
    TextSink sink = new TextSink();
    sink.print(edits);
    return String.join("", sink.clauses.values());
  }

  private String partition(TableDef table) {
    return name(table.key().partition().name());
  }

  /** Keeps the text of one expression. */
  private final class TextSink extends ExpressionPrinter {
    final Map<Clause, StringBuilder> clauses = new LinkedHashMap<>();
    StringBuilder text = new StringBuilder();

    @Override
    protected void clause(Clause clause) {
      text = clauses.computeIfAbsent(clause, unused -> new StringBuilder());
    }

    @Override
    protected void text(String syntax) {
      text.append(syntax);
    }

    @Override
    protected void name(String name) {
      text.append(DynamoExpressions.this.name(name));
    }

    @Override
    protected void value(Value value) {
      text.append(DynamoExpressions.this.value(value));
    }
  }
}
