package dev.partita.sql.access;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.catalog.PartitionRange;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.Access;
import dev.partita.sql.cost.LookupMemory;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Scalar;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ranges of a table or an index, one query for each.
 *
 * @param merged whether to interleave the partitions by sort key, and not read them in turn
 * @param wholeItems whether a local index must fetch what it does not project
 * @param repeated whether it is opened for each row of something else
 */
public record QueryPath(
    Table table,
    @Nullable IndexDef index,
    Pushdown pushdown,
    boolean descending,
    boolean merged,
    boolean wholeItems,
    boolean repeated)
    implements AccessPath {
  @Override
  public Access access() {
    return index == null ? Access.QUERY : Access.INDEX_QUERY;
  }

  private KeySchema storedKey() {
    return table.key(index).stored();
  }

  @Override
  public Iterator<Item> items(
      QueryExecution run, long demand, @Nullable ResumePosition position, Selection selection) {
    Item after = ResumePosition.after(position);
    Iterator<PartitionRange> spans = PartitionRanges.all(run, this, pushdown, descending);
    if (merged) {
      Reservation pages = run.reserve(this);
      return new MergingIterator(
          ImmutableList.copyOf(
              Iterators.transform(
                  spans, span -> query(run, this, span, demand, null, selection, pages, false))),
          order());
    }
    // Most queries have one span, whose items are spared an iterator more.
    if (after == null && spans.hasNext()) {
      PartitionRange first = spans.next();
      if (!spans.hasNext()) {
        return query(run, this, first, demand, null, selection, null, true);
      }
      return inTurn(
          run,
          Iterators.concat(Iterators.singletonIterator(first), spans),
          demand,
          null,
          selection);
    }
    return inTurn(run, spans, demand, after, selection);
  }

  private Iterator<Item> inTurn(
      QueryExecution run,
      Iterator<PartitionRange> spans,
      long demand,
      @Nullable Item after,
      Selection selection) {
    Key last = after == null ? null : storedKey().of(after);
    return new AbstractIterator<>() {
      private Iterator<Item> current = Collections.emptyIterator();
      private long wanted = demand;

      @Override
      protected @Nullable Item computeNext() {
        while (!current.hasNext()) {
          if (!spans.hasNext()) {
            return endOfData();
          }
          PartitionRange span = spans.next();
          int side = last == null ? 1 : side(span, last);
          if (side >= 0) {
            current =
                query(
                    run,
                    QueryPath.this,
                    span,
                    wanted,
                    side == 0 ? after : null,
                    selection,
                    null,
                    false);
          }
        }
        wanted--;
        return current.next();
      }
    };
  }

  /** Positive when the span is read after {@code key}, zero when it holds it. */
  private int side(PartitionRange span, Key key) {
    return descending ? span.sideOf(key) : -span.sideOf(key);
  }

  /** One range of its table, read on behalf of another part of the plan. */
  Iterator<Item> range(
      QueryExecution run, Object reader, PartitionRange span, long demand, @Nullable Item after) {
    return query(run, reader, span, demand, after, Selection.ALL, null, false);
  }

  private Iterator<Item> query(
      QueryExecution run,
      Object reader,
      PartitionRange span,
      long demand,
      @Nullable Item after,
      Selection selection,
      @Nullable Reservation pages,
      boolean onlyRange) {
    UncommittedOverlay overlay = UncommittedOverlay.of(run, this, span);
    Iterator<Item> stored =
        overlay.edited(
            new PageIterator(
                (limit, from) -> {
                  Page page = page(run, reader, span, limit, from, selection);
                  if (onlyRange && page.resumeAfter() == null) {
                    run.rangeEnded();
                  }
                  return page;
                },
                overlay::shows,
                demand,
                after,
                pages));
    if (overlay.isEmpty()) {
      return stored;
    }
    Iterator<Item> added = overlay.added(descending);
    List<Item> fetched = overlay.fetched(run);
    return added.hasNext() || !fetched.isEmpty()
        ? new MergingIterator(
            List.of(stored, added, fetched.stream().sorted(order()).iterator()), order())
        : stored;
  }

  private Page page(
      QueryExecution run,
      Object reader,
      PartitionRange span,
      int limit,
      @Nullable Item after,
      Selection selection) {
    Read.Query request =
        new Read.Query(
            table.name(),
            index == null ? null : index.name(),
            span.partition(),
            span.range(),
            descending,
            wholeItems,
            limit,
            after,
            run.context().consistency(index),
            selection);
    if (!repeated) {
      return run.read(reader, table, request, access(), index);
    }
    LookupCache<Read.Query, Page> recent = run.once(reader, () -> new LookupCache<>(run.reserve()));
    LookupCache.Entry<Page> known = recent.find(request);
    Page page = known == null ? null : known.value();
    if (page == null) {
      page = run.read(reader, table, request, access(), index);
      recent.put(
          recent.place(request),
          page,
          page.bytesRead() + LookupMemory.ITEM_OVERHEAD * page.items().size());
    }
    return page;
  }

  /** By sort key, and then as an index orders entries that tie. */
  private Comparator<Item> order() {
    KeySchema key = storedKey();
    Comparator<Item> order =
        Comparator.<Item, @Nullable Scalar>comparing(
                item -> key.of(item).sort(), Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparing(table.storedKey()::of);
    return descending ? order.reversed() : order;
  }
}
