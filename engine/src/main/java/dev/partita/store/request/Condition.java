package dev.partita.store.request;

import dev.partita.store.item.Binary;
import dev.partita.store.item.Item;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.SubstringSearch;
import dev.partita.store.item.Text;
import dev.partita.store.item.TypeTag;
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

  /** The path holds {@code value}, or nothing if that is null. */
  static Condition is(Path path, @Nullable Value value) {
    return value == null
        ? new Not(new Exists(path))
        : new Compare(new Operand.At(path), Comparison.EQ, new Operand.Literal(value));
  }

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
      out.call(Symbol.ATTRIBUTE_EXISTS, new Operand.At(path));
    }
  }

  /** The operand has a value of this type. */
  record HasType(Operand operand, TypeTag type) implements Condition {
    public HasType(Path path, TypeTag type) {
      this(new Operand.At(path), type);
    }

    @Override
    public boolean holds(@Nullable Item item) {
      Value value = operand.in(item);
      return value != null && TypeTag.of(value) == type;
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.call(Symbol.ATTRIBUTE_TYPE, operand, new Operand.Literal(new Text(type.name())));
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

  /** The operand is within two bounds, or at one. */
  record Between(Operand operand, Operand low, Operand high) implements Condition {
    @Override
    public boolean holds(@Nullable Item item) {
      return new Compare(operand, Comparison.GE, low).holds(item)
          && new Compare(operand, Comparison.LE, high).holds(item);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.infix(operand, Symbol.COMPARISON, " BETWEEN ", low);
      out.text(" AND ");
      out.print(high);
    }
  }

  /** The operand equals one of the candidates, of which there is at least one. */
  record OneOf(Operand operand, List<Operand> candidates) implements Condition {
    @Override
    public boolean holds(@Nullable Item item) {
      Value value = operand.in(item);
      return value != null && candidates.stream().anyMatch(each -> value.equals(each.in(item)));
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.print(operand);
      out.operator(Symbol.COMPARISON, " IN (");
      for (int i = 0; i < candidates.size(); i++) {
        out.text(i == 0 ? "" : ",");
        out.print(candidates.get(i));
      }
      out.text(")");
    }
  }

  /** The first is a string or binary with this prefix. */
  record BeginsWith(Operand whole, Operand prefix) implements Condition {
    public BeginsWith(Path path, Scalar prefix) {
      this(new Operand.At(path), new Operand.Literal(prefix));
    }

    @Override
    public boolean holds(@Nullable Item item) {
      Value value = whole.in(item);
      Value sought = prefix.in(item);
      if (value instanceof Text text && sought instanceof Text start) {
        return text.value().startsWith(start.value());
      }
      return value instanceof Binary bytes
          && sought instanceof Binary start
          && bytes.startsWith(start);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.call(Symbol.BEGINS_WITH, whole, prefix);
    }
  }

  /** The first is a string with this substring, or a set or list with this member. */
  record Contains(Operand whole, Operand part) implements Condition {
    public Contains(Path path, Value part) {
      this(new Operand.At(path), new Operand.Literal(part));
    }

    @Override
    public boolean holds(@Nullable Item item) {
      Value value = whole.in(item);
      Value sought = part.in(item);
      if (sought == null) {
        return false;
      } else if (value instanceof Scalar) {
        return SubstringSearch.contains(value, sought);
      } else if (value instanceof SetValue set && sought instanceof Scalar member) {
        return set.members().contains(member);
      }
      return value instanceof ListValue list && list.elements().contains(sought);
    }

    @Override
    public void printTo(ExpressionPrinter out) {
      out.call(Symbol.CONTAINS, whole, part);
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
        out.call(Symbol.ATTRIBUTE_NOT_EXISTS, new Operand.At(exists.path()));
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
