package dev.partita.store.embedded.traffic;

import dev.partita.store.embedded.partition.Partition;
import dev.partita.store.item.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * Some units spent in one partition.
 *
 * @param key null when they went to many keys, of which {@code hash} is one's
 * @param growth the bytes that the partition gains
 */
public record PartitionCharge(
    PartitionedCapacity shards,
    Partition partition,
    long hash,
    @Nullable Scalar key,
    double units,
    long growth) {
  PartitionCharge plus(PartitionCharge other) {
    return new PartitionCharge(
        shards, partition, hash, key, units + other.units, growth + other.growth);
  }

  PartitionCharge withoutKey() {
    return new PartitionCharge(shards, partition, hash, null, units, growth);
  }
}
