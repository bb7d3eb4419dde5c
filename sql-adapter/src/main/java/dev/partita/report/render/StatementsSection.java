package dev.partita.report.render;

import dev.partita.report.Report;
import dev.partita.sql.cost.Access;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.forecast.StatementForecast;
import java.util.List;

/** The forecast of each statement shape, dearest first. */
record StatementsSection(Html html, Report report) {
  static final int SHOWN = 15;
  static final int MOST_LISTED = 1000;

  void write() {
    html.section("statements", "Statements in production");
    if (report.statements().isEmpty()) {
      html.note("No statement has run.");
    }
    html.folded(report.statements(), SHOWN, MOST_LISTED, this::table).close();
  }

  private void table(List<Report.Entry> entries) {
    double all =
        report.statements().stream().mapToDouble(entry -> entry.forecast().monthlyCost()).sum();
    html.openTable(
        3,
        "Statement",
        "Access",
        "Grows with",
        "Calls a second",
        "Read units",
        "Write units",
        report.currency() + " a month",
        "Share");
    for (Report.Entry entry : entries) {
      StatementForecast statement = entry.forecast();
      html.open("tr")
          .open("td", "class", "sql")
          .statement(statement.statement(), entry.callSite())
          .close();
      access(statement);
      html.cell(
              switch (statement.growth()) {
                case CONSTANT -> "nothing";
                case KEY -> "its key";
                case TABLE -> "the table";
              })
          .numbers(
              Amounts.rounded(statement.rate()),
              Amounts.rounded(statement.readUnits()),
              Amounts.rounded(statement.writeUnits()),
              Amounts.money(statement.monthlyCost()))
          .share(statement.monthlyCost(), all)
          .close();
    }
    html.closeTable();
  }

  private void access(StatementForecast statement) {
    html.openCell("");
    Access access = statement.access();
    if (access != null) {
      html.add("span", access.toString(), "class", access.isKeyed() ? "" : "tag");
    }
    if (statement.refusal() != null) {
      html.add("small", "refused", "title", statement.refusal());
    } else if (statement.throttling() != null) {
      html.add("small", "throttled", "title", statement.throttling());
    }
    if (statement.severalMoments()) {
      html.add(
          "small",
          "no snapshot",
          "title",
          "It makes several requests, between which others may write.");
    }
    html.close();
  }
}
