package dev.partita.store.embedded.traffic;

import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.Throughput;
import dev.partita.store.table.ThroughputBounds;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The rules for reads, or for writes, in one database. Rates are units a second.
 *
 * @param ceiling what one partition gives
 * @param quota what an on-demand table can grow to
 * @param adaptiveDelay how long a partition is held to its even share; 0 for not at all
 * @param opened when history begins
 * @param itemRates what bounds requests in place of their units, under the Azure profile
 */
public record ThroughputRules(
    boolean writes,
    double ceiling,
    double quota,
    long adaptiveDelay,
    long opened,
    @Nullable ItemRates itemRates) {
  public static ThroughputRules of(
      boolean writes,
      Limits limits,
      Duration adaptiveDelay,
      long opened,
      @Nullable ItemRates itemRates) {
    return new ThroughputRules(
        writes,
        (double) limits.get(writes ? Limit.PARTITION_WRITE_UNITS : Limit.PARTITION_READ_UNITS),
        (double) limits.get(writes ? Limit.TABLE_WRITE_UNITS : Limit.TABLE_READ_UNITS),
        adaptiveDelay.toMillis(),
        opened,
        itemRates);
  }

  /** The number of the second that holds {@code now}. */
  long second(long now) {
    return Math.max(0, now - opened) / 1000;
  }

  double provisioned(Throughput throughput) {
    return (double) (writes ? throughput.writeUnits() : throughput.readUnits());
  }

  double warm(ThroughputBounds bounds) {
    return (double) (writes ? bounds.warmWrites() : bounds.warmReads());
  }

  double maximum(ThroughputBounds bounds) {
    long most = writes ? bounds.maxWrites() : bounds.maxReads();
    return most == 0 ? Double.POSITIVE_INFINITY : (double) most;
  }

  String describe(double rate) {
    return BigDecimal.valueOf(rate).round(new MathContext(7)).stripTrailingZeros().toPlainString()
        + (writes ? " write" : " read")
        + " units a second";
  }
}
