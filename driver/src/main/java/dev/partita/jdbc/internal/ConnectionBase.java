package dev.partita.jdbc.internal;

import dev.partita.jdbc.PartitaConnection;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.jdbc.internal.value.JdbcArray;
import dev.partita.jdbc.internal.value.MemoryBlob;
import dev.partita.jdbc.internal.value.MemoryClob;
import dev.partita.jdbc.internal.value.ParameterValues;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.TypeNames;
import dev.partita.store.error.ErrorCode;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Struct;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a connection that never reach the database: warnings, fixed attributes and new
 * values.
 */
abstract class ConnectionBase extends JdbcWrapper implements PartitaConnection {
  private @Nullable SQLWarning warnings;

  abstract void checkOpen() throws SQLException;

  /** Repeats are left out, so that a pooled connection does not gather them for ever. */
  final synchronized void warn(String message) {
    for (SQLWarning warning = warnings; warning != null; warning = warning.getNextWarning()) {
      if (message.equals(warning.getMessage())) {
        return;
      }
    }
    SQLWarning warning = new SQLWarning(message, "01000");
    if (warnings == null) {
      warnings = warning;
    } else {
      warnings.setNextWarning(warning);
    }
  }

  @Override
  public synchronized @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return warnings;
  }

  @Override
  public synchronized void clearWarnings() throws SQLException {
    checkOpen();
    warnings = null;
  }

  /** Escapes are part of the grammar, so there is nothing to translate. */
  @Override
  public String nativeSQL(String sql) throws SQLException {
    checkOpen();
    return sql;
  }

  @Override
  public @Nullable String getCatalog() throws SQLException {
    checkOpen();
    return null;
  }

  /** JDBC asks a driver without catalogs to do nothing here. */
  @Override
  public void setCatalog(@Nullable String catalog) throws SQLException {
    checkOpen();
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    checkOpen();
    return TRANSACTION_READ_COMMITTED;
  }

  /** JDBC lets a stricter level stand in for the one asked for, but not a weaker one. */
  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    checkOpen();
    if (level != TRANSACTION_READ_COMMITTED && level != TRANSACTION_READ_UNCOMMITTED) {
      throw SqlErrors.unsupported(
          "isolation levels other than READ COMMITTED",
          "Use SELECT ... FOR UPDATE to make a commit depend on what was read.");
    }
  }

  @Override
  public int getHoldability() throws SQLException {
    checkOpen();
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    checkOpen();
    if (holdability != ResultSet.HOLD_CURSORS_OVER_COMMIT) {
      throw SqlErrors.unsupported(
          "closing results at commit", "Use HOLD_CURSORS_OVER_COMMIT and close them yourself.");
    }
  }

  @Override
  public Map<String, Class<?>> getTypeMap() throws SQLException {
    checkOpen();
    return new HashMap<>();
  }

  @Override
  public void setTypeMap(Map<String, Class<?>> map) throws SQLException {
    checkOpen();
    JdbcArray.checkNoTypeMap(map);
  }

  @Override
  public @Nullable String getClientInfo(String name) throws SQLException {
    checkOpen();
    return null;
  }

  @Override
  public Properties getClientInfo() throws SQLException {
    checkOpen();
    return new Properties();
  }

  @Override
  public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
    try {
      checkOpen();
    } catch (SQLException e) {
      throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e);
    }
    warn("Partita keeps no client info, so " + name + " was not set.");
  }

  @Override
  public void setClientInfo(Properties properties) throws SQLClientInfoException {
    for (String name : properties.stringPropertyNames()) {
      setClientInfo(name, properties.getProperty(name));
    }
  }

  @Override
  public Blob createBlob() throws SQLException {
    checkOpen();
    return new MemoryBlob(new byte[0]);
  }

  @Override
  public Clob createClob() throws SQLException {
    return createNClob();
  }

  /** The session's time zone. */
  abstract ZoneId zone();

  @Override
  public NClob createNClob() throws SQLException {
    checkOpen();
    return new MemoryClob("");
  }

  @Override
  public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    checkOpen();
    Object values = ParameterValues.toSql(elements, zone());
    if (typeName == null || values == null) {
      throw SqlErrors.of(
          ErrorCode.BAD_VALUE, "An array needs a type name and elements. Use setNull for NULL.");
    }
    return SqlErrors.call(
        () ->
            JdbcArray.of(
                SqlType.of(TypeNames.resolve(typeName, List.of()).kind()), values, zone()));
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    throw SqlErrors.unsupportedType("XML");
  }

  @Override
  public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    throw SqlErrors.unsupportedType("STRUCT");
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return CallableAdapter.of(prepareStatement(sql));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return CallableAdapter.of(prepareStatement(sql, type, concurrency));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return CallableAdapter.of(prepareStatement(sql, type, concurrency, holdability));
  }
}
