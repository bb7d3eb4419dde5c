package dev.partita.sql.advice;

/**
 * What the runs of one pattern did.
 *
 * @param finished the runs that were read to their end
 * @param neededBytes those of {@code bytes} that a better index would read too
 */
record ReadStatistics(
    long runs,
    long finished,
    long refusals,
    double units,
    long items,
    long kept,
    long bytes,
    long neededBytes) {
  static final ReadStatistics NONE = new ReadStatistics(0, 0, 0, 0, 0, 0, 0, 0);

  ReadStatistics plus(ReadStatistics other) {
    return new ReadStatistics(
        runs + other.runs,
        finished + other.finished,
        refusals + other.refusals,
        units + other.units,
        items + other.items,
        kept + other.kept,
        bytes + other.bytes,
        neededBytes + other.neededBytes);
  }
}
