package dev.partita.report.render;

import dev.partita.report.CostCurve;
import dev.partita.report.CostCurve.Point;
import dev.partita.sql.cost.Amounts;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Draws the month's cost against table size, both by powers of ten. Places are percentages, so that
 * the drawing fits any width and its text keeps its size.
 */
final class CostChart {
  private static final double CENT = 0.01;
  private static final int MOST_LABELS = 6;

  private final CostCurve curve;
  private final List<Point> points;
  private final String currency;
  private final double left;
  private final double right;
  private final int bottom;
  private final int top;

  CostChart(CostCurve curve, String currency) {
    this.curve = curve;
    this.points = curve.points();
    this.currency = currency;
    this.left = Math.log10((double) points.get(0).rows());
    this.right = Math.log10((double) points.get(points.size() - 1).rows());
    DoubleSummaryStatistics costs =
        points.stream()
            .flatMap(point -> Stream.of(point.cost(), point.curedCost()))
            .filter(Objects::nonNull)
            .mapToDouble(cost -> Math.log10(Math.max(CENT, cost)))
            .summaryStatistics();
    this.bottom = (int) Math.floor(costs.getMin());
    this.top = (int) Math.floor(costs.getMax()) + 1;
  }

  void write(Html html) {
    boolean cured = points.get(0).curedCost() != null;
    html.section("growth", "Cost against table size").open("p", "class", "legend");
    html.add("span", currency + " a month").swatch("key now", "as it is");
    if (cured) {
      html.swatch("key cured", "with the advised indexes");
    }
    if (points.stream().anyMatch(point -> point.refused() > 0)) {
      html.swatch("zone", "some statements are refused");
    }
    html.close().open("div", "class", "chart");
    html.open(
        "svg",
        "role",
        "img",
        "aria-label",
        "The month's cost at each size. The same figures follow in a table.");
    refusals(html);
    axes(html);
    line(html, "now", Point::cost);
    if (cured) {
      line(html, "cured", point -> Objects.requireNonNullElse(point.curedCost(), 0.0));
    }
    html.close().close();
    html.note(
        "By the rows of %s. The other tables grow in step, but for those of under %s rows. The rate stays the same."
            .formatted(curve.table(), ReportNumbers.number(CostCurve.FEWEST_GROWING)));
    figures(html, cured);
    html.close();
  }

  private void refusals(Html html) {
    points.stream()
        .filter(point -> point.refused() > 0)
        .findFirst()
        .ifPresent(
            first ->
                html.add(
                    "rect",
                    "",
                    "class",
                    "zone",
                    "x",
                    percent(x(first)),
                    "width",
                    percent(1 - x(first)),
                    "height",
                    "100%"));
  }

  private void axes(Html html) {
    int step = (top - bottom + MOST_LABELS - 1) / MOST_LABELS;
    for (int power = bottom; power <= top; power += step) {
      String y = percent(y(Math.pow(10, power)));
      html.add("line", "", "class", "grid", "x2", "100%", "y1", y, "y2", y);
      html.add("text", brief(power), "x", -6, "y", y, "dy", 4, "text-anchor", "end");
    }
    for (int power = (int) Math.ceil(left - 1e-9); power <= right + 1e-9; power++) {
      String x = percent((power - left) / (right - left));
      html.add("line", "", "class", "grid", "x1", x, "x2", x, "y2", "100%");
      html.add("text", brief(power), "x", x, "y", "100%", "dy", 16, "text-anchor", "middle");
    }
    html.add("text", "rows", "x", "50%", "y", "100%", "dy", 32, "text-anchor", "middle");
    for (Point point : points) {
      if (point.expected()) {
        String x = percent(x(point));
        html.add("line", "", "class", "expected", "x1", x, "x2", x, "y2", "100%");
        html.add("text", "expected", "x", x, "y", -6, "text-anchor", "middle");
      }
    }
  }

  private void line(Html html, String style, ToDoubleFunction<Point> cost) {
    html.open("g", "class", style);
    for (int i = 0; i < points.size(); i++) {
      Point point = points.get(i);
      Point before = points.get(Math.max(0, i - 1));
      String x = percent(x(point));
      String y = percent(y(cost.applyAsDouble(point)));
      html.add(
          "line",
          "",
          "x1",
          percent(x(before)),
          "y1",
          percent(y(cost.applyAsDouble(before))),
          "x2",
          x,
          "y2",
          y);
      html.open("circle", "cx", x, "cy", y, "r", point.expected() ? 5 : 2.5)
          .add(
              "title",
              "%s rows: %s %s"
                  .formatted(
                      ReportNumbers.number(point.rows()),
                      currency,
                      Amounts.money(cost.applyAsDouble(point))))
          .close();
    }
    html.close();
  }

  private void figures(Html html, boolean cured) {
    html.open("details").add("summary", "The figures");
    html.openTable(
        0, "Rows", "As it is", "Statements refused", cured ? "With the advised indexes" : "");
    for (Point point : points) {
      html.open("tr")
          .numbers(
              ReportNumbers.number(point.rows()),
              Amounts.money(point.cost()),
              ReportNumbers.number(point.refused()),
              point.curedCost() == null ? "" : Amounts.money(point.curedCost()))
          .close();
    }
    html.closeTable().close();
  }

  private double x(Point point) {
    return (Math.log10((double) point.rows()) - left) / (right - left);
  }

  private double y(double cost) {
    return (top - Math.log10(Math.max(CENT, cost))) / (top - bottom);
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.2f%%", 100 * share);
  }

  /** Ten to a power, such as 0.1, 100 or 10M. */
  private static String brief(int power) {
    int thousands = Math.min(4, Math.max(0, power) / 3);
    return BigDecimal.ONE.scaleByPowerOfTen(power - 3 * thousands).toPlainString()
        + List.of("", "k", "M", "B", "T").get(thousands);
  }
}
