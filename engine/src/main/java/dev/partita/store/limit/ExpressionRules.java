package dev.partita.store.limit;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.error.StoreRule;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.ExpressionPrinter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How large a write's condition and edits may be. It counts their text without making it. */
public final class ExpressionRules extends ExpressionPrinter {
  private final long maxBytes;
  private final long maxOperators;
  private final Map<String, Integer> placeholders = new HashMap<>(4);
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
    print(condition);
    if (isFull()) {
      return false;
    }
    length = 0;
    operators = 0;
    print(edits);
    return !isFull() && substitutedBytes <= limits.get(Limit.EXPRESSION_VALUE_BYTES);
  }

  /** A map may have an empty key, but no expression can name it. */
  private boolean hasEmptyName() {
    return placeholders.containsKey("");
  }

  public static void check(Limits limits, String table, Condition condition, List<Edit> edits) {
    ExpressionRules measure = new ExpressionRules(limits);
    boolean smallEnough = measure.isSmallEnough(limits, condition, edits);
    if (measure.hasEmptyName()) {
      throw ErrorCode.BAD_VALUE.error(
          "A write to table "
              + table
              + " has an empty name in a path. Give the attribute a name, or set the whole map.");
    } else if (!smallEnough) {
      PartitaException failure =
          ErrorCode.LIMIT.error(
              "A write to table %s has too large an expression. Its condition and its update may each take %s, with %s operators and %s of values. Split the write, or put the whole item."
                  .formatted(
                      table,
                      limits.describeBytes(Limit.EXPRESSION_BYTES),
                      limits.get(Limit.EXPRESSION_OPERATORS),
                      limits.describeBytes(Limit.EXPRESSION_VALUE_BYTES)));
      throw measure.operators > measure.maxOperators
          ? failure.breaking(StoreRule.EXPRESSION_OPERATORS, measure.operators)
          : failure.breaking(StoreRule.EXPRESSION_SIZE);
    }
  }

  @Override
  protected boolean isFull() {
    return length > maxBytes || operators > maxOperators;
  }

  @Override
  protected void symbol(Symbol symbol) {
    operators++;
  }

  @Override
  protected void name(String name) {
    Integer known = placeholders.get(name);
    if (known == null) {
      known = placeholderLength(placeholders.size());
      placeholders.put(name, known);
      substitutedBytes += known + Text.sizeOf(name);
    }
    length += known;
  }

  @Override
  protected void value(Value value) {
    int placeholder = placeholderLength(literals++);
    length += placeholder;
    substitutedBytes += placeholder + value.size();
  }

  /** A bracket is counted with its partner as it opens, so that a deep descent ends sooner. */
  @Override
  protected void text(String syntax) {
    if (!syntax.equals(")")) {
      length += syntax.length() + (syntax.endsWith("(") ? 1 : 0);
    }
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
