package dev.partita.store.embedded.traffic;

import com.google.common.collect.Maps;
import dev.partita.store.embedded.partition.Partition;
import dev.partita.store.item.Scalar;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where one request's units go. Nothing is counted until it passes an {@link AdmissionControl}. */
public final class RequestCharges {
  /** A longer bill is summed up, so that a bulk write of any size fits in memory. */
  private static final int MOST_CHARGES = 2048;

  private static final int KEYS_KEPT = 256;

  final ThroughputRules rules;
  private List<PartitionCharge> charges = new ArrayList<>(4);
  private int most = MOST_CHARGES;
  private Set<PartitionedCapacity> strained = Set.of();
  private Map<ItemRates.Place, Integer> items = Map.of();

  public RequestCharges(ThroughputRules rules) {
    this.rules = rules;
  }

  /** Charges the partition that holds {@code hash}, and {@code key} if it all went to one. */
  public void add(
      PartitionedCapacity shards, long hash, @Nullable Scalar key, double units, long growth) {
    add(new PartitionCharge(shards, shards.layout().holding(hash), hash, key, units, growth));
  }

  public void add(PartitionCharge charge) {
    charges.add(charge);
    if (charges.size() >= most) {
      List<PartitionCharge> byKey = summed(charges);
      byKey.sort(Comparator.comparingDouble(PartitionCharge::units).reversed());
      byKey
          .subList(Math.min(KEYS_KEPT, byKey.size()), byKey.size())
          .replaceAll(PartitionCharge::withoutKey);
      charges = summed(byKey);
      most = Math.max(MOST_CHARGES, 2 * charges.size());
    }
  }

  /** Counts items towards the {@link ItemRates}. */
  public void addItems(PartitionedCapacity shards, Scalar key, int count) {
    items = items.isEmpty() ? new HashMap<>() : items;
    items.merge(new ItemRates.Place(shards, key), count, Integer::sum);
  }

  private record Place(TrafficStats traffic, int partition, @Nullable Scalar key) {}

  private static List<PartitionCharge> summed(List<PartitionCharge> charges) {
    Map<Place, PartitionCharge> sums = Maps.newLinkedHashMapWithExpectedSize(charges.size());
    for (PartitionCharge charge : charges) {
      sums.merge(
          new Place(charge.shards().traffic(), charge.partition().id(), charge.key()),
          charge,
          PartitionCharge::plus);
    }
    return new ArrayList<>(sums.values());
  }

  /** The longest wait that these charges meet, counted as a throttle; null if they meet none. */
  @Nullable ThrottleCause shortage(boolean several, long now) {
    ItemRates rates = rules.itemRates();
    ThrottleCause worst = rates == null ? unitShortage(several, now) : rates.shortage(items, now);
    if (worst != null) {
      worst.shards().traffic().gauge(rules).addThrottle(worst.partition(), rules.second(now));
    }
    return worst;
  }

  private @Nullable ThrottleCause unitShortage(boolean several, long now) {
    Map<PartitionedCapacity, Map<Partition, Double>> units = new LinkedHashMap<>();
    for (PartitionCharge charge : charges) {
      units
          .computeIfAbsent(charge.shards(), unused -> new LinkedHashMap<>())
          .merge(charge.partition(), charge.units(), Double::sum);
    }
    ThrottleCause worst = null;
    for (Map.Entry<PartitionedCapacity, Map<Partition, Double>> entry : units.entrySet()) {
      TableThroughput gauge = entry.getKey().traffic().gauge(rules);
      worst =
          ThrottleCause.longer(
              worst, gauge.shortage(rules, entry.getKey(), entry.getValue(), several, now));
    }
    return worst;
  }

  /** Counts the units. What a budget lacks for them is either owed, or else forgiven. */
  @SuppressWarnings("ReferenceEquality") // Equal ones would only be counted apart.
  public void settle(boolean owed, long now) {
    ItemRates rates = rules.itemRates();
    if (rates != null) {
      rates.take(items, owed, now);
    }
    // A batch's charges to one table are counted under one lock.
    for (int from = 0, to = 0; from < charges.size(); from = to) {
      PartitionedCapacity shards = charges.get(from).shards();
      boolean hasUnits = false;
      for (; to < charges.size() && charges.get(to).shards() == shards; to++) {
        hasUnits |= charges.get(to).units() > 0;
      }
      if (hasUnits && shards.traffic().gauge(rules).take(rules, charges, from, to, owed, now)) {
        strain(shards);
      }
    }
  }

  /** Counts the bytes, for writes that are being committed. */
  public void settleGrowth() {
    for (PartitionCharge charge : charges) {
      TrafficStats traffic = charge.shards().traffic();
      traffic.grow(charge.partition(), charge.growth());
      if (traffic.mayBeFull(charge.partition())) {
        strain(charge.shards());
      }
    }
  }

  private void strain(PartitionedCapacity shards) {
    strained = strained.isEmpty() ? new LinkedHashSet<>() : strained;
    strained.add(shards);
  }

  /** Once it is settled, what may need a partition split or moved. */
  public Set<PartitionedCapacity> strained() {
    return strained;
  }
}
