package dev.partita.sql.exec;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.bounds.RowBuffer;
import dev.partita.sql.bounds.RowTable;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A full outer join, which must read all of both sides. */
public record FullJoin(
    Operator left, Operator right, HashKeys keys, Expr condition, int[] leftSlots, int[] rightSlots)
    implements Operator {
  @Override
  public Cursor open(QueryExecution run, long demand) {
    Reservation memory = run.reserve(this);
    RowBuffer rows = new RowBuffer(memory);
    RowTable<List<Integer>> byKey = new RowTable<>(memory);
    for (Cursor cursor = right.open(run, ALL_ROWS); cursor.next(); ) {
      Object key = HashKeys.key(run, keys.filed());
      if (key != null) {
        byKey.getOrAdd(key, HeapSize.LIST, () -> new ArrayList<>(1)).add(rows.size());
        memory.addValue(rows.size(), HeapSize.LIST_ELEMENT);
      }
      rows.add(run.save(rightSlots));
    }
    BitSet matched = new BitSet();
    Operator matches =
        new Operator() {
          @Override
          public Cursor open(QueryExecution same, long unused) {
            int[] at = {0};
            return Cursor.over(
                    run,
                    Objects.requireNonNullElse(
                            byKey.get(HashKeys.key(run, keys.sought())), List.<Integer>of())
                        .iterator(),
                    i -> {
                      at[0] = i;
                      run.restore(rightSlots, rows.get(i));
                    })
                .where(() -> condition.test(run))
                .each(() -> matched.set(at[0]));
          }

          @Override
          public String describe() {
            return FullJoin.this.describe();
          }
        };
    Cursor unmatched =
        Cursor.over(
            run,
            Iterators.filter(IntStream.range(0, rows.size()).iterator(), i -> !matched.get(i)),
            i -> {
              run.clear(leftSlots);
              run.restore(rightSlots, rows.get(i));
            });
    return Cursor.concat(
            List.of(new NestedLoopJoin(left, matches, rightSlots).open(run, ALL_ROWS), unmatched)
                .iterator())
        .atEnd(
            () -> {
              rows.clear();
              byKey.clear();
            });
  }

  @Override
  public String describe() {
    return "FULL JOIN " + keys + (condition.equals(Constant.TRUE) ? "" : " filter: " + condition);
  }

  @Override
  public List<Operator> inputs() {
    return List.of(left, right);
  }

  @Override
  public List<Expr> expressions() {
    return ImmutableList.<Expr>builder().addAll(keys.expressions()).add(condition).build();
  }
}
