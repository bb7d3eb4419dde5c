package dev.partita.transfer.value;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two ways in which people write numbers. */
public enum NumberStyle {
  /** 1,234.5 */
  POINT("\\.", ","),
  /** 1.234,5 */
  COMMA(",", ".");

  /**
   * No-break, figure, thin and narrow spaces, and apostrophes: only numbers are grouped by them.
   */
  public static final String TYPESET_GROUPING = "\u00a0\u2007\u2009\u202f'\u2019";

  private static final int LONGEST = 200;
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

  private final Pattern form;

  NumberStyle(String mark, String group) {
    form =
        Pattern.compile(
            "([+\u2212-]?)([0-9]+|[1-9][0-9]{0,2}(?:[%s %s][0-9]{3})+)(?:%s([0-9]+))?"
                .formatted(group, TYPESET_GROUPING, mark));
  }

  /** The number with a point and no grouping, or null when it is not written this way. */
  public @Nullable String plain(String text) {
    // Every cell of a file comes here several times, and most need no pattern.
    if (text.isEmpty()
        || text.length() > LONGEST
        || !DIGIT.matches(text.charAt(text.length() - 1))) {
      return null;
    } else if (DIGIT.matchesAllOf(text)) {
      return text;
    }
    Matcher parts = form.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    return parts.group(1).replace('\u2212', '-')
        + DIGIT.retainFrom(parts.group(2))
        + (parts.group(3) == null ? "" : "." + parts.group(3));
  }
}
