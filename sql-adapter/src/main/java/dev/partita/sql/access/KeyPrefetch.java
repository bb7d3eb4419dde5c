package dev.partita.sql.access;

import com.google.common.primitives.Ints;
import dev.partita.sql.exec.Cursor;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outer side of a lookup join. It reads ahead, so that the inner side's keys go out in batches.
 * Where a row has one key, that key's {@link LookupCache.Entry} comes with the row, in the inner
 * side's item slot, so that the inner side need not work the key out and look for it again.
 *
 * @param slots the outer columns that are needed afterwards
 */
public record KeyPrefetch(Operator input, TableRead inner, GetPath path, int[] slots)
    implements Operator.Unary {
  private static final int MOST_ROWS = 1000;

  public KeyPrefetch {
    slots = Ints.concat(slots, new int[] {inner.decoder().itemSlot()});
  }

  @Override
  public Cursor open(QueryExecution run, long demand) {
    return RowBatches.of(
        input.open(run, demand),
        demand,
        new RowBatches.Filler() {
          private final BatchedLookup lookup = path.lookup(run);
          private final int batchSize = KeyReads.batchSize(run, path.table());
          private List<@Nullable Object[]> rows = new ArrayList<>();

          @Override
          public boolean add(long size) {
            LookupCache.Entry<Item> answer = null;
            if (inner.isOpen(run)) {
              for (Iterator<Key> keys = path.keys(run); keys.hasNext(); ) {
                answer = lookup.want(keys.next());
              }
            }
            run.slots[inner.decoder().itemSlot()] = path.isSingle() ? answer : null;
            rows.add(run.save(slots));
            return lookup.wantedCount() < batchSize && rows.size() < Math.min(size, MOST_ROWS);
          }

          @Override
          public Cursor flush() {
            lookup.read(inner.selection(run));
            List<@Nullable Object[]> batch = rows;
            rows = new ArrayList<>();
            return Cursor.over(run, batch.iterator(), row -> run.restore(slots, row));
          }
        });
  }

  @Override
  public String describe() {
    return "COLLECT KEYS of " + path.table().label();
  }
}
