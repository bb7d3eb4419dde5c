package dev.partita.store.simulation;

import dev.partita.store.item.Item;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One record of a table's stream.
 *
 * @param seq from 1, in the order of the commits, with no gaps
 * @param expired whether the store itself deleted the item, for its time to live
 */
public record StreamRecord(
    long seq, Instant at, @Nullable Item oldItem, @Nullable Item newItem, boolean expired) {
  /** What became of the item. */
  public enum Event {
    INSERT,
    MODIFY,
    REMOVE
  }

  public Event event() {
    return oldItem == null ? Event.INSERT : newItem == null ? Event.REMOVE : Event.MODIFY;
  }
}
