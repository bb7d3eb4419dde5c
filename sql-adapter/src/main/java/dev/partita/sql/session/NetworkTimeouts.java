package dev.partita.sql.session;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import dev.partita.sql.Deadline;
import dev.partita.store.NetworkTimeout;
import dev.partita.store.RequestOptions;
import dev.partita.store.Staleness;
import dev.partita.store.Throttle;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/** What ends a session's waits for a cloud service. */
final class NetworkTimeouts implements NetworkTimeout {
  /** Zero for none. */
  volatile int networkMillis;

  /**
   * That of the statement being run, if any. A table is described or sampled wherever it is first
   * needed, far from any statement.
   */
  @Nullable Deadline running;

  /** For the requests that no plan makes, such as a description. They end with {@link #running}. */
  final RequestOptions ambient =
      new RequestOptions(
          skipped -> requireNonNullElse(running, Deadline.NONE).check(skipped),
          this,
          Throttle.OFF,
          Staleness.ANY,
          null,
          null);

  @Override
  public WaitPolicy fromNow(WaitPolicy waitPolicy) {
    int millis = networkMillis;
    if (millis == 0) {
      return waitPolicy;
    }
    Stopwatch watch = Stopwatch.createStarted();
    return waitPolicy.endedAlsoBy(
        () -> {
          if (watch.elapsed().toMillis() >= millis) {
            throw ErrorCode.TIMED_OUT.error(
                "The service did not complete a request within the network time-out of %d ms. Try again, or raise it with setNetworkTimeout."
                    .formatted(millis));
          }
        });
  }
}
