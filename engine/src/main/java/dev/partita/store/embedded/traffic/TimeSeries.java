package dev.partita.store.embedded.traffic;

import dev.partita.store.simulation.UsageHistory;

/** Sums over time, in a fixed number of steps. Each is two to the power {@code level} seconds. */
final class TimeSeries {
  private final double[] steps = new double[UsageHistory.MOST_STEPS];
  private int level;

  /** The least level at which the steps reach {@code second}. */
  static int levelFor(long second) {
    return Long.SIZE - Long.numberOfLeadingZeros(second / UsageHistory.MOST_STEPS);
  }

  void add(long second, double amount) {
    while (level < levelFor(second)) {
      for (int i = 0; i < steps.length; i++) {
        steps[i] = 2 * i < steps.length ? steps[2 * i] + steps[2 * i + 1] : 0;
      }
      level++;
    }
    steps[(int) (second >> level)] += amount;
  }

  /** Adds these sums to {@code target}, whose steps are at {@code targetLevel}. */
  void addTo(double[] target, int targetLevel) {
    for (int i = 0; i < steps.length; i++) {
      target[(int) Math.min(target.length - 1, ((long) i << level) >> targetLevel)] += steps[i];
    }
  }
}
