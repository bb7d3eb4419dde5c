package dev.partita.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.partita.report.Baseline;
import dev.partita.report.CostCurve;
import dev.partita.report.Report;
import dev.partita.report.ReportFiles;
import dev.partita.sql.cost.Amounts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The page, section by section. It opens with the month's cost and what will not scale. */
public final class HtmlReport {
  private static final String BODY = "<!-- report -->";

  private final Html html = new Html();
  private final Report report;

  private HtmlReport(Report report) {
    this.report = report;
  }

  public static String page(Report report) {
    try {
      return Resources.toString(Resources.getResource(HtmlReport.class, "frame.html"), UTF_8)
          .replace(BODY, new HtmlReport(report).body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes {@code file} and the directories above it. */
  public static void write(Path file, Report report) throws IOException {
    ReportFiles.replace("the report", file, page(report).getBytes(UTF_8));
  }

  private String body() {
    html.open("header").add("h1", "Partita report").add("span", report.subject()).close();
    report.errors().forEach(error -> html.add("p", error, "class", "error", "role", "alert"));
    summary();
    regressions();
    AdviceSection advice = new AdviceSection(html, report);
    advice.unscalable();
    CostCurve curve = CostCurve.of(report);
    if (curve != null) {
      new CostChart(curve, report.currency()).write(html);
    }
    advice.all();
    new StatementsSection(html, report).write();
    new BillSection(html, report).write();
    new MeasuredSection(html, report).write();
    assumptions();
    return html.toString();
  }

  private void summary() {
    Double cured = report.curedCost();
    html.open("dl");
    figure("A month in production", money(report.forecast().monthlyCost()), "lead");
    if (cured != null) {
      figure("With the advised indexes", money(cured), "");
    }
    int unscalable = report.unscalable().size();
    figure(
        "Statements that will not scale",
        ReportNumbers.number(unscalable)
            + " of "
            + ReportNumbers.number(report.statements().size()),
        unscalable > 0 ? "bad" : "");
    html.close().note(ReportText.basis(report));
  }

  private String money(double amount) {
    return report.currency() + " " + Amounts.money(amount);
  }

  private void figure(String name, String value, String style) {
    html.open("div", "class", style).add("dt", name).add("dd", value).close();
  }

  private void regressions() {
    List<Baseline.Regression> regressions = report.regressions();
    if (regressions == null) {
      return;
    }
    html.section("baseline", "Against the baseline");
    if (regressions.isEmpty()) {
      html.note("No statement is worse.");
    }
    for (Baseline.Regression regression : regressions) {
      html.open("article").statement(regression.statement(), regression.callSite());
      html.add("p", regression.reason(), "class", "why").close();
    }
    html.close();
  }

  private void assumptions() {
    html.section("assumptions", "Assumptions").open("ul");
    ReportText.assumptions(report).forEach(assumption -> html.add("li", assumption));
    html.close().note(ReportText.LEFT_OUT).close();
  }
}
