package dev.partita.jdbc.internal;

import dev.partita.jdbc.PartitaConnection;
import dev.partita.jdbc.UnitPrices;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.jdbc.internal.result.JdbcArray;
import dev.partita.jdbc.internal.value.MemoryBlob;
import dev.partita.jdbc.internal.value.MemoryClob;
import dev.partita.jdbc.internal.value.ParameterValues;
import dev.partita.sql.Command;
import dev.partita.sql.session.CommandSession;
import dev.partita.sql.session.Session;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.TypeNames;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Struct;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What statements, the command line and the framework plugins need of a connection, whether its
 * database is in this process or in another. Statements and new values are always made here.
 */
public interface DriverConnection extends PartitaConnection {
  /** What runs its statements, once it is known to be open. */
  CommandSession commands() throws SQLException;

  /** The statements of a script. */
  default List<Command> split(@Nullable String script) throws SQLException {
    CommandSession session = commands();
    if (script == null) {
      throw SqlErrors.of(ErrorCode.SYNTAX, "The SQL is null. Give a statement.");
    }
    return SqlErrors.call(() -> session.split(script));
  }

  ZoneId zone();

  /** As {@link Session#limits}. Like the description of a result, they outlast the connection. */
  Limits limits(@Nullable String schema);

  /** Whether it has {@code setup=true}. */
  boolean isSetup() throws SQLException;

  boolean hasSchema(String schema) throws SQLException;

  /**
   * Whether a table or a view has this name. It asks what other processes have made, as do the next
   * two.
   */
  boolean hasRelation(String schema, String name) throws SQLException;

  /** The tables that Partita created, and not other programs' in a cloud account. */
  List<String> ownTables(String schema) throws SQLException;

  List<String> views(String schema) throws SQLException;

  /** Notes what {@link #abort} would have to stop. */
  void started(JdbcStatement statement);

  /** Adds to the connection's warnings. */
  void warn(String message) throws SQLException;

  /** {@code prices} turns the store's list prices into the report's. */
  void writePricedReport(Path file, UnaryOperator<UnitPrices> prices)
      throws SQLException, IOException;

  @Override
  boolean isClosed();

  /** Fails once it is closed, or its database is shut down. */
  void checkOpen() throws SQLException;

  void checkNotClosed() throws SQLException;

  /**
   * For each value that is read. Another thread's close may show only when the result next moves.
   */
  boolean wasClosed();

  @Override
  default JdbcStatement createStatement() throws SQLException {
    checkOpen();
    return new JdbcStatement(this, false);
  }

  @Override
  default Statement createStatement(int type, int concurrency) throws SQLException {
    return new JdbcStatement(this, scrolls(type, concurrency));
  }

  @Override
  default Statement createStatement(int type, int concurrency, int holdability)
      throws SQLException {
    setHoldability(holdability);
    return createStatement(type, concurrency);
  }

  @Override
  default PreparedStatement prepareStatement(String sql) throws SQLException {
    return new JdbcPreparedStatement(this, sql, false, null);
  }

  @Override
  default PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return new JdbcPreparedStatement(this, sql, scrolls(type, concurrency), null);
  }

  @Override
  default PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    setHoldability(holdability);
    return prepareStatement(sql, type, concurrency);
  }

  @Override
  default PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    return new JdbcPreparedStatement(this, sql, false, KeyRequests.of(generatedKeys));
  }

  @Override
  default PreparedStatement prepareStatement(String sql, int[] keyPositions) throws SQLException {
    return new JdbcPreparedStatement(this, sql, false, KeyRequests.of(keyPositions));
  }

  @Override
  default PreparedStatement prepareStatement(String sql, String[] keyNames) throws SQLException {
    return new JdbcPreparedStatement(this, sql, false, KeyRequests.of(keyNames));
  }

  /** JDBC asks for the nearest kind of result that the driver has, and a warning. */
  private boolean scrolls(int type, int concurrency) throws SQLException {
    checkOpen();
    if (type < ResultSet.TYPE_FORWARD_ONLY
        || type > ResultSet.TYPE_SCROLL_SENSITIVE
        || (concurrency != ResultSet.CONCUR_READ_ONLY
            && concurrency != ResultSet.CONCUR_UPDATABLE)) {
      throw SqlErrors.of(
          ErrorCode.BAD_VALUE,
          "There is no result of type %s and concurrency %s. Use the constants of ResultSet."
              .formatted(type, concurrency));
    }
    if (type == ResultSet.TYPE_SCROLL_SENSITIVE) {
      warn("Results do not follow later changes: TYPE_SCROLL_INSENSITIVE is used instead.");
    }
    if (concurrency == ResultSet.CONCUR_UPDATABLE) {
      warn("Results cannot be updated: CONCUR_READ_ONLY is used instead.");
    }
    return type != ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  default Blob createBlob() throws SQLException {
    checkOpen();
    return new MemoryBlob(new byte[0]);
  }

  @Override
  default Clob createClob() throws SQLException {
    return createNClob();
  }

  @Override
  default NClob createNClob() throws SQLException {
    checkOpen();
    return new MemoryClob("");
  }

  @Override
  default Array createArrayOf(String typeName, Object[] elements) throws SQLException {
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
  default void setTypeMap(Map<String, Class<?>> map) throws SQLException {
    checkOpen();
    JdbcArray.checkNoTypeMap(map);
  }

  @Override
  default SQLXML createSQLXML() throws SQLException {
    throw SqlErrors.unsupportedType("XML");
  }

  @Override
  default Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    throw SqlErrors.unsupportedType("STRUCT");
  }

  @Override
  default CallableStatement prepareCall(String sql) throws SQLException {
    return CallableAdapter.of(prepareStatement(sql));
  }

  @Override
  default CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return CallableAdapter.of(prepareStatement(sql, type, concurrency));
  }

  @Override
  default CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return CallableAdapter.of(prepareStatement(sql, type, concurrency, holdability));
  }
}
