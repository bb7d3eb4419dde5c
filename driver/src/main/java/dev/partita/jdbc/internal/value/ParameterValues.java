package dev.partita.jdbc.internal.value;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Interval;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the objects that callers bind into SQL values. Mutable ones are copied at once. */
public final class ParameterValues {
  private static final int MAX_NESTING = 100;

  private ParameterValues() {}

  public static @Nullable Object toSql(@Nullable Object value, ZoneId zone) throws SQLException {
    try {
      return toSql(value, zone, 0);
    } catch (RuntimeException e) {
      throw SqlErrors.from(e);
    }
  }

  private static @Nullable Object toSql(@Nullable Object value, ZoneId zone, int depth)
      throws SQLException {
    if (value == null
        || value instanceof String
        || value instanceof Long
        || value instanceof Boolean
        || value instanceof UUID) {
      return value;
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof byte[] bytes) {
      return Binary.of(bytes);
    } else if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof URL) {
      return value.toString();
    } else if (value instanceof Clob clob) {
      return ParameterStreams.text(clob.getCharacterStream(), ParameterStreams.WHOLE);
    } else if (value instanceof Blob blob) {
      return ParameterStreams.binary(blob.getBinaryStream(), ParameterStreams.WHOLE);
    } else if (value instanceof Reader reader) {
      return ParameterStreams.text(reader, ParameterStreams.WHOLE);
    } else if (value instanceof InputStream stream) {
      return ParameterStreams.binary(stream, ParameterStreams.WHOLE);
    } else if (value instanceof Array array) {
      return toSql(array.getArray(), zone, depth);
    } else if (value instanceof Collection<?> elements) {
      return elements(elements.toArray(), zone, depth);
    } else if (value.getClass().isArray()) {
      return elements(value, zone, depth);
    }
    return temporal(value, zone);
  }

  private static Number number(Number number) {
    if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
      return number.longValue();
    } else if (number instanceof Double || number instanceof Float) {
      Numbers.finite(number.doubleValue());
      return number;
    } else if (number instanceof BigDecimal decimal) {
      return Numbers.bounded(decimal);
    }
    return (Number) Casts.convert(number.toString(), SqlType.NUMBER);
  }

  private static List<@Nullable Object> elements(Object array, ZoneId zone, int depth)
      throws SQLException {
    if (depth == MAX_NESTING) {
      throw ErrorCode.LIMIT.error(
          "An array is nested more than " + MAX_NESTING + " deep. Flatten it.");
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < java.lang.reflect.Array.getLength(array); i++) {
      elements.add(toSql(java.lang.reflect.Array.get(array, i), zone, depth + 1));
    }
    return Collections.unmodifiableList(elements);
  }

  /** A time of day has no date to find its offset by, so it takes today's, as in H2. */
  public static ZoneOffset offsetOfTimes(ZoneId zone) {
    return zone.getRules().getOffset(Instant.now());
  }

  private static Object temporal(Object value, ZoneId zone) {
    if (value instanceof LocalDateTime
        || value instanceof LocalDate
        || value instanceof LocalTime) {
      return value;
    } else if (value instanceof java.util.Date date) {
      return LegacyTimes.toLocal(date, null, zone);
    } else if (value instanceof Calendar calendar) {
      return LegacyTimes.toLocal(calendar.getTime(), calendar, zone);
    } else if (value instanceof Instant instant) {
      return instant.atOffset(ZoneOffset.UTC);
    } else if (value instanceof OffsetDateTime moment) {
      return moment.withOffsetSameInstant(ZoneOffset.UTC);
    } else if (value instanceof ZonedDateTime moment) {
      return moment.toInstant().atOffset(ZoneOffset.UTC);
    } else if (value instanceof OffsetTime time) {
      return time.withOffsetSameInstant(offsetOfTimes(zone)).toLocalTime();
    } else if (value instanceof Duration duration) {
      return Interval.of(duration);
    } else if (value instanceof Period period) {
      return new Interval(
          period.getYears() * 12L + period.getMonths(), period.getDays(), Duration.ZERO);
    }
    throw ErrorCode.BAD_CAST.error(
        "Cannot bind a "
            + value.getClass().getName()
            + ". Give text, a number, a boolean, bytes, a UUID, a date or time, or an array. Give a document as JSON text.");
  }
}
