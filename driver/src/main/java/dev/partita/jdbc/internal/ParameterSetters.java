package dev.partita.jdbc.internal;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.jdbc.internal.value.JdbcType;
import dev.partita.jdbc.internal.value.LegacyTimes;
import dev.partita.jdbc.internal.value.ParameterStreams;
import dev.partita.jdbc.internal.value.ParameterValues;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Temporals;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/**
 * The setters of a prepared statement. Each makes a SQL value and leaves it to SQL to fit it to its
 * place.
 */
abstract class ParameterSetters extends JdbcStatement implements PreparedStatement {
  ParameterSetters(JdbcConnection connection, boolean scrollable) {
    super(connection, scrollable);
  }

  abstract void bind(int index, @Nullable Object value) throws SQLException;

  /** Whether the parameter meets a TIMESTAMP WITH TIME ZONE. */
  abstract boolean takesInstant(int index) throws SQLException;

  @Override
  public void setNull(int index, int type) throws SQLException {
    bind(index, null);
  }

  @Override
  public void setNull(int index, int type, String typeName) throws SQLException {
    bind(index, null);
  }

  @Override
  public void setBoolean(int index, boolean value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setByte(int index, byte value) throws SQLException {
    setLong(index, value);
  }

  @Override
  public void setShort(int index, short value) throws SQLException {
    setLong(index, value);
  }

  @Override
  public void setInt(int index, int value) throws SQLException {
    setLong(index, value);
  }

  @Override
  public void setLong(int index, long value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setFloat(int index, float value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDouble(int index, double value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setString(int index, @Nullable String value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setNString(int index, @Nullable String value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setBytes(int index, byte @Nullable [] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setURL(int index, @Nullable URL value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setArray(int index, @Nullable Array value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, @Nullable Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTime(int index, @Nullable Time value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, @Nullable Date value, @Nullable Calendar zone)
      throws SQLException {
    bind(index, fromDate(index, value, zone));
  }

  @Override
  public void setTime(int index, @Nullable Time value, @Nullable Calendar zone)
      throws SQLException {
    bind(index, fromDate(index, value, zone));
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar zone)
      throws SQLException {
    bind(index, fromDate(index, value, zone));
  }

  /**
   * A date's local fields, unless it meets a value with a time zone and they would be read as
   * another instant: one of a calendar in another zone, or the first of an hour that comes twice.
   */
  private @Nullable Object fromDate(
      int index, java.util.@Nullable Date value, @Nullable Calendar zone) throws SQLException {
    if (value == null) {
      return null;
    }
    Object local = SqlErrors.call(() -> LegacyTimes.toLocal(value, zone, connection.zone()));
    OffsetDateTime moment = LegacyTimes.toMoment(value);
    // Without a calendar, a Date is a day wherever it is read.
    boolean isFields = value instanceof Time || (value instanceof Date && zone == null);
    boolean shifts = !isFields && !moment.equals(Temporals.instant(local, connection.zone()));
    return shifts && takesInstant(index) ? moment : local;
  }

  private @Nullable Object toSql(int index, @Nullable Object value) throws SQLException {
    if (value instanceof Calendar calendar) {
      return fromDate(index, calendar.getTime(), calendar);
    }
    return value instanceof java.util.Date date
        ? fromDate(index, date, null)
        : ParameterValues.toSql(value, connection.zone());
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    bind(index, toSql(index, value));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type) throws SQLException {
    bindAs(index, value, value == null ? SqlType.ANY : JdbcType.forCode(type));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type, int scaleOrLength)
      throws SQLException {
    if (value instanceof Reader reader) {
      setObject(index, ParameterStreams.text(reader, scaleOrLength), type);
    } else if (value instanceof InputStream stream) {
      bind(index, ParameterStreams.binary(stream, scaleOrLength));
    } else if (type == Types.DECIMAL || type == Types.NUMERIC) {
      bindAs(index, value, JdbcType.forScale(scaleOrLength));
    } else {
      setObject(index, value, type);
    }
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
    setObject(index, value, code(type));
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type, int scaleOrLength)
      throws SQLException {
    setObject(index, value, code(type), scaleOrLength);
  }

  private static int code(SQLType type) throws SQLException {
    if (type instanceof JDBCType standard) {
      return standard.getVendorTypeNumber();
    }
    throw SqlErrors.unsupported("the type " + type, "Use a JDBCType.");
  }

  private void bindAs(int index, @Nullable Object value, SqlType type) throws SQLException {
    Object given =
        value instanceof java.util.Date date && type.equals(SqlType.TIMESTAMP_TZ)
            ? LegacyTimes.toMoment(date)
            : toSql(index, value);
    bind(
        index,
        given == null ? null : SqlErrors.call(() -> Casts.convert(given, type, connection.zone())));
  }

  @Override
  public void setBlob(int index, @Nullable Blob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setClob(int index, @Nullable Clob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setNClob(int index, @Nullable NClob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBlob(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setClob(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setNClob(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
    setAsciiStream(index, value, ParameterStreams.WHOLE);
  }

  @Override
  public void setBlob(int index, @Nullable InputStream value, long length) throws SQLException {
    setBinaryStream(index, value, length);
  }

  @Override
  public void setClob(int index, @Nullable Reader value, long length) throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setBinaryStream(index, value, (long) length);
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value, int length)
      throws SQLException {
    setCharacterStream(index, value, (long) length);
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setAsciiStream(index, value, (long) length);
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    bind(index, ParameterStreams.binary(value, length));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    bind(index, ParameterStreams.text(value, length));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    bind(index, ParameterStreams.ascii(value, length));
  }

  @Deprecated
  @Override
  public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
    throw SqlErrors.unsupported("setUnicodeStream", "Use setCharacterStream.");
  }

  @Override
  public void setRef(int index, Ref value) throws SQLException {
    throw SqlErrors.unsupportedType("REF");
  }

  @Override
  public void setRowId(int index, RowId value) throws SQLException {
    throw SqlErrors.unsupportedType("ROWID");
  }

  @Override
  public void setSQLXML(int index, SQLXML value) throws SQLException {
    throw SqlErrors.unsupportedType("XML");
  }
}
