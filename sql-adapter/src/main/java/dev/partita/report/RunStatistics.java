package dev.partita.report;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.partita.sql.advice.CallSite;
import dev.partita.sql.advice.Findings;
import dev.partita.sql.advice.WorkloadReview;
import dev.partita.sql.cost.StatementTotals;
import dev.partita.sql.forecast.Expectations;
import dev.partita.sql.forecast.statistics.StatementStatistics;
import dev.partita.sql.forecast.statistics.WorkloadStatistics;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.limit.Profile;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * All that a report is made from, for one database or for many. It holds no value of any row.
 *
 * @param callSites by statement, where they are known
 * @param measured by statement, what those of the workload really consumed
 * @param others what set-up, definitions and all other statements consumed together
 * @param profiles whose rules the stores keep, and so whose units they count
 * @param expectations those that were stated in SQL
 * @param leftOut the calls of statements for which there was no room
 */
public record RunStatistics(
    int databases,
    WorkloadStatistics workload,
    Findings findings,
    Map<String, CallSite> callSites,
    Map<String, Measured> measured,
    Measured others,
    List<Profile> profiles,
    Expectations expectations,
    long leftOut) {
  public static RunStatistics of(WorkloadReview review) {
    Set<String> forecast =
        review.workload().statements().stream()
            .map(StatementStatistics::statement)
            .collect(Collectors.toSet());
    Map<String, Measured> all = Maps.transformValues(review.statements(), RunStatistics::measure);
    return new RunStatistics(
        1,
        review.workload(),
        review.findings(),
        new TreeMap<>(Maps.filterKeys(review.callSites(), forecast::contains)),
        new TreeMap<>(Maps.filterKeys(all, forecast::contains)),
        Maps.filterKeys(all, statement -> !forecast.contains(statement)).values().stream()
            .map(Measured::withoutLines)
            .reduce(Measured.NONE, Measured::plus),
        review.profiles().stream().sorted().toList(),
        review.expectations(),
        0);
  }

  /** A statement's units are summed over its stores, so a mix of them takes the dearer prices. */
  public Profile pricedAs() {
    return profiles.equals(List.of(Profile.AZURE)) ? Profile.AZURE : Profile.DYNAMODB;
  }

  private static Measured measure(StatementTotals totals) {
    StatementTotals.Sum sum = totals.sum();
    return new Measured(
        sum.calls(), sum.cost().readUnits(), sum.cost().writeUnits(), sum.capacity().lines());
  }

  /**
   * What some calls consumed.
   *
   * @param lines the same units, by table and index
   */
  public record Measured(
      long calls, double readUnits, double writeUnits, List<Capacity.Line> lines) {
    public static final Measured NONE = new Measured(0, 0, 0, List.of());

    public Measured plus(Measured other) {
      Map<List<?>, Capacity.Line> both = new LinkedHashMap<>();
      for (Capacity.Line line : Iterables.concat(lines, other.lines)) {
        both.merge(Arrays.asList(line.table(), line.index(), line.kind()), line, Measured::sum);
      }
      return new Measured(
          calls + other.calls,
          readUnits + other.readUnits,
          writeUnits + other.writeUnits,
          List.copyOf(both.values()));
    }

    private static Capacity.Line sum(Capacity.Line a, Capacity.Line b) {
      return new Capacity.Line(
          a.table(), a.index(), a.kind(), a.units() + b.units(), a.bytes() + b.bytes());
    }

    public Measured withoutLines() {
      return new Measured(calls, readUnits, writeUnits, List.of());
    }
  }
}
