package dev.partita.store.request;

import dev.partita.store.item.Binary;
import dev.partita.store.item.Item;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.SubstringSearch;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.request.ExpressionPrinter.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test that the store makes of the item that a write addresses. It is true or false, never
 * unknown.
 */
public sealed interface Condition {
  Condition ALWAYS = new All(List.of());

  /** Whether it is true of {@code item}, which is null when there is none. */
  boolean holds(@Nullable Item item);

  /** Spells it for {@link ExpressionPrinter#print(Condition)}. */
  void printTo(ExpressionPrinter out);

  /** The path holds a value. An item exists when its partition key does. */
  record Exists(Path path) implements Condition {
    @Override
    public boolean holds(@Nullable Item item) {
      return path.in(item) != null;
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.call(Symbol.ATTRIBUTE_EXISTS, path, null);
    }
  }

  /** The path holds a map, so that an update may set a field of it. */
  record IsMap(Path path) implements Condition {
    @Override
    public boolean holds(@Nullable Item item) {
      return path.in(item) instanceof MapValue;
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.call(Symbol.ATTRIBUTE_TYPE, path, new Text("M"));
    }
  }

  /**
   * Any values may be equal, but only scalars of one kind have an order. With a side absent or of
   * another type, only {@code NE} holds.
   */
  record Compare(Operand left, Comparison comparison, Operand right) implements Condition {
    @Override
    public boolean holds(@Nullable Item item) {
      Value first = left.in(item);
      Value second = right.in(item);
      if (comparison == Comparison.EQ || comparison == Comparison.NE) {
        return (first != null && first.equals(second)) == (comparison == Comparison.EQ);
      }
      return first instanceof Scalar a
          && second instanceof Scalar b
          && a.kind() == b.kind()
          && comparison.holds(a.compareTo(b));
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.infix(left, Symbol.COMPARISON, comparison.symbol(), right);
    }
  }

  /** The path holds a string or binary with this prefix. */
  record BeginsWith(Path path, Scalar prefix) implements Condition {
    @Override
    public boolean holds(@Nullable Item item) {
      Value whole = path.in(item);
      if (whole instanceof Text text && prefix instanceof Text start) {
        return text.value().startsWith(start.value());
      }
      return whole instanceof Binary bytes
          && prefix instanceof Binary start
          && bytes.startsWith(start);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.call(Symbol.BEGINS_WITH, path, prefix);
    }
  }

  /** The path holds a string with this substring, or a set or list with this member. */
  record Contains(Path path, Value part) implements Condition {
    @Override
    public boolean holds(@Nullable Item item) {
      Value whole = path.in(item);
      if (whole instanceof Scalar) {
        return SubstringSearch.contains(whole, part);
      }
      if (whole instanceof SetValue set && part instanceof Scalar member) {
        return set.members().contains(member);
      }
      return whole instanceof ListValue list && list.elements().contains(part);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.call(Symbol.CONTAINS, path, part);
    }
  }

  /** The opposite of a condition. */
  record Not(Condition condition) implements Condition {
    @Override
    public boolean holds(@Nullable Item item) {
      return !condition.holds(item);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      if (condition instanceof Exists exists) {
        out.call(Symbol.ATTRIBUTE_NOT_EXISTS, exists.path(), null);
      } else {
        out.operator(Symbol.NOT, "NOT ");
        out.junction(Symbol.AND, " AND ", List.of(condition));
      }
    }
  }

  /** Every one holds. */
  record All(List<Condition> conditions) implements Condition {
    @Override
    public boolean holds(@Nullable Item item) {
      return !anyIs(false, conditions, item);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.junction(Symbol.AND, " AND ", conditions);
    }
  }

  /** At least one holds. */
  record Any(List<Condition> conditions) implements Condition {
    @Override
    public boolean holds(@Nullable Item item) {
      return anyIs(true, conditions, item);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.junction(Symbol.OR, " OR ", conditions);
    }
  }

  private static boolean anyIs(boolean wanted, List<Condition> conditions, @Nullable Item item) {
    for (Condition condition : conditions) {
      if (condition.holds(item) == wanted) {
        return true;
      }
    }
    return false;
  }
}
