package dev.partita.store.embedded;

import dev.partita.store.embedded.partition.NodeLoads;
import dev.partita.store.embedded.partition.Partition;
import dev.partita.store.embedded.partition.PartitionMap;
import dev.partita.store.embedded.storage.EntryCursor;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.KeySpan;
import dev.partita.store.embedded.traffic.HotPartitionDetector;
import dev.partita.store.embedded.traffic.PartitionedCapacity;
import dev.partita.store.embedded.traffic.TrafficStats;
import dev.partita.store.limit.Limit;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Splits the partitions that are too large or stay hot, and moves those that cannot be split. */
final class PartitionSplitter {
  private final CommitWriter writing;
  private final KeySpace space;
  private final TrafficStats traffic;
  private final long mostBytes;
  private PartitionMap layout;
  private @Nullable NodeLoads nodes;

  private PartitionSplitter(CommitWriter writing, KeySpace space, PartitionedCapacity shards) {
    this.writing = writing;
    this.space = space;
    this.traffic = shards.traffic();
    this.mostBytes = writing.limits.get(Limit.PARTITION_BYTES);
    this.layout = shards.layout();
  }

  /** Looks at those of {@code strained} that still exist, as they now are. */
  static void review(CommitWriter writing, Set<PartitionedCapacity> strained) {
    if (strained.isEmpty()) {
      return;
    }
    for (PartitionedCapacity old : strained) {
      for (StoredTable table :
          writing.commit.state().tables().getOrDefault(old.table(), List.of())) {
        for (PartitionedCapacity shards : table.allShards()) {
          if (shards.traffic().equals(old.traffic())) {
            PartitionMap layout =
                new PartitionSplitter(writing, table.spaceOf(shards), shards).review(shards);
            if (!layout.equals(shards.layout())) {
              CatalogRecords.saveCopy(writing.commit, table.with(shards.with(layout)));
            }
          }
        }
      }
    }
  }

  private PartitionMap review(PartitionedCapacity shards) {
    for (Partition partition : layout.partitions()) {
      HotPartitionDetector heat = traffic.takeHeat(partition);
      if (heat != null) {
        relieve(partition, heat.cut());
      }
    }
    if (shards.throughput() == null) {
      layout =
          layout
              .grownTo(traffic.neededOnDemand(writing.service.reads, writing.now))
              .grownTo(traffic.neededOnDemand(writing.service.writes, writing.now));
    }
    long allBytes = writing.commit.size(space.id()).bytes();
    for (Partition partition : layout.partitions()) {
      if (traffic.mayBeFull(partition)) {
        fit(partition, allBytes <= mostBytes ? allBytes : bytesOf(partition));
      }
    }
    return layout;
  }

  /** Splits a partition that holds at most {@code bytes}, until each part fits. */
  private void fit(Partition partition, long bytes) {
    if (bytes <= mostBytes) {
      traffic.setRoom(partition, mostBytes - bytes);
    } else if (relieve(partition, middle(partition, bytes))) {
      Partition lower = layout.holding(partition.from());
      Partition upper = layout.holding(partition.to() - 1);
      long lowerBytes = bytesOf(lower);
      fit(lower, lowerBytes);
      fit(upper, bytes - lowerBytes);
    } else {
      // It holds one key. Looking again only after much growth keeps the counting linear.
      traffic.setRoom(partition, bytes / 2);
    }
  }

  /** Splits at {@code cut} and returns true if it can, and otherwise moves the whole partition. */
  private boolean relieve(Partition partition, OptionalLong cut) {
    NodeLoads known = nodes();
    double rate = rateOf(traffic, partition);
    long at = cut.orElse(partition.from());
    if (at > partition.from()
        && at < partition.to()
        && layout.count() < PartitionMap.MOST_PARTITIONS) {
      int node = known.quietest(partition.node());
      known.add(node, rate / 2);
      layout = layout.split(partition, at, node);
      return true;
    }
    known.remove(partition.node(), rate);
    int node = known.quietest(partition.node());
    known.add(node, rate);
    layout = node == partition.node() ? layout : layout.moved(partition, node);
    return false;
  }

  /** The first hash of a key that comes nearest to halving the bytes; none if there is one key. */
  private OptionalLong middle(Partition partition, long bytes) {
    EntryCursor cursor = writing.commit.contents().read(span(partition), false);
    OptionalLong best = OptionalLong.empty();
    long bestError = bytes;
    long below = 0;
    long previous = -1;
    while (cursor.next()) {
      long hash = KeySpace.hashOf(cursor.key());
      if (hash != previous && below > 0) {
        long error = Math.abs(2 * below - bytes);
        if (error >= bestError) {
          break;
        }
        best = OptionalLong.of(hash);
        bestError = error;
      }
      previous = hash;
      below += cursor.itemSize();
    }
    return best;
  }

  private long bytesOf(Partition partition) {
    return writing.commit.contents().count(span(partition)).bytes();
  }

  private KeySpan span(Partition partition) {
    return space.hashes(partition.from(), partition.to());
  }

  private NodeLoads nodes() {
    if (nodes == null) {
      nodes = new NodeLoads();
      for (StoredTable table : writing.commit.state().allCopies()) {
        for (PartitionedCapacity shards : table.allShards()) {
          for (Partition partition : shards.layout().partitions()) {
            nodes.add(partition.node(), rateOf(shards.traffic(), partition));
          }
        }
      }
    }
    return nodes;
  }

  private double rateOf(TrafficStats of, Partition partition) {
    return of.recentRate(partition, writing.service.reads, writing.now);
  }
}
