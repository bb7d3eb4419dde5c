package dev.partita.store.embedded.storage;

import dev.partita.store.item.Item;
import dev.partita.store.item.Value;
import dev.partita.store.table.TableStats;
import org.jspecify.annotations.Nullable;

/** Every entry at one moment: a write buffer over sorted runs. Immutable. */
public final class Contents {
  /** Stands for "not in the buffer", where null means "deleted". No stored item is empty. */
  private static final Item UNKNOWN = Item.wrap(new String[0], new Value[0]);

  final Buffer buffer;
  final Runs runs;

  /** The last commit that this is known to include. */
  final long sequence;

  /** Whether this is just that commit, with no change that may yet be discarded. */
  final boolean committed;

  Contents(Buffer buffer, Runs runs) {
    this(buffer, runs, 0, false);
  }

  private Contents(Buffer buffer, Runs runs, long sequence, boolean committed) {
    this.buffer = buffer;
    this.runs = runs;
    this.sequence = sequence;
    this.committed = committed;
  }

  Contents committedAs(long number) {
    return new Contents(buffer, runs, number, true);
  }

  private Contents changedTo(Buffer changed) {
    return new Contents(changed, runs, sequence, false);
  }

  public @Nullable Item get(byte[] key) {
    if (runs.isEmpty()) {
      return buffer.get(key, null);
    }
    Item item = buffer.get(key, UNKNOWN);
    return item != null && item.width() == 0 ? runs.get(key) : item;
  }

  public Cursor read(Span span, boolean descending) {
    return runs.isEmpty()
        ? buffer.read(span, descending, false)
        : new LiveCursor(this, span, descending);
  }

  /** An estimate of the heap that its write buffer takes. */
  public long heapBytes() {
    return buffer.heapBytes();
  }

  /** How many entries a space has, and their sizes summed. */
  public TableStats.Size size(int space) {
    return Tally.size(get(Tally.key(space)));
  }

  /** The same for any span, by walking it. */
  public TableStats.Size count(Span span) {
    long items = 0;
    long bytes = 0;
    for (Cursor cursor = read(span, false); cursor.next(); items++) {
      bytes += cursor.itemSize();
    }
    return new TableStats.Size(items, bytes);
  }

  /** A deletion leaves a mark only where a run may hold the key, so churn leaves nothing behind. */
  Contents with(byte[] key, @Nullable Item item) {
    boolean forget = item == null && !runs.mayHold(key);
    return changedTo(forget ? buffer.remove(Span.only(key)) : buffer.put(key, item));
  }

  /** Clears a space from the buffer. Merges clear it from the runs, where nobody looks for it. */
  Contents without(int space) {
    return changedTo(buffer.remove(Space.all(space)));
  }

  boolean isDropped(int space) {
    return space != Tally.SPACE && get(Tally.key(space)) == null;
  }
}
