package dev.partita.sql.exec;

import com.google.common.collect.Iterators;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.bounds.RowBuffer;
import dev.partita.sql.bounds.RowTable;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.function.WindowCall;
import dev.partita.sql.function.WindowFunction;
import dev.partita.sql.type.Ordering;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds one window function's value to each row. Rows come out by partition, in the window's order.
 */
public record Window(
    Operator input, WindowCall call, WindowFunction function, ColumnRef column, int[] slots)
    implements Operator.Unary {
  /** For each row of a partition: its result, its peers and its key in a frame. */
  private static final int WORKING_BYTES = 40;

  @Override
  public Cursor open(QueryExecution run, long demand) {
    Reservation memory = run.reserve(this);
    RowTable<RowBuffer> partitions = new RowTable<>(memory);
    SortLayout layout = new SortLayout(SortKey.values(call.order()), slots);
    for (Cursor rows = input.open(run, ALL_ROWS); rows.next(); ) {
      partitions
          .getOrAdd(
              Ordering.rowKey(run.evaluate(call.partition())),
              RowBuffer.BYTES,
              () -> new RowBuffer(memory))
          .add(layout.save(run));
    }
    return Cursor.concat(
            Iterators.transform(
                partitions.values().iterator(), rows -> partition(run, layout, rows)))
        .atEnd(partitions::clear);
  }

  private Cursor partition(QueryExecution run, SortLayout layout, RowBuffer rows) {
    rows.sort(run.ticking(SortKey.comparator(call.order())));
    Reservation working = run.reserve(call);
    working.add((long) WORKING_BYTES * rows.size());
    @Nullable Object[] results =
        function.apply(
            new WindowFunction.Partition() {
              @Override
              public int size() {
                return rows.size();
              }

              @Override
              public Frame row(int position) {
                run.tick();
                layout.restore(run, rows.get(position));
                return run;
              }

              @Override
              public void holds(long bytes) {
                working.add(bytes);
              }
            });
    Iterator<@Nullable Object> each = Arrays.asList(results).iterator();
    return Cursor.over(
            run,
            rows.drain(),
            row -> {
              layout.restore(run, row);
              run.slots[column.slot()] = each.next();
            })
        .atEnd(working::release);
  }

  @Override
  public String describe() {
    return "WINDOW " + call;
  }

  @Override
  public List<Expr> expressions() {
    return call.expressions();
  }
}
