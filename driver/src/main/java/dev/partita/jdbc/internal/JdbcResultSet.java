package dev.partita.jdbc.internal;

import com.google.common.primitives.Ints;
import dev.partita.jdbc.ConsumedCapacity;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.sql.Execution;
import dev.partita.sql.ResultColumn;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result: its position, its columns and its life. */
public final class JdbcResultSet extends IndexedGetters {
  private static final ResultCursor RELEASED = new BufferedCursor(List.of());

  private final @Nullable JdbcStatement statement;
  private final Execution execution;
  private final List<ResultColumn> columns;
  private final int width;
  private final boolean scrollable;
  private ResultCursor cursor;
  private boolean closed;

  /** The current row's number. Zero before the first, and one more than the last after it. */
  private long position;

  private boolean onRow;
  private boolean wasNull;
  private int earlierWarnings;
  private int fetchSize;
  private int fetchDirection = FETCH_FORWARD;
  private @Nullable ColumnLabels labels;

  JdbcResultSet(
      @Nullable JdbcStatement statement,
      Execution execution,
      List<ResultColumn> columns,
      ResultCursor cursor,
      boolean scrollable) {
    this.statement = statement;
    this.execution = execution;
    this.columns = columns;
    this.width = columns.size();
    this.cursor = cursor;
    this.scrollable = scrollable;
    this.earlierWarnings = execution.warnings().size();
  }

  /** A result of known rows that belongs to no statement. */
  public static ResultSet detached(List<ResultColumn> columns, List<@Nullable Object[]> rows) {
    return new JdbcResultSet(null, new Execution(), columns, new BufferedCursor(rows), true);
  }

  @Override
  ZoneId zone() {
    return statement == null ? ZoneId.systemDefault() : statement.connection.zone();
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public @Nullable Object value(int index) throws SQLException {
    // The row is already here, so the database is asked after only when the result moves.
    if (closed || !onRow || (statement != null && statement.connection.wasClosed())) {
      checkOpen();
      throw SqlErrors.wrongState(
          "The result is not on a row. Call next(), and read only while it returns true.");
    }
    JdbcResultSetMetaData.checkIndex(index, width);
    try {
      Object value = cursor.get(index - 1);
      wasNull = value == null;
      return value;
    } catch (RuntimeException e) {
      throw SqlErrors.from(e);
    }
  }

  @Override
  ResultColumn column(int index) {
    return columns.get(index - 1);
  }

  @Override
  void markNull() {
    wasNull = true;
  }

  @Override
  public boolean wasNull() throws SQLException {
    checkOpen();
    return wasNull;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    checkOpen();
    if (labels == null) {
      labels = new ColumnLabels(columns);
    }
    return labels.indexOf(label);
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    if (onRow || position == 0) {
      position++;
    }
    try {
      onRow = cursor.next();
      return onRow;
    } catch (RuntimeException e) {
      onRow = false;
      throw SqlErrors.from(e);
    }
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return onRow ? Ints.saturatedCast(position) : 0;
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return position == 0 && SqlErrors.call(cursor::hasNext);
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    checkOpen();
    return onRow && !SqlErrors.call(cursor::hasNext);
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return !onRow && position > 1;
  }

  @Override
  public void beforeFirst() throws SQLException {
    moveTo(0);
  }

  @Override
  public void afterLast() throws SQLException {
    moveTo(Long.MAX_VALUE);
  }

  @Override
  public boolean first() throws SQLException {
    return absolute(1);
  }

  @Override
  public boolean last() throws SQLException {
    return absolute(-1);
  }

  @Override
  public boolean previous() throws SQLException {
    return relative(-1);
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    return moveTo(position + rows);
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return moveTo(row >= 0 ? row : buffer().size() + 1L + row);
  }

  private boolean moveTo(long row) throws SQLException {
    BufferedCursor buffer = buffer();
    position = buffer.moveTo(row);
    onRow = position >= 1 && position <= buffer.size();
    return onRow;
  }

  private BufferedCursor buffer() throws SQLException {
    checkOpen();
    if (scrollable && cursor instanceof BufferedCursor buffer) {
      return buffer;
    }
    throw SqlErrors.wrongState(
        "The result is forward only. Create the statement with TYPE_SCROLL_INSENSITIVE.");
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return new JdbcResultSetMetaData(columns, statement == null ? null : statement.connection);
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    checkOpen();
    return statement;
  }

  @Override
  public ConsumedCapacity getConsumedCapacity() {
    return PublicCosts.sum(List.of(execution.cost()));
  }

  @Override
  public @Nullable String getContinuationToken() throws SQLException {
    checkOpen();
    try {
      return cursor.continuation();
    } catch (RuntimeException e) {
      throw SqlErrors.from(e);
    }
  }

  /** The warnings raised while rows were read. The statement has them too. */
  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return PublicCosts.chain(execution.warnings(), earlierWarnings);
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    earlierWarnings = execution.warnings().size();
  }

  @Override
  public int getType() throws SQLException {
    checkOpen();
    return scrollable ? TYPE_SCROLL_INSENSITIVE : TYPE_FORWARD_ONLY;
  }

  @Override
  public int getHoldability() throws SQLException {
    checkOpen();
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize == 0 && statement != null ? statement.getFetchSize() : fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative("The fetch size", rows);
    fetchSize = rows;
  }

  @Override
  public int getFetchDirection() throws SQLException {
    checkOpen();
    return fetchDirection;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    StatementOptions.checkDirection(direction);
    if (direction != FETCH_FORWARD) {
      buffer();
    }
    fetchDirection = direction;
  }

  /** Closes it on its statement's behalf. */
  void release() {
    closed = true;
    cursor.close();
    cursor = RELEASED;
  }

  @Override
  public void close() {
    if (!closed) {
      release();
      if (statement != null) {
        statement.resultClosed();
      }
    }
  }

  @Override
  public boolean isClosed() {
    return closed || (statement != null && statement.isClosed());
  }

  private void checkOpen() throws SQLException {
    if (statement != null) {
      statement.checkOpen();
    }
    if (closed) {
      throw SqlErrors.wrongState(
          "The result is closed, by close() or because its statement ran again. Run the query again.");
    }
  }
}
