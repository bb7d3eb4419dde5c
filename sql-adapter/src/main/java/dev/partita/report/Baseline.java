package dev.partita.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.partita.sql.advice.CallSite;
import dev.partita.sql.cost.Access;
import dev.partita.sql.forecast.Growth;
import dev.partita.sql.forecast.StatementForecast;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What each statement was accepted to cost, as a file for version control. It has the price of one
 * call, and no rate or line number, so adding a test or moving code leaves it as it is.
 */
public record Baseline(List<Line> statements) {
  private static final MathContext DIGITS = new MathContext(3);
  private static final double MOST_RISE = 0.1;

  /** Random test data moves a forecast a little, which is no reason to change the file. */
  private static final double NOISE = 0.02;

  /** One statement, with the units of a call at the expected sizes. */
  public record Line(
      String statement,
      @Nullable Access access,
      Growth growth,
      BigDecimal readUnits,
      BigDecimal writeUnits) {
    public Line {
      requireNonNull(statement);
      requireNonNull(growth);
      requireNonNull(readUnits);
      requireNonNull(writeUnits);
    }

    static Line of(StatementForecast forecast) {
      return new Line(
          forecast.statement(),
          forecast.access(),
          forecast.growth(),
          rounded(forecast.readUnits()),
          rounded(forecast.writeUnits()));
    }

    private static BigDecimal rounded(double units) {
      return new BigDecimal(units, DIGITS).stripTrailingZeros();
    }

    private String units() {
      return readUnits.toPlainString() + " read and " + writeUnits.toPlainString() + " write units";
    }

    private boolean isNear(Line other) {
      return access == other.access
          && growth == other.growth
          && isNear(readUnits.doubleValue(), other.readUnits.doubleValue())
          && isNear(writeUnits.doubleValue(), other.writeUnits.doubleValue());
    }

    private static boolean isNear(double a, double b) {
      return Math.abs(a - b) <= NOISE * b;
    }
  }

  /** A statement that is worse than the baseline allows. */
  public record Regression(String statement, String reason, @Nullable CallSite callSite) {}

  public static final Baseline EMPTY = new Baseline(List.of());

  public Baseline {
    statements = ImmutableList.sortedCopyOf(Comparator.comparing(Line::statement), statements);
  }

  public static Baseline read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("There is no baseline " + file + ". Make it with --update.");
    }
    return ReportJson.read(file, Baseline.class, "Correct it, or delete it and use --update.");
  }

  public void write(Path file) throws IOException {
    ReportFiles.replace("the baseline", file, ReportJson.pretty(this).getBytes(UTF_8));
  }

  /**
   * The baseline that accepts {@code report}, with the lines of this one that have hardly moved.
   */
  public Baseline updatedTo(Report report) {
    Map<String, Line> old = byStatement();
    return new Baseline(
        report.statements().stream()
            .map(entry -> Line.of(entry.forecast()))
            .map(
                line -> {
                  Line before = old.get(line.statement);
                  return before != null && line.isNear(before) ? before : line;
                })
            .toList());
  }

  List<Regression> regressions(Report report) {
    Map<String, Line> accepted = byStatement();
    List<Regression> regressions = new ArrayList<>();
    for (Report.Entry entry : report.statements()) {
      Line now = Line.of(entry.forecast());
      List<String> reasons = reasons(accepted.get(now.statement), now, report);
      if (!reasons.isEmpty()) {
        regressions.add(new Regression(now.statement, String.join(" ", reasons), entry.callSite()));
      }
    }
    return regressions;
  }

  private static List<String> reasons(@Nullable Line before, Line now, Report report) {
    if (before == null) {
      return now.access == null || now.access.isKeyed()
          ? List.of()
          : List.of("It is new, and scans.");
    }
    List<String> reasons = new ArrayList<>();
    if (now.access != null && (before.access == null || now.access.compareTo(before.access) > 0)) {
      reasons.add(
          "Its access is %s, and was %s."
              .formatted(now.access, Objects.toString(before.access, "no read")));
    }
    if (now.growth.compareTo(before.growth) > 0) {
      reasons.add("Its growth is %s, and was %s.".formatted(now.growth, before.growth));
    }
    double was = price(before, report);
    double is = price(now, report);
    if (is > was && is >= was * (1 + MOST_RISE) - 1e-9) {
      reasons.add("A call takes %s, and took %s.".formatted(now.units(), before.units()));
    }
    return reasons;
  }

  private static double price(Line line, Report report) {
    return report.priceOfMillion(line.readUnits.doubleValue(), line.writeUnits.doubleValue());
  }

  private Map<String, Line> byStatement() {
    Map<String, Line> lines = new HashMap<>();
    statements.forEach(line -> lines.put(line.statement, line));
    return lines;
  }
}
