package dev.partita.junit;

import com.google.common.collect.Maps;
import dev.partita.database.DatabaseUrl;
import dev.partita.database.Lease;
import dev.partita.jdbc.PartitaDataSource;
import dev.partita.jdbc.internal.JdbcConnection;
import dev.partita.jdbc.internal.JdbcStatement;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.server.PartitaServer;
import dev.partita.sql.Command;
import dev.partita.sql.Deadline;
import dev.partita.sql.advice.WorkloadReview;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One test's database. It is safe to use from any thread, and is shut down after the test. */
public final class PartitaDatabase {
  /** The properties that decide what a script means. The others would only restrict it. */
  private static final Predicate<String> FOR_SCRIPTS =
      Pattern.compile("(?i)timeZone|region|attach\\..*").asMatchPredicate();

  private final String bareUrl;
  private final Map<String, String> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final CostRecorder recorder;

  private @Nullable Connection connection;
  private @Nullable PartitaServer server;
  private boolean closed;

  /**
   * Code to measure.
   *
   * @param <E> the checked exception that it may throw
   */
  @FunctionalInterface
  public interface Block<E extends Exception> {
    void run() throws E;
  }

  /** The first connection fixes the properties of the whole database, such as its clock. */
  PartitaDatabase(Map<String, String> first) throws SQLException {
    this("jdbc:partita:mem:junit-" + UUID.randomUUID(), first, new CostRecorder());
    try (JdbcConnection opener = JdbcConnection.open(url())) {
      opener.database().observe(recorder::add);
    }
  }

  private PartitaDatabase(String bareUrl, Map<String, String> first, CostRecorder recorder) {
    this.bareUrl = bareUrl;
    this.recorder = recorder;
    properties.putAll(first);
  }

  /** The URL with its properties, for a pool, a framework or {@link DriverManager}. */
  public synchronized String url() {
    StringBuilder url = new StringBuilder(bareUrl);
    properties.forEach(
        (name, value) -> url.append(';').append(name).append('=').append(braced(value)));
    return url.toString();
  }

  /** What follows a bare semicolon would be taken for another property. */
  private static String braced(String value) {
    return value.contains(";") && !value.startsWith("{") ? "{" + value + "}" : value;
  }

  /** A source of new connections. */
  public DataSource dataSource() {
    return new PartitaDataSource(url());
  }

  /** The connection that is injected: the same one throughout the test, unless it was closed. */
  public synchronized Connection connection() throws SQLException {
    if (connection == null || connection.isClosed()) {
      connection = dataSource().getConnection();
    }
    return connection;
  }

  /**
   * Where this database answers DynamoDB's protocol, for an SDK client's {@code endpointOverride}.
   * It listens on a free loopback port from the first call until the test ends.
   */
  public synchronized URI endpoint() {
    checkOpen();
    if (server == null) {
      server = PartitaServer.start(url());
    }
    return server.endpoint();
  }

  /** What has been committed. Nothing is copied, so it takes no longer for a large database. */
  public DatabaseSnapshot save() {
    try (Lease lease = lease()) {
      return new DatabaseSnapshot(lease.database().snapshots().save(lease.store(), Deadline.NONE));
    }
  }

  /** Makes this database what it, or another test's, was. Connections and clients stay open. */
  public void restore(DatabaseSnapshot snapshot) {
    try (Lease lease = lease()) {
      lease.database().snapshots().restore(snapshot.state, lease.store(), Deadline.NONE);
    }
  }

  private synchronized Lease lease() {
    checkOpen();
    return Lease.open(DatabaseUrl.parse(bareUrl, null));
  }

  /** Opening the URL of a database that has been shut down would make an empty one. */
  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The test or set-up that was given this database has ended.");
    }
  }

  /** Runs the block, and returns what all connections and SDK calls consumed meanwhile. */
  public <E extends Exception> Bill measure(Block<E> block) throws E {
    try (CostRecorder.Recording recording = recorder.open()) {
      block.run();
      return new Bill(recording.lines());
    }
  }

  synchronized void set(Map<String, String> more) throws SQLException {
    if (more.isEmpty()) {
      return;
    } else if (connection != null || server != null) {
      throw new SQLException(
          "A constructor has already taken the %s, so it cannot be given %s. Take it in a test or a @BeforeEach method, or set the property on the outermost class's static extension."
              .formatted(connection != null ? "connection" : "endpoint", more.keySet()));
    }
    properties.putAll(more);
    // A wrong property fails now, and not only in the tests that connect.
    dataSource().getConnection().close();
  }

  /** The same database as set-up sees it. It must be {@linkplain #release released}. */
  synchronized PartitaDatabase forSetUp() {
    PartitaDatabase view =
        new PartitaDatabase(bareUrl, Maps.filterKeys(properties, FOR_SCRIPTS::test), recorder);
    view.properties.put("setup", "true");
    return view;
  }

  void load(String name, String script) throws SQLException {
    try (JdbcConnection loader = JdbcConnection.open(url());
        JdbcStatement statement = loader.createStatement()) {
      for (Command command : loader.split(script)) {
        try {
          statement.execute(command);
        } catch (SQLException e) {
          throw new SQLException(
              name + ":" + command.line() + ": " + e.getMessage(), e.getSQLState(), e);
        }
      }
      if (!loader.getAutoCommit()) {
        throw new SQLException(name + " leaves a transaction open. End it with COMMIT.");
      }
    }
  }

  /** From here on, the report shows the line that first runs each statement. */
  void traceCallers() throws SQLException {
    try (JdbcConnection opener = JdbcConnection.open(bareUrl)) {
      opener.database().workload().callSites().trace();
    }
  }

  WorkloadReview review() throws SQLException {
    try (JdbcConnection reviewer = JdbcConnection.open(url())) {
      return SqlErrors.call(reviewer.session()::review);
    }
  }

  /** Closes the endpoint and the connection, if they were taken. */
  synchronized void release() throws SQLException {
    closed = true;
    if (server != null) {
      server.close();
    }
    if (connection != null) {
      connection.close();
    }
  }

  void shutDown() throws SQLException {
    try (Connection closer = JdbcConnection.open(bareUrl)) {
      closer.createStatement().execute("SHUTDOWN");
    } finally {
      release();
    }
  }
}
