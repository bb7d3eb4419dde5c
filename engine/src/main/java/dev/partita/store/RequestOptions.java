package dev.partita.store;

import org.jspecify.annotations.Nullable;

/**
 * How a {@link Store} is to carry out a call, as opposed to what the call asks for. None of it
 * changes a price. A statement makes one, and passes it to every store that it uses.
 *
 * @param waitPolicy ends any wait: for throughput, for another writer or for a service
 * @param networkTimeout bounds each call to a service, except a change of definition
 * @param throttle for the throughput that a {@link Simulation} models; a service enforces its own
 * @param staleness for the lag that a {@link Simulation} models; a service has its own
 * @param view the moment that a read sees, opened by the same store; null for the latest commit
 * @param trigger sees the changes that a write makes to a {@link Simulation} of DynamoDB
 */
public record RequestOptions(
    WaitPolicy waitPolicy,
    NetworkTimeout networkTimeout,
    Throttle throttle,
    Staleness staleness,
    @Nullable ReadView view,
    @Nullable WriteTrigger trigger) {
  /** Waits without end, is never throttled, and reads the latest commit with any lag. */
  public static final RequestOptions DEFAULTS =
      new RequestOptions(
          WaitPolicy.ENDLESS, NetworkTimeout.NONE, Throttle.OFF, Staleness.ANY, null, null);

  public RequestOptions withWaitPolicy(WaitPolicy other) {
    return new RequestOptions(other, networkTimeout, throttle, staleness, view, trigger);
  }

  public RequestOptions withStaleness(Staleness other) {
    return new RequestOptions(waitPolicy, networkTimeout, throttle, other, view, trigger);
  }

  public RequestOptions withView(ReadView other) {
    return new RequestOptions(waitPolicy, networkTimeout, throttle, staleness, other, trigger);
  }

  public RequestOptions withTrigger(WriteTrigger other) {
    return new RequestOptions(waitPolicy, networkTimeout, throttle, staleness, view, other);
  }

  /** The wait policy of a call to a service that begins now, with the network time-out running. */
  public WaitPolicy startCall() {
    return networkTimeout.fromNow(waitPolicy);
  }
}
