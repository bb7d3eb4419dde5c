package dev.partita.store.simulation;

import dev.partita.store.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each partition has consumed since the database was opened, in equal steps of time. The step
 * doubles as time passes, so that there are never more than {@link #MOST_STEPS}.
 *
 * @param rows in the order of {@link Simulation#partitions}
 */
public record UsageHistory(Instant start, Duration step, List<Row> rows) {
  public static final int MOST_STEPS = 128;

  /** One partition, of the table when {@code index} is null. Every row has as many steps. */
  public record Row(@Nullable String index, int partition, List<Usage> steps) {}
}
