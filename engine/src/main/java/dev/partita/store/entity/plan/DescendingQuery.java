package dev.partita.store.entity.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Null;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Value;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A descending query, where the service only ascends. It first climbs the whole range, giving empty
 * pages and noting where each began, so that its reader can count the cost and stop. Then it reads
 * those pages again, from the last to the first.
 */
public final class DescendingQuery {
  /**
   * Carries the notes in a page's resume key. No attribute has this name, and no token keeps it.
   */
  private static final String NOTES = "";

  private final TableDef table;
  private final Read.Query query;

  /** The sort keys that the pages after the first begin above. */
  private final List<Value> starts = new ArrayList<>();

  /** What has not yet been returned. */
  private KeyRange left = KeyRange.ALL;

  private DescendingQuery(TableDef table, Read.Query query) {
    this.table = table;
    this.query = query;
    Item after = query.after();
    if (after != null && after.get(NOTES) instanceof MapValue notes) {
      starts.addAll(((ListValue) requireNonNull(notes.entries().get("starts"))).elements());
      if (notes.entries().get("high") instanceof Scalar high) {
        left = KeyRange.below(high, notes.entries().get("included") == Bool.TRUE);
      }
    } else if (after != null) {
      left = KeyRange.below(sortKey(after), false);
    }
  }

  /** Answers any query, given what answers one as if it were ascending. */
  public static Page read(TableDef table, Read.Query query, Function<Read.Query, Page> ascending) {
    return query.descending() && table.key().sort() != null
        ? new DescendingQuery(table, query).page(ascending)
        : ascending.apply(query);
  }

  /** An ascending query of part of the same partition. */
  public static Read.Query ascent(
      Read.Query query, KeyRange range, int limit, @Nullable Item after) {
    return new Read.Query(
        query.table(), query.partition(), range, limit, after, query.consistency());
  }

  private Page page(Function<Read.Query, Page> ascending) {
    KeyRange range = query.range().intersect(left);
    Item start = starts.isEmpty() ? null : keyItem((Scalar) starts.get(starts.size() - 1));
    Page read = ascending.apply(ascent(query, range, Read.NO_LIMIT, start));
    List<Item> top = Lists.reverse(read.items());
    Item more = read.resumeAfter();
    List<Item> items = List.of();
    Item resumeAfter = null;
    if (more != null && !range.intersect(KeyRange.above(sortKey(more), false)).isEmpty()) {
      starts.add(sortKey(more));
      resumeAfter = noted(sortKey(more));
    } else if (top.size() > query.limit()) {
      items = top.subList(0, query.limit());
      left = KeyRange.below(sortKey(items.get(items.size() - 1)), false);
      resumeAfter = noted(requireNonNull(left.high()));
    } else {
      items = top;
      if (!starts.isEmpty()) {
        left = KeyRange.below((Scalar) starts.remove(starts.size() - 1), true);
        resumeAfter = noted(requireNonNull(left.high()));
      }
    }
    return new Page(items, resumeAfter, List.of(), read.itemsRead(), read.bytesRead(), read.used());
  }

  private Item noted(Scalar sort) {
    Map<String, Value> notes =
        Map.of(
            "starts",
            new ListValue(starts),
            "high",
            Objects.<Value>requireNonNullElse(left.high(), Null.NULL),
            "included",
            Bool.of(left.highIncluded()));
    return keyItem(sort).with(NOTES, new MapValue(notes));
  }

  private Item keyItem(Scalar sort) {
    return table.key().toItem(new Key(query.partition(), sort));
  }

  private Scalar sortKey(Item item) {
    return requireNonNull(table.key().of(item).sort());
  }
}
