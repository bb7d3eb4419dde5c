package dev.partita.sql.exec;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.bounds.RowTable;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.function.AggregateCall;
import dev.partita.sql.type.Ordering;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Groups rows in a hash table. Groups come out in the order that they were first seen. */
public record Aggregate(Operator input, Grouping grouping) implements Operator.Unary {
  /** A group's record and its list of states. */
  private static final int GROUP_BYTES = 72;

  private record Group(
      List<Integer> set, @Nullable Object[] keys, List<AggregateCall.Group> states) {}

  @Override
  public Cursor open(QueryExecution run, long demand) {
    Reservation memory = run.reserve(this);
    List<RowTable<Group>> tables = new ArrayList<>();
    List<Expr> keys = Binding.values(grouping.keys());
    for (List<Integer> set : grouping.sets()) {
      tables.add(new RowTable<>(memory));
      if (set.isEmpty()) {
        group(memory, tables.get(tables.size() - 1), set, new Object[keys.size()]);
      }
    }
    for (Cursor rows = input.open(run, ALL_ROWS); rows.next(); ) {
      @Nullable Object[] values = run.evaluate(keys);
      for (int i = 0; i < tables.size(); i++) {
        for (AggregateCall.Group state :
            group(memory, tables.get(i), grouping.sets().get(i), values).states) {
          memory.add(state.add(run));
        }
      }
    }
    int[] keySlots = ColumnRef.slotArray(Binding.columns(grouping.keys()));
    return Cursor.over(
            run,
            tables.size() == 1
                ? tables.get(0).drain()
                : Iterables.concat(Lists.transform(tables, RowTable::values)).iterator(),
            group -> {
              run.restore(keySlots, group.keys);
              for (int i = 0; i < group.states.size(); i++) {
                run.slots[grouping.results().get(i).column().slot()] = group.states.get(i).result();
              }
              for (Grouping.Flag flag : grouping.flags()) {
                run.slots[flag.column().slot()] =
                    flag.keys().stream()
                        .mapToLong(key -> group.set.contains(key) ? 0 : 1)
                        .reduce(0, (bits, bit) -> bits << 1 | bit);
              }
            })
        .atEnd(() -> tables.forEach(RowTable::clear));
  }

  private Group group(
      Reservation memory, RowTable<Group> table, List<Integer> set, @Nullable Object[] values) {
    @Nullable Object[] keys = set.size() == values.length ? values : new Object[values.length];
    for (int position : set) {
      keys[position] = values[position];
    }
    return table.getOrAdd(
        Ordering.rowKey(keys),
        GROUP_BYTES + HeapSize.ofReferences(keys.length),
        () -> {
          List<AggregateCall.Group> states =
              grouping.results().stream().map(result -> result.call().newGroup()).toList();
          states.forEach(state -> memory.add(state.heapBytes()));
          return new Group(set, keys, states);
        });
  }

  @Override
  public String describe() {
    return ("AGGREGATE " + Expr.list(Lists.transform(grouping.results(), Grouping.Result::call)))
            .strip()
        + (grouping.keys().isEmpty() ? "" : " BY " + Expr.list(grouping.keys()));
  }

  @Override
  public List<Expr> expressions() {
    return grouping.expressions();
  }
}
