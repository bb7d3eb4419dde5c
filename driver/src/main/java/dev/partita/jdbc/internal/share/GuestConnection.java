package dev.partita.jdbc.internal.share;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.reflect.AbstractInvocationHandler;
import com.google.common.reflect.Reflection;
import dev.partita.database.UrlRedaction;
import dev.partita.jdbc.internal.DriverConnection;
import dev.partita.jdbc.internal.JdbcConnection;
import dev.partita.jdbc.internal.JdbcSavepoint;
import dev.partita.jdbc.internal.base.JdbcWrapper;
import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.jdbc.internal.result.JdbcResultSet;
import dev.partita.jdbc.internal.share.Protocol.SavepointHandle;
import dev.partita.jdbc.internal.share.Protocol.Warnings;
import dev.partita.jdbc.internal.share.RemoteSession.OpenResult;
import dev.partita.sql.Execution;
import dev.partita.sql.Rows;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Limits;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection to a database in another process, and its metadata. It answers what concerns this
 * process alone, and passes each other call to the owner.
 */
final class GuestConnection extends AbstractInvocationHandler {
  private final String url;
  private final OwnerLink link;
  private final GuestSession session;
  private final DriverConnection connection = Reflection.newProxy(DriverConnection.class, this);
  private final Map<String, Limits> limits = new ConcurrentHashMap<>();

  private GuestConnection(String url, OwnerLink link) {
    this.url = url;
    this.link = link;
    this.session = new GuestSession(link);
  }

  static DriverConnection of(String url, OwnerLink link) {
    return new GuestConnection(UrlRedaction.removedFrom(url), link).connection;
  }

  @Override
  protected @Nullable Object handleInvocation(
      Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
    if (method.isDefault() && method.getDeclaringClass() == DriverConnection.class) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    try {
      return answer(proxy, method, arguments);
    } catch (PartitaException e) {
      List<Class<?>> declared = List.of(method.getExceptionTypes());
      if (declared.contains(SQLClientInfoException.class)) {
        throw new SQLClientInfoException(e.getMessage(), e.code().sqlState(), Map.of(), e);
      }
      throw declared.contains(SQLException.class) ? SqlErrors.from(e) : e;
    }
  }

  private @Nullable Object answer(Object proxy, Method method, @Nullable Object[] arguments)
      throws Exception {
    return switch (method.getName()) {
      case "wasClosed" -> link.wasClosed();
      case "isClosed" -> link.isClosed();
      case "zone" -> link.zone();
      case "checkOpen" -> run(link::checkOpen);
      case "checkNotClosed" -> run(link::checkNotClosed);
      case "started" -> null; // The owner stops what runs when the socket closes.
      case "commands" -> whileOpen(session);
      case "getMetaData" -> whileOpen(Reflection.newProxy(DatabaseMetaData.class, this));
      case "getConnection" -> connection;
      case "getURL" -> url;
      case "isWrapperFor" -> arguments[0] instanceof Class<?> type && type.isInstance(proxy);
      case "unwrap" -> JdbcWrapper.unwrap(proxy, (Class<?>) arguments[0]);
      case "limits" -> limits(method, arguments);
      case "close" -> run(() -> link.close(Runnable::run));
      case "abort" -> {
        Executor executor = JdbcConnection.checkedExecutor((Executor) arguments[0]);
        yield run(() -> link.close(executor));
      }
      case "isValid" -> {
        int seconds = (Integer) requireNonNull(arguments[0]);
        SqlErrors.checkNotNegative("The time-out", seconds);
        yield link.isValid(method, seconds);
      }
      case "setNetworkTimeout" -> {
        // It bounds this call too, since a pool sets it just before it tests a connection.
        int millis = (Integer) requireNonNull(arguments[1]);
        SqlErrors.checkNotNegative("The network time-out", millis);
        SqlErrors.checkExecutor((Executor) arguments[0]);
        link.networkTimeoutMillis = millis;
        yield link.call(method, new Object[] {null, millis}, null);
      }
      default ->
          received(link.call(method, Stream.of(arguments).map(this::sendable).toArray(), null));
    };
  }

  private static @Nullable Object run(Runnable action) {
    action.run();
    return null;
  }

  private Object whileOpen(Object value) {
    link.checkOpen();
    return value;
  }

  /** A schema's never change. Once it is closed, the last that were heard of stand in for any. */
  private Limits limits(Method method, @Nullable Object[] arguments) throws Exception {
    String schema = Objects.toString(arguments[0], "");
    if (!link.isClosed() && (schema.isEmpty() || !limits.containsKey(schema))) {
      limits.put(schema, (Limits) requireNonNull(link.call(method, arguments, null)));
    }
    return limits.getOrDefault(schema, limits.values().stream().findAny().orElse(Limits.EMBEDDED));
  }

  /** Another connection's savepoint is sent as none, for the owner to refuse. */
  private @Nullable Object sendable(@Nullable Object argument) {
    if (argument instanceof Savepoint) {
      return argument instanceof JdbcSavepoint own && own.connection().equals(connection)
          ? own.mark()
          : null;
    }
    return argument;
  }

  private @Nullable Object received(@Nullable Object value) {
    if (value instanceof SavepointHandle mark) {
      link.dropWith(mark, mark.handle());
      return new JdbcSavepoint(connection, mark, mark.id(), mark.name());
    } else if (value instanceof Warnings warnings) {
      SQLWarning first = null;
      for (RemoteFailure each : Lists.reverse(warnings.chain())) {
        SQLWarning warning = (SQLWarning) each.toException();
        warning.setNextWarning(first);
        first = warning;
      }
      return first;
    } else if (value instanceof OpenResult listing) {
      Rows rows = session.rows(listing, new Execution());
      List<@Nullable Object[]> all = new ArrayList<>();
      while (rows.next()) {
        all.add(rows.copyRow());
      }
      return JdbcResultSet.detached(rows.columns(), all);
    }
    return value;
  }

  @Override
  public String toString() {
    return url;
  }
}
