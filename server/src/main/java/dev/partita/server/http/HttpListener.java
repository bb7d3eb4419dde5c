package dev.partita.server.http;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.impl.io.HttpService;
import org.apache.hc.core5.http.protocol.DefaultHttpProcessor;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http.protocol.HttpProcessor;
import org.apache.hc.core5.http.protocol.ResponseConnControl;
import org.apache.hc.core5.http.protocol.ResponseContent;
import org.apache.hc.core5.util.Timeout;

/**
 * Listens on a port, and gives each connection a thread that runs HttpCore's blocking service.
 * HttpCore's own listener would make threads without limit, and could not end a slow client.
 */
public final class HttpListener implements AutoCloseable {
  private static final int MILLIS_BETWEEN_CHECKS = 200;
  private static final Timeout MOST_IDLE = Timeout.ofMinutes(10);

  /** The size hint lets a small body go in one write with its headers, and wake the client once. */
  private static final Http1Config HTTP =
      Http1Config.custom()
          .setMaxLineLength(8 * 1024)
          .setMaxHeaderCount(64)
          .setChunkSizeHint(8 * 1024)
          .build();

  private static final HttpProcessor FRAMING =
      new DefaultHttpProcessor(new ResponseContent(), new ResponseConnControl());

  private final ServerSocket socket;
  private final HttpResponder responder;
  private final AccessPolicy policy;
  private final HttpBounds bounds;
  private final Semaphore bodyBudget;
  private final Map<ClientConnection, Thread> clients = new ConcurrentHashMap<>();
  private final Thread acceptor = new Thread(this::acceptAll, "partita-endpoint");
  private long checkedAt = System.nanoTime();

  private HttpListener(
      ServerSocket socket, HttpResponder responder, AccessPolicy policy, HttpBounds bounds) {
    this.socket = socket;
    this.responder = responder;
    this.policy = policy;
    this.bounds = bounds;
    this.bodyBudget = new Semaphore(2 * bounds.bodyBytes(), true);
  }

  public static HttpListener open(
      InetSocketAddress address, HttpResponder responder, AccessPolicy policy, HttpBounds bounds)
      throws IOException {
    ServerSocket socket =
        new ServerSocket(address.getPort(), bounds.connections(), address.getAddress());
    socket.setSoTimeout(MILLIS_BETWEEN_CHECKS);
    HttpListener listener = new HttpListener(socket, responder, policy, bounds);
    listener.acceptor.setDaemon(true);
    listener.acceptor.start();
    return listener;
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) socket.getLocalSocketAddress();
  }

  private void acceptAll() {
    while (!socket.isClosed()) {
      try {
        admit(new ClientConnection(socket.accept()));
      } catch (SocketTimeoutException e) {
        endStalled();
      } catch (IOException | OutOfMemoryError e) {
        // The socket was closed, or the process is out of files, threads or heap, which may pass.
        pause();
      }
    }
  }

  /** When all are taken, the one that has been idle longest makes room, or else this one waits. */
  private void admit(ClientConnection client) {
    endStalled();
    while (clients.size() >= bounds.connections() && !socket.isClosed()) {
      clients.entrySet().stream()
          .max(Comparator.comparingLong(each -> each.getKey().idleNanos()))
          .filter(each -> each.getKey().closeIfIdle())
          .ifPresentOrElse(
              each -> Uninterruptibles.joinUninterruptibly(each.getValue()), this::pause);
    }
    try {
      Thread thread = new Thread(() -> serve(client), "partita-endpoint-client");
      clients.put(client, thread);
      thread.start();
    } catch (OutOfMemoryError e) {
      clients.remove(client);
      client.close();
      throw e;
    }
  }

  private void pause() {
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(socket.isClosed() ? 0 : 10));
    endStalled();
  }

  private void endStalled() {
    if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - checkedAt) >= MILLIS_BETWEEN_CHECKS) {
      checkedAt = System.nanoTime();
      clients.keySet().forEach(client -> client.enforce(bounds.transfer()));
    }
  }

  private void serve(ClientConnection client) {
    HttpService service =
        new HttpService(FRAMING, new RequestHandler(client, responder, policy, bounds, bodyBudget));
    try (DefaultBHttpServerConnection connection = new DefaultBHttpServerConnection("http", HTTP)) {
      client.socket.setTcpNoDelay(true);
      connection.bind(client.socket);
      while (connection.isOpen() && connection.isDataAvailable(MOST_IDLE)) {
        client.enter(ClientConnection.Phase.RECEIVING);
        service.handleRequest(connection, HttpCoreContext.create());
        client.enter(ClientConnection.Phase.IDLE);
      }
    } catch (IOException | HttpException e) {
      // The client has gone, or does not speak HTTP. There is nobody to tell.
    } finally {
      client.close();
      clients.remove(client);
    }
  }

  /** Frees the port, ends the connections, and waits for the requests under way. */
  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Uninterruptibles.joinUninterruptibly(acceptor);
    clients.keySet().forEach(ClientConnection::close);
    clients.values().forEach(Uninterruptibles::joinUninterruptibly);
  }
}
