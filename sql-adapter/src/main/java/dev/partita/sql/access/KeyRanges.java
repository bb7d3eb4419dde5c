package dev.partita.sql.access;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Sets of key values, as lists of ranges that are sorted, apart and not empty. */
public final class KeyRanges {
  public static final List<KeyRange> ALL = ImmutableList.of(KeyRange.ALL);

  private KeyRanges() {}

  public static List<KeyRange> union(List<KeyRange> ranges) {
    List<KeyRange> merged = new ArrayList<>();
    for (KeyRange range :
        ranges.stream().filter(each -> !each.isEmpty()).sorted(KeyRange::compareLow).toList()) {
      KeyRange last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (last == null || !touch(last, range)) {
        merged.add(range);
      } else if (range.compareHigh(last) > 0) {
        merged.set(merged.size() - 1, last.hull(range));
      }
    }
    return merged;
  }

  private static boolean touch(KeyRange earlier, KeyRange later) {
    return !earlier.intersect(later).isEmpty()
        || (Objects.equals(earlier.high(), later.low())
            && (earlier.highIncluded() || later.lowIncluded()));
  }

  /** By halves, so that thousands of {@code <>} do not take quadratic time. */
  public static List<KeyRange> intersectAll(List<List<KeyRange>> sets) {
    int half = sets.size() / 2;
    return half == 0
        ? (sets.isEmpty() ? ALL : sets.get(0))
        : intersect(
            intersectAll(sets.subList(0, half)), intersectAll(sets.subList(half, sets.size())));
  }

  public static List<KeyRange> intersect(List<KeyRange> a, List<KeyRange> b) {
    if (a.equals(ALL) || b.equals(ALL)) {
      return a.equals(ALL) ? b : a;
    }
    List<KeyRange> both = new ArrayList<>();
    for (int i = 0, j = 0; i < a.size() && j < b.size(); ) {
      KeyRange overlap = a.get(i).intersect(b.get(j));
      if (!overlap.isEmpty()) {
        both.add(overlap);
      }
      if (a.get(i).compareHigh(b.get(j)) <= 0) {
        i++;
      } else {
        j++;
      }
    }
    return both;
  }

  /** The values of ranges that hold one each. */
  static Set<Scalar> points(List<KeyRange> ranges) {
    return ranges.size() == 1
        ? Set.of(requireNonNull(ranges.get(0).point()))
        : ranges.stream().map(range -> requireNonNull(range.point())).collect(Collectors.toSet());
  }

  static boolean contains(List<KeyRange> ranges, Scalar value) {
    int at = Collections.binarySearch(ranges, KeyRange.only(value), KeyRange::compareLow);
    return at >= 0 || (at < -1 && ranges.get(-at - 2).contains(value));
  }
}
