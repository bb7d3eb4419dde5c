package dev.partita.jdbc;

import dev.partita.database.UrlRedaction;
import dev.partita.jdbc.internal.base.ConnectionFactory;
import dev.partita.jdbc.internal.base.JdbcWrapper;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.store.error.ErrorCode;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A source of connections to one URL. It does not pool them. */
public final class PartitaDataSource extends JdbcWrapper implements DataSource {
  private final Properties properties = new Properties();
  private volatile @Nullable String url;
  private volatile @Nullable PrintWriter logWriter;
  private volatile int loginTimeout;

  public PartitaDataSource() {}

  public PartitaDataSource(String url) {
    this.url = url;
  }

  /** The URL, without its secrets. */
  public @Nullable String getUrl() {
    String current = url;
    return current == null ? null : UrlRedaction.removedFrom(current);
  }

  public void setUrl(String url) {
    this.url = url;
  }

  public @Nullable String getUser() {
    return properties.getProperty("user");
  }

  public void setUser(@Nullable String user) {
    put(properties, "user", user);
  }

  public void setPassword(@Nullable String password) {
    put(properties, "password", password);
  }

  private static void put(Properties properties, String name, @Nullable String value) {
    if (value == null) {
      properties.remove(name);
    } else {
      properties.setProperty(name, value);
    }
  }

  @Override
  public Connection getConnection() throws SQLException {
    return connect(properties);
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    Properties credentials = new Properties();
    put(credentials, "user", user);
    put(credentials, "password", password);
    return connect(credentials);
  }

  private Connection connect(Properties info) throws SQLException {
    String current = url;
    if (current == null) {
      throw SqlErrors.of(ErrorCode.CANNOT_OPEN, "The data source has no URL. Call setUrl first.");
    }
    return ConnectionFactory.INSTANCE.open(current, info, loginTimeout);
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  @Override
  public void setLogWriter(@Nullable PrintWriter out) {
    logWriter = out;
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeout;
  }

  /** Bounds connecting to a cloud store. An embedded database has no login to wait for. */
  @Override
  public void setLoginTimeout(int seconds) {
    loginTimeout = seconds;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw SqlErrors.noLogger();
  }
}
