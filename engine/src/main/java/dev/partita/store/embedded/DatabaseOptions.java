package dev.partita.store.embedded;

import dev.partita.store.limit.Limits;
import java.time.InstantSource;

/**
 * How a database behaves until it is closed. None of it is stored.
 *
 * @param clock the system's, or a {@link ManualClock} of its own
 * @param seed for the choice of replicas
 */
public record DatabaseOptions(Limits limits, InstantSource clock, Lag lag, long seed) {
  public static final DatabaseOptions DEFAULTS =
      new DatabaseOptions(Limits.EMBEDDED, InstantSource.system(), Lag.NONE, 0);

  public DatabaseOptions with(Limits newLimits) {
    return new DatabaseOptions(newLimits, clock, lag, seed);
  }
}
