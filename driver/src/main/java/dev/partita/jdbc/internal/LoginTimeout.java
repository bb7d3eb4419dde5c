package dev.partita.jdbc.internal;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.partita.database.DatabaseUrl;
import dev.partita.database.Lease;
import dev.partita.sql.exec.Failures;
import dev.partita.store.error.ErrorCode;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Holds connecting to the caller's login time-out. */
final class LoginTimeout {
  private LoginTimeout() {}

  /** With no {@code seconds}, or nothing to ask of a service, it simply connects. */
  static Lease within(int seconds, DatabaseUrl url) {
    if (seconds <= 0
        || Stream.concat(Stream.of(url), url.attached().values().stream())
            .noneMatch(each -> each.kind().isCloud())) {
      return Lease.open(url);
    }
    // It may be waiting for another connection's attempt, which is not this one's to stop.
    CompletableFuture<Lease> attempt =
        CompletableFuture.supplyAsync(
            () -> Lease.open(url),
            work ->
                new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("partita-login")
                    .build()
                    .newThread(work)
                    .start());
    try {
      return attempt.copy().orTimeout(seconds, TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof TimeoutException)) {
        throw Failures.of(e);
      }
      var unused = attempt.thenAccept(Lease::close);
      throw ErrorCode.CANNOT_OPEN.error(
          "The service did not answer within the login time-out of %d s. Check the endpoint and the network, or raise the time-out."
              .formatted(seconds));
    }
  }
}
