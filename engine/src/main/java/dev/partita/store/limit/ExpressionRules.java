package dev.partita.store.limit;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Path;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How large a write's condition and edits may be. */
public final class ExpressionRules {
  private final long maxBytes;
  private final long maxOperators;
  private final Map<String, Integer> placeholders = new HashMap<>();
  private int literals;
  private long substitutedBytes;

  /** The length so far of the expression being measured, as the service's language writes it. */
  private long length;

  /**
   * Its operators and functions. The guide bounds only an update's, but the service every one's.
   */
  private int operators;

  private ExpressionRules(Limits limits) {
    maxBytes = limits.get(Limit.EXPRESSION_BYTES);
    maxOperators = limits.get(Limit.EXPRESSION_OPERATORS);
  }

  /** Whether the service would take these, written with the shortest placeholders. */
  public static boolean fits(Limits limits, Condition condition, List<Edit> edits) {
    ExpressionRules measure = new ExpressionRules(limits);
    return measure.isSmallEnough(limits, condition, edits) && !measure.hasEmptyName();
  }

  private boolean isSmallEnough(Limits limits, Condition condition, List<Edit> edits) {
    condition(condition, false);
    if (isTooLong()) {
      return false;
    }
    length = 0;
    operators = 0;
    edits(edits);
    return !isTooLong() && substitutedBytes <= limits.get(Limit.EXPRESSION_VALUE_BYTES);
  }

  /** A map may have an empty key, but no expression can name it. */
  private boolean hasEmptyName() {
    return placeholders.containsKey("");
  }

  static void check(Limits limits, String table, Condition condition, List<Edit> edits) {
    ExpressionRules measure = new ExpressionRules(limits);
    boolean smallEnough = measure.isSmallEnough(limits, condition, edits);
    if (measure.hasEmptyName()) {
      throw ErrorCode.BAD_VALUE.error(
          "A write to table "
              + table
              + " has an empty name in a path. Give the attribute a name, or set the whole map.");
    } else if (!smallEnough) {
      throw ErrorCode.LIMIT.error(
          "A write to table "
              + table
              + " has too large an expression. Its condition and its update"
              + " may each take "
              + limits.describeBytes(Limit.EXPRESSION_BYTES)
              + ", with "
              + limits.get(Limit.EXPRESSION_OPERATORS)
              + " operators and "
              + limits.describeBytes(Limit.EXPRESSION_VALUE_BYTES)
              + " of values. Split the write, or put the whole item.");
    }
  }

  /** Also ends the descent, so that no expression is deep enough to overflow the stack. */
  private boolean isTooLong() {
    return length > maxBytes || operators > maxOperators;
  }

  private void condition(Condition condition, boolean nested) {
    if (isTooLong()) {
      return;
    }
    operators += operatorsOf(condition);
    if (condition instanceof Condition.All all) {
      junction(all.conditions(), " AND ", nested);
    } else if (condition instanceof Condition.Any any) {
      junction(any.conditions(), " OR ", nested);
    } else if (condition instanceof Condition.Not not) {
      text("NOT ");
      condition(not.condition(), true);
    } else if (condition instanceof Condition.Exists exists) {
      text("attribute_exists()");
      path(exists.path());
    } else if (condition instanceof Condition.IsMap isMap) {
      call("attribute_type(,)", isMap.path(), new Text("M"));
    } else if (condition instanceof Condition.BeginsWith begins) {
      call("begins_with(,)", begins.path(), begins.prefix());
    } else if (condition instanceof Condition.Contains contains) {
      call("contains(,)", contains.path(), contains.part());
    } else if (condition instanceof Condition.Compare compare) {
      text(compare.comparison().symbol());
      operand(compare.left());
      operand(compare.right());
    }
  }

  /** Those of its parts aside. A negated test of existence is one function. */
  private static int operatorsOf(Condition condition) {
    if (condition instanceof Condition.All all) {
      return Math.max(0, all.conditions().size() - 1);
    } else if (condition instanceof Condition.Any any) {
      return Math.max(0, any.conditions().size() - 1);
    }
    return condition instanceof Condition.Not not && not.condition() instanceof Condition.Exists
        ? 0
        : 1;
  }

  private void junction(List<Condition> parts, String word, boolean nested) {
    text(nested ? "()" : "");
    for (int i = 0; i < parts.size(); i++) {
      text(i > 0 ? word : "");
      condition(parts.get(i), true);
    }
  }

  private void edits(List<Edit> edits) {
    Set<String> clauses = new HashSet<>();
    for (Edit edit : edits) {
      String clause = " REMOVE ";
      if (edit instanceof Edit.Assign assign) {
        clause = " SET ";
        text("=");
        path(edit.path());
        operand(assign.value());
      } else if (edit instanceof Edit.AddMembers add) {
        clause = " ADD ";
        call(" ", edit.path(), add.members());
      } else if (edit instanceof Edit.DeleteMembers delete) {
        clause = " DELETE ";
        call(" ", edit.path(), delete.members());
      } else {
        path(edit.path());
      }
      text(clauses.add(clause) ? clause : ",");
    }
    length--; // No space comes before the first clause.
  }

  private void operand(Operand operand) {
    if (isTooLong()) {
      return;
    }
    if (operand instanceof Operand.Literal literal) {
      literal(literal.value());
    } else if (operand instanceof Operand.At at) {
      path(at.path());
    } else if (operand instanceof Operand.Plus plus) {
      operator("+", plus.left(), plus.right());
    } else if (operand instanceof Operand.Minus minus) {
      operator("-", minus.left(), minus.right());
    } else if (operand instanceof Operand.ListAppend append) {
      operator("list_append(,)", append.left(), append.right());
    } else if (operand instanceof Operand.IfAbsent absent) {
      operator("if_not_exists(,)", new Operand.At(absent.path()), absent.otherwise());
    }
  }

  private void operator(String syntax, Operand left, Operand right) {
    operators++;
    text(syntax);
    operand(left);
    operand(right);
  }

  private void call(String syntax, Path path, Value value) {
    text(syntax);
    path(path);
    literal(value);
  }

  private void path(Path path) {
    name(path.attribute());
    for (Path.Step step : path.steps()) {
      if (step instanceof Path.Field field) {
        text(".");
        name(field.name());
      } else {
        text(step.toString());
      }
    }
  }

  private void name(String name) {
    Integer known = placeholders.get(name);
    if (known == null) {
      known = placeholderLength(placeholders.size());
      placeholders.put(name, known);
      substitutedBytes += known + Text.sizeOf(name);
    }
    length += known;
  }

  private void literal(Value value) {
    int placeholder = placeholderLength(literals++);
    length += placeholder;
    substitutedBytes += placeholder + value.size();
  }

  private void text(String syntax) {
    length += syntax.length();
  }

  /** A {@code #} or a {@code :}, then the number in base 36. */
  private static int placeholderLength(int number) {
    int characters = 2;
    for (int rest = number / 36; rest > 0; rest /= 36) {
      characters++;
    }
    return characters;
  }
}
