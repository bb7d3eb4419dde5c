package dev.partita.sql.constraint;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UniqueConstraint;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.store.item.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An order in which a statement's rows can be written one at a time, with every constraint holding
 * after each: a parent before its new children, the row that gives a value up before the one that
 * takes it. Rows that wait for each other, as in a swap, make one step.
 */
final class RowOrder {
  private final ForeignKeyLinks links;
  private final List<RowChange> rows;

  /** From each row's position to those of the rows that must be written first, and back. */
  private final ListMultimap<Integer, Integer> awaited = ArrayListMultimap.create();

  private final ListMultimap<Integer, Integer> waiting = ArrayListMultimap.create();

  /** The row that gives up each key or unique value. */
  private final Map<RowId, Integer> freed = new HashMap<>();

  /** The parent rows that bring and take away the value of each counter. */
  private final Map<RowId, Integer> offered = new HashMap<>();

  private final Map<RowId, Integer> withdrawn = new HashMap<>();

  private RowOrder(ForeignKeyLinks links, List<RowChange> rows) {
    this.links = links;
    this.rows = rows;
  }

  /** The steps, each as positions in {@code rows}. {@code after} shows the statement's outcome. */
  static List<List<Integer>> of(ForeignKeyLinks links, List<RowChange> rows, PendingItems after) {
    RowOrder order = new RowOrder(links, rows);
    IntStream.range(0, rows.size()).forEach(order::index);
    IntStream.range(0, rows.size()).forEach(order::link);
    // A value that passes from one parent to another must not leave its children alone in between.
    order.withdrawn.forEach(
        (counter, row) -> {
          if (order.offered.containsKey(counter) && after.hasChildren(counter)) {
            order.await(row, order.offered.get(counter));
          }
        });
    return order.steps();
  }

  private void index(int at) {
    RowChange row = rows.get(at);
    uniques(row.table(), row.before()).forEach(item -> freed.put(item, at));
    for (ForeignKeyLink link : links.to(row.table())) {
      GuardValue old = link.offeredBy(row.before());
      GuardValue value = link.offeredBy(row.after());
      if (old != null && !old.equals(value)) {
        withdrawn.put(link.counterOf(old), at);
      }
      if (value != null && !value.equals(old)) {
        offered.put(link.counterOf(value), at);
      }
    }
  }

  private void link(int at) {
    RowChange row = rows.get(at);
    uniques(row.table(), row.after()).forEach(item -> await(at, freed.get(item)));
    for (GuardTable guards : row.table().guards()) {
      GuardValue old = guards.valueOf(row.before());
      GuardValue value = guards.valueOf(row.after());
      if (guards.constraint() instanceof ForeignKey && !Objects.equals(old, value)) {
        await(at, value == null ? null : offered.get(links.of(guards).counterOf(value)));
        await(old == null ? null : withdrawn.get(links.of(guards).counterOf(old)), at);
      }
    }
  }

  /** The items that only one row can have: its own, and its guards. */
  private static List<RowId> uniques(Table table, @Nullable Item row) {
    List<RowId> items = new ArrayList<>();
    if (row != null) {
      items.add(RowId.of(table, row));
    }
    for (GuardTable guards : table.guards()) {
      GuardValue value = guards.valueOf(row);
      if (value != null && guards.constraint() instanceof UniqueConstraint) {
        items.add(new RowId(guards.items(), guards.keyOf(value)));
      }
    }
    return items;
  }

  private void await(@Nullable Integer row, @Nullable Integer first) {
    if (row != null && first != null && !row.equals(first)) {
      awaited.put(row, first);
      waiting.put(first, row);
    }
  }

  /** The strongly connected components, by Kosaraju's algorithm. */
  private List<List<Integer>> steps() {
    List<Integer> backwards = Lists.reverse(IntStream.range(0, rows.size()).boxed().toList());
    Set<Integer> placed = new HashSet<>();
    Traverser<Integer> unplaced =
        Traverser.forGraph(
            row -> awaited.get(row).stream().filter(other -> !placed.contains(other)).toList());
    List<List<Integer>> steps = new ArrayList<>();
    for (int row :
        ImmutableList.copyOf(
                Traverser.<Integer>forGraph(waiting::get).depthFirstPostOrder(backwards))
            .reverse()) {
      if (!placed.contains(row)) {
        List<Integer> step = ImmutableList.sortedCopyOf(unplaced.breadthFirst(row));
        placed.addAll(step);
        steps.add(step);
      }
    }
    return steps;
  }
}
