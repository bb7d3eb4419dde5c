package dev.partita.sql.session;

import com.google.common.base.Stopwatch;
import dev.partita.sql.exec.Deadline;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;

/** What ends a session's waits for a cloud service. */
final class NetworkTimeouts {
  /** Zero for none. */
  volatile int networkMillis;

  /**
   * That of the statement being run. A table is described or sampled wherever it is first needed,
   * far from any statement.
   */
  Deadline running = Deadline.NONE;

  /** For a request that begins now: {@code waitPolicy}, cut short by the network time-out. */
  WaitPolicy fromNow(WaitPolicy waitPolicy) {
    int millis = networkMillis;
    if (millis == 0) {
      return waitPolicy;
    }
    Stopwatch watch = Stopwatch.createStarted();
    return skipped -> {
      waitPolicy.check(skipped);
      if (watch.elapsed().toMillis() >= millis) {
        throw ErrorCode.TIMED_OUT.error(
            "The service did not complete a request within the network time-out of %d ms. Try again, or raise it with setNetworkTimeout."
                .formatted(millis));
      }
    };
  }
}
