package dev.partita.sql.advice;

import dev.partita.sql.forecast.Expectations;
import dev.partita.sql.forecast.Forecast;
import dev.partita.sql.forecast.HypotheticalIndex;
import dev.partita.sql.forecast.Price;
import dev.partita.sql.forecast.StatementForecast;
import dev.partita.sql.forecast.statistics.StatementStatistics;
import dev.partita.sql.forecast.statistics.WorkloadStatistics;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an index would change in production.
 *
 * @param unitsBefore the read units of a mean call of the statements that it serves
 * @param readSaving a month's reads that it spares
 * @param upkeep a month of its writes and its storage
 */
record IndexGain(double unitsBefore, double unitsAfter, double readSaving, double upkeep) {
  /** Null if the forecast has none of the finding's reads. */
  static @Nullable IndexGain of(
      ReadFinding finding,
      HypotheticalIndex index,
      WorkloadByTable workload,
      Expectations expectations) {
    // Only the statements that would change are forecast again, each at the rate that it has.
    WorkloadStatistics part = workload.partFor(finding);
    List<StatementStatistics> affected = part.statements();
    if (affected.stream().noneMatch(each -> finding.statements().containsKey(each.statement()))) {
      return null;
    }
    Expectations share =
        new Expectations(
            expectations.statementsASecond() * WorkloadByTable.calls(part) / workload.calls,
            expectations.rows(),
            expectations.distinct(),
            expectations.prices());

    Forecast before = Forecast.of(part, share);
    WorkloadStatistics indexed = index.addedTo(part, finding::useBy);
    Forecast after = Forecast.of(indexed, share);
    if (meanUnits(finding, after, affected) == meanUnits(finding, before, affected)) {
      return null; // The plans that ran have no such read, as it waits on another index.
    }
    double readSaving = readCost(part, share) - readCost(indexed, share);
    return new IndexGain(
        meanUnits(finding, before, affected),
        meanUnits(finding, after, affected),
        readSaving,
        readSaving - (before.monthlyCost() - after.monthlyCost()));
  }

  private static double readCost(WorkloadStatistics workload, Expectations expectations) {
    Expectations readsOnly =
        expectations
            .withPrice(Price.MILLION_WRITES.key(), BigDecimal.ZERO)
            .withPrice(Price.GB_MONTH.key(), BigDecimal.ZERO);
    return Forecast.of(workload, readsOnly).monthlyCost();
  }

  /** Of the finding's table alone, since a statement may scan others too. */
  private static double meanUnits(
      ReadFinding finding, Forecast forecast, List<StatementStatistics> statements) {
    double units = 0;
    double calls = 0;
    for (int i = 0; i < statements.size(); i++) {
      StatementForecast statement = forecast.statements().get(i);
      if (finding.statements().containsKey(statement.statement())) {
        calls += statements.get(i).calls();
        units += statements.get(i).calls() * ReadAdvice.unitsOf(finding.table(), statement);
      }
    }
    return units / calls;
  }

  double saving() {
    return readSaving - upkeep;
  }
}
