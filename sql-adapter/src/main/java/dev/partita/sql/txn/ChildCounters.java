package dev.partita.sql.txn;

import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Table;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Write;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Changes to the item that counts a parent's children. Children only add to it, with no condition,
 * so they never conflict. Deleting the parent needs it to be zero, so it fails if a child has come.
 */
public final class ChildCounters {
  private static final Path COUNT = Path.of(GuardTable.CHILDREN);

  private ChildCounters() {}

  public static RowChange add(Table table, Key key, long more) {
    return new RowChange(table, RowChange.Mode.ADD, key, null, counter(table, key, more), Set.of());
  }

  /** Deletes a counter, which must be at zero once the earlier changes to it are made. */
  public static RowChange reset(Table table, Key key) {
    return new RowChange(table, RowChange.Mode.RESET, key, counter(table, key, 0), null, Set.of());
  }

  /** The count after a pending change. {@code stored} is asked only if that matters. */
  public static long after(@Nullable RowChange pending, Supplier<@Nullable Item> stored) {
    long own = pending == null ? 0 : count(pending.after());
    return pending != null && pending.mode() == RowChange.Mode.RESET
        ? own
        : own + count(stored.get());
  }

  /** Adding -2 and then resetting, for example, is deleting a counter that must be at 2. */
  static RowChange then(RowChange first, RowChange next) {
    Table table = first.table();
    Key key = first.key();
    if (next.mode() == RowChange.Mode.ADD) {
      return first.becoming(
          first.mode(), counter(table, key, count(first.after()) + count(next.after())));
    }
    long stored = count(first.before()) - count(first.after());
    return new RowChange(
            table, RowChange.Mode.RESET, key, counter(table, key, stored), null, Set.of())
        .serving(next.purpose());
  }

  static Write write(RowChange change) {
    String table = change.table().name();
    Item after = change.after();
    if (change.mode() == RowChange.Mode.ADD) {
      Operand sum =
          new Operand.Plus(new Operand.IfAbsent(COUNT, literal(0)), literal(count(after)));
      return new Write.Update(
          table, change.key(), List.of(new Edit.Assign(COUNT, sum)), Condition.ALWAYS);
    }
    long expected = count(change.before());
    Condition same = Condition.is(COUNT, Num.of(expected));
    Condition condition =
        expected != 0 ? same : new Condition.Any(List.of(Condition.is(COUNT, null), same));
    return after == null
        ? new Write.Delete(table, change.key(), condition)
        : new Write.Put(table, after, condition);
  }

  private static Operand literal(long number) {
    return new Operand.Literal(Num.of(number));
  }

  private static Item counter(Table table, Key key, long count) {
    return table.storedKey().toItem(key).with(GuardTable.CHILDREN, Num.of(count));
  }

  public static long count(@Nullable Item counter) {
    return COUNT.in(counter) instanceof Num count ? count.longValue() : 0;
  }
}
