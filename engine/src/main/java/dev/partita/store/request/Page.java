package dev.partita.store.request;

import dev.partita.store.capacity.Capacity;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link Read}.
 *
 * @param resumeAfter the key attributes to go on from; only its absence ends a query or a scan
 * @param unprocessed the keys of a batch that must be asked for again
 * @param itemsRead how many were read, those that a filter left out included
 * @param bytesRead the sizes of the items read, summed; where a {@link Selection} hides them, as
 *     the capacity tells it
 */
public record Page(
    List<Item> items,
    @Nullable Item resumeAfter,
    List<Key> unprocessed,
    int itemsRead,
    long bytesRead,
    Capacity used) {
  /** A page that holds all that was read. */
  public Page(
      List<Item> items,
      @Nullable Item resumeAfter,
      List<Key> unprocessed,
      long bytesRead,
      Capacity used) {
    this(items, resumeAfter, unprocessed, items.size(), bytesRead, used);
  }

  /** The item that a {@link Read.Get} found, or null. */
  public @Nullable Item item() {
    return items.isEmpty() ? null : items.get(0);
  }

  /** The sizes of some items, summed. */
  public static long bytesOf(List<Item> items) {
    return items.stream().mapToLong(Item::size).sum();
  }
}
