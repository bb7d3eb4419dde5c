package dev.partita.sql.access;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.Access;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Frame;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.request.Selection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Items by their whole primary keys, in key order. */
public final class GetPath implements AccessPath {
  private final Table table;
  private final Pushdown pushdown;
  private final boolean repeated;
  private final boolean batched;
  private final boolean descending;
  private final boolean single;

  /** Reads an equality for each key column, when they are all that there is, as is usual. */
  private final KeyLayout.@Nullable ColumnReader<Frame> equalities;

  public GetPath(Table table, Pushdown pushdown, Reuse reuse, boolean descending) {
    this.table = table;
    this.pushdown = pushdown;
    this.repeated = reuse != Reuse.ONCE;
    this.batched = reuse == Reuse.JOINED;
    this.descending = descending;
    List<@Nullable ColumnTest> tests =
        IntStream.range(0, table.key().names().size()).mapToObj(pushdown.term()::single).toList();
    this.single = !tests.contains(null);
    boolean plain =
        single
            && pushdown.taken().size() == tests.size()
            && pushdown.taken().stream().allMatch(Compare.class::isInstance);
    this.equalities = plain ? readerOf(tests) : null;
  }

  private static KeyLayout.ColumnReader<Frame> readerOf(List<@Nullable ColumnTest> tests) {
    Compare[] equalities =
        tests.stream()
            .map(test -> (Compare) requireNonNull(test).condition())
            .toArray(Compare[]::new);
    return (frame, position) ->
        StoredBounds.equalTo(
            equalities[position].left().type(), equalities[position].right().eval(frame));
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public Access access() {
    return single && !batched ? Access.GET : Access.BATCH_GET;
  }

  boolean descending() {
    return descending;
  }

  public boolean isRepeated() {
    return repeated;
  }

  public boolean isSingle() {
    return single;
  }

  /** The keys to read. One that no item can have is left out, since the store would refuse it. */
  public Iterator<Key> keys(QueryExecution run) {
    if (equalities != null) {
      Key key = table.key().find(run, equalities);
      return key != null && ItemRules.canBeKey(run.limits(table), table.def(), key)
          ? Iterators.singletonIterator(key)
          : Collections.emptyIterator();
    }
    return Iterators.transform(
        PartitionRanges.all(run, this, pushdown, descending),
        span -> new Key(span.partition(), span.range().point()));
  }

  @Override
  public Iterator<Item> items(
      QueryExecution run, long demand, @Nullable ResumePosition position, Selection selection) {
    Item after = ResumePosition.after(position);
    Iterator<Key> keys = keys(run);
    if (after != null) {
      Key last = table.storedKey().of(after);
      keys =
          Iterators.filter(
              keys, key -> descending ? key.compareTo(last) < 0 : key.compareTo(last) > 0);
    }
    if (single && (repeated || !KeyReads.isTransactional(run))) {
      Item item =
          !keys.hasNext()
              ? null
              : repeated
                  ? lookup(run).item(keys.next(), selection)
                  : KeyReads.one(run, this, table, keys.next(), selection);
      return item == null ? Collections.emptyIterator() : Iterators.singletonIterator(item);
    }
    return batches(run, keys, demand, selection);
  }

  private Iterator<Item> batches(
      QueryExecution run, Iterator<Key> keys, long demand, Selection selection) {
    boolean transactional = KeyReads.isTransactional(run) && !repeated;
    return Iterators.concat(
        new AbstractIterator<Iterator<Item>>() {
          private int size =
              transactional
                  ? KeyReads.batchSize(run, table) + 1
                  : (int) Math.min(demand, KeyReads.batchSize(run, table));

          @Override
          protected @Nullable Iterator<Item> computeNext() {
            List<Key> batch = ImmutableList.copyOf(Iterators.limit(keys, size));
            size = KeyReads.batchSize(run, table);
            if (transactional) {
              KeyReads.checkReadTransaction(run, table, batch.size());
            }
            return batch.isEmpty()
                ? endOfData()
                : lookup(run).items(batch, single && !transactional, selection).iterator();
          }
        });
  }

  BatchedLookup lookup(QueryExecution run) {
    return BatchedLookup.of(run, this, table, repeated);
  }
}
