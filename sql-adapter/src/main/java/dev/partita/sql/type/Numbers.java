package dev.partita.sql.type;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Num;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** SQL's numbers. Each has one decimal reading, by which it is compared and stored. */
public final class Numbers {
  /** Bounds the work that a number can cause. It is far outside what the store holds. */
  private static final int MAX_MAGNITUDE = 1000;

  public static final MathContext STORED_DIGITS =
      new MathContext(Num.MAX_DIGITS, RoundingMode.HALF_UP);

  private Numbers() {}

  /** A floating-point number reads as the shortest decimal that names it, so 0.1f is 0.1. */
  public static BigDecimal decimal(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    if (number instanceof Long whole) {
      return BigDecimal.valueOf(whole);
    }
    finite(number.doubleValue());
    return new BigDecimal(floatingText(number));
  }

  /** Not {@link Double#toString}, whose digits differ between releases of Java. */
  static String floatingText(Number number) {
    return number instanceof Float real
        ? NumberOutput.toString(real.floatValue(), true)
        : NumberOutput.toString(number.doubleValue(), true);
  }

  public static double toDouble(Number number) {
    return finite(number instanceof Float ? decimal(number).doubleValue() : number.doubleValue());
  }

  public static double finite(double value) {
    if (!Double.isFinite(value)) {
      throw ErrorCode.OUT_OF_RANGE.error(
          value + " is out of range: the store holds only finite numbers. Use NULL instead.");
    }
    return value;
  }

  /** The number written in {@code text}, or null when it is not one. */
  public static @Nullable BigDecimal parse(String text) {
    try {
      return text.length() > MAX_MAGNITUDE ? null : bounded(new BigDecimal(text.strip()));
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Refuses a number so large or fine that arithmetic on it would not end soon. */
  public static BigDecimal bounded(BigDecimal value) {
    checkDigits(Math.max(value.precision(), Math.abs((long) value.scale())));
    return value;
  }

  public static void checkDigits(long digits) {
    if (digits > MAX_MAGNITUDE) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "A number is out of range: it needs more than " + MAX_MAGNITUDE + " digits. Round it.");
    }
  }

  /**
   * The result of arithmetic: a long fraction is rounded to the store's digits, a whole part never.
   */
  public static BigDecimal result(BigDecimal value) {
    if (value.precision() <= Num.MAX_DIGITS) {
      return bounded(value);
    }
    BigDecimal rounded = value.round(STORED_DIGITS);
    if (rounded.scale() < 0 && rounded.compareTo(value) != 0) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "The result needs more than "
              + Num.MAX_DIGITS
              + " digits. Cast to DOUBLE for an approximate one.");
    }
    return bounded(rounded);
  }

  public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw divisionByZero();
    }
    return plain(bounded(dividend.divide(divisor, STORED_DIGITS)));
  }

  public static PartitaException divisionByZero() {
    return ErrorCode.DIVISION_BY_ZERO.error(
        "Division by zero. NULLIF(divisor, 0) gives NULL instead.");
  }

  /** The same number with no negative scale, so that it prints as 100 and not 1E+2. */
  public static BigDecimal plain(BigDecimal value) {
    return value.scale() < 0 ? value.setScale(0) : value;
  }

  public static boolean isWhole(BigDecimal value) {
    return value.scale() <= 0 || value.stripTrailingZeros().scale() <= 0;
  }

  public static int compare(Number a, Number b) {
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    }
    if (a instanceof Double x && b instanceof Double y) {
      return Double.compare(x + 0.0, y + 0.0);
    }
    return decimal(a).compareTo(decimal(b));
  }
}
