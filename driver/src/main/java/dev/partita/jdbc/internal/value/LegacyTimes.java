package dev.partita.jdbc.internal.value;

import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Temporals;
import dev.partita.store.error.ErrorCode;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Objects;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * {@link Date}, {@link Time} and {@link Timestamp}, which stand for the fields that they show in a
 * calendar's zone. Without a calendar, a Timestamp is read in the session's zone, so that it is the
 * instant that SQL takes it for. A Date or a Time is read in the JVM's, so that it stays the day or
 * the hour that it prints. They go through {@link GregorianCalendar} because, unlike java.time,
 * they follow the Julian calendar before 1582.
 */
@SuppressWarnings("JavaUtilDate") // JDBC's classes are dates.
public final class LegacyTimes {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private LegacyTimes() {}

  /** A LocalDate for a Date, a LocalTime for a Time, and otherwise a LocalDateTime. */
  public static Object toLocal(java.util.Date value, @Nullable Calendar zone, ZoneId session) {
    Calendar fields =
        value instanceof Date || value instanceof Time ? calendar(zone) : calendar(zone, session);
    fields.setTimeInMillis(value.getTime());
    int year = fields.get(Calendar.YEAR);
    LocalDateTime local;
    try {
      local =
          LocalDateTime.of(
              fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
              fields.get(Calendar.MONTH) + 1,
              fields.get(Calendar.DAY_OF_MONTH),
              fields.get(Calendar.HOUR_OF_DAY),
              fields.get(Calendar.MINUTE),
              fields.get(Calendar.SECOND),
              value instanceof Timestamp exact
                  ? exact.getNanos()
                  : fields.get(Calendar.MILLISECOND) * NANOS_PER_MILLI);
    } catch (DateTimeException e) {
      throw ErrorCode.OUT_OF_RANGE.error(
          value
              + " is a leap day only in the Julian calendar, and SQL's is the Gregorian. Give another day.",
          e);
    }
    return value instanceof Date
        ? local.toLocalDate()
        : value instanceof Time ? local.toLocalTime() : local;
  }

  /** The instant that a date is, for a value that has a time zone. */
  public static OffsetDateTime toMoment(java.util.Date value) {
    return (value instanceof Timestamp exact
            ? exact.toInstant()
            : Instant.ofEpochMilli(value.getTime()))
        .atOffset(ZoneOffset.UTC);
  }

  public static Timestamp timestamp(Object value, @Nullable Calendar zone, ZoneId session) {
    Object read = read(value);
    if (read instanceof OffsetDateTime moment) {
      return Timestamp.from(moment.toInstant());
    }
    LocalDateTime local = local(read, zone, session);
    // Of a time that comes twice, a Calendar takes the second, and SQL the first.
    if (zone == null && session.getRules().getValidOffsets(local).size() > 1) {
      return Timestamp.from(Temporals.instant(local, session).toInstant());
    }
    Timestamp timestamp = new Timestamp(millis(local, calendar(zone, session)));
    timestamp.setNanos(local.get(ChronoField.NANO_OF_SECOND));
    return timestamp;
  }

  public static Date date(Object value, @Nullable Calendar zone, ZoneId session) {
    return new Date(
        millis(local(read(value), zone, session).toLocalDate().atStartOfDay(), calendar(zone)));
  }

  public static Time time(Object value, @Nullable Calendar zone, ZoneId session) {
    Object local = value instanceof OffsetDateTime ? local(value, zone, session) : value;
    return new Time(
        millis(
            LocalDate.EPOCH.atTime((LocalTime) Casts.convert(local, SqlType.TIME, session)),
            calendar(zone)));
  }

  private static Object read(Object value) {
    return value instanceof LocalTime time
        ? LocalDate.EPOCH.atTime(time)
        : Temporals.read(
            Objects.requireNonNullElse(Documents.unwrap(value), value), SqlType.TIMESTAMP);
  }

  private static LocalDateTime local(Object value, @Nullable Calendar zone, ZoneId session) {
    return value instanceof OffsetDateTime moment
        ? (LocalDateTime) toLocal(Timestamp.from(moment.toInstant()), zone, session)
        : Temporals.local(value, session);
  }

  private static long millis(LocalDateTime local, Calendar fields) {
    fields.set(
        local.getYear(),
        local.getMonthValue() - 1,
        local.getDayOfMonth(),
        local.getHour(),
        local.getMinute(),
        local.getSecond());
    fields.set(Calendar.MILLISECOND, local.getNano() / NANOS_PER_MILLI);
    return fields.getTimeInMillis();
  }

  private static Calendar calendar(@Nullable Calendar zone, ZoneId otherwise) {
    Calendar calendar = calendar(zone);
    if (zone == null && !calendar.getTimeZone().getID().equals(otherwise.getId())) {
      // TimeZone takes a name that it does not know, such as UTC+02:00, for GMT.
      calendar.setTimeZone(TimeZone.getTimeZone(otherwise.normalized()));
    }
    return calendar;
  }

  private static Calendar calendar(@Nullable Calendar zone) {
    // This constructor does not read the clock, and so is several times faster than the others.
    Calendar calendar = new GregorianCalendar(1970, Calendar.JANUARY, 1);
    if (zone != null) {
      calendar.setTimeZone(zone.getTimeZone());
    }
    return calendar;
  }
}
