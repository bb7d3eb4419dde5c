package dev.partita.store.embedded.storage;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets a reader jump over deleted entries, such as the consumed front of a queue. It holds the key
 * ranges of one {@link SortedRuns} in which an earlier reader found only tombstones. An entry of a
 * run never comes back to life, as any later write goes to the buffer, so no writer has to keep
 * these in step.
 */
final class TombstoneRanges {
  /** It holds from the commit {@code sequence} on. */
  private record Range(KeySpan span, long sequence) {}

  /** By first key. None overlaps another. */
  private final NavigableMap<byte[], Range> ranges = new TreeMap<>(Arrays::compareUnsigned);

  /** The range that {@code key} is in as of a commit, if one is known. */
  synchronized @Nullable KeySpan around(byte[] key, long sequence) {
    Range range = ifEndsAbove(key, ranges.floorEntry(key));
    return range != null && range.sequence <= sequence ? range.span : null;
  }

  /** Notes a range, joined with those that it overlaps. */
  synchronized void add(KeySpan span, long sequence) {
    Range joined = new Range(span, sequence);
    for (Range other = overlapping(span); other != null; other = overlapping(span)) {
      ranges.remove(other.span.from);
      joined =
          new Range(joined.span.through(other.span), Math.max(joined.sequence, other.sequence));
    }
    ranges.put(joined.span.from, joined);
  }

  private @Nullable Range overlapping(KeySpan span) {
    return ifEndsAbove(span.from, ranges.lowerEntry(span.to));
  }

  private static @Nullable Range ifEndsAbove(byte[] key, Map.@Nullable Entry<byte[], Range> entry) {
    return entry != null && Arrays.compareUnsigned(key, entry.getValue().span.to) < 0
        ? entry.getValue()
        : null;
  }
}
