package dev.partita.sql.plan;

/**
 * How good a plan is, by its kinds of access alone. Lower is better.
 *
 * @param scans how many unkeyed reads it makes
 * @param rank the sum of its reads' ranks
 */
record AccessScore(int scans, int rank) implements Comparable<AccessScore> {
  static final AccessScore FREE = new AccessScore(0, 0);

  AccessScore plus(AccessScore other) {
    return new AccessScore(scans + other.scans, rank + other.rank);
  }

  @Override
  public int compareTo(AccessScore other) {
    return scans != other.scans
        ? Integer.compare(scans, other.scans)
        : Integer.compare(rank, other.rank);
  }
}
