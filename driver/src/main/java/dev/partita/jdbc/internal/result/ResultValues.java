package dev.partita.jdbc.internal.result;

import com.google.common.primitives.Primitives;
import dev.partita.jdbc.internal.value.JdbcType;
import dev.partita.jdbc.internal.value.LegacyTimes;
import dev.partita.jdbc.internal.value.MemoryBlob;
import dev.partita.jdbc.internal.value.MemoryClob;
import dev.partita.jdbc.internal.value.ParameterValues;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Interval;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Temporals;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Null;
import dev.partita.store.item.Value;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns SQL values that are not NULL into the objects that callers ask for. */
public final class ResultValues {
  private static final SqlType TINYINT = SqlType.of(SqlType.Kind.TINYINT);
  private static final SqlType SMALLINT = SqlType.of(SqlType.Kind.SMALLINT);
  private static final SqlType REAL = SqlType.of(SqlType.Kind.REAL);

  private static final Map<Class<?>, BiFunction<Object, ZoneId, Object>> READERS =
      Map.ofEntries(
          zoned(String.class, Texts::of),
          reader(Boolean.class, value -> (Boolean) Casts.convert(value, SqlType.BOOLEAN)),
          reader(Byte.class, value -> number(value, TINYINT).byteValue()),
          reader(Short.class, value -> number(value, SMALLINT).shortValue()),
          reader(Integer.class, value -> number(value, SqlType.INTEGER).intValue()),
          reader(Long.class, value -> number(value, SqlType.BIGINT).longValue()),
          reader(Float.class, value -> number(value, REAL).floatValue()),
          reader(Double.class, value -> number(value, SqlType.DOUBLE).doubleValue()),
          reader(BigDecimal.class, value -> (BigDecimal) number(value, SqlType.NUMBER)),
          reader(Number.class, value -> number(value, SqlType.NUMBER)),
          reader(
              BigInteger.class,
              value ->
                  ((BigDecimal) number(value, SqlType.decimal(SqlType.UNBOUNDED, 0)))
                      .toBigInteger()),
          reader(UUID.class, ResultValues::uuid),
          reader(URL.class, ResultValues::url),
          reader(byte[].class, ResultValues::bytes),
          zoned(
              LocalDate.class,
              (value, zone) -> (LocalDate) Casts.convert(value, SqlType.DATE, zone)),
          zoned(
              LocalTime.class,
              (value, zone) -> (LocalTime) Casts.convert(value, SqlType.TIME, zone)),
          zoned(OffsetTime.class, ResultValues::offsetTime),
          zoned(
              LocalDateTime.class,
              (value, zone) -> (LocalDateTime) Casts.convert(value, SqlType.TIMESTAMP, zone)),
          zoned(OffsetDateTime.class, (value, zone) -> moment(value, zone).toOffsetDateTime()),
          zoned(ZonedDateTime.class, ResultValues::moment),
          zoned(Instant.class, (value, zone) -> moment(value, zone).toInstant()),
          zoned(Date.class, (value, zone) -> LegacyTimes.date(value, null, zone)),
          zoned(Time.class, (value, zone) -> LegacyTimes.time(value, null, zone)),
          zoned(Timestamp.class, (value, zone) -> LegacyTimes.timestamp(value, null, zone)),
          zoned(java.util.Date.class, (value, zone) -> LegacyTimes.timestamp(value, null, zone)),
          zoned(
              Calendar.class,
              (value, zone) ->
                  new Calendar.Builder()
                      .setInstant(LegacyTimes.timestamp(value, null, zone))
                      .build()),
          reader(Duration.class, ResultValues::duration),
          reader(Period.class, ResultValues::period),
          reader(Blob.class, value -> new MemoryBlob(bytes(value))),
          zoned(Clob.class, (value, zone) -> new MemoryClob(Texts.of(value, zone))),
          zoned(NClob.class, (value, zone) -> new MemoryClob(Texts.of(value, zone))),
          reader(InputStream.class, value -> new ByteArrayInputStream(bytes(value))),
          zoned(Reader.class, (value, zone) -> new StringReader(Texts.of(value, zone))),
          zoned(Array.class, JdbcArray::of));

  private ResultValues() {}

  private static <T> Map.Entry<Class<?>, BiFunction<Object, ZoneId, Object>> reader(
      Class<T> type, Function<Object, T> read) {
    return zoned(type, (value, zone) -> read.apply(value));
  }

  /** A reader that needs the session's zone. */
  private static <T> Map.Entry<Class<?>, BiFunction<Object, ZoneId, Object>> zoned(
      Class<T> type, BiFunction<Object, ZoneId, T> read) {
    return Map.entry(type, read::apply);
  }

  /** The value as the class that {@link JdbcType#javaClass} names for its type. */
  public static Object natural(Object value, SqlType type, ZoneId zone) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER -> Math.toIntExact(((Number) value).longValue());
      case VARBINARY -> bytes(value);
      case DATE -> LegacyTimes.date(value, null, zone);
      case TIME -> LegacyTimes.time(value, null, zone);
      case TIMESTAMP -> LegacyTimes.timestamp(value, null, zone);
      case VARCHAR_IGNORECASE, ENUM, JSON, INTERVAL -> Texts.of(value);
      case STRING_SET, NUMBER_SET, BINARY_SET -> JdbcArray.of(value, zone);
      case ARRAY ->
          JdbcArray.of(
              type.dimensions() > 0 && type.elementType().kind() != SqlType.Kind.JSON
                  ? type.elementType()
                  : SqlType.ANY,
              value,
              zone);
      case ANY -> {
        SqlType own = SqlType.ofValue(value);
        yield own.kind() == SqlType.Kind.ANY ? value : natural(value, own, zone);
      }
      default -> value;
    };
  }

  /** The value as {@code type}. JSON's null is null to every class but those that read its text. */
  public static <T> @Nullable T as(Object value, Class<T> type, ZoneId zone) {
    Class<T> boxed = Primitives.wrap(type);
    if (value == Null.NULL
        && type != String.class
        && type != Reader.class
        && !Clob.class.isAssignableFrom(type)) {
      return null;
    }
    BiFunction<Object, ZoneId, Object> reader = READERS.get(boxed);
    if (reader != null) {
      return boxed.cast(reader.apply(value, zone));
    } else if (type.isArray() && !type.getComponentType().isPrimitive()) {
      return type.cast(JdbcArray.of(value, zone).toArray(type.getComponentType()));
    }
    throw ErrorCode.BAD_CAST.error(
        "Cannot read %s as %s. Ask for a String, a number, a java.time class or a java.sql class."
            .formatted(Texts.brief(value), type.getName()));
  }

  private static Number number(Object value, SqlType type) {
    return (Number) Casts.convert(value, type);
  }

  private static byte[] bytes(Object value) {
    Object source = value instanceof Value && !(value instanceof Binary) ? Texts.of(value) : value;
    return ((Binary) Casts.convert(source, SqlType.VARBINARY)).toByteArray();
  }

  private static UUID uuid(Object value) {
    return (UUID)
        Casts.convert(value instanceof Binary binary ? binary.hex() : value, SqlType.UUID);
  }

  private static URL url(Object value) {
    try {
      return URI.create(Texts.of(value)).toURL();
    } catch (MalformedURLException | IllegalArgumentException e) {
      throw ErrorCode.BAD_CAST.error(Texts.brief(value) + " is not a URL. Use getString.", e);
    }
  }

  /** An instant is given at UTC, and a date or a timestamp with the fields that it has. */
  private static ZonedDateTime moment(Object value, ZoneId zone) {
    OffsetDateTime instant = (OffsetDateTime) Casts.convert(value, SqlType.TIMESTAMP_TZ, zone);
    return value instanceof LocalDateTime || value instanceof LocalDate
        ? instant.atZoneSameInstant(zone)
        : instant.toZonedDateTime();
  }

  private static OffsetTime offsetTime(Object value, ZoneId zone) {
    return Temporals.timestamp(value) != null
        ? moment(value, zone).toOffsetDateTime().toOffsetTime()
        : ((LocalTime) Casts.convert(value, SqlType.TIME, zone))
            .atOffset(ParameterValues.offsetOfTimes(zone));
  }

  private static Duration duration(Object value) {
    Interval interval = (Interval) Casts.convert(value, SqlType.INTERVAL);
    if (interval.months() != 0) {
      throw ErrorCode.BAD_CAST.error(
          interval + " has months, which a Duration cannot hold. Ask for a Period.");
    }
    return interval.daysAndTime();
  }

  private static Period period(Object value) {
    Interval interval = (Interval) Casts.convert(value, SqlType.INTERVAL);
    long days = interval.daysAndTime().toDays();
    if (!interval.daysAndTime().equals(Duration.ofDays(days))) {
      throw ErrorCode.BAD_CAST.error(
          interval + " has part of a day, which a Period cannot hold. Ask for a Duration.");
    }
    return Period.of(
            0,
            number(interval.months(), SqlType.INTEGER).intValue(),
            number(days, SqlType.INTEGER).intValue())
        .normalized();
  }
}
