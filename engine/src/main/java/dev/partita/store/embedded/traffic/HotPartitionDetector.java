package dev.partita.store.embedded.traffic;

import com.google.common.primitives.Longs;
import java.util.OptionalLong;

/** Notices a partition that stays hot, and which of its hashes the requests go to. */
public final class HotPartitionDetector {
  private static final int SUSTAINED_SECONDS = 30;

  /** A longer pause between hot seconds starts the count again. */
  static final int COOLING_SECONDS = 10;

  private int hotSeconds;
  private long lastHot;
  private long lowest;
  private long highest;
  private double units;
  private double weightedHashes;

  HotPartitionDetector() {}

  /** Notes a request in a second in which the partition has reached half its ceiling, or not. */
  void note(long hash, double requestUnits, long second, boolean hot) {
    if (second - lastHot > COOLING_SECONDS) {
      hotSeconds = 0;
    }
    if (hot && hotSeconds == 0) {
      lowest = hash;
      highest = hash;
      units = 0;
      weightedHashes = 0;
    }
    if (hot && (hotSeconds == 0 || second > lastHot)) {
      hotSeconds++;
      lastHot = second;
    }
    if (hotSeconds > 0) {
      lowest = Math.min(lowest, hash);
      highest = Math.max(highest, hash);
      units += requestUnits;
      weightedHashes += requestUnits * hash;
    }
  }

  boolean isSustained() {
    return hotSeconds >= SUSTAINED_SECONDS;
  }

  /** The hash that parts the traffic; none if it all goes to one key. */
  public OptionalLong cut() {
    return lowest == highest
        ? OptionalLong.empty()
        : OptionalLong.of(
            Longs.constrainToRange((long) (weightedHashes / units) + 1, lowest + 1, highest));
  }
}
