package dev.partita.store.dynamodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.partita.store.item.Binary;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Num;
import dev.partita.store.item.PrefixRange;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.MultiAttributeRules;
import dev.partita.store.table.KeySchema;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a range of sort keys into the one test that a query may have. BETWEEN includes both its
 * ends, and no bound may be empty or longer than a key. Since keys have a greatest length and
 * numbers a greatest precision, every bound has a nearest possible key inside it, which stands in
 * for it. So the query reads, and pays for, exactly the items in the range.
 *
 * @param longest the most bytes that a key may have
 */
record KeyConditions(int longest) {
  /** Less than the gap between any two numbers. */
  private static final BigDecimal NUDGE = BigDecimal.ONE.movePointLeft(200);

  /** The greatest text of none to four bytes. */
  private static final List<String> GREATEST =
      List.of("", "\u007f", "\u07ff", "\uffff", Character.toString(Character.MAX_CODE_POINT));

  /** The same keys between bounds that a query can name, or null if no key lies in the range. */
  private @Nullable KeyRange legal(KeyRange range) {
    if (range.isEmpty()) {
      return null;
    }
    Scalar low = range.low();
    Scalar high = range.high();
    if (low != null && low.size() == 0) {
      return legal(new KeyRange(null, false, high, range.highIncluded()));
    }
    boolean twoTests = low != null && high != null && !isPrefix(range);
    if (low != null && (isTooLong(low) || (twoTests && !range.lowIncluded()))) {
      Scalar next = above(low);
      return next == null ? null : legal(new KeyRange(next, true, high, range.highIncluded()));
    }
    if (high != null && (isTooLong(high) || (twoTests && !range.highIncluded()))) {
      return legal(new KeyRange(low, range.lowIncluded(), below(high), true));
    }
    return high != null && high.size() == 0 ? null : range;
  }

  /**
   * The same for a test of the attributes of a sort key. The values of its prefix use up some of
   * the key's length.
   */
  static @Nullable PrefixRange legal(PrefixRange test) {
    int room =
        (int) Limits.DYNAMODB.get(Limit.SORT_KEY_BYTES)
            - test.prefix().stream().mapToInt(Scalar::size).sum();
    KeyRange next =
        room > 0 && MultiAttributeRules.canBeKey(Limits.DYNAMODB, test.prefix(), false)
            ? new KeyConditions(room).legal(test.next())
            : null;
    return next == null ? null : new PrefixRange(test.prefix(), next);
  }

  /** The key condition for a partition key and a {@link #legal} test of the sort key. */
  static String condition(
      KeySchema key, Scalar partition, PrefixRange sort, DynamoExpressions expressions) {
    List<String> names = key.names();
    List<String> tests = new ArrayList<>();
    for (Scalar value : Iterables.concat(key.partitionValues(partition), sort.prefix())) {
      tests.add(test(names.get(tests.size()), KeyRange.only(value), expressions));
    }
    if (!sort.next().equals(KeyRange.ALL)) {
      tests.add(test(names.get(tests.size()), sort.next(), expressions));
    }
    return String.join(" AND ", tests);
  }

  /** The test of a {@link #legal} range that has a bound. */
  static String test(String attribute, KeyRange range, DynamoExpressions expressions) {
    String name = expressions.name(attribute);
    Scalar low = range.low();
    Scalar high = range.high();
    if (low == null) {
      return name + (range.highIncluded() ? "<=" : "<") + expressions.value(requireNonNull(high));
    }
    String first = expressions.value(low);
    if (high == null) {
      return name + (range.lowIncluded() ? ">=" : ">") + first;
    }
    if (range.point() != null) {
      return name + "=" + first;
    }
    return isPrefix(range)
        ? "begins_with(" + name + "," + first + ")"
        : name + " BETWEEN " + first + " AND " + expressions.value(high);
  }

  private boolean isTooLong(Scalar bound) {
    return !(bound instanceof Num) && bound.size() > longest;
  }

  private static boolean isPrefix(KeyRange range) {
    Scalar low = range.low();
    return low != null && !(low instanceof Num) && range.equals(KeyRange.beginningWith(low));
  }

  /** A value above {@code bound} with no key between them, or null if no key is above it. */
  private @Nullable Scalar above(Scalar bound) {
    if (bound instanceof Num number) {
      return step(number, RoundingMode.CEILING);
    }
    if (bound.size() >= longest) {
      return KeyRange.beginningWith(cut(bound)).high();
    }
    return bound instanceof Text text
        ? new Text(text.value() + '\0')
        : Binary.of(Arrays.copyOf(((Binary) bound).toByteArray(), bound.size() + 1));
  }

  /** The greatest key below {@code bound}, or an empty value if there is none. */
  private Scalar below(Scalar bound) {
    if (bound instanceof Num number) {
      return step(number, RoundingMode.FLOOR);
    }
    if (bound.size() > longest) {
      Scalar start = cut(bound);
      return start instanceof Text text ? filled(text.value()) : start;
    }
    if (bound instanceof Text text) {
      String whole = text.value();
      int last = whole.codePointBefore(whole.length());
      String start = whole.substring(0, whole.length() - Character.charCount(last));
      int before = last == Character.MAX_SURROGATE + 1 ? Character.MIN_SURROGATE - 1 : last - 1;
      return last == 0 ? new Text(start) : filled(start + Character.toString(before));
    }
    byte[] bytes = Arrays.copyOf(((Binary) bound).toByteArray(), longest);
    int last = bound.size() - 1;
    if (bytes[last]-- == 0) {
      return Binary.of(Arrays.copyOf(bytes, last));
    }
    Arrays.fill(bytes, last + 1, longest, (byte) 0xff);
    return Binary.of(bytes);
  }

  private static Num step(Num from, RoundingMode direction) {
    BigDecimal nudge = direction == RoundingMode.CEILING ? NUDGE : NUDGE.negate();
    BigDecimal next = from.decimal().add(nudge, new MathContext(Num.MAX_DIGITS, direction));
    // Nothing lies between zero and the smallest magnitude.
    boolean tiny = Num.exponent(next) < Num.MIN_EXPONENT;
    return Num.of(tiny ? next.setScale(-Num.MIN_EXPONENT, direction) : next);
  }

  /** As much of the start of a string or binary as a key holds. */
  private Scalar cut(Scalar value) {
    if (value instanceof Text text) {
      byte[] bytes = text.value().getBytes(UTF_8);
      int end = longest;
      while (end < bytes.length && (bytes[end] & 0xc0) == 0x80) {
        end--;
      }
      return new Text(new String(bytes, 0, end, UTF_8));
    }
    return Binary.of(Arrays.copyOf(((Binary) value).toByteArray(), longest));
  }

  /** The greatest key that begins with {@code start}. */
  private Text filled(String start) {
    int room = longest - Text.sizeOf(start);
    return new Text(start + GREATEST.get(4).repeat(room / 4) + GREATEST.get(room % 4));
  }
}
