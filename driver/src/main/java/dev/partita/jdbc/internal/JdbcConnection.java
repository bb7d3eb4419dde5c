package dev.partita.jdbc.internal;

import dev.partita.database.DatabaseUrl;
import dev.partita.database.Lease;
import dev.partita.database.UrlRedaction;
import dev.partita.jdbc.ConsumedCapacity;
import dev.partita.jdbc.ExportOptions;
import dev.partita.jdbc.ImportOptions;
import dev.partita.jdbc.Progress;
import dev.partita.jdbc.TransferResult;
import dev.partita.jdbc.UnitPrices;
import dev.partita.jdbc.internal.base.JdbcWrapper;
import dev.partita.jdbc.internal.base.QuietLogging;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.jdbc.internal.metadata.JdbcDatabaseMetaData;
import dev.partita.jdbc.internal.metadata.SchemaContents;
import dev.partita.jdbc.internal.value.PublicCosts;
import dev.partita.sql.ast.IsolationLevel;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.cost.Cost;
import dev.partita.sql.session.CommandSession;
import dev.partita.sql.session.Database;
import dev.partita.sql.session.Session;
import dev.partita.sql.setting.Setting;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Limits;
import dev.partita.transfer.DatabaseFiles;
import dev.partita.transfer.exporter.Export;
import dev.partita.transfer.importer.Import;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A connection: its statements, its transaction and its life. */
public final class JdbcConnection extends JdbcWrapper implements DriverConnection {
  static {
    QuietLogging.start();
  }

  private final String url;
  private final Lease lease;
  private final Session session;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final AtomicInteger savepointIds = new AtomicInteger();

  private volatile @Nullable JdbcStatement latest;
  private @Nullable SQLWarning warnings;

  public JdbcConnection(String url, Lease lease) {
    this.url = UrlRedaction.removedFrom(url);
    this.lease = lease;
    this.session = lease.session();
  }

  /** Opens the database in this process, though another may share it. */
  public static JdbcConnection open(String url) throws SQLException {
    return SqlErrors.call(
        () -> open(url, DatabaseUrl.parse(url, null), DriverManager.getLoginTimeout()));
  }

  public static JdbcConnection open(String url, DatabaseUrl parsed, int loginSeconds) {
    return new JdbcConnection(url, LoginTimeout.within(loginSeconds, parsed));
  }

  /** What it shares with every other connection to its database. */
  public Database database() {
    return lease.database();
  }

  /** The session, once it is known to be open. */
  public Session session() throws SQLException {
    checkOpen();
    return session;
  }

  @Override
  public CommandSession commands() throws SQLException {
    return session();
  }

  @Override
  public boolean isSetup() throws SQLException {
    return session().settings().isOn(Setting.SETUP);
  }

  @Override
  public boolean hasSchema(String schema) throws SQLException {
    return SqlErrors.call(new SchemaContents(session(), schema)::exists);
  }

  @Override
  public boolean hasRelation(String schema, String name) throws SQLException {
    checkOpen();
    return SqlErrors.call(() -> new SchemaContents(session, schema).has(name));
  }

  @Override
  public List<String> ownTables(String schema) throws SQLException {
    return SqlErrors.call(new SchemaContents(session(), schema)::ownTables);
  }

  @Override
  public List<String> views(String schema) throws SQLException {
    return SqlErrors.call(new SchemaContents(session(), schema)::views);
  }

  @Override
  public ZoneId zone() {
    return session.settings().timeZone();
  }

  @Override
  public Limits limits(@Nullable String schema) {
    return session.limits(schema);
  }

  @Override
  public void started(JdbcStatement statement) {
    // It is mostly the same one, and a volatile write costs more than a read.
    if (latest != statement) {
      latest = statement;
    }
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    checkOpen();
    return new JdbcDatabaseMetaData(this, this::session, url);
  }

  @Override
  public void writeReport(Path file) throws SQLException, IOException {
    writePricedReport(file, listed -> listed);
  }

  @Override
  public void writeReport(Path file, UnitPrices prices) throws SQLException, IOException {
    writePricedReport(file, listed -> prices);
  }

  @Override
  public void writePricedReport(Path file, UnaryOperator<UnitPrices> prices)
      throws SQLException, IOException {
    SqlErrors.run(() -> DatabaseFiles.refuseToWrite(file));
    PricedReport.write(file, url, SqlErrors.call(session()::review), prices);
  }

  @Override
  public ConsumedCapacity getLastConsumedCapacity() throws SQLException {
    Cost cost = session().lastCost();
    return PublicCosts.sum(cost == null ? List.of() : List.of(cost));
  }

  @Override
  public TransferResult importFiles(List<Path> files, ImportOptions options) throws SQLException {
    checkOpen();
    return SqlErrors.call(
        () -> Import.run(session, files, options.withProgress(whileOpen(options.progress()))));
  }

  @Override
  public TransferResult exportTable(String table, Path file, ExportOptions options)
      throws SQLException {
    checkOpen();
    return SqlErrors.call(
        () ->
            Export.run(session, table, file, options.withProgress(whileOpen(options.progress()))));
  }

  private Progress whileOpen(Progress listener) {
    return fraction -> listener.proceed(fraction) && !isClosed();
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    return session().isAutoCommit();
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    checkOpen();
    SqlErrors.run(() -> session.setAutoCommit(autoCommit));
  }

  @Override
  public void commit() throws SQLException {
    checkInTransaction("commit");
    SqlErrors.run(session::commit);
  }

  @Override
  public void rollback() throws SQLException {
    checkInTransaction("roll back");
    SqlErrors.run(session::rollback);
  }

  private void checkInTransaction(String action) throws SQLException {
    if (getAutoCommit()) {
      throw SqlErrors.wrongState(
          "Cannot "
              + action
              + " in autocommit mode, where each statement commits itself. Call setAutoCommit(false) first.");
    }
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    return mark(null);
  }

  @Override
  public Savepoint setSavepoint(@Nullable String name) throws SQLException {
    if (name == null) {
      throw SqlErrors.of(
          ErrorCode.BAD_SAVEPOINT,
          "The savepoint's name is null. Give one, or call setSavepoint().");
    }
    return mark(name);
  }

  private Savepoint mark(@Nullable String name) throws SQLException {
    checkOpen();
    return new JdbcSavepoint(
        this,
        SqlErrors.call(() -> session.setSavepoint(name)),
        savepointIds.incrementAndGet(),
        name);
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    Object mark = markOf(savepoint);
    SqlErrors.run(() -> session.rollbackTo(mark));
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    Object mark = markOf(savepoint);
    SqlErrors.run(() -> session.releaseSavepoint(mark));
  }

  private Object markOf(Savepoint savepoint) throws SQLException {
    checkOpen();
    if (savepoint instanceof JdbcSavepoint own && own.connection().equals(this)) {
      return own.mark();
    }
    throw SqlErrors.of(ErrorCode.BAD_SAVEPOINT, "The savepoint was not set on this connection.");
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return session().isReadOnly();
  }

  /** Pools call this with false. Failing would stop them, and obeying would lift the protection. */
  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    checkOpen();
    SqlErrors.run(() -> session.setReadOnly(readOnly));
    if (!readOnly && session.isReadOnly()) {
      warn("The connection stays read-only, because it was opened with readOnly=true.");
    }
  }

  @Override
  public String getSchema() throws SQLException {
    return session().currentSchema();
  }

  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    checkOpen();
    SqlErrors.run(() -> session.setCurrentSchema(schema == null ? Schema.NAME : schema));
  }

  @Override
  public int getNetworkTimeout() throws SQLException {
    return session().networkTimeout();
  }

  @Override
  public void setNetworkTimeout(@Nullable Executor executor, int milliseconds) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative("The network time-out", milliseconds);
    SqlErrors.checkExecutor(executor);
    session.setNetworkTimeout(milliseconds);
  }

  @Override
  public boolean isValid(int timeout) throws SQLException {
    SqlErrors.checkNotNegative("The time-out", timeout);
    return !isClosed() && lease.isReachable(timeout);
  }

  @Override
  public boolean isClosed() {
    return closed.get() || session.isClosed();
  }

  @Override
  public void checkOpen() throws SQLException {
    checkNotClosed();
    if (session.isClosed()) {
      throw SqlErrors.of(
          ErrorCode.CLOSED, "The database has been shut down. Open a new connection.");
    }
  }

  @Override
  public boolean wasClosed() {
    return closed.getPlain();
  }

  @Override
  public void checkNotClosed() throws SQLException {
    if (closed.get()) {
      throw SqlErrors.of(ErrorCode.CLOSED, "The connection is closed. Open a new one.");
    }
  }

  @Override
  public void close() throws SQLException {
    if (!closed.getAndSet(true)) {
      SqlErrors.run(lease::close);
    }
  }

  @Override
  public void abort(@Nullable Executor given) throws SQLException {
    Executor executor = checkedExecutor(given);
    if (!closed.getAndSet(true)) {
      JdbcStatement running = latest;
      if (running != null) {
        running.cancelRun();
      }
      executor.execute(lease::close);
    }
  }

  public static Executor checkedExecutor(@Nullable Executor executor) throws SQLException {
    if (executor == null) {
      throw SqlErrors.of(ErrorCode.BAD_VALUE, "The executor is null. Give one, or call close().");
    }
    return executor;
  }

  @Override
  public String toString() {
    return url;
  }

  // What never reaches the database: warnings and fixed attributes.

  /** Repeats are left out, so that a pooled connection does not gather them for ever. */
  @Override
  public synchronized void warn(String message) {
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
    return switch (session.isolation()) {
      case READ_COMMITTED -> TRANSACTION_READ_COMMITTED;
      case REPEATABLE_READ -> TRANSACTION_REPEATABLE_READ;
      case SERIALIZABLE -> TRANSACTION_SERIALIZABLE;
    };
  }

  /** JDBC lets a stricter level stand in for the one asked for, but not a weaker one. */
  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    checkOpen();
    IsolationLevel wanted =
        switch (level) {
          case TRANSACTION_READ_UNCOMMITTED, TRANSACTION_READ_COMMITTED ->
              IsolationLevel.READ_COMMITTED;
          case TRANSACTION_REPEATABLE_READ -> IsolationLevel.REPEATABLE_READ;
          case TRANSACTION_SERIALIZABLE -> IsolationLevel.SERIALIZABLE;
          default ->
              throw SqlErrors.unsupported(
                  "the isolation level " + level,
                  "Give TRANSACTION_READ_COMMITTED, TRANSACTION_REPEATABLE_READ or TRANSACTION_SERIALIZABLE.");
        };
    SqlErrors.run(() -> session.setIsolation(wanted));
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
}
