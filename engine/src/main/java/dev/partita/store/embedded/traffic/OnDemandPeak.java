package dev.partita.store.embedded.traffic;

/** The busiest second of an on-demand table. A new peak counts once it is half an hour old. */
final class OnDemandPeak {
  private static final long SETTLING_SECONDS = 30 * 60;

  private long second;
  private double units;
  private double settled;
  private double rising;
  private long risingSince;

  void add(double more, long now) {
    units = now > second ? more : units + more;
    second = Math.max(second, now);
    if (units > rising) {
      risingSince = rising > settled ? risingSince : now;
      rising = units;
    }
  }

  double settled(long now) {
    if (now - risingSince >= SETTLING_SECONDS) {
      settled = rising;
    }
    return settled;
  }
}
