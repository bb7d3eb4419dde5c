package dev.partita.store.expression;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Item;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.SubstringSearch;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates a {@link Condition}. */
public final class Conditions {
  private Conditions() {}

  /** Whether {@code condition} is true of {@code item}, which is null when there is none. */
  public static boolean holds(Condition condition, @Nullable Item item) {
    if (condition instanceof Condition.All all) {
      return !anyIs(false, all.conditions(), item);
    }
    if (condition instanceof Condition.Any any) {
      return anyIs(true, any.conditions(), item);
    }
    if (condition instanceof Condition.Not not) {
      return !holds(not.condition(), item);
    }
    if (condition instanceof Condition.Exists exists) {
      return exists.path().in(item) != null;
    }
    if (condition instanceof Condition.IsMap isMap) {
      return isMap.path().in(item) instanceof MapValue;
    }
    if (condition instanceof Condition.BeginsWith begins) {
      return beginsWith(begins.path().in(item), begins.prefix());
    }
    if (condition instanceof Condition.Contains contains) {
      return contains(contains.path().in(item), contains.part());
    }
    Condition.Compare compare = (Condition.Compare) condition;
    return compare(side(compare.left(), item), compare.comparison(), side(compare.right(), item));
  }

  /** Throws if {@code condition} is malformed, whether or not evaluation would reach the fault. */
  public static void check(Condition condition) {
    if (condition instanceof Condition.All all) {
      checkEach(all.conditions());
    } else if (condition instanceof Condition.Any any) {
      checkEach(any.conditions());
    } else if (condition instanceof Condition.Not not) {
      check(not.condition());
    } else if (condition instanceof Condition.Compare compare) {
      side(compare.left(), null);
      side(compare.right(), null);
    }
  }

  private static void checkEach(List<Condition> conditions) {
    for (Condition condition : conditions) {
      check(condition);
    }
  }

  private static boolean anyIs(boolean wanted, List<Condition> conditions, @Nullable Item item) {
    for (Condition condition : conditions) {
      if (holds(condition, item) == wanted) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Value side(Operand operand, @Nullable Item item) {
    if (operand instanceof Operand.Literal literal) {
      return literal.value();
    }
    if (operand instanceof Operand.At at) {
      return at.path().in(item);
    }
    throw ErrorCode.BAD_VALUE.error(
        "A condition compares only paths and values. Work the value out before sending it.");
  }

  private static boolean compare(
      @Nullable Value left, Comparison comparison, @Nullable Value right) {
    if (comparison == Comparison.EQ || comparison == Comparison.NE) {
      return (left != null && left.equals(right)) == (comparison == Comparison.EQ);
    }
    return left instanceof Scalar a
        && right instanceof Scalar b
        && a.kind() == b.kind()
        && comparison.holds(a.compareTo(b));
  }

  private static boolean beginsWith(@Nullable Value whole, Scalar prefix) {
    if (whole instanceof Text text && prefix instanceof Text start) {
      return text.value().startsWith(start.value());
    }
    return whole instanceof Binary bytes
        && prefix instanceof Binary start
        && bytes.startsWith(start);
  }

  private static boolean contains(@Nullable Value whole, Value part) {
    if (whole instanceof Scalar) {
      return SubstringSearch.contains(whole, part);
    }
    if (whole instanceof SetValue set && part instanceof Scalar member) {
      return set.members().contains(member);
    }
    return whole instanceof ListValue list && list.elements().contains(part);
  }
}
