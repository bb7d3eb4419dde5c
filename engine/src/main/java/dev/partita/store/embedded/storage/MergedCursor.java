package dev.partita.store.embedded.storage;

import dev.partita.store.item.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Several cursors as one. Where they share a key, the newest wins. */
final class MergedCursor extends EntryCursor {
  private final List<EntryCursor> sources;
  private final boolean descending;
  private final boolean showDeleted;

  /** The sources that have an entry, as positions in {@link #sources}, in the entries' order. */
  private final int[] open;

  private int count;
  private boolean started;

  /** Reads {@code runs}, the newest first, beneath {@code buffer}. */
  MergedCursor(
      WriteBuffer buffer,
      List<SortedRun> runs,
      KeySpan span,
      boolean descending,
      boolean showDeleted) {
    this.descending = descending;
    this.showDeleted = showDeleted;
    sources = new ArrayList<>(runs.size() + 1);
    sources.add(buffer.read(span, descending, true));
    for (SortedRun run : span.isEmpty() ? List.<SortedRun>of() : runs) {
      EntryCursor cursor = run.read(span, descending);
      if (cursor != null) {
        sources.add(cursor);
      }
    }
    open = new int[sources.size()];
    for (int source = 0; source < open.length; source++) {
      if (sources.get(source).next()) {
        System.arraycopy(open, 0, open, 1, count++);
        open[0] = source;
        sinkFirst();
      }
    }
  }

  @Override
  public boolean next() {
    do {
      if (started && count > 0) {
        passKey();
      }
      started = true;
    } while (count > 0 && !showDeleted && isDeleted());
    return count > 0;
  }

  private void passKey() {
    boolean shadows;
    do {
      shadows = count > 1 && Arrays.equals(key(), sources.get(open[1]).key());
      if (first().next()) {
        sinkFirst();
      } else {
        System.arraycopy(open, 1, open, 0, --count);
      }
    } while (shadows);
  }

  private void sinkFirst() {
    int source = open[0];
    int at = 0;
    for (; at + 1 < count && comesBefore(open[at + 1], source); at++) {
      open[at] = open[at + 1];
    }
    open[at] = source;
  }

  private boolean comesBefore(int a, int b) {
    int order = Arrays.compareUnsigned(sources.get(a).key(), sources.get(b).key());
    return order == 0 ? a < b : (order < 0) != descending;
  }

  private EntryCursor first() {
    return sources.get(open[0]);
  }

  @Override
  public byte[] key() {
    return first().key();
  }

  @Override
  public Item item() {
    return first().item();
  }

  @Override
  public int itemSize() {
    return first().itemSize();
  }

  @Override
  boolean isDeleted() {
    return first().isDeleted();
  }

  @Override
  void copyTo(BlockWriter target) {
    first().copyTo(target);
  }
}
