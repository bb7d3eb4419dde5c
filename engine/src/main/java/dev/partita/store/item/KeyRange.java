package dev.partita.store.item;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An interval of key values of one kind. A null end is unbounded, and counts as not included. */
public record KeyRange(
    @Nullable Scalar low, boolean lowIncluded, @Nullable Scalar high, boolean highIncluded) {
  public static final KeyRange ALL = new KeyRange(null, false, null, false);

  public static KeyRange only(Scalar value) {
    return new KeyRange(value, true, value, true);
  }

  public static KeyRange above(Scalar low, boolean included) {
    return new KeyRange(low, included, null, false);
  }

  public static KeyRange below(Scalar high, boolean included) {
    return new KeyRange(null, false, high, included);
  }

  /** The values that begin with a string or a binary. */
  public static KeyRange beginningWith(Scalar prefix) {
    return prefix instanceof Text text ? prefix(text) : prefix((Binary) prefix);
  }

  /** The strings that begin with {@code prefix}. */
  public static KeyRange prefix(Text prefix) {
    int[] points = prefix.value().codePoints().toArray();
    for (int last = points.length - 1; last >= 0; last--) {
      if (points[last] < Character.MAX_CODE_POINT) {
        points[last] =
            points[last] == Character.MIN_SURROGATE - 1
                ? Character.MAX_SURROGATE + 1
                : points[last] + 1;
        return new KeyRange(prefix, true, new Text(new String(points, 0, last + 1)), false);
      }
    }
    return points.length == 0 ? ALL : above(prefix, true);
  }

  /** The binaries that begin with {@code prefix}. */
  public static KeyRange prefix(Binary prefix) {
    byte[] bytes = prefix.toByteArray();
    for (int last = bytes.length - 1; last >= 0; last--) {
      if (++bytes[last] != 0) {
        return new KeyRange(prefix, true, Binary.of(Arrays.copyOf(bytes, last + 1)), false);
      }
    }
    return bytes.length == 0 ? ALL : above(prefix, true);
  }

  public KeyRange intersect(KeyRange other) {
    KeyRange start = compareLow(other) >= 0 ? this : other;
    KeyRange end = compareHigh(other) <= 0 ? this : other;
    return new KeyRange(start.low, start.lowIncluded, end.high, end.highIncluded);
  }

  /** The least range that covers both, and whatever lies between them. */
  public KeyRange hull(KeyRange other) {
    KeyRange start = compareLow(other) <= 0 ? this : other;
    KeyRange end = compareHigh(other) >= 0 ? this : other;
    return new KeyRange(start.low, start.lowIncluded, end.high, end.highIncluded);
  }

  /** Negative when this range starts before {@code other}. */
  public int compareLow(KeyRange other) {
    if (low == null || other.low == null) {
      return Boolean.compare(low != null, other.low != null);
    }
    int order = low.compareTo(other.low);
    return order != 0 ? order : Boolean.compare(other.lowIncluded, lowIncluded);
  }

  /** Negative when this range ends before {@code other}. */
  public int compareHigh(KeyRange other) {
    if (high == null || other.high == null) {
      return Boolean.compare(high == null, other.high == null);
    }
    int order = high.compareTo(other.high);
    return order != 0 ? order : Boolean.compare(highIncluded, other.highIncluded);
  }

  public boolean isEmpty() {
    if (low == null || high == null) {
      return false;
    }
    int order = low.compareTo(high);
    return order > 0 || (order == 0 && !(lowIncluded && highIncluded));
  }

  public boolean contains(Scalar value) {
    return !intersect(only(value)).isEmpty();
  }

  /** The range's one value, or null when it is not a single value. */
  public @Nullable Scalar point() {
    return lowIncluded && highIncluded && Objects.equals(low, high) ? low : null;
  }
}
