package dev.partita.store.dynamodb;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.remote.HttpProxy;
import dev.partita.store.remote.HttpRoutes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/**
 * Carries the SDK's requests on the JDK's HTTP client. Unlike the SDK's own clients, it stops
 * waiting when the statement is cancelled, and knows whether a request that failed was ever sent.
 * It sends a body at most once.
 */
record JdkHttpTransport(Supplier<Attempt> attempts) implements SdkHttpClient {
  private static final HttpRoutes<HttpClient> ROUTES = new HttpRoutes<>(HttpClient.Builder::build);

  private static final Duration SIGN_IN_TIMEOUT = Duration.ofSeconds(10);

  /** The SDK calls its client on the caller's thread, and has no other way to pass this. */
  private static final ThreadLocal<Attempt> CURRENT = new ThreadLocal<>();

  /** For requests that are made within {@link Attempt#run}. */
  static JdkHttpTransport forAttempts() {
    return new JdkHttpTransport(() -> requireNonNull(CURRENT.get()));
  }

  /** For the requests by which the SDK gets credentials. They serve every statement. */
  static JdkHttpTransport forSignIn() {
    return new JdkHttpTransport(
        () -> new Attempt(WaitPolicy.ENDLESS, Duration.ZERO, SIGN_IN_TIMEOUT));
  }

  /** One try at a request. */
  static final class Attempt {
    private final WaitPolicy waitPolicy;
    private final Duration grace;
    private final Duration timeout;
    private final AtomicBoolean bodyTaken = new AtomicBoolean();
    private boolean refusedByProxy;

    /** For the time of {@code grace} it waits whatever {@code waitPolicy} says. */
    Attempt(WaitPolicy waitPolicy, Duration grace, Duration timeout) {
      this.waitPolicy = waitPolicy;
      this.grace = grace;
      this.timeout = timeout;
    }

    <T> T run(Supplier<T> call) {
      CURRENT.set(this);
      try {
        return call.get();
      } finally {
        CURRENT.remove();
      }
    }

    /** Ends the attempt. Unless this is true, the service never got the request, and never will. */
    boolean wasSent() {
      return bodyTaken.getAndSet(true);
    }

    boolean wasRefusedByProxy() {
      return refusedByProxy;
    }

    private HttpRequest.BodyPublisher once(byte[] body) {
      return HttpRequest.BodyPublishers.fromPublisher(
          subscriber ->
              HttpRequest.BodyPublishers.ofByteArray(bodyTaken.getAndSet(true) ? new byte[0] : body)
                  .subscribe(subscriber),
          body.length);
    }

    private <T> T await(Future<T> reply) throws IOException {
      long start = System.nanoTime();
      try {
        while (System.nanoTime() - start < timeout.toNanos()) {
          try {
            return reply.get(WaitPolicy.MILLIS_BETWEEN_CHECKS, TimeUnit.MILLISECONDS);
          } catch (TimeoutException e) {
            if (System.nanoTime() - start >= grace.toNanos()) {
              waitPolicy.check(Duration.ZERO);
            }
          }
        }
        throw new HttpTimeoutException("no answer in " + timeout.toSeconds() + " s");
      } catch (ExecutionException e) {
        throw new IOException(e.getCause());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw ErrorCode.CANCELLED.error("The thread was interrupted while it waited for DynamoDB.");
      } finally {
        reply.cancel(true);
      }
    }
  }

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
    return new ExecutableHttpRequest() {
      @Override
      public HttpExecuteResponse call() throws IOException {
        return exchange(request, attempts.get());
      }

      /** Only the SDK's own time-outs abort, and none is set. */
      @Override
      public void abort() {}
    };
  }

  private static HttpExecuteResponse exchange(HttpExecuteRequest request, Attempt attempt)
      throws IOException {
    ContentStreamProvider content = request.contentStreamProvider().orElse(null);
    byte[] body = content == null ? new byte[0] : content.newStream().readAllBytes();
    SdkHttpRequest head = request.httpRequest();
    // The JDK would send a proxy the address with no path, which not every one takes.
    URI uri =
        (head.encodedPath().isEmpty() ? head.toBuilder().encodedPath("/").build() : head).getUri();
    HttpRoutes.Route<HttpClient> route = ROUTES.to(uri);
    HttpRequest.Builder sent =
        HttpRequest.newBuilder(uri)
            .method(
                head.method().name(),
                body.length == 0 ? HttpRequest.BodyPublishers.noBody() : attempt.once(body));
    route.authorize(sent::header);
    head.forEachHeader(
        (name, values) -> {
          if (!name.equalsIgnoreCase("Host") && !name.equalsIgnoreCase("Content-Length")) {
            values.forEach(value -> sent.header(name, value));
          }
        });
    HttpResponse<byte[]> reply;
    try {
      reply =
          attempt.await(
              route.client().sendAsync(sent.build(), HttpResponse.BodyHandlers.ofByteArray()));
    } catch (IOException e) {
      throw route.proxy() == null
          ? e
          : new IOException(Throwables.getRootCause(e) + ", by way of the proxy " + route.proxy());
    }
    if (reply.statusCode() == HttpProxy.AUTHENTICATION_REQUIRED) {
      attempt.refusedByProxy = true;
      throw HttpProxy.refusal();
    }
    return HttpExecuteResponse.builder()
        .response(
            SdkHttpResponse.builder()
                .statusCode(reply.statusCode())
                .headers(reply.headers().map())
                .build())
        .responseBody(AbortableInputStream.create(new ByteArrayInputStream(reply.body())))
        .build();
  }

  /** The connections are shared by every account, and close when they fall idle. */
  @Override
  public void close() {}
}
