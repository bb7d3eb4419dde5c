package dev.partita.server.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.partita.server.call.ServedDatabase;
import dev.partita.server.http.HttpCall;
import dev.partita.server.http.HttpReply;
import dev.partita.sql.exec.Failures;
import dev.partita.store.error.PartitaException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The paths that are Partita's own and not the service's: health, the report and snapshots. */
record ControlPages(ServedDatabase database) {
  private static final Pattern SNAPSHOT =
      Pattern.compile("/snapshots/([\\w.-]{1,255})/(save|restore)");

  /** An SDK may be given an endpoint with a path, so any other POST is a call. */
  static boolean includes(HttpCall http) {
    return !http.method().equals("POST") || http.path().startsWith("/snapshots/");
  }

  HttpReply answer(HttpCall http) {
    try {
      database.checkOpen();
      return http.method().equals("POST") ? snapshot(http.path()) : page(http);
    } catch (RuntimeException e) {
      PartitaException failure = Failures.of(e);
      int status =
          switch (failure.code()) {
            case INTERNAL -> 500;
            case CLOSED -> 503;
            default -> 400;
          };
      return HttpReply.text(status, failure.getMessage() + "\n");
    }
  }

  private HttpReply page(HttpCall http) {
    boolean gets = List.of("GET", "HEAD").contains(http.method());
    if (gets && http.path().equals("/")) {
      return HttpReply.text(200, "healthy: Partita, in DynamoDB's protocol\n");
    } else if (gets && http.path().equals("/report")) {
      return new HttpReply(
          200,
          Map.of("Content-Type", "text/html; charset=utf-8", "Cache-Control", "no-store"),
          database.report(requireNonNullElse(http.header("Host"), "the endpoint")).getBytes(UTF_8));
    }
    return HttpReply.text(
        404,
        "There is no such page. Calls and snapshots are POST requests, and the report is at /report.\n");
  }

  private HttpReply snapshot(String path) {
    Matcher request = SNAPSHOT.matcher(path);
    if (!request.matches()) {
      return HttpReply.text(
          404,
          "POST to /snapshots/NAME/save or /snapshots/NAME/restore. A name has letters, digits, _, . and -.\n");
    } else if (request.group(2).equals("save")) {
      database.saveSnapshot(request.group(1));
      return HttpReply.text(200, "saved\n");
    }
    database.restoreSnapshot(request.group(1));
    return HttpReply.text(200, "restored\n");
  }
}
