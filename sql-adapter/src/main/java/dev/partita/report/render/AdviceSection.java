package dev.partita.report.render;

import com.google.common.collect.Iterables;
import dev.partita.report.Report;
import dev.partita.sql.advice.Advice;
import dev.partita.sql.cost.Amounts;
import java.util.List;
import java.util.stream.Stream;

/**
 * The statements that will not scale, each with its remedy, and all the advice with its evidence.
 */
record AdviceSection(Html html, Report report) {
  private static final int SHOWN = 10;
  private static final int MOST_LISTED = 200;

  void unscalable() {
    html.section("unscalable", "Statements that will not scale");
    List<Report.Entry> entries = report.unscalable();
    if (entries.isEmpty()) {
      html.note("None of those that were seen, at the sizes that are expected.");
    }
    html.folded(entries, SHOWN, MOST_LISTED, some -> some.forEach(this::card));
    html.close();
  }

  private void card(Report.Entry entry) {
    html.open("article").statement(entry.forecast().statement(), entry.callSite());
    html.open("p", "class", "why");
    if (entry.forecast().refusal() != null) {
      html.add("span", "Refused", "class", "tag").text(" ");
    }
    html.text(entry.trouble() + " ")
        .add(
            "b",
            "%s, %s %s a month."
                .formatted(
                    ReportText.units(entry.forecast()),
                    report.currency(),
                    Amounts.money(entry.forecast().monthlyCost())))
        .close();
    for (Advice advice : entry.advice()) {
      int number = report.advice().indexOf(advice) + 1;
      html.open("p", "class", "cure");
      if (advice.remedy() != null) {
        html.add("code", advice.remedy() + ";");
      } else {
        html.text(advice.explanation());
      }
      if (number <= MOST_LISTED) {
        html.text(" ").add("a", "Advice " + number, "href", "#advice-" + number);
      }
      html.close();
    }
    html.close();
  }

  void all() {
    html.section("advice", "Advice");
    List<Advice> all = report.advice();
    if (all.isEmpty()) {
      html.note("Nothing to advise from the statements seen.");
    } else {
      html.open("ol");
      for (int i = 0; i < Math.min(all.size(), MOST_LISTED); i++) {
        item(all.get(i), i + 1);
      }
      html.close().leftOut(all.size() - MOST_LISTED);
    }
    html.close();
  }

  private void item(Advice advice, int number) {
    html.open("li", "id", "advice-" + number).open("h3").add("strong", advice.table());
    Double saving = advice.monthlySaving();
    if (saving != null) {
      html.add(
          "span",
          "%s %s %s a month"
              .formatted(
                  saving < 0 ? "adds" : "saves",
                  report.currency(),
                  Amounts.money(Math.abs(saving))),
          "class",
          saving < 0 ? "" : "saving");
    }
    html.close().add("p", advice.problem());
    Stream.ofNullable(advice.remedy())
        .forEach(sql -> html.open("pre").add("code", sql + ";").close());
    if (advice.rewrite() != null) {
      html.add("small", "With a change in the application:");
      html.open("pre", "class", "rewrite").add("code", advice.rewrite() + ";").close();
    }
    if (!advice.statements().isEmpty()) {
      int count = advice.statements().size();
      html.open("details").add("summary", count == 1 ? "1 statement" : count + " statements");
      for (String statement : Iterables.limit(advice.statements(), SHOWN)) {
        html.open("div", "class", "named")
            .statement(statement, report.statistics().callSites().get(statement))
            .close();
      }
      html.leftOut(count - SHOWN).close();
    }
    html.close();
  }
}
