package dev.partita.sql.type;

import static dev.partita.sql.type.CalendarUnit.DAY;
import static dev.partita.sql.type.CalendarUnit.HOUR;
import static dev.partita.sql.type.CalendarUnit.MINUTE;
import static dev.partita.sql.type.CalendarUnit.MONTH;
import static dev.partita.sql.type.CalendarUnit.SECOND;
import static dev.partita.sql.type.CalendarUnit.WEEK;
import static dev.partita.sql.type.CalendarUnit.YEAR;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Intervals as text: PostgreSQL's {@code 1 year 2 days 03:04:05}, the standard's {@code 1-2} and
 * {@code 2 03:04}, and ISO 8601's {@code P1Y2DT3H}.
 */
public final class IntervalText {
  private static final String NUMBER = "(?:\\d{1,18}(?:\\.\\d{1,18})?|\\.\\d{1,18})";
  private static final Pattern PART =
      Pattern.compile(
          "\\G\\s*+(?<sign>[+-]?)\\s*+(?:(?<years>\\d{1,14})-(?<months>1[01]|0?\\d)(?!\\S)"
              + "|(?<first>\\d{1,12}):(?<second>[0-5]?\\d(?:\\.\\d{1,18}(?!:))?)"
              + "(?::(?<third>[0-5]?\\d(?:\\.\\d{1,18})?))?(?!\\S)"
              + "|(?<count>"
              + NUMBER
              + ")(?:\\s*(?<unit>[a-z]+)|(?!\\S)))\\s*");
  private static final Pattern ISO =
      Pattern.compile(
          "p(?=.)(?:#y)?(?:#m)?(?:#w)?(?:#d)?(?:t(?=.)(?:#h)?(?:#m)?(?:#s)?)?"
              .replace("#", "(-?" + NUMBER + ")"));
  private static final List<CalendarUnit> ISO_UNITS =
      List.of(YEAR, MONTH, WEEK, DAY, HOUR, MINUTE, SECOND);

  private IntervalText() {}

  public static Interval parse(String text) {
    return read(text, SECOND, SECOND);
  }

  /**
   * The value of {@code INTERVAL 'text' first TO last}, or with one unit for both. The units say
   * what a bare number counts, and a minus sign in front is that of the whole, as in the standard.
   */
  public static Interval parse(String text, CalendarUnit first, CalendarUnit last) {
    String plain = text.strip();
    boolean negative = plain.matches("-[\\d.: ]+");
    Interval value = read(negative ? plain.substring(1) : plain, first, last);
    if (!plain.matches("[+-]?" + NUMBER)) {
      value = value.truncatedTo(last == SECOND ? CalendarUnit.NANOSECOND : last);
    }
    return negative ? value.negated() : value;
  }

  private static Interval read(String text, CalendarUnit first, CalendarUnit last) {
    String words = text.strip().toLowerCase(Locale.ROOT);
    Matcher iso = ISO.matcher(words);
    if (iso.matches()) {
      Interval sum = Interval.ZERO;
      for (int i = 0; i < ISO_UNITS.size(); i++) {
        sum = iso.group(i + 1) == null ? sum : sum.plus(amount(iso.group(i + 1), ISO_UNITS.get(i)));
      }
      return sum;
    }
    boolean ago = words.endsWith(" ago");
    words = words.substring(words.startsWith("@") ? 1 : 0, words.length() - (ago ? 4 : 0));
    Matcher part = PART.matcher(words);
    Interval sum = Interval.ZERO;
    int end = 0;
    for (; part.find(); end = part.end()) {
      Interval amount;
      if (part.group("years") != null) {
        amount = amount(part.group("years"), YEAR).plus(amount(part.group("months"), MONTH));
      } else if (part.group("first") != null) {
        amount = clock(part, first == MINUTE && last == SECOND);
      } else if (part.group("unit") != null) {
        amount = amount(part.group("count"), unit(part.group("unit")));
      } else if (part.end() == words.length()) {
        amount = amount(part.group("count"), last);
      } else if (countsDays(words, part.end(), last)) {
        amount = amount(part.group("count"), DAY);
      } else {
        break;
      }
      sum = sum.plus(part.group("sign").equals("-") ? amount.negated() : amount);
    }
    if (end == 0 || end < words.length()) {
      throw Casts.badCast(text, SqlType.INTERVAL, "Write it like '1 year 2 days 03:04:05'.");
    }
    return ago ? sum.negated() : sum;
  }

  /** A number without a unit counts days when hours follow it: {@code 2 03:04}, or {@code 2 3}. */
  private static boolean countsDays(String words, int next, CalendarUnit last) {
    Matcher part = PART.matcher(words).region(next, words.length());
    if (!part.lookingAt() || part.group("years") != null) {
      return false;
    } else if (part.group("unit") != null) {
      return unit(part.group("unit")) == HOUR;
    }
    return part.group("first") != null || (last == HOUR && part.end() == words.length());
  }

  /** Two fields are hours and minutes, unless the second has a fraction. */
  private static Interval clock(Matcher part, boolean fromMinutes) {
    String third = part.group("third");
    boolean minutes = third == null && (fromMinutes || part.group("second").contains("."));
    return amount(part.group("first"), minutes ? MINUTE : HOUR)
        .plus(amount(part.group("second"), minutes ? SECOND : MINUTE))
        .plus(third == null ? Interval.ZERO : amount(third, SECOND));
  }

  /** A fraction of a year is rounded to months. */
  private static Interval amount(String count, CalendarUnit unit) {
    Interval amount = unit.one().times(new BigDecimal(count));
    return unit.compareTo(YEAR) > 0
        ? amount
        : new Interval(amount.months() + amount.days() / 15, 0, Duration.ZERO);
  }

  public static CalendarUnit unit(String name) {
    CalendarUnit unit = CalendarUnit.find(name);
    if (unit == null) {
      throw Casts.badCast(name, SqlType.INTERVAL, "Use a unit from year down to nanosecond.");
    }
    return unit;
  }

  /** A positive part has a sign when the one before it is negative: {@code -1 days +02:00:00}. */
  static String write(Interval interval) {
    StringJoiner text = new StringJoiner(" ");
    long[] counts = {interval.months() / 12, interval.months() % 12, interval.days()};
    List<String> units = List.of(" year", " mon", " day");
    String plus = "";
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] != 0) {
        text.add(
            (counts[i] > 0 ? plus : "") + counts[i] + units.get(i) + (counts[i] == 1 ? "" : "s"));
        plus = counts[i] < 0 ? "+" : "";
      }
    }
    if (text.length() == 0 || !interval.time().isZero()) {
      Duration time = interval.time().abs();
      text.add(
          (interval.time().isNegative() ? "-" : plus)
              + (time.toHours() < 10 ? "0" : "")
              + time.toHours()
              + Texts.of(LocalTime.MIDNIGHT.plus(time)).substring(2));
    }
    return text.toString();
  }
}
