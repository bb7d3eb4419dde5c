package dev.partita.store.embedded.storage;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Stretches of one {@link SortedRuns} in which a reader found every entry deleted. An entry of a
 * run never comes back to life, as any later write goes to the buffer, so no writer has to keep
 * these in step.
 */
final class TombstoneRanges {
  /** It holds from the commit {@code sequence} on. */
  private record Gap(KeySpan span, long sequence) {}

  /** By first key. None overlaps another. */
  private final NavigableMap<byte[], Gap> gaps = new TreeMap<>(Arrays::compareUnsigned);

  /** The gap that {@code key} is in as of a commit, if one is known. */
  synchronized @Nullable KeySpan around(byte[] key, long sequence) {
    Gap gap = ifEndsAbove(key, gaps.floorEntry(key));
    return gap != null && gap.sequence <= sequence ? gap.span : null;
  }

  /** Notes a gap, joined with those that it overlaps. */
  synchronized void add(KeySpan span, long sequence) {
    Gap joined = new Gap(span, sequence);
    for (Gap other = overlapping(span); other != null; other = overlapping(span)) {
      gaps.remove(other.span.from);
      joined = new Gap(joined.span.through(other.span), Math.max(joined.sequence, other.sequence));
    }
    gaps.put(joined.span.from, joined);
  }

  private @Nullable Gap overlapping(KeySpan span) {
    return ifEndsAbove(span.from, gaps.lowerEntry(span.to));
  }

  private static @Nullable Gap ifEndsAbove(byte[] key, Map.@Nullable Entry<byte[], Gap> entry) {
    return entry != null && Arrays.compareUnsigned(key, entry.getValue().span.to) < 0
        ? entry.getValue()
        : null;
  }
}
