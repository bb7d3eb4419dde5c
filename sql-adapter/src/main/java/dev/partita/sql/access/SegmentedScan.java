package dev.partita.sql.access;

import com.google.common.collect.AbstractIterator;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The items of a scan in segments. It asks for several pages side by side, and for no more until
 * those are drawn, so nothing runs between one draw and the next.
 */
final class SegmentedScan extends AbstractIterator<Item> {
  static final int MOST = 8;

  /** Each segment's last page is billed rounded up, so a segment must be worth that. */
  private static final int PAGES_EACH = 2;

  /** How far one segment has been drawn. */
  record Place(@Nullable Item after, boolean ended) {
    static final Place START = new Place(null, false);
  }

  private record Fetched(int segment, Iterator<Item> items, @Nullable Item resumeAfter) {}

  private final BiFunction<Read.Segment, @Nullable Item, Read.Scan> request;
  private final Function<List<Read.Scan>, List<Page>> read;
  private final List<Place> places;
  private final int widest;
  private final Queue<Fetched> fetched = new ArrayDeque<>();

  /** It doubles, so that a reader who stops early has paid at most twice for what was drawn. */
  private int width = 1;

  SegmentedScan(
      BiFunction<Read.Segment, @Nullable Item, Read.Scan> request,
      Function<List<Read.Scan>, List<Page>> read,
      List<Place> from,
      int widest) {
    this.request = request;
    this.read = read;
    this.places = new ArrayList<>(from);
    this.widest = widest;
  }

  /** How many segments suit so many bytes. */
  static int countFor(long bytes, Limits limits) {
    return (int) Math.min(MOST, bytes / (PAGES_EACH * limits.get(Limit.PAGE_BYTES)));
  }

  /** Where each segment would go on from, after the item that was drawn last. */
  List<Place> places() {
    return List.copyOf(places);
  }

  @Override
  protected @Nullable Item computeNext() {
    while (!fetched.isEmpty() || fetch()) {
      Fetched page = fetched.element();
      if (page.items.hasNext()) {
        Item item = page.items.next();
        places.set(page.segment, new Place(item, false));
        return item;
      }
      places.set(page.segment, new Place(page.resumeAfter, page.resumeAfter == null));
      fetched.remove();
    }
    return endOfData();
  }

  /** False when every segment has ended. */
  private boolean fetch() {
    List<Read.Scan> requests =
        IntStream.range(0, places.size())
            .filter(number -> !places.get(number).ended)
            .limit(width)
            .mapToObj(
                number ->
                    request.apply(
                        new Read.Segment(number, places.size()), places.get(number).after))
            .toList();
    width = Math.min(2 * width, widest);
    if (requests.isEmpty()) {
      return false;
    }
    List<Page> pages = read.apply(requests);
    for (int i = 0; i < pages.size(); i++) {
      Page page = pages.get(i);
      fetched.add(
          new Fetched(
              requests.get(i).segment().number(), page.items().iterator(), page.resumeAfter()));
    }
    return true;
  }
}
