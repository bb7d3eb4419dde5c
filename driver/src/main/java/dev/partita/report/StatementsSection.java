package dev.partita.report;

import dev.partita.jdbc.UnitPrices;
import dev.partita.sql.cost.Access;
import dev.partita.sql.cost.Cost;
import dev.partita.sql.cost.StatementTotals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statement shapes, dearest first. */
final class StatementsSection {
  private static final int SHOWN = 15;
  private static final int MOST_LISTED = 1000;
  private static final int SQL_HEAD = 150;
  private static final int SQL_TAIL = 350;
  private static final int ZEROS_OF_MILLION = 6;

  private final UnitPrices prices;
  private final List<Line> lines;

  /** One shape, or the sum of several. */
  record Line(
      String sql,
      @Nullable Access access,
      @Nullable String index,
      long calls,
      double readUnits,
      double writeUnits,
      BigDecimal price) {}

  StatementsSection(Map<String, StatementTotals> totals, UnitPrices prices) {
    this.prices = prices;
    this.lines =
        totals.entrySet().stream()
            .map(entry -> line(entry.getKey(), entry.getValue().sum()))
            .sorted(
                Comparator.comparing(Line::price)
                    .thenComparingDouble(line -> line.readUnits + line.writeUnits)
                    .reversed()
                    .thenComparing(Line::sql))
            .toList();
  }

  private Line line(String sql, StatementTotals.Sum sum) {
    Cost cost = sum.cost();
    return new Line(
        sql,
        cost.access(),
        cost.indexName(),
        sum.calls(),
        cost.readUnits(),
        cost.writeUnits(),
        ReportNumbers.price(prices, cost.readUnits(), cost.writeUnits()));
  }

  Line total() {
    return sum(lines);
  }

  private Line sum(List<Line> some) {
    double reads = some.stream().mapToDouble(Line::readUnits).sum();
    double writes = some.stream().mapToDouble(Line::writeUnits).sum();
    return new Line(
        "(" + ReportNumbers.number(some.size()) + " more, together)",
        null,
        null,
        some.stream().mapToLong(Line::calls).sum(),
        reads,
        writes,
        ReportNumbers.price(prices, reads, writes));
  }

  void write(Html html) {
    html.add("h2", "Statements by cost");
    if (lines.isEmpty()) {
      html.note("No statement has run.");
      return;
    }
    table(html, lines.subList(0, Math.min(SHOWN, lines.size())));
    if (lines.size() > SHOWN) {
      List<Line> rest = new ArrayList<>(lines.subList(SHOWN, Math.min(MOST_LISTED, lines.size())));
      if (lines.size() > MOST_LISTED) {
        rest.add(sum(lines.subList(MOST_LISTED, lines.size())));
      }
      html.open("details").add("summary", ReportNumbers.number(lines.size() - SHOWN) + " more");
      table(html, rest);
      html.close();
    }
  }

  private void table(Html html, List<Line> some) {
    BigDecimal all = total().price;
    html.openTable(
        2,
        "Statement",
        "Access",
        "Calls",
        "Read units",
        "Write units",
        prices.currency() + " for 1M calls",
        prices.currency(),
        "Share");
    for (Line line : some) {
      html.open("tr").open("td", "class", "sql").add("code", clipped(line.sql)).close();
      html.open("td");
      if (line.access != null) {
        html.add("span", line.access.toString(), "class", line.access.isKeyed() ? "" : "unkeyed");
      }
      if (line.index != null) {
        html.add("small", line.index);
      }
      html.close()
          .numbers(
              ReportNumbers.number(line.calls),
              ReportNumbers.number(line.readUnits),
              ReportNumbers.number(line.writeUnits),
              ReportNumbers.money(
                  line.price
                      .movePointRight(ZEROS_OF_MILLION)
                      .divide(BigDecimal.valueOf(Math.max(1, line.calls)), MathContext.DECIMAL64)),
              ReportNumbers.money(line.price));
      long share =
          all.signum() == 0 ? 0 : Math.round(100 * line.price.doubleValue() / all.doubleValue());
      html.open("td", "class", "n")
          .text(share == 0 && line.price.signum() > 0 ? "<1%" : share + "%")
          .open("div", "class", "bar")
          .add("div", "", "style", "width:" + share + "%")
          .close()
          .close()
          .close();
    }
    html.closeTable();
  }

  /** Cuts the middle, since a long list of columns says less than the WHERE after it. */
  private static String clipped(String sql) {
    return sql.codePointCount(0, sql.length()) <= SQL_HEAD + SQL_TAIL
        ? sql
        : sql.substring(0, sql.offsetByCodePoints(0, SQL_HEAD))
            + " … "
            + sql.substring(sql.offsetByCodePoints(sql.length(), -SQL_TAIL));
  }
}
