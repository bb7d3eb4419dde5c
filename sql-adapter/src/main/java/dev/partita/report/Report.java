package dev.partita.report;

import dev.partita.sql.advice.Advice;
import dev.partita.sql.advice.Advisor;
import dev.partita.sql.advice.CallSite;
import dev.partita.sql.advice.WorkloadReview;
import dev.partita.sql.forecast.Expectations;
import dev.partita.sql.forecast.Forecast;
import dev.partita.sql.forecast.Growth;
import dev.partita.sql.forecast.Price;
import dev.partita.sql.forecast.StatementForecast;
import dev.partita.sql.forecast.statistics.WorkloadStatistics;
import dev.partita.store.limit.Profile;
import dev.partita.store.simulation.UsageHistory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a workload will cost in production, and what to do about it. Each format shows this.
 *
 * @param subject what is reported on
 * @param statements the dearest first
 * @param cured the workload with every advised index, or null if none is advised
 * @param histories by table, the partitions of one open database. Null where they cannot be seen
 * @param errors what is wrong with the expectations, which a page shows first
 * @param regressions against a baseline, or null if there is none
 */
public record Report(
    String subject,
    RunStatistics statistics,
    Expectations expectations,
    String currency,
    Forecast forecast,
    List<Entry> statements,
    List<Advice> advice,
    @Nullable WorkloadStatistics cured,
    @Nullable Map<String, UsageHistory> histories,
    List<String> errors,
    @Nullable List<Baseline.Regression> regressions) {
  /** What a strong read of a full page takes. A call that takes more waits for several in turn. */
  private static final double PAGE_UNITS = 256;

  /** One statement shape, with the advice that names it. */
  public record Entry(
      StatementForecast forecast, @Nullable CallSite callSite, List<Advice> advice) {
    /** Why it will not scale, or null if it will. */
    public @Nullable String trouble() {
      if (forecast.refusal() != null) {
        return forecast.refusal();
      } else if (advice.stream().anyMatch(each -> each.kind() == Advice.Kind.SCAN)) {
        return "It scans, so each new row of the table makes it dearer.";
      } else if (forecast.growth() != Growth.CONSTANT
          && forecast.readUnits() + forecast.writeUnits() >= PAGE_UNITS) {
        return forecast.growth() == Growth.KEY
            ? "It takes every row under a key, and that is more than a page of them."
            : "It takes more than a page of rows, and more as the table grows.";
      }
      return null;
    }
  }

  /**
   * Of one open database, with what has been stated in it, and {@code prices} in place of its own.
   */
  public static Report of(
      String subject, WorkloadReview review, Expectations prices, String currency) {
    List<String> errors = new ArrayList<>();
    Expectations known = review.expectedByFile().known(review.workload().tables(), errors::add);
    return of(
        subject,
        RunStatistics.of(review),
        known.and(review.expectations()).and(prices),
        currency,
        review.isSimulated() || !review.histories().isEmpty() ? review.histories() : null,
        errors);
  }

  /**
   * Of a whole run. An expectation in {@code stated} overrides one that a test made in SQL, and one
   * that names no table or column of the run is among the {@link #errors}.
   */
  public static Report ofRun(String subject, RunStatistics statistics, Expectations stated) {
    List<String> errors = new ArrayList<>();
    Expectations known = stated.known(statistics.workload().tables(), errors::add);
    return of(
        subject, statistics, statistics.expectations().and(known), Price.CURRENCY, null, errors);
  }

  private static Report of(
      String subject,
      RunStatistics statistics,
      Expectations expectations,
      String currency,
      @Nullable Map<String, UsageHistory> histories,
      List<String> errors) {
    Advisor advisor =
        new Advisor(statistics.findings(), statistics.workload(), expectations, currency);
    Map<String, List<Advice>> byStatement = new HashMap<>();
    for (Advice advice : advisor.advice()) {
      for (String statement : advice.statements()) {
        byStatement.computeIfAbsent(statement, unused -> new ArrayList<>()).add(advice);
      }
    }
    return new Report(
        subject,
        statistics,
        expectations,
        currency,
        advisor.forecast(),
        advisor.forecast().statements().stream()
            .sorted(Comparator.comparingDouble(statement -> -statement.monthlyCost()))
            .map(
                statement ->
                    new Entry(
                        statement,
                        statistics.callSites().get(statement.statement()),
                        byStatement.getOrDefault(statement.statement(), List.of())))
            .toList(),
        advisor.advice(),
        advisor.cured().equals(statistics.workload()) ? null : advisor.cured(),
        histories,
        List.copyOf(errors),
        null);
  }

  public Report against(Baseline baseline) {
    return new Report(
        subject,
        statistics,
        expectations,
        currency,
        forecast,
        statements,
        advice,
        cured,
        histories,
        errors,
        baseline.regressions(this));
  }

  public List<Entry> unscalable() {
    return statements.stream().filter(entry -> entry.trouble() != null).toList();
  }

  /** The month's bill with every advised index, or null if none is advised. */
  public @Nullable Double curedCost() {
    return cured == null ? null : Forecast.of(cured, expectations).monthlyCost();
  }

  /** What a million calls cost that each take these units. */
  public double priceOfMillion(double readUnits, double writeUnits) {
    Profile profile = statistics.pricedAs();
    return readUnits * expectations.price(Price.MILLION_READS, profile)
        + writeUnits * expectations.price(Price.MILLION_WRITES, profile);
  }

  /** The tables whose size is a guess. */
  public List<String> unstatedTables() {
    return statistics.workload().tables().stream()
        .map(table -> table.name())
        .filter(name -> !expectations.rows().containsKey(name))
        .toList();
  }
}
