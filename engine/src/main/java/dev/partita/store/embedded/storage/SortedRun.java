package dev.partita.store.embedded.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.partita.store.item.Item;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Entries in key order, each key once, spread over files whose keys do not overlap. */
final class SortedRun {
  final List<SortedFile> files;

  /** The sum of {@link #weigh} over the entries. */
  final long weight;

  SortedRun(List<SortedFile> files) {
    this.files = List.copyOf(files);
    this.weight = files.stream().mapToLong(file -> file.summary.weight()).sum();
  }

  /** What an entry counts for when live data is weighed against stored data. */
  static long weigh(long itemBytes) {
    return 32 + itemBytes;
  }

  /** The one file that may hold {@code key}, whose filter hash is {@code hash}. */
  @Nullable SortedFile fileFor(byte[] key, long hash) {
    int at = firstEndingAtOrAfter(key);
    SortedFile file = at < files.size() ? files.get(at) : null;
    return file != null
            && Arrays.compareUnsigned(file.summary.first(), key) <= 0
            && file.mayHold(hash)
        ? file
        : null;
  }

  /** The entries in {@code span}, marks of deletion included, or null if there surely are none. */
  @Nullable EntryCursor read(KeySpan span, boolean descending) {
    int from = firstEndingAtOrAfter(span.from);
    int to = Math.min(files.size(), firstEndingAtOrAfter(span.to) + 1);
    if (to > from && Arrays.compareUnsigned(files.get(to - 1).summary.first(), span.to) >= 0) {
      to--;
    }
    if (to <= from
        || (span.hasOneHead()
            && !files.get(from).mayHold(BloomFilter.hashOfHead(span.from))
            && to == from + 1)) {
      return null;
    }
    List<SortedFile> touched = files.subList(from, to);
    return new RunCursor(
        (descending ? Lists.reverse(touched) : touched).iterator(), span, descending);
  }

  private int firstEndingAtOrAfter(byte[] key) {
    int low = 0;
    int high = files.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Arrays.compareUnsigned(files.get(middle).summary.last(), key) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static final class RunCursor extends EntryCursor {
    private final Iterator<SortedFile> files;
    private final KeySpan span;
    private final boolean descending;

    /** The file that may have more blocks in the span. */
    private @Nullable SortedFile file;

    private @Nullable Block block;
    private byte @Nullable [] key;
    private int at;
    private int left;

    RunCursor(Iterator<SortedFile> files, KeySpan span, boolean descending) {
      this.files = files;
      this.span = span;
      this.descending = descending;
    }

    @Override
    public boolean next() {
      while (left == 0) {
        if (file != null) {
          byte[] first = block().key(0);
          enter(descending ? file.blockBelow(first) : file.blockAbove(first));
        } else if (files.hasNext()) {
          file = files.next();
          enter(descending ? file.blockBelow(span.to) : file.blockFor(span.from));
        } else {
          return false;
        }
      }
      left--;
      at += descending ? -1 : 1;
      key = null;
      return true;
    }

    private void enter(@Nullable Block next) {
      block = next;
      if (next == null) {
        file = null;
        return;
      }
      int from = next.ceiling(span.from);
      int to = next.ceiling(span.to);
      left = to - from;
      at = descending ? to : from - 1;
      if (descending ? from > 0 : to < next.count()) {
        file = null;
      }
    }

    private Block block() {
      return requireNonNull(block);
    }

    @Override
    public byte[] key() {
      if (key == null) {
        key = block().key(at);
      }
      return key;
    }

    @Override
    public Item item() {
      return requireNonNull(block().item(at));
    }

    @Override
    public int itemSize() {
      return block().itemSize(at);
    }

    @Override
    boolean isDeleted() {
      return block().isDeleted(at);
    }

    @Override
    void copyTo(BlockWriter target) {
      block().copy(at, key(), target);
    }
  }
}
