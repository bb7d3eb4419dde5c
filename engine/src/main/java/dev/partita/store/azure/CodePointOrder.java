package dev.partita.store.azure;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.entity.plan.DescendingQuery;
import dev.partita.store.item.Item;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Text;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An ascending query in SQL's order, for a table whose keys another program spells. Azure compares
 * UTF-16 units, so it gives {@code a😀} before {@code aＡ} (U+FF21), where SQL has them the other
 * way round. A key with a surrogate is therefore held back until Azure has passed the text before
 * it.
 *
 * @param service answers a query in Azure's order
 */
record CodePointOrder(TableDef table, Function<Read.Query, Page> service) {
  private static final CharMatcher SURROGATE =
      CharMatcher.inRange(Character.MIN_SURROGATE, Character.MAX_SURROGATE);

  Page page(Read.Query query) {
    Item after = query.after();
    // Some keys that follow such a key in SQL's order may be before it in Azure's.
    boolean goesBack =
        after != null
            && !AzureReads.hasToken(after)
            && ODataFilters.DISORDERLY.matchesAnyOf(rowKey(after));
    KeyRange range =
        after != null && goesBack
            ? query.range().intersect(KeyRange.above(new Text(rowKey(after)), false))
            : query.range();
    Page page = read(query, range, query.limit(), goesBack ? null : after);
    if (!goesBack
        && Stream.concat(page.items().stream(), Stream.ofNullable(page.resumeAfter()))
            .map(this::rowKey)
            .allMatch(SURROGATE::matchesNoneOf)) {
      return page;
    }

    List<Page> pages = new ArrayList<>(List.of(page));
    List<Item> held = new ArrayList<>(page.items());
    while (page.resumeAfter() != null && settled(held, page.resumeAfter()).isEmpty()) {
      page = read(query, range, Read.NO_LIMIT, page.resumeAfter());
      pages.add(page);
      held.addAll(page.items());
    }
    List<Item> items = settled(held, page.resumeAfter()).stream().limit(query.limit()).toList();
    boolean complete = page.resumeAfter() == null && items.size() == held.size();
    return new Page(
        items,
        complete ? null : items.get(items.size() - 1).select(table.key()::has),
        List.of(),
        pages.stream().mapToInt(Page::itemsRead).sum(),
        pages.stream().mapToLong(Page::bytesRead).sum(),
        pages.stream().map(Page::used).reduce(Capacity.NONE, Capacity::plus));
  }

  /** Sorts the items, and gives the first ones: those that no key past {@code last} can precede. */
  private List<Item> settled(List<Item> items, @Nullable Item last) {
    items.sort(Comparator.comparing(table.key()::of));
    return items.stream()
        .takeWhile(
            item -> {
              String key = rowKey(item);
              int surrogate = SURROGATE.indexIn(key);
              return last == null
                  || surrogate < 0
                  || !rowKey(last).startsWith(key.substring(0, surrogate));
            })
        .toList();
  }

  private Page read(Read.Query query, KeyRange range, int limit, @Nullable Item after) {
    return service.apply(DescendingQuery.ascent(query, range, limit, after));
  }

  private String rowKey(Item item) {
    return ((Text) requireNonNull(table.key().of(item).sort())).value();
  }
}
