package dev.partita.sql.advice;

import dev.partita.sql.cost.Amounts;
import dev.partita.sql.forecast.StatementForecast;
import dev.partita.sql.forecast.TableForecast;
import dev.partita.sql.forecast.statistics.Consumption;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a scan or a filter is worth advice, and words it.
 *
 * @param index the finding's, with a name that is free
 * @param gain null without an index, or without a forecast of the statements
 * @param size what is read, as it is expected to be
 */
record ReadAdvice(
    ReadFinding finding,
    @Nullable ProposedIndex index,
    @Nullable IndexGain gain,
    @Nullable TableForecast size,
    List<StatementForecast> statements,
    String currency) {
  /** A run that takes less has nothing to save: the least that any read takes is half of one. */
  private static final double LEAST_UNITS = 2;

  private static final Pattern VERB =
      Pattern.compile("(?i)^(SELECT|UPDATE|DELETE|INSERT|UPSERT|MERGE|WITH)\\b");

  static double unitsOf(String table, StatementForecast statement) {
    return statement.reads().stream()
        .filter(read -> read.table().equals(table))
        .mapToDouble(Consumption::units)
        .sum();
  }

  /** Any scan does. A filter does if it discards most of a read that is, or will be, large. */
  boolean matters() {
    if (finding.scan()) {
      return true;
    } else if (gain != null) {
      return gain.unitsBefore() >= LEAST_UNITS
          && finding.seen().neededShare() <= Thresholds.MOST
          && gain.unitsAfter() <= Thresholds.MOST * gain.unitsBefore();
    }
    ReadStatistics seen = finding.seen();
    return seen.tested() > 0
        && seen.kept() <= Thresholds.MOST * seen.tested()
        && Math.max(seen.units() / seen.runs(), expectedUnits()) >= LEAST_UNITS;
  }

  private double expectedUnits() {
    return gain != null
        ? gain.unitsBefore()
        : statements.stream().mapToDouble(each -> unitsOf(finding.table(), each)).max().orElse(0);
  }

  Advice advice() {
    Cure cure = finding.cure();
    String obstacle = cure.obstacle();
    String rewrite =
        index != null && cure.needsHint()
            ? Stream.concat(
                    Stream.of(index.sql()),
                    finding.statements().keySet().stream()
                        .map(sql -> VERB.matcher(sql).replaceFirst("$1 /*+ ALLOW_STALE */")))
                .collect(Collectors.joining("; "))
            : cure.call() == null ? null : cure.call().text(index);
    String remedy = index != null && obstacle == null ? index.sql() : cure.remedy();
    return new Advice(
        finding.scan() ? Advice.Kind.SCAN : Advice.Kind.WASTEFUL_FILTER,
        finding.table(),
        finding.evidence(),
        Stream.of(outlook(), cure.explanation(), effect(), obstacle)
            .filter(sentence -> sentence != null && !sentence.isEmpty())
            .collect(Collectors.joining(" ")),
        remedy,
        rewrite,
        gain != null && (remedy != null || rewrite != null) ? gain.saving() : null,
        List.copyOf(finding.statements().keySet()));
  }

  private @Nullable String outlook() {
    if (size == null || statements.isEmpty() || (gain == null && finding.seen().runs() == 0)) {
      return null;
    }
    boolean refused =
        statements.stream().map(StatementForecast::refusal).anyMatch(Objects::nonNull);
    return "With %s rows a call would take %s%s."
        .formatted(
            Amounts.rounded((double) size.items()),
            units(expectedUnits()),
            refused ? ", and be refused" : "");
  }

  private @Nullable String effect() {
    if (index == null) {
      return null;
    }
    String subject = "An index on " + index.key();
    String upkeep =
        index.hasOnePartition()
            ? " Its entries share one partition key, which takes 1,000 write units a second, and a wide range of it is still dear."
            : "";
    if (gain == null) {
      return subject + " would give it a key." + upkeep;
    }
    String money =
        gain.saving() < 0
            ? "Its writes and storage would take %s a month, which is %s more than it saves in this mix of statements."
                .formatted(money(gain.upkeep()), money(-gain.saving()))
            : "It would save %s a month, after %s for its writes and storage."
                .formatted(money(gain.saving()), money(gain.upkeep()));
    return "%s would make that about %s. %s%s%s"
        .formatted(subject, units(gain.unitsAfter()), money, upkeep, doubt(index));
  }

  /** The forecast takes a column to have more values in a larger table, which it may not. */
  private String doubt(ProposedIndex proposed) {
    ReadStatistics seen = finding.seen();
    return !proposed.hasOnePartition()
            && !proposed.joined()
            && seen.tested() >= Thresholds.ITEMS * seen.runs()
            && seen.neededShare() > Thresholds.MOST
        ? " In the runs seen it would have read most of the table. If production has as few values, state that with sys.expect_distinct."
        : "";
  }

  private String money(double amount) {
    return currency + " " + Amounts.money(amount);
  }

  private static String units(double units) {
    return Amounts.rounded(units) + (units == 1 ? " read unit" : " read units");
  }
}
