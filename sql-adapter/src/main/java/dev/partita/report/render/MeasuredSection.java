package dev.partita.report.render;

import com.google.common.collect.Iterables;
import dev.partita.report.Report;
import dev.partita.report.RunStatistics.Measured;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.limit.Profile;
import dev.partita.store.simulation.UsageHistory;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** What the statements really consumed, at the sizes that the tables had. */
record MeasuredSection(Html html, Report report) {
  private static final int MOST_ROWS = 200;

  void write() {
    Map<String, Measured> statements = report.statistics().measured();
    Measured sum = statements.values().stream().reduce(Measured.NONE, Measured::plus);
    html.section("measured", "What was measured");
    html.add("p", "The statements above: " + describe(sum) + ".");
    html.add(
        "p", "Set-up, definitions and commits: " + describe(report.statistics().others()) + ".");
    if (report.statistics().profiles().contains(Profile.AZURE)) {
      html.note(
          "On Azure a unit is one request."
              + (report.statistics().pricedAs() == Profile.AZURE
                  ? ""
                  : " Here those are summed with DynamoDB's units and cost less, so each amount is an upper bound."));
    }
    if (!statements.isEmpty()) {
      html.open("details").add("summary", "By statement");
      statements(statements, price(sum));
      html.close().open("details").add("summary", "By table and index");
      lines(sum.lines());
      html.close();
    }
    Map<String, UsageHistory> histories = report.histories();
    if (histories == null) {
      html.note(
          "There is no heat map here, since only one embedded database that is open shows its partitions.");
    }
    html.close();
    if (histories != null) {
      List<PartitionTimeline> timelines =
          histories.isEmpty() ? List.of() : PartitionTimeline.all(histories);
      new HeatMap(timelines).write(html);
      throttles(timelines);
    }
  }

  private String describe(Measured measured) {
    return "%s took %s read and %s write units, which is %s %s"
        .formatted(
            ReportNumbers.number(measured.calls()) + (measured.calls() == 1 ? " call" : " calls"),
            ReportNumbers.number(measured.readUnits()),
            ReportNumbers.number(measured.writeUnits()),
            report.currency(),
            ReportNumbers.exactMoney(price(measured)));
  }

  private double price(Measured measured) {
    return report.priceOfMillion(measured.readUnits(), measured.writeUnits()) / 1e6;
  }

  private void statements(Map<String, Measured> statements, double all) {
    html.openTable(
        1, "Statement", "Calls", "Read units", "Write units", report.currency(), "Share");
    statements.entrySet().stream()
        .sorted(Comparator.comparingDouble(entry -> -price(entry.getValue())))
        .limit(MOST_ROWS)
        .forEach(
            entry ->
                html.open("tr")
                    .open("td", "class", "sql")
                    .statement(entry.getKey(), null)
                    .close()
                    .numbers(
                        ReportNumbers.number(entry.getValue().calls()),
                        ReportNumbers.number(entry.getValue().readUnits()),
                        ReportNumbers.number(entry.getValue().writeUnits()),
                        ReportNumbers.exactMoney(price(entry.getValue())))
                    .share(price(entry.getValue()), all)
                    .close());
    html.closeTable().leftOut(statements.size() - MOST_ROWS);
  }

  private void lines(List<Capacity.Line> lines) {
    html.openTable(3, "Table", "Index", "Kind", "Units");
    lines.stream()
        .sorted(Comparator.comparingDouble(Capacity.Line::units).reversed())
        .limit(MOST_ROWS)
        .forEach(
            line ->
                html.open("tr")
                    .cell(line.table())
                    .cell(Objects.toString(line.index(), ""))
                    .cell(label(line.kind()))
                    .numbers(ReportNumbers.number(line.units()))
                    .close());
    html.closeTable().leftOut(lines.size() - MOST_ROWS);
  }

  private static String label(Capacity.Kind kind) {
    return switch (kind) {
      case READ -> "Reads";
      case WRITE -> "Writes";
      case REPLICATED_WRITE -> "Writes to other regions";
    };
  }

  private void throttles(List<PartitionTimeline> timelines) {
    html.section("throttles", "Throttles");
    List<PartitionTimeline> throttled =
        timelines.stream()
            .filter(timeline -> timeline.total().throttled() > 0)
            .sorted(Comparator.comparing(PartitionTimeline::total, PartitionTimeline.WORST_FIRST))
            .toList();
    if (throttled.isEmpty()) {
      html.note(
              "No request was throttled. None can be unless its connection has throttle=wait or throttle=fail.")
          .close();
      return;
    }
    html.openTable(1, "Table", "Partition", "Times throttled", "From", "Until");
    for (PartitionTimeline timeline : Iterables.limit(throttled, MOST_ROWS)) {
      IntSummaryStatistics when =
          IntStream.range(0, timeline.steps().size())
              .filter(at -> timeline.steps().get(at).throttled() > 0)
              .summaryStatistics();
      html.open("tr")
          .cell(timeline.owner())
          .numbers(
              Integer.toString(timeline.partition()),
              ReportNumbers.number(timeline.total().throttled()),
              timeline.time(when.getMin()),
              timeline.time(when.getMax() + 1))
          .close();
    }
    html.closeTable().leftOut(throttled.size() - MOST_ROWS).close();
  }
}
