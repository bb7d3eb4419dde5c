package dev.partita.report.render;

import dev.partita.report.Baseline;
import dev.partita.report.CostCurve;
import dev.partita.report.Report;
import dev.partita.report.ReportJson;
import dev.partita.sql.advice.Advice;
import dev.partita.sql.forecast.Growth;
import dev.partita.sql.forecast.StatementForecast;
import dev.partita.sql.forecast.TableForecast;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The report for programs. The names of these components are those of its fields. */
public record JsonReport(
    String currency,
    double monthlyCost,
    @Nullable Double monthlyCostWithAdvice,
    List<String> assumptions,
    @Nullable List<RegressionRow> regressions,
    List<StatementRow> statements,
    List<AdviceRow> advice,
    List<TableForecast> tables,
    @Nullable CostCurve costBySize) {
  /** A statement's forecast. {@code trouble} says why it will not scale. */
  public record StatementRow(
      String statement,
      @Nullable String callSite,
      @Nullable String access,
      Growth growth,
      double callRate,
      double readUnits,
      double writeUnits,
      double monthlyCost,
      boolean refused,
      @Nullable String trouble,
      @Nullable String throttling,
      boolean severalMoments,
      List<String> assumptions) {}

  /** As in {@code sys.advice}. */
  public record AdviceRow(
      Advice.Kind kind,
      String table,
      String problem,
      @Nullable String remedy,
      @Nullable String rewrite,
      @Nullable Double monthlySaving,
      List<String> statements) {}

  /** A statement that is worse than its baseline. */
  public record RegressionRow(String statement, @Nullable String callSite, String reason) {}

  public static String text(Report report) {
    List<Baseline.Regression> regressions = report.regressions();
    return ReportJson.pretty(
        new JsonReport(
            report.currency(),
            report.forecast().monthlyCost(),
            report.curedCost(),
            report.forecast().assumptions(),
            regressions == null ? null : regressions.stream().map(JsonReport::row).toList(),
            report.statements().stream().map(JsonReport::row).toList(),
            report.advice().stream().map(JsonReport::row).toList(),
            report.forecast().tables(),
            CostCurve.of(report)));
  }

  private static StatementRow row(Report.Entry entry) {
    StatementForecast statement = entry.forecast();
    return new StatementRow(
        statement.statement(),
        Objects.toString(entry.callSite(), null),
        Objects.toString(statement.access(), null),
        statement.growth(),
        statement.rate(),
        statement.readUnits(),
        statement.writeUnits(),
        statement.monthlyCost(),
        statement.refusal() != null,
        entry.trouble(),
        statement.throttling(),
        statement.severalMoments(),
        statement.assumptions());
  }

  private static AdviceRow row(Advice advice) {
    return new AdviceRow(
        advice.kind(),
        advice.table(),
        advice.problem(),
        advice.remedy(),
        advice.rewrite(),
        advice.monthlySaving(),
        advice.statements());
  }

  private static RegressionRow row(Baseline.Regression regression) {
    return new RegressionRow(
        regression.statement(), Objects.toString(regression.callSite(), null), regression.reason());
  }
}
