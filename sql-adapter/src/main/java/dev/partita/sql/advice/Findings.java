package dev.partita.sql.advice;

import dev.partita.sql.forecast.statistics.WorkloadStatistics;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * What may be wrong in some databases, before any expected size or price is applied. These are
 * plain records, which can be stored, and added to those of other databases.
 */
public record Findings(List<ReadFinding> reads, List<QueryLoop> loops, List<TableFinding> tables) {
  public static final Findings NONE = new Findings(List.of(), List.of(), List.of());

  /** Of each sort. A run may make new tables without end. */
  private static final int MOST = 2000;

  /** Merges those that have one cause. */
  public Findings {
    reads = merged(reads, ReadFinding::identity, ReadFinding::plus);
    loops = merged(loops, QueryLoop::identity, QueryLoop::plus);
    tables = merged(tables, TableFinding::identity, TableFinding::weightier);
  }

  public Findings plus(Findings other) {
    return other.equals(NONE)
        ? this
        : new Findings(
            WorkloadStatistics.both(reads, other.reads),
            WorkloadStatistics.both(loops, other.loops),
            WorkloadStatistics.both(tables, other.tables));
  }

  private static <T> List<T> merged(
      List<T> all, Function<T, String> identity, BinaryOperator<T> plus) {
    return WorkloadStatistics.merged(all, identity, plus).stream().limit(MOST).toList();
  }
}
