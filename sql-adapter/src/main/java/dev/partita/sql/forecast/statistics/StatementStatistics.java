package dev.partita.sql.forecast.statistics;

import java.util.List;

/**
 * One statement shape.
 *
 * @param statement its text in {@code sys.statements}
 * @param runs how often a plan ran in those calls: a JDBC batch is one call, with a run for each
 *     entry
 * @param plans each way in which it ran, with counts from a sample of those runs
 */
public record StatementStatistics(
    String statement, long calls, long runs, List<PlanStatistics> plans) {
  public StatementStatistics {
    plans = WorkloadStatistics.merged(plans, PlanStatistics::identity, PlanStatistics::plus);
  }

  public StatementStatistics plus(StatementStatistics other) {
    return new StatementStatistics(
        statement,
        calls + other.calls,
        runs + other.runs,
        WorkloadStatistics.both(plans, other.plans));
  }
}
