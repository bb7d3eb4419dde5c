package dev.partita.sql.txn;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.catalog.Table;
import dev.partita.store.expression.Edits;
import dev.partita.store.item.Item;
import dev.partita.store.item.Path;
import dev.partita.store.item.Value;
import dev.partita.store.limit.ExpressionRules;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Turns a change into the store's conditional write. */
public final class ConditionalWrites {
  /** So many attributes always fit in one condition, and in one update. */
  private static final int ATTRIBUTES_THAT_FIT = 100;

  private ConditionalWrites() {}

  /** That there is an item with the key. */
  public static Condition exists(Table table) {
    return new Condition.Exists(Path.of(table.storedKey().partition().name()));
  }

  public static Write of(RowChange change) {
    return switch (change.mode()) {
      case BLIND -> write(change, Condition.ALWAYS);
      case INSERT, CREATE -> write(change, new Condition.Not(exists(change.table())));
      case EDIT, REPLACE, LOCK, STALE -> write(change, unchanged(change, change.basis()));
      case CHECK ->
          new Write.Check(change.table().name(), change.key(), unchanged(change, change.basis()));
      case ADD, RESET -> ChildCounters.write(change);
    };
  }

  /** Whether it names more attributes than the expressions of one write can hold. */
  public static boolean isTooWide(RowChange change, Limits limits) {
    if (change.before() == null || change.basis().size() <= ATTRIBUTES_THAT_FIT) {
      return false;
    }
    Write write = of(change);
    return !ExpressionRules.fits(
        limits,
        write.condition(),
        write instanceof Write.Update update ? update.edits() : List.of());
  }

  /** A change that is too wide, as checks of a few attributes each and then the writes. */
  public static List<Write> inParts(RowChange change) {
    String table = change.table().name();
    List<Write> parts = new ArrayList<>();
    for (List<String> some : Iterables.partition(change.basis(), ATTRIBUTES_THAT_FIT)) {
      parts.add(new Write.Check(table, change.key(), unchanged(change, some)));
    }
    Write write = write(change, Condition.ALWAYS);
    if (write instanceof Write.Update update) {
      for (List<Edit> some : Lists.partition(update.edits(), ATTRIBUTES_THAT_FIT)) {
        parts.add(new Write.Update(table, change.key(), some, Condition.ALWAYS));
      }
    } else if (!(write instanceof Write.Check)) {
      parts.add(write);
    }
    return parts;
  }

  private static Write write(RowChange change, Condition condition) {
    String table = change.table().name();
    Item after = change.after();
    if (change.mode() == RowChange.Mode.LOCK) {
      return new Write.Check(table, change.key(), condition, change.before());
    } else if (after == null) {
      return new Write.Delete(table, change.key(), condition, change.before());
    } else if (change.mode() == RowChange.Mode.EDIT) {
      return new Write.Update(
          table, change.key(), edits(change, after), condition, change.before());
    }
    return new Write.Put(table, after, condition, change.before());
  }

  /** A key does not fix the case of text that ignores it. */
  private static boolean isFixedByKey(Table table, String attribute) {
    return table.storedKey().has(attribute)
        || (table.key().has(attribute) && !table.column(attribute).type().isCollated());
  }

  private static Condition unchanged(RowChange change, Collection<String> attributes) {
    Item read = change.before();
    if (read == null) {
      return new Condition.Not(exists(change.table()));
    }
    List<Condition> conditions = new ArrayList<>(attributes.size() + 1);
    conditions.add(exists(change.table()));
    for (String name : attributes) {
      Value value = read.getOrSystem(name);
      PartialChange part = change.parts().get(name);
      if (part != null) {
        conditions.addAll(part.conditions());
      } else if (value == null || !isFixedByKey(change.table(), name)) {
        conditions.add(Condition.is(Path.of(name), value));
      }
    }
    return new Condition.All(conditions);
  }

  /**
   * Makes an edit to a stored item as the store would, or by whole attributes if it would refuse.
   */
  static Item apply(RowChange change, Item stored) {
    boolean holds = unchanged(change, change.parts().keySet()).holds(stored);
    return Edits.apply(
        edits(holds ? change : change.narrowedTo(Map.of()), change.result()), stored);
  }

  private static List<Edit> edits(RowChange change, Item after) {
    List<Edit> edits = difference(requireNonNull(change.before()), after, change.renamed());
    change
        .parts()
        .forEach(
            (name, part) -> {
              edits.removeIf(edit -> edit.path().attribute().equals(name));
              edits.addAll(part.edits());
            });
    return edits;
  }

  private static List<Edit> difference(Item from, Item to, Map<String, String> renamed) {
    List<Edit> edits = new ArrayList<>();
    for (int i = 0; i < from.width(); i++) {
      if (to.get(from.nameAt(i), i) == null && from.valueAt(i) != null) {
        edits.add(new Edit.Remove(Path.of(from.nameAt(i))));
      }
    }
    for (int i = 0; i < to.width(); i++) {
      Value value = to.valueAt(i);
      String name = to.nameAt(i);
      if (value != null && !value.isSameAs(from.get(name, i))) {
        // Told where a value comes from, a store with types of its own can keep its type.
        String old = renamed.get(name);
        Operand source =
            old != null && to.get(old) == null && value.isSameAs(from.get(old))
                ? new Operand.At(Path.of(old))
                : new Operand.Literal(value);
        edits.add(new Edit.Assign(Path.of(name), source));
      }
    }
    return edits;
  }
}
