package dev.partita.server.http;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.io.HttpServerRequestHandler;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/**
 * Admits one connection's requests, reads each within the bounds, and sends its reply.
 *
 * @param bodyBudget the bytes of large bodies that all connections may hold at once
 */
record RequestHandler(
    ClientConnection client,
    HttpResponder responder,
    AccessPolicy policy,
    HttpBounds bounds,
    Semaphore bodyBudget)
    implements HttpServerRequestHandler {
  /** A body up to this size needs no share of the budget, so large ones cannot hold it up. */
  private static final int SMALL_BODY = 32 * 1024;

  @Override
  public void handle(ClassicHttpRequest request, ResponseTrigger trigger, HttpContext context)
      throws HttpException, IOException {
    String origin = header(request, "Origin");
    String objection = policy.objection(header(request, HttpHeaders.HOST), origin);
    ClassicHttpResponse response =
        objection != null
            ? refusal(HttpStatus.SC_FORBIDDEN, objection)
            : admitted(request, trigger);
    if (origin != null && objection == null) {
      response.addHeader("Access-Control-Allow-Origin", origin);
      response.addHeader("Access-Control-Expose-Headers", "*");
      response.addHeader("Vary", "Origin");
    }
    client.enter(ClientConnection.Phase.SENDING);
    trigger.submitResponse(response);
  }

  private ClassicHttpResponse admitted(ClassicHttpRequest request, ResponseTrigger trigger)
      throws HttpException, IOException {
    HttpEntity entity = request.getEntity();
    long declared = entity == null ? 0 : entity.getContentLength();
    if (declared > bounds.bodyBytes()) {
      return tooLarge();
    } else if (request.getMethod().equals("OPTIONS")) {
      return preflight(request);
    } else if ("100-continue".equalsIgnoreCase(header(request, HttpHeaders.EXPECT))) {
      trigger.sendInformation(new BasicClassicHttpResponse(HttpStatus.SC_CONTINUE));
    }
    try {
      return received(
          request, entity == null ? InputStream.nullInputStream() : entity.getContent(), declared);
    } catch (IOException e) {
      return client.startWorking()
          ? refusal(HttpStatus.SC_BAD_REQUEST, "The request's body is cut short or malformed.")
          : timedOut();
    }
  }

  /** {@code declared} is negative for a body that comes in chunks. */
  private ClassicHttpResponse received(
      ClassicHttpRequest request, InputStream content, long declared) throws IOException {
    int most = declared < 0 ? bounds.bodyBytes() + 1 : (int) declared;
    byte[] start = content.readNBytes(Math.min(most, SMALL_BODY));
    if (start.length < SMALL_BODY) {
      return answered(request, start);
    } else if (!reserve(most)) {
      return refusal(
          HttpStatus.SC_SERVICE_UNAVAILABLE,
          "Too many large requests are under way. Send this one again.");
    }
    try {
      return answered(request, Bytes.concat(start, content.readNBytes(most - start.length)));
    } finally {
      bodyBudget.release(most);
    }
  }

  /** The wait is not the client's fault, so its time starts again afterwards. */
  private boolean reserve(int bytes) {
    if (!client.startWorking()) {
      return false;
    }
    try {
      return bodyBudget.tryAcquire(bytes, bounds.transfer().toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } finally {
      client.enter(ClientConnection.Phase.RECEIVING);
    }
  }

  private ClassicHttpResponse answered(ClassicHttpRequest request, byte[] body) {
    if (!client.startWorking()) {
      return timedOut();
    } else if (body.length > bounds.bodyBytes()) {
      return tooLarge();
    }
    String target = requireNonNullElse(request.getPath(), "/");
    String path = target.indexOf('?') < 0 ? target : target.substring(0, target.indexOf('?'));
    return response(
        responder.answer(
            new HttpCall(request.getMethod(), path, name -> header(request, name), body)));
  }

  private static ClassicHttpResponse preflight(ClassicHttpRequest request) {
    ClassicHttpResponse response = new BasicClassicHttpResponse(HttpStatus.SC_NO_CONTENT);
    response.addHeader("Access-Control-Allow-Methods", "GET, POST");
    response.addHeader(
        "Access-Control-Allow-Headers",
        requireNonNullElse(header(request, "Access-Control-Request-Headers"), "*"));
    return response;
  }

  private ClassicHttpResponse tooLarge() {
    return refusal(
        HttpStatus.SC_REQUEST_TOO_LONG, "Request size exceeded " + bounds.bodyBytes() + " bytes");
  }

  private ClassicHttpResponse timedOut() {
    return refusal(
        HttpStatus.SC_REQUEST_TIMEOUT,
        "The request did not arrive within " + bounds.transfer().toMillis() + " ms.");
  }

  /** What is left of the request cannot be told from the next, so the connection ends. */
  private ClassicHttpResponse refusal(int status, String message) {
    ClassicHttpResponse response = response(responder.refuse(status, message));
    response.addHeader(HttpHeaders.CONNECTION, "close");
    return response;
  }

  private static ClassicHttpResponse response(HttpReply reply) {
    ClassicHttpResponse response = new BasicClassicHttpResponse(reply.status());
    reply.headers().forEach(response::addHeader);
    response.setEntity(new ByteArrayEntity(reply.body(), null));
    return response;
  }

  private static @Nullable String header(ClassicHttpRequest request, String name) {
    Header header = request.getFirstHeader(name);
    return header == null ? null : header.getValue();
  }
}
