package dev.partita.transfer.importer;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Num;
import dev.partita.transfer.value.NumberStyle;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whether a column of text, read by one {@link NumberStyle}, can be numbers with nothing lost. */
final class NumberColumn {
  /** No plus sign and no leading zero, which phone numbers and codes have. */
  private static final Pattern PLAIN =
      Pattern.compile("(?!-0(\\.0+)?$)-?(0|[1-9]\\d*)(?:\\.(\\d+))?");

  /** As programs write it. A code such as 12E3 is not. */
  private static final Pattern SCIENTIFIC =
      Pattern.compile("-?\\d(\\.\\d{1,37}[eE][+-]?|[eE][+-])(\\d\\d?|0\\d\\d)");

  private static final CharMatcher TYPESET = CharMatcher.anyOf(NumberStyle.TYPESET_GROUPING);

  private final NumberStyle style;
  private boolean isValid = true;
  private boolean grouped;
  private boolean padded;
  private boolean fitsLong = true;
  private int leastScale = Integer.MAX_VALUE;
  private int mostScale;
  private int mostWholeDigits;

  NumberColumn(NumberStyle style) {
    this.style = style;
  }

  /** Says whether the text is a number that survives. */
  boolean add(String text) {
    String plain = style.plain(text);
    if (plain == null && style == NumberStyle.POINT && SCIENTIFIC.matcher(text).matches()) {
      fitsLong = false;
      leastScale = -1;
      return true;
    }
    Matcher parts = PLAIN.matcher(plain == null ? "" : plain);
    if (plain == null || !parts.matches()) {
      isValid = false;
      return false;
    }
    String fraction = Strings.nullToEmpty(parts.group(3));
    int wholeDigits = parts.group(2).equals("0") ? 0 : parts.group(2).length();
    if (wholeDigits + fraction.length() > Num.MAX_DIGITS) {
      isValid = false;
      return false;
    }
    grouped |= plain.length() < TYPESET.removeFrom(text).length();
    // A lone ".0" is how programs print a whole floating-point number.
    padded |= fraction.length() > 1 && fraction.endsWith("0");
    fitsLong &= Longs.tryParse(plain) != null;
    leastScale = Math.min(leastScale, fraction.length());
    mostScale = Math.max(mostScale, fraction.length());
    mostWholeDigits = Math.max(mostWholeDigits, wholeDigits);
    return true;
  }

  boolean isValid() {
    return isValid;
  }

  boolean hasFractions() {
    return mostScale > 0;
  }

  /** Null when only text keeps the values. 555 010 123 may be a phone number, and 1,234 a list. */
  @Nullable SqlType type() {
    if (!isValid || (grouped && !hasFractions())) {
      return null;
    } else if (!padded) {
      return fitsLong ? SqlType.BIGINT : SqlType.NUMBER;
    }
    // A number has no scale of its own, so 1.10 comes back only if every value has two places.
    return leastScale == mostScale && mostWholeDigits + mostScale <= Num.MAX_DIGITS
        ? SqlType.decimal(Num.MAX_DIGITS, mostScale)
        : null;
  }
}
