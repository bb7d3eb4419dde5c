package dev.partita.sql.write;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import dev.partita.sql.BufferedRows;
import dev.partita.sql.KeyRequest;
import dev.partita.sql.Outcome;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.Rows;
import dev.partita.sql.access.RowDecoder;
import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.CostMeter;
import dev.partita.sql.exec.DisplayValues;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Placeholder;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.write.mutation.Mutation;
import dev.partita.sql.write.mutation.RowExpander;
import dev.partita.sql.write.planning.RowExpressions;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a write gives back: its count, its RETURNING rows and its generated keys. */
final class WriteResults {
  private final Table table;
  private final @Nullable RowExpressions returning;
  private final boolean returnsOld;
  private final @Nullable List<Column> keyColumns;
  private final List<@Nullable Object[]> rows = new ArrayList<>(0);
  private final List<@Nullable Object[]> keys = new ArrayList<>(0);
  private long count;

  /**
   * Counts the rows and keys from the second on. One alone may be made after its write, and must
   * not fail.
   */
  private @Nullable Reservation memory;

  private boolean hasEvaluated;

  WriteResults(
      Table table,
      @Nullable RowExpressions returning,
      boolean returnsOld,
      @Nullable KeyRequest request) {
    this.returnsOld = returnsOld;
    this.table = table;
    this.returning = returning;
    this.keyColumns = request == null ? null : keyColumns(table, request);
  }

  private static List<Column> keyColumns(Table table, KeyRequest request) {
    if (request instanceof KeyRequest.Named named) {
      return named.names().stream().map(table::column).toList();
    } else if (request instanceof KeyRequest.Numbered numbered) {
      return numbered.positions().stream()
          .map(
              position -> {
                if (position < 1 || position > table.columns().size()) {
                  throw ErrorCode.NO_SUCH_COLUMN.error(
                      "Table %s has columns 1 to %d, and no column %d."
                          .formatted(table.name(), table.columns().size(), position));
                }
                return table.columns().get(position - 1);
              })
          .toList();
    }
    List<Column> identity = table.columns().stream().filter(Column::isIdentity).toList();
    return !identity.isEmpty()
        ? identity
        : table.columns().stream()
            .filter(
                column ->
                    column.defaultSql() != null && table.key().names().contains(column.name()))
            .toList();
  }

  /** Whether more than the number of items is given back. */
  boolean showsItems() {
    return returning != null || (keyColumns != null && !keyColumns.isEmpty());
  }

  /** Adds the row of a change that is made with all the others, or not at all. */
  RowChange count(QueryExecution run, RowChange change) {
    run.tick();
    if (returnsOld) {
      adders(run).apply(change).run();
    } else {
      add(run, change.result());
    }
    return change;
  }

  void add(QueryExecution run, Item item) {
    if (showsItems()) {
      itemAdders(run).apply(item, item).run();
    } else {
      count++;
    }
  }

  /**
   * For the row that the statement is on: evaluates what an item gives back, and returns what adds
   * that once the item is written. It may be used after the statement has moved on.
   */
  Function<RowChange, Runnable> adders(QueryExecution run) {
    BiFunction<Item, Item, Runnable> adders = itemAdders(run);
    return change ->
        adders.apply(
            change.result(), returnsOld ? requireNonNull(change.before()) : change.result());
  }

  /** The same, given the item as it is written and the one that RETURNING shows. */
  private BiFunction<Item, Item, Runnable> itemAdders(QueryExecution run) {
    @Nullable Object[] row = returning != null && returning.joined() ? run.slots.clone() : null;
    return (item, shown) ->
        adder(
            run,
            item,
            returning == null
                ? null
                : row == null
                    ? returned(returning, run, shown)
                    : returnedBeside(row, returning, run, shown));
  }

  private Runnable adder(QueryExecution run, Item item, @Nullable Object @Nullable [] returned) {
    @Nullable Object[] key =
        keyColumns == null || keyColumns.isEmpty()
            ? null
            : keyColumns.stream()
                .map(column -> RowDecoder.column(table, table.columns().indexOf(column), item))
                .map(Placeholder::shown)
                .toArray();
    if (hasEvaluated) {
      reserve(run, returned);
      reserve(run, key);
    }
    hasEvaluated = true;
    return () -> {
      count++;
      if (returned != null) {
        rows.add(returned);
      }
      if (key != null) {
        keys.add(key);
      }
    };
  }

  private void reserve(QueryExecution run, @Nullable Object @Nullable [] row) {
    if (row != null) {
      memory = memory == null ? run.reserve() : memory;
      memory.addRow(row, HeapSize.LIST_ELEMENT);
    }
  }

  private static @Nullable Object[] returned(RowExpressions view, QueryExecution run, Item item) {
    view.decoder().load(run, item);
    return view.outputs().stream().map(output -> DisplayValues.value(output, run)).toArray();
  }

  /** Leaves the slots as they were, since the statement's cursor is still open on them. */
  private static @Nullable Object[] returnedBeside(
      @Nullable Object[] row, RowExpressions view, QueryExecution run, Item item) {
    @Nullable Object[] current = run.slots.clone();
    System.arraycopy(row, 0, run.slots, 0, row.length);
    @Nullable Object[] returned = returned(view, run, item);
    System.arraycopy(current, 0, run.slots, 0, current.length);
    return returned;
  }

  /** The change, depending on what RETURNING shows of its row, so that that is not out of date. */
  RowChange basing(RowChange change) {
    Item before = change.before();
    return returning == null || before == null
        ? change
        : change.basedOn(returning.basis().in(before, change.after()));
  }

  /** The changes of a statement in autocommit, whose rows are counted as they are drawn. */
  Iterator<RowChange> count(QueryExecution run, Iterator<RowChange> changes) {
    return Iterators.transform(changes, change -> basing(count(run, change)));
  }

  Iterator<Mutation> countAndExpand(QueryExecution run, Iterator<RowChange> changes) {
    return Iterators.transform(
        count(run, changes), change -> RowExpander.expand(run.context(), change));
  }

  Outcome outcome(CostMeter meter) {
    meter.returned(rows.size());
    return new Outcome(
        returning == null
            ? null
            : new BufferedRows(returning.columns(), rows, memory == null ? null : memory.detach()),
        count,
        keyColumns == null
            ? null
            : Rows.of(
                keyColumns.stream()
                    .map(
                        column ->
                            new ResultColumn(
                                column.name(),
                                column.type(),
                                column.nullable(),
                                new ResultColumn.Origin(
                                    table.qualifiedName().schema(),
                                    table.qualifiedName().name(),
                                    column)))
                    .toList(),
                keys));
  }
}
