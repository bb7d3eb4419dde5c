package dev.partita.sql.type;

import dev.partita.store.error.ErrorCode;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Time zones by name. */
public final class TimeZones {
  private static final Pattern OFFSET = Pattern.compile("([+-]?)(\\d\\d?)(?::(\\d\\d))?");

  private TimeZones() {}

  /** The zone for a name in any case, or for an offset east of UTC such as 2, -5:30 or +02:00. */
  public static ZoneId named(String name) {
    try {
      return find(name);
    } catch (DateTimeException e) {
      throw ErrorCode.BAD_VALUE.error(
          Texts.brief(name)
              + " is not a time zone. Name one like 'UTC', 'Europe/Paris' or '+02:00'.",
          e);
    }
  }

  static ZoneId find(String name) {
    Matcher offset = OFFSET.matcher(name);
    if (offset.matches()) {
      int sign = offset.group(1).equals("-") ? -1 : 1;
      return ZoneOffset.ofHoursMinutes(
          sign * Integer.parseInt(offset.group(2)),
          offset.group(3) == null ? 0 : sign * Integer.parseInt(offset.group(3)));
    }
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      return ZoneId.of(
          ZoneId.getAvailableZoneIds().stream()
              .filter(name::equalsIgnoreCase)
              .findAny()
              .orElse(name.toUpperCase(Locale.ROOT)));
    }
  }
}
