package dev.partita.store.embedded.traffic;

import dev.partita.store.embedded.partition.Partition;
import dev.partita.store.error.Throttling;
import dev.partita.store.limit.PartitionRules;
import dev.partita.store.table.Throughput;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The reads, or the writes, of a table or a global index. The two are counted apart and locked
 * apart, so a reader never meets a writer here.
 */
final class TableThroughput {
  static final int BURST_SECONDS = 300;

  private final long since;
  private final TokenBucket whole;
  private final OnDemandPeak peak = new OnDemandPeak();
  private @Nullable HotKeys hotKeys;
  private @Nullable PartitionLoad[] loads = {};

  TableThroughput(long since) {
    this.since = since;
    this.whole = new TokenBucket(since);
  }

  /**
   * Counts the charges from {@code from} up to {@code to}, which are all this table's, and says
   * whether the partitions may now have to change.
   */
  synchronized boolean take(
      ThroughputRules rules,
      List<PartitionCharge> charges,
      int from,
      int to,
      boolean owed,
      long now) {
    PartitionedCapacity shards = charges.get(from).shards();
    long second = rules.second(now);
    refill(rules, shards, second, now);
    boolean strained = false;
    for (int i = from; i < to; i++) {
      PartitionCharge charge = charges.get(i);
      strained |= charge.units() > 0 && take(rules, charge, owed, second, now);
    }
    return strained;
  }

  private boolean take(
      ThroughputRules rules, PartitionCharge charge, boolean owed, long second, long now) {
    PartitionedCapacity shards = charge.shards();
    Partition partition = charge.partition();
    double units = charge.units();
    PartitionLoad load = load(partition);
    whole.take(units, owed);
    load.ceiling.refill(rules.ceiling(), 1, now).take(units, owed);
    if (isHeldToShare(rules, shards)) {
      share(partition, now).take(units, owed && !isLent(rules, partition, units, now));
    }
    load.add(charge.hash(), units, second, rules.ceiling());
    if (charge.key() != null) {
      if (hotKeys == null) {
        hotKeys = new HotKeys();
      }
      hotKeys.add(charge.key(), charge.hash(), units);
    }
    if (shards.throughput() != null) {
      return load.heat.isSustained();
    }
    peak.add(units, second);
    return load.heat.isSustained() || whole.rate() > rules.ceiling() * shards.layout().count();
  }

  /** What keeps these units, by partition, from being served now; null if nothing does. */
  synchronized @Nullable ThrottleCause shortage(
      ThroughputRules rules,
      PartitionedCapacity shards,
      Map<Partition, Double> units,
      boolean several,
      long now) {
    refill(rules, shards, rules.second(now), now);
    ThrottleCause worst = null;
    double total = 0;
    for (Map.Entry<Partition, Double> entry : units.entrySet()) {
      total += entry.getValue();
      worst =
          ThrottleCause.longer(
              worst,
              partitionShortage(rules, shards, entry.getKey(), entry.getValue(), several, now));
    }
    long wait = whole.waitFor(total, several);
    if (wait == 0) {
      return worst;
    }
    Throttling.Ceiling ceiling = ceiling(rules, shards);
    String cause =
        ceiling == Throttling.Ceiling.ON_DEMAND_MAXIMUM
            ? "its maximum on demand is " + rules.describe(whole.rate()) + ". Raise that"
            : shards.throughput() == null
                ? "on demand it has grown to "
                    + rules.describe(whole.rate())
                    + ". Ramp up more slowly"
                : "it has %s, and too little burst saved. Raise %s_capacity"
                    .formatted(rules.describe(whole.rate()), rules.writes() ? "write" : "read");
    Partition busiest = Collections.max(units.entrySet(), Map.Entry.comparingByValue()).getKey();
    return ThrottleCause.longer(worst, new ThrottleCause(shards, busiest, wait, ceiling, cause));
  }

  /** What sets the rate of the whole. */
  private Throttling.Ceiling ceiling(ThroughputRules rules, PartitionedCapacity shards) {
    if (shards.throughput() != null) {
      return Throttling.Ceiling.PROVISIONED;
    } else if (whole.rate() >= rules.maximum(shards.bounds())) {
      return Throttling.Ceiling.ON_DEMAND_MAXIMUM;
    }
    return whole.rate() >= rules.quota() ? Throttling.Ceiling.QUOTA : Throttling.Ceiling.KEY_RANGE;
  }

  private @Nullable ThrottleCause partitionShortage(
      ThroughputRules rules,
      PartitionedCapacity shards,
      Partition partition,
      double units,
      boolean several,
      long now) {
    PartitionLoad load = load(partition);
    long wait = load.ceiling.refill(rules.ceiling(), 1, now).waitFor(units, several);
    long shareWait =
        isHeldToShare(rules, shards) ? share(partition, now).waitFor(units, several) : 0;
    if (shareWait > 0) {
      shareWait = Math.min(shareWait, load.starve(now, rules.adaptiveDelay()));
    }
    if (wait == 0 && shareWait == 0) {
      return null;
    }
    String limit =
        wait >= shareWait
            ? "gives at most " + rules.describe(rules.ceiling())
            : "has its share of "
                + rules.describe(load.share.rate())
                + " until adaptive capacity lends it more";
    return new ThrottleCause(
        shards,
        partition,
        Math.max(wait, shareWait),
        Throttling.Ceiling.KEY_RANGE,
        "partition %d %s. Spread the load over more partition keys (see sys.hot_keys)"
            .formatted(partition.id(), limit));
  }

  private boolean isLent(ThroughputRules rules, Partition partition, double units, long now) {
    PartitionLoad load = load(partition);
    return load.share.waitFor(units, false) > 0 && load.starve(now, rules.adaptiveDelay()) == 0;
  }

  private static boolean isHeldToShare(ThroughputRules rules, PartitionedCapacity shards) {
    return rules.adaptiveDelay() > 0 && shards.throughput() != null;
  }

  private TokenBucket share(Partition partition, long now) {
    return load(partition).share.refill(whole.rate() / partition.divisor(), BURST_SECONDS, now);
  }

  private void refill(ThroughputRules rules, PartitionedCapacity shards, long second, long now) {
    Throughput throughput = shards.throughput();
    if (throughput != null) {
      whole.refill(rules.provisioned(throughput), BURST_SECONDS, now);
    } else {
      double ready = Math.max(onDemandRate(rules, second), rules.warm(shards.bounds()));
      whole.refill(Math.min(ready, rules.maximum(shards.bounds())), 1, now);
    }
  }

  synchronized double onDemandRate(ThroughputRules rules, long second) {
    double start = PartitionRules.ON_DEMAND_PARTITIONS * rules.ceiling();
    return Math.min(rules.quota(), Math.max(start, 2 * peak.settled(second)));
  }

  /** The partition's heat if it has been sustained. Its count then starts again. */
  synchronized @Nullable HotPartitionDetector takeHeat(Partition partition) {
    PartitionLoad load = load(partition);
    HotPartitionDetector heat = load.heat;
    if (!heat.isSustained()) {
      return null;
    }
    load.heat = new HotPartitionDetector();
    return heat;
  }

  /** Lets {@code use} see one partition's load under the lock. */
  synchronized <T> T with(Partition partition, Function<PartitionLoad, T> use) {
    return use.apply(load(partition));
  }

  synchronized void addThrottle(Partition partition, long second) {
    load(partition).addThrottle(second);
  }

  synchronized void addHistoryTo(
      Partition partition, double[] units, double[] throttles, int level) {
    load(partition).addHistoryTo(units, throttles, level);
  }

  synchronized void resetUsage() {
    hotKeys = null;
    Arrays.stream(loads).filter(Objects::nonNull).forEach(PartitionLoad::resetUsage);
  }

  synchronized List<HotKeys.Entry> hotKeys() {
    return hotKeys == null ? List.of() : hotKeys.entries();
  }

  private PartitionLoad load(Partition partition) {
    int id = partition.id();
    if (id >= loads.length) {
      loads = Arrays.copyOf(loads, 2 * id + 1);
    }
    PartitionLoad load = loads[id];
    if (load == null) {
      load = new PartitionLoad(since);
      loads[id] = load;
    }
    return load;
  }
}
