package dev.partita.sql.access;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.Access;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Frame;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Scalar;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.request.Selection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Items by their whole primary keys, in key order. */
public final class GetPath implements AccessPath {
  private final Table table;
  private final KeyTerm term;
  private final boolean repeated;
  private final boolean batched;
  private final boolean descending;
  private final boolean single;

  /** The two equalities, when they are all that there is. Most statements are this one. */
  private final @Nullable Compare partition;

  private final @Nullable Compare sort;

  public GetPath(Table table, Pushdown pushdown, Reuse reuse, boolean descending) {
    this.table = table;
    this.term = pushdown.term();
    this.repeated = reuse != Reuse.ONCE;
    this.batched = reuse == Reuse.JOINED;
    this.descending = descending;
    ColumnTest first = term.single(true);
    ColumnTest second = term.single(false);
    this.single = first != null && (second != null || table.key().sort() == null);
    boolean plain =
        single
            && pushdown.taken().size() == table.key().names().size()
            && pushdown.taken().stream().allMatch(Compare.class::isInstance);
    this.partition = plain && first != null ? (Compare) first.condition() : null;
    this.sort = plain && second != null ? (Compare) second.condition() : null;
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
    if (partition != null) {
      Scalar first = value(partition, run);
      Scalar second = sort == null ? null : value(sort, run);
      boolean possible =
          first != null
              && ItemRules.canBeKey(run.limits(table), table.def(), first, true)
              && (sort == null
                  || (second != null
                      && ItemRules.canBeKey(run.limits(table), table.def(), second, false)));
      return possible
          ? Iterators.singletonIterator(new Key(requireNonNull(first), second))
          : Collections.emptyIterator();
    }
    return Iterators.transform(
        PartitionRange.all(run, table, term, descending),
        span ->
            new Key(span.partition(), table.key().sort() == null ? null : span.range().point()));
  }

  private static @Nullable Scalar value(Compare equality, Frame frame) {
    return StoredBounds.equalTo(equality.left().type(), equality.right().eval(frame));
  }

  @Override
  public Iterator<Item> items(
      QueryExecution run, long demand, @Nullable ResumePosition position, Selection selection) {
    Item after = ResumePosition.after(position);
    Iterator<Key> keys = keys(run);
    if (after != null) {
      Key last = table.key().of(after);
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
