package dev.partita.sql.access;

import com.google.common.collect.AbstractIterator;
import dev.partita.store.item.Item;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Sorted iterators as one. Unlike Guava's, it never draws an item, and so a page, before it must.
 */
final class MergingIterator extends AbstractIterator<Item> {
  private record Head(Item item, Iterator<Item> rest) {}

  private final PriorityQueue<Head> heads;
  private final List<Iterator<Item>> toDraw;

  MergingIterator(List<Iterator<Item>> sources, Comparator<Item> order) {
    this.heads = new PriorityQueue<>(Comparator.comparing(Head::item, order));
    this.toDraw = new ArrayList<>(sources);
  }

  @Override
  protected @Nullable Item computeNext() {
    for (Iterator<Item> source : toDraw) {
      if (source.hasNext()) {
        heads.add(new Head(source.next(), source));
      }
    }
    toDraw.clear();
    Head head = heads.poll();
    if (head == null) {
      return endOfData();
    }
    toDraw.add(head.rest);
    return head.item;
  }
}
