package dev.partita.sql.advice;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;

/** How one table has been read. */
final class TableReadLog {
  /** Past this many, the pattern that was seen longest ago is forgotten. */
  private static final int MOST_PATTERNS = 200;

  final LongAdder strongReads = new LongAdder();
  final LongAdder eventualReads = new LongAdder();
  final Set<String> indexesRead = ConcurrentHashMap.newKeySet();

  /** Absent for an index that is as old as this log. */
  final Map<String, Birth> births = new ConcurrentHashMap<>();

  private final Map<ReadPattern, AtomicReference<ReadStatistics>> patterns =
      new LinkedHashMap<>(16, 0.75f, true);

  /** How often the table had been read when an index was made, and what filling it took. */
  record Birth(long reads, double writeUnits) {
    static final Birth NONE = new Birth(0, 0);
  }

  long reads() {
    return strongReads.sum() + eventualReads.sum();
  }

  synchronized AtomicReference<ReadStatistics> of(ReadPattern pattern) {
    AtomicReference<ReadStatistics> total =
        patterns.computeIfAbsent(pattern, unused -> new AtomicReference<>(ReadStatistics.NONE));
    if (patterns.size() > MOST_PATTERNS) {
      patterns.remove(patterns.keySet().iterator().next());
    }
    return total;
  }

  synchronized <P extends ReadPattern> Map<P, ReadStatistics> seen(Class<P> kind) {
    Map<P, ReadStatistics> seen = new LinkedHashMap<>();
    patterns.forEach(
        (pattern, total) -> {
          if (kind.isInstance(pattern)) {
            seen.put(kind.cast(pattern), requireNonNull(total.get()));
          }
        });
    return seen;
  }
}
