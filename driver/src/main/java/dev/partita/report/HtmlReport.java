package dev.partita.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import dev.partita.jdbc.UnitPrices;
import dev.partita.sql.advice.Advice;
import dev.partita.sql.advice.WorkloadReview;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The page, section by section. */
public final class HtmlReport {
  private static final int MOST_ROWS = 200;
  private static final String BODY = "<!-- report -->";

  private final Html html = new Html();
  private final WorkloadReview review;
  private final Pricing pricing;
  private final List<PartitionTimeline> timelines;

  private HtmlReport(WorkloadReview review, UnaryOperator<UnitPrices> prices) {
    this.review = review;
    this.pricing = Pricing.of(review.profiles(), prices);
    this.timelines =
        review.histories().isEmpty() ? List.of() : PartitionTimeline.all(review.histories());
  }

  /**
   * Writes {@code file} and the directories above it.
   *
   * @param subject what is reported on
   * @param prices turns the store's list prices into the report's
   */
  public static void write(
      Path file, String subject, WorkloadReview review, UnaryOperator<UnitPrices> prices)
      throws IOException {
    String frame = Resources.toString(Resources.getResource(HtmlReport.class, "frame.html"), UTF_8);
    String page = frame.replace(BODY, new HtmlReport(review, prices).body(subject));
    try {
      MoreFiles.createParentDirectories(file);
      Files.write(file, page.getBytes(UTF_8));
    } catch (IOException e) {
      throw new IOException(
          "Cannot write the report " + file + " (" + e + "). Name a file that you may write.", e);
    }
  }

  private String body(String subject) {
    StatementsSection statements = new StatementsSection(review.statements(), pricing.prices());
    html.open("header").add("h1", "Partita report").add("code", subject).close();
    summary(statements.total());
    advice();
    statements.write(html);
    TablesSection.write(html, review.statements().values());
    if (review.isSimulated() || !timelines.isEmpty()) {
      new HeatMap(timelines).write(html);
      throttles();
    }
    if (!review.isSimulated()) {
      html.note(
          "A cloud service does not show its partitions, so its tables have no heat map or throttles here, and advice only on their reads.");
    }
    pricing.write(html);
    return html.toString();
  }

  private void summary(StatementsSection.Line total) {
    html.open("dl");
    figure(pricing.totalLabel(), ReportNumbers.money(total.price()));
    figure("Statements run", ReportNumbers.number(total.calls()));
    figure("Read units", ReportNumbers.number(total.readUnits()));
    figure("Write units", ReportNumbers.number(total.writeUnits()));
    if (review.isSimulated()) {
      figure(
          "Throttled",
          ReportNumbers.number(
              PartitionTimeline.sum(Lists.transform(timelines, PartitionTimeline::total))
                  .throttled()));
    }
    figure("Findings", ReportNumbers.number(review.advice().size()));
    html.close();
  }

  private void figure(String name, String value) {
    html.open("div").add("dt", name).add("dd", value).close();
  }

  private void advice() {
    html.add("h2", "Advice");
    if (review.advice().isEmpty()) {
      html.note("Nothing to advise from the statements seen.");
      return;
    }
    html.open("ul");
    for (Advice advice : Iterables.limit(review.advice(), MOST_ROWS)) {
      html.open("li").add("strong", advice.table()).open("div").add("p", advice.problem());
      if (advice.remedy() != null) {
        html.open("pre").add("code", advice.remedy() + ";").close();
      }
      html.close().close();
    }
    html.close();
    leftOut(review.advice().size(), "sys.advice");
  }

  private void throttles() {
    html.add("h2", "Throttles");
    List<PartitionTimeline> throttled =
        timelines.stream()
            .filter(timeline -> timeline.total().throttled() > 0)
            .sorted(Comparator.comparing(PartitionTimeline::total, PartitionTimeline.WORST_FIRST))
            .toList();
    if (throttled.isEmpty()) {
      html.note(
          "No request was throttled. None can be unless its connection has throttle=wait or throttle=fail.");
      return;
    }
    html.openTable(1, "Table", "Partition", "Times throttled", "From", "Until");
    for (PartitionTimeline timeline : Iterables.limit(throttled, MOST_ROWS)) {
      IntSummaryStatistics when =
          IntStream.range(0, timeline.steps().size())
              .filter(at -> timeline.steps().get(at).throttled() > 0)
              .summaryStatistics();
      html.open("tr")
          .add("td", timeline.owner())
          .numbers(
              Integer.toString(timeline.partition()),
              ReportNumbers.number(timeline.total().throttled()),
              timeline.time(when.getMin()),
              timeline.time(when.getMax() + 1))
          .close();
    }
    html.closeTable();
    leftOut(throttled.size(), "sys.partitions");
  }

  private void leftOut(int rows, String view) {
    if (rows > MOST_ROWS) {
      html.note(ReportNumbers.number(rows - MOST_ROWS) + " more are in " + view + ".");
    }
  }
}
