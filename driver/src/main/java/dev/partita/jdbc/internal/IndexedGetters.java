package dev.partita.jdbc.internal;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.jdbc.internal.value.JdbcArray;
import dev.partita.jdbc.internal.value.JdbcType;
import dev.partita.jdbc.internal.value.LegacyTimes;
import dev.partita.jdbc.internal.value.ResultValues;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A result set's getters by position. The common ones skip the table of conversions when the value
 * already fits.
 */
abstract class IndexedGetters extends LabelledGetters {
  /** The SQL value in a column of the current row, counting from 1. */
  public abstract @Nullable Object value(int index) throws SQLException;

  abstract ResultColumn column(int index);

  /** That of the session, or the JVM's for a result that belongs to none. */
  abstract ZoneId zone();

  /** Makes {@link #wasNull} true. */
  abstract void markNull();

  private <T> @Nullable T convert(
      int index, @Nullable Object value, BiFunction<Object, ZoneId, @Nullable T> conversion)
      throws SQLException {
    try {
      T converted = value == null ? null : conversion.apply(value, zone());
      if (converted == null) {
        markNull();
      }
      return converted;
    } catch (PartitaException e) {
      throw SqlErrors.from(e.at("Column " + column(index).label()));
    } catch (RuntimeException e) {
      throw SqlErrors.from(e);
    }
  }

  private <T> @Nullable T as(int index, @Nullable Object value, Class<T> type) throws SQLException {
    return convert(index, value, (given, zone) -> ResultValues.as(given, type, zone));
  }

  private <T> T orElse(int index, @Nullable Object value, Class<T> type, T ifNull)
      throws SQLException {
    return Objects.requireNonNullElse(as(index, value, type), ifNull);
  }

  @Override
  public <T> @Nullable T getObject(int index, Class<T> type) throws SQLException {
    if (type == null) {
      throw SqlErrors.of(
          ErrorCode.BAD_VALUE, "The class is null. Give one, or call getObject without it.");
    }
    return type == Object.class ? type.cast(getObject(index)) : as(index, value(index), type);
  }

  @Override
  public @Nullable Object getObject(int index) throws SQLException {
    return convert(
        index,
        value(index),
        (value, zone) ->
            ResultValues.natural(
                value, column(index).isSampled() ? SqlType.ANY : column(index).type(), zone));
  }

  @Override
  public @Nullable Object getObject(int index, Map<String, Class<?>> map) throws SQLException {
    JdbcArray.checkNoTypeMap(map);
    return getObject(index);
  }

  @Override
  public @Nullable String getString(int index) throws SQLException {
    Object value = value(index);
    return value instanceof String text ? text : as(index, value, String.class);
  }

  @Override
  public long getLong(int index) throws SQLException {
    Object value = value(index);
    return value instanceof Long whole ? whole : orElse(index, value, Long.class, 0L);
  }

  @Override
  public int getInt(int index) throws SQLException {
    Object value = value(index);
    return value instanceof Long whole && whole == whole.intValue()
        ? whole.intValue()
        : orElse(index, value, Integer.class, 0);
  }

  @Override
  public double getDouble(int index) throws SQLException {
    Object value = value(index);
    return value instanceof Double real ? real : orElse(index, value, Double.class, 0.0);
  }

  @Override
  public boolean getBoolean(int index) throws SQLException {
    Object value = value(index);
    return value instanceof Boolean truth ? truth : orElse(index, value, Boolean.class, false);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int index) throws SQLException {
    Object value = value(index);
    return value instanceof BigDecimal decimal ? decimal : as(index, value, BigDecimal.class);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int index, int scale) throws SQLException {
    SqlType rounded = JdbcType.forScale(scale);
    return convert(
        index, getBigDecimal(index), (value, zone) -> (BigDecimal) Casts.convert(value, rounded));
  }

  @Override
  public byte getByte(int index) throws SQLException {
    return orElse(index, value(index), Byte.class, (byte) 0);
  }

  @Override
  public short getShort(int index) throws SQLException {
    return orElse(index, value(index), Short.class, (short) 0);
  }

  @Override
  public float getFloat(int index) throws SQLException {
    return orElse(index, value(index), Float.class, 0f);
  }

  @Override
  public @Nullable String getNString(int index) throws SQLException {
    return getString(index);
  }

  @Override
  public byte @Nullable [] getBytes(int index) throws SQLException {
    return getObject(index, byte[].class);
  }

  @Override
  public @Nullable Date getDate(int index) throws SQLException {
    return getDate(index, null);
  }

  @Override
  public @Nullable Time getTime(int index) throws SQLException {
    return getTime(index, null);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int index) throws SQLException {
    return getTimestamp(index, null);
  }

  @Override
  public @Nullable Date getDate(int index, @Nullable Calendar zone) throws SQLException {
    return convert(
        index,
        Documents.unwrap(value(index)),
        (value, session) -> LegacyTimes.date(value, zone, session));
  }

  @Override
  public @Nullable Time getTime(int index, @Nullable Calendar zone) throws SQLException {
    return convert(
        index,
        Documents.unwrap(value(index)),
        (value, session) -> LegacyTimes.time(value, zone, session));
  }

  @Override
  public @Nullable Timestamp getTimestamp(int index, @Nullable Calendar zone) throws SQLException {
    return convert(
        index,
        Documents.unwrap(value(index)),
        (value, session) -> LegacyTimes.timestamp(value, zone, session));
  }

  @Override
  public @Nullable Array getArray(int index) throws SQLException {
    return getObject(index, Array.class);
  }

  @Override
  public @Nullable Blob getBlob(int index) throws SQLException {
    return getObject(index, Blob.class);
  }

  @Override
  public @Nullable Clob getClob(int index) throws SQLException {
    return getObject(index, Clob.class);
  }

  @Override
  public @Nullable NClob getNClob(int index) throws SQLException {
    return getObject(index, NClob.class);
  }

  @Override
  public @Nullable InputStream getBinaryStream(int index) throws SQLException {
    return getObject(index, InputStream.class);
  }

  @Override
  public @Nullable Reader getCharacterStream(int index) throws SQLException {
    return getObject(index, Reader.class);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int index) throws SQLException {
    return getCharacterStream(index);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int index) throws SQLException {
    Clob clob = getClob(index);
    return clob == null ? null : clob.getAsciiStream();
  }

  @Deprecated
  @Override
  public InputStream getUnicodeStream(int index) throws SQLException {
    throw SqlErrors.unsupported("getUnicodeStream", "Use getCharacterStream.");
  }

  @Override
  public @Nullable URL getURL(int index) throws SQLException {
    return getObject(index, URL.class);
  }

  @Override
  public Ref getRef(int index) throws SQLException {
    throw SqlErrors.unsupportedType("REF");
  }

  @Override
  public RowId getRowId(int index) throws SQLException {
    throw SqlErrors.unsupportedType("ROWID");
  }

  @Override
  public SQLXML getSQLXML(int index) throws SQLException {
    throw SqlErrors.unsupportedType("XML");
  }
}
