package dev.partita.store.request;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.error.StoreRule;
import dev.partita.store.item.Item;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Text;
import dev.partita.store.item.TypeTag;
import dev.partita.store.item.Value;
import dev.partita.store.request.ExpressionPrinter.Symbol;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that the store works out from an item. */
public sealed interface Operand {
  /** Its value in an update of {@code item}, on its way to {@code target}. */
  Value evaluate(Item item, Path target);

  /** Its value as a side of a comparison, or null if the item has none. */
  default @Nullable Value in(@Nullable Item item) {
    throw onlyInUpdates();
  }

  /** Throws if arithmetic stands anywhere but outermost. */
  default void check(boolean outermost) {}

  /** Spells it for a printer. */
  void printTo(ExpressionPrinter out);

  /** A value sent with the request. */
  record Literal(Value value) implements Operand {
    @Override
    public Value evaluate(Item item, Path target) {
      return value;
    }

    @Override
    public Value in(@Nullable Item item) {
      return value;
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.value(value);
    }
  }

  /** What the item holds at a path. */
  record At(Path path) implements Operand {
    @Override
    public Value evaluate(Item item, Path target) {
      Value value = path.in(item);
      if (value == null) {
        throw Edit.cannotUpdate(target, "the item has no " + path + ". Give it a default.")
            .breaking(StoreRule.OPERAND_MISSING);
      }
      return value;
    }

    @Override
    public @Nullable Value in(@Nullable Item item) {
      return path.in(item);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.path(path);
    }
  }

  /**
   * The length of a string or a binary, or how many a set, list or map holds. Only in conditions.
   */
  record Size(Operand operand) implements Operand {
    @Override
    public Value evaluate(Item item, Path target) {
      throw Edit.cannotUpdate(target, "size is only for conditions.");
    }

    @Override
    public @Nullable Value in(@Nullable Item item) {
      Value value = operand.in(item);
      if (value == null) {
        return null;
      }
      return switch (TypeTag.of(value)) {
        case S -> Num.of(((Text) value).value().length());
        case B -> Num.of(value.size());
        case SS, NS, BS -> Num.of(((SetValue) value).members().size());
        case L -> Num.of(((ListValue) value).elements().size());
        case M -> Num.of(((MapValue) value).entries().size());
        case N, BOOL, NULL -> null;
      };
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.call(Symbol.SIZE, operand);
    }
  }

  /** The sum of two numbers. Only in updates, and not nested. */
  record Plus(Operand left, Operand right) implements Operand {
    @Override
    public Value evaluate(Item item, Path target) {
      return Num.of(number(left, item, target).add(number(right, item, target)));
    }

    @Override
    public void check(boolean outermost) {
      checkSides(left, right, outermost);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.infix(left, Symbol.ARITHMETIC, "+", right);
    }
  }

  /** The difference of two numbers. Only in updates, and not nested. */
  record Minus(Operand left, Operand right) implements Operand {
    @Override
    public Value evaluate(Item item, Path target) {
      return Num.of(number(left, item, target).subtract(number(right, item, target)));
    }

    @Override
    public void check(boolean outermost) {
      checkSides(left, right, outermost);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.infix(left, Symbol.ARITHMETIC, "-", right);
    }
  }

  /** What the item holds at a path, or else {@code otherwise}. Only in updates. */
  record IfAbsent(Path path, Operand otherwise) implements Operand {
    @Override
    public Value evaluate(Item item, Path target) {
      Value value = path.in(item);
      return value != null ? value : otherwise.evaluate(item, target);
    }

    @Override
    public void check(boolean outermost) {
      otherwise.check(false);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.call(Symbol.IF_NOT_EXISTS, new At(path), otherwise);
    }
  }

  /** One list followed by another. Only in updates. */
  record ListAppend(Operand left, Operand right) implements Operand {
    /** Stops nested appends before they multiply a list many times past what can be stored. */
    private static final int MOST_ELEMENTS = 1 << 20;

    @Override
    public Value evaluate(Item item, Path target) {
      List<Value> elements = new ArrayList<>(list(left, item, target));
      elements.addAll(list(right, item, target));
      if (elements.size() > MOST_ELEMENTS) {
        throw ErrorCode.LIMIT
            .error(
                "The update makes "
                    + target
                    + " a longer list than any item holds. Split it over several items.")
            .breaking(StoreRule.UPDATED_ITEM_SIZE);
      }
      return new ListValue(elements);
    }

    @Override
    public void check(boolean outermost) {
      checkSides(left, right, true);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.call(Symbol.LIST_APPEND, left, right);
    }
  }

  /** The failure of a condition that compares what only an update may work out. */
  static PartitaException onlyInUpdates() {
    return ErrorCode.BAD_VALUE.error(
        "A condition compares only paths and values. Work the value out before sending it.");
  }

  private static void checkSides(Operand left, Operand right, boolean allowed) {
    if (!allowed) {
      throw ErrorCode.BAD_VALUE.error(
          "An update cannot nest + or -. Work the value out before sending it.");
    }
    left.check(false);
    right.check(false);
  }

  private static BigDecimal number(Operand operand, Item item, Path target) {
    if (operand.evaluate(item, target) instanceof Num number) {
      return number.decimal();
    }
    throw Edit.cannotUpdate(target, "+ and - need two numbers.").breaking(StoreRule.OPERAND_TYPE);
  }

  private static List<Value> list(Operand operand, Item item, Path target) {
    if (operand.evaluate(item, target) instanceof ListValue list) {
      return list.elements();
    }
    throw Edit.cannotUpdate(target, "list_append needs two lists.")
        .breaking(StoreRule.OPERAND_TYPE);
  }
}
