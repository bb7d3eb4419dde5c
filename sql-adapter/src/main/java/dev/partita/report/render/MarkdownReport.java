package dev.partita.report.render;

import com.google.common.collect.Iterables;
import dev.partita.report.Baseline;
import dev.partita.report.Report;
import dev.partita.sql.advice.Advice;
import dev.partita.sql.advice.CallSite;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.forecast.StatementForecast;
import dev.partita.sql.forecast.TableForecast;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The report for a pull request or a job's summary. Users' text is always in code or escaped. */
public final class MarkdownReport {
  private static final int MOST_LISTED = 100;

  /** What could start markup anywhere in a line, or a link, a mention or a formula on GitHub. */
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*_\\[\\]<>&|~#@$!]|:(?=\\S)|(?<=www)\\.");

  private static final Pattern BACKTICKS = Pattern.compile("`+");
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");

  private final StringBuilder out = new StringBuilder();
  private final Report report;

  private MarkdownReport(Report report) {
    this.report = report;
  }

  public static String text(Report report) {
    MarkdownReport markdown = new MarkdownReport(report);
    markdown.summary();
    markdown.regressions();
    markdown.unscalable();
    markdown.advice();
    markdown.statements();
    markdown.bill();
    markdown.assumptions();
    return markdown.out.toString().stripTrailing() + "\n";
  }

  private void summary() {
    Double cured = report.curedCost();
    block("# Partita report");
    block(
        "**%s a month in production%s.** %s of %s statements will not scale."
            .formatted(
                money(report.forecast().monthlyCost()),
                cured == null ? "" : ", or " + money(cured) + " with the advised indexes",
                ReportNumbers.number(report.unscalable().size()),
                ReportNumbers.number(report.statements().size())));
    block(escaped(ReportText.basis(report)));
  }

  private void regressions() {
    List<Baseline.Regression> regressions = report.regressions();
    if (regressions != null) {
      block("## Against the baseline");
      if (regressions.isEmpty()) {
        block("No statement is worse.");
      }
      for (Baseline.Regression regression : regressions) {
        sql(regression.statement());
        block(escaped(regression.reason()) + site(regression.callSite()));
      }
    }
  }

  private void unscalable() {
    List<Report.Entry> entries = report.unscalable();
    if (!entries.isEmpty()) {
      block("## Statements that will not scale");
    }
    for (Report.Entry entry : Iterables.limit(entries, MOST_LISTED)) {
      sql(entry.forecast().statement());
      StringBuilder text = new StringBuilder(escaped(String.valueOf(entry.trouble())));
      text.append(
          " %s, %s a month."
              .formatted(
                  ReportText.units(entry.forecast()), money(entry.forecast().monthlyCost())));
      entry
          .advice()
          .forEach(
              advice -> text.append(" See advice " + (report.advice().indexOf(advice) + 1) + "."));
      block(text + site(entry.callSite()));
    }
    leftOut(entries);
  }

  private void advice() {
    if (!report.advice().isEmpty()) {
      block("## Advice");
    }
    int number = 0;
    for (Advice advice : Iterables.limit(report.advice(), MOST_LISTED)) {
      block("### " + ++number + ". " + code(advice.table()));
      block(escaped(advice.problem()));
      if (advice.remedy() != null) {
        sql(advice.remedy() + ";");
      }
      if (advice.rewrite() != null) {
        block("With a change in the application:");
        sql(advice.rewrite() + ";");
      }
    }
    leftOut(report.advice());
  }

  private void statements() {
    block("## Statements in production");
    row("Statement", "First run at", "Access", "Growth", "Read units", "Write units", "A month");
    out.append("| --- | --- | --- | --- | ---: | ---: | ---: |\n");
    for (Report.Entry entry : Iterables.limit(report.statements(), MOST_LISTED)) {
      StatementForecast statement = entry.forecast();
      row(
          escaped(statement.statement()),
          escaped(Objects.toString(entry.callSite(), "")),
          Objects.toString(statement.access(), ""),
          statement.growth().name(),
          Amounts.rounded(statement.readUnits()),
          Amounts.rounded(statement.writeUnits()),
          Amounts.money(statement.monthlyCost()));
    }
    out.append('\n');
    leftOut(report.statements());
  }

  private void bill() {
    block("## The month's bill, in " + escaped(report.currency()));
    row(
        "Table, index or constraint",
        "Items",
        "Size",
        "On demand",
        "Provisioned",
        "Storage",
        "Throttled");
    out.append("| --- | ---: | ---: | ---: | ---: | ---: | --- |\n");
    for (TableForecast table : Iterables.limit(BillSection.dearestFirst(report), MOST_LISTED)) {
      row(
          escaped(ReportText.name(table)),
          ReportNumbers.number(table.items()),
          Amounts.bytes(table.sizeBytes()),
          Amounts.money(table.onDemandCost()),
          table.provisionedCost() == null ? "" : Amounts.money(table.provisionedCost()),
          Amounts.money(table.storageCost()),
          escaped(Objects.toString(table.throttling(), "")));
    }
    out.append('\n');
    leftOut(report.forecast().tables());
  }

  private void assumptions() {
    block("## Assumptions");
    // A name may begin as a list does, so each line begins with a character that is not markup.
    ReportText.assumptions(report)
        .forEach(
            each ->
                out.append("- ")
                    .append(escaped(each).replaceFirst("^\\s*(\\d*)([-+.)=])", "$1\\\\$2"))
                    .append('\n'));
    block("\n" + ReportText.LEFT_OUT);
  }

  private void leftOut(List<?> all) {
    if (all.size() > MOST_LISTED) {
      block(ReportNumbers.number(all.size() - MOST_LISTED) + " more are in the report as JSON.");
    }
  }

  private String money(double amount) {
    return escaped(report.currency()) + " " + Amounts.money(amount);
  }

  private static String site(@Nullable CallSite site) {
    return site == null ? "" : " First run at " + code(site.toString()) + ".";
  }

  private void block(String markdown) {
    out.append(markdown).append("\n\n");
  }

  private void row(String... cells) {
    out.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  private void sql(String sql) {
    String fence = fence(sql, 3);
    block(fence + "sql\n" + oneLine(sql) + "\n" + fence);
  }

  private static String code(String text) {
    String fence = fence(text, 1);
    String padding = text.contains("`") ? " " : "";
    return fence + padding + oneLine(text) + padding + fence;
  }

  /** More backticks than any run of them in the text. */
  private static String fence(String text, int least) {
    int longest =
        BACKTICKS
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .mapToInt(String::length)
            .max()
            .orElse(0);
    return "`".repeat(Math.max(least, longest + 1));
  }

  private static String escaped(String text) {
    return MARKUP.matcher(oneLine(text)).replaceAll("\\\\$0");
  }

  private static String oneLine(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }
}
