package dev.partita.sql.type;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.partita.store.error.ErrorCode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times: reading them from text, placing them in a zone, and their stored form. */
public final class Temporals {
  public static final LocalDateTime FIRST = LocalDateTime.of(0, 1, 1, 0, 0);
  private static final LocalDateTime LAST = LocalDate.of(9999, 12, 31).atTime(LocalTime.MAX);

  private static final String CLOCK = "(\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:[.,](\\d{1,9})\\d*)?)?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:(?:[Tt]| +)"
              + CLOCK
              + " *([A-Za-z+-][\\w/:+-]*)?)?");

  private Temporals() {}

  /** The day and time that the text spells, whatever zone it names: a DATE takes this day. */
  public static LocalDateTime spelled(String text) {
    Object written = asWritten(text, SqlType.DATE);
    return written instanceof ZonedDateTime zoned
        ? zoned.toLocalDateTime()
        : (LocalDateTime) written;
  }

  /** Reads a date, year first, with an optional time and zone. */
  private static Object asWritten(String text, SqlType target) {
    Matcher parts = TIMESTAMP.matcher(text.strip());
    if (!parts.matches()) {
      throw Casts.badCast(
          text, target, "Write the year first, as in '2024-03-10' or '2024-03-10 14:30:00'.");
    }
    try {
      LocalDateTime local =
          LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3))
              .atTime(clock(parts, 4));
      String zone = parts.group(8);
      return zone == null ? local : local.atZone(TimeZones.find(zone));
    } catch (DateTimeException e) {
      throw Casts.badCast(text, target, e.getMessage() + ".");
    }
  }

  /**
   * A date, a timestamp or an instant as it is. Anything else is read from its text, as an instant
   * if that names a zone, and otherwise as a timestamp.
   */
  public static Object read(Object value, SqlType target) {
    Object written = timestamp(value) != null ? value : asWritten(Texts.of(value), target);
    return written instanceof ZonedDateTime zoned
        ? zoned.toInstant().atOffset(ZoneOffset.UTC)
        : written;
  }

  /** What a clock in {@code zone} shows at an instant. A date or a timestamp is that already. */
  public static LocalDateTime local(Object value, ZoneId zone) {
    return value instanceof OffsetDateTime instant
        ? instant.atZoneSameInstant(zone).toLocalDateTime()
        : requireNonNull(timestamp(value));
  }

  /**
   * When a clock in {@code zone} shows a date or a timestamp. A time that comes twice is the first
   * of the two, and one that the clock skips is read as if it had not yet been put forward.
   */
  public static OffsetDateTime instant(Object value, ZoneId zone) {
    return value instanceof OffsetDateTime instant
        ? instant.withOffsetSameInstant(ZoneOffset.UTC)
        : local(value, zone).atZone(zone).toInstant().atOffset(ZoneOffset.UTC);
  }

  /** Whether the value of {@code text} as a {@code type} differs from one zone to another. */
  public static boolean dependsOnZone(String text, SqlType type) {
    Matcher parts = TIMESTAMP.matcher(text.strip());
    return (type.family() == SqlType.Family.DATETIME || type.family() == SqlType.Family.TIME)
        && type.kind() != SqlType.Kind.DATE
        && parts.matches()
        && (parts.group(8) != null) != type.isInstant();
  }

  static LocalTime parseTime(String text, ZoneId zone) {
    Matcher parts = TIME.matcher(text.strip());
    try {
      if (parts.matches()) {
        return clock(parts, 1);
      } else if (text.contains(":") && TIMESTAMP.matcher(text.strip()).matches()) {
        return local(read(text, SqlType.TIME), zone).toLocalTime();
      }
    } catch (DateTimeException e) {
      throw Casts.badCast(text, SqlType.TIME, e.getMessage() + ".");
    }
    throw Casts.badCast(text, SqlType.TIME, "Write it like '14:30:00'.");
  }

  private static LocalTime clock(Matcher parts, int first) {
    String fraction = parts.group(first + 3);
    int nanos = fraction == null ? 0 : Integer.parseInt(fraction) * (int) tick(fraction.length());
    return LocalTime.of(
        number(parts, first), number(parts, first + 1), number(parts, first + 2), nanos);
  }

  private static int number(Matcher parts, int group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  /** A date or a timestamp as a timestamp, an instant as one at UTC, and null for anything else. */
  public static @Nullable LocalDateTime timestamp(Object value) {
    if (value instanceof LocalDateTime timestamp) {
      return timestamp;
    } else if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    } else if (value instanceof OffsetDateTime instant) {
      return instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
    }
    return null;
  }

  /** The latest timestamp with so many digits of a second. */
  public static LocalDateTime last(int digits) {
    return LAST.minusNanos(tick(digits) - 1);
  }

  /** Refuses a year that has no fixed-width form. */
  public static LocalDateTime inRange(LocalDateTime value) {
    if (value.isBefore(FIRST) || value.isAfter(LAST)) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "The year " + value.getYear() + " is out of range. Use one from 0000 to 9999.");
    }
    return value;
  }

  static LocalDateTime round(LocalDateTime value, int digits) {
    return inRange(inRange(value).plusNanos(toNearestTick(value.get(NANO_OF_SECOND), digits)));
  }

  /** The last moment of a day rounds down, so that it does not become the first. */
  static LocalTime round(LocalTime value, int digits) {
    long change = toNearestTick(value.get(NANO_OF_SECOND), digits);
    LocalTime rounded = value.plusNanos(change);
    return change > 0 && rounded.isBefore(value) ? rounded.minusNanos(tick(digits)) : rounded;
  }

  private static long toNearestTick(int nanos, int digits) {
    long tick = tick(digits);
    return (nanos + tick / 2) / tick * tick - nanos;
  }

  private static long tick(int digits) {
    return LongMath.pow(10, SqlType.MAX_SECOND_DIGITS - digits);
  }

  /** The time with exactly {@code digits} digits of a second, so that text order is time order. */
  static String fixedWidth(LocalTime time, int digits) {
    String clock =
        Integer.toString(
            1_000_000 + time.getHour() * 10_000 + time.getMinute() * 100 + time.getSecond());
    StringBuilder text =
        new StringBuilder(18)
            .append(clock, 1, 3)
            .append(':')
            .append(clock, 3, 5)
            .append(':')
            .append(clock, 5, 7);
    if (digits > 0) {
      text.append('.')
          .append(Integer.toString(1_000_000_000 + time.get(NANO_OF_SECOND)), 1, 1 + digits);
    }
    return text.toString();
  }

  /** The value whose stored form is exactly {@code text}, or null when it is not in that form. */
  static @Nullable Object fromStored(String text, SqlType type) {
    int digits = type.secondDigits();
    int clockLength = digits == 0 ? 8 : 9 + digits;
    try {
      return switch (type.kind()) {
        case DATE -> text.length() == 10 ? storedDate(text) : null;
        case TIME -> text.length() == clockLength ? storedTime(text, 0, digits) : null;
        case TIMESTAMP -> text.length() == 11 + clockLength ? storedTimestamp(text, digits) : null;
        default ->
            text.length() == 12 + clockLength && text.endsWith("Z")
                ? storedTimestamp(text, digits).atOffset(ZoneOffset.UTC)
                : null;
      };
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static LocalDateTime storedTimestamp(String text, int digits) {
    expect(text, 10, 'T');
    return storedDate(text).atTime(storedTime(text, 11, digits));
  }

  private static LocalDate storedDate(String text) {
    expect(text, 4, '-');
    expect(text, 7, '-');
    return LocalDate.of(field(text, 0, 4), field(text, 5, 2), field(text, 8, 2));
  }

  private static LocalTime storedTime(String text, int at, int digits) {
    expect(text, at + 2, ':');
    expect(text, at + 5, ':');
    if (digits > 0) {
      expect(text, at + 8, '.');
    }
    return LocalTime.of(
        field(text, at, 2),
        field(text, at + 3, 2),
        field(text, at + 6, 2),
        field(text, at + 9, digits) * (int) tick(digits));
  }

  private static int field(String text, int at, int length) {
    int value = 0;
    for (int i = at; i < at + length; i++) {
      char digit = text.charAt(i);
      if (digit < '0' || digit > '9') {
        throw new DateTimeException(text);
      }
      value = value * 10 + digit - '0';
    }
    return value;
  }

  private static void expect(String text, int at, char separator) {
    if (text.charAt(at) != separator) {
      throw new DateTimeException(text);
    }
  }
}
