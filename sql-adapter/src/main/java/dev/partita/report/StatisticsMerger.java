package dev.partita.report;

import dev.partita.report.RunStatistics.Measured;
import dev.partita.sql.advice.CallSite;
import dev.partita.sql.advice.Findings;
import dev.partita.sql.forecast.Expectations;
import dev.partita.sql.forecast.statistics.PlanStatistics;
import dev.partita.sql.forecast.statistics.StatementStatistics;
import dev.partita.sql.forecast.statistics.TableStatistics;
import dev.partita.sql.forecast.statistics.WorkloadStatistics;
import dev.partita.store.limit.Profile;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Adds up the statistics of any number of databases. It keeps one entry for each statement shape
 * and each table, so a thousand tests with one schema take the memory of one.
 */
public final class StatisticsMerger {
  public static final int MOST_STATEMENTS = 10_000;
  public static final int MOST_TABLES = 2000;

  private final Map<String, StatementStatistics> statements = new HashMap<>();
  private final Map<String, TableStatistics> tables = new HashMap<>();
  private final Map<String, CallSite> callSites = new TreeMap<>();
  private final Map<String, Measured> measured = new TreeMap<>();
  private final Set<Profile> profiles = EnumSet.noneOf(Profile.class);
  private Findings findings = Findings.NONE;
  private Measured others = Measured.NONE;
  private Expectations expectations = Expectations.NONE;
  private int databases;
  private long leftOut;

  public StatisticsMerger add(RunStatistics more) {
    databases += more.databases();
    leftOut += more.leftOut();
    profiles.addAll(more.profiles());
    findings = findings.plus(more.findings());
    others = others.plus(more.others());
    expectations = expectations.and(more.expectations());
    more.workload().tables().forEach(this::add);
    more.workload().statements().forEach(statement -> add(statement, more));
    return this;
  }

  private void add(TableStatistics table) {
    if (tables.size() < MOST_TABLES || tables.containsKey(table.name())) {
      tables.merge(table.name(), table, (a, b) -> a.equals(b) ? a : a.plus(b));
    }
  }

  private void add(StatementStatistics statement, RunStatistics from) {
    String shape = statement.statement();
    if ((statements.size() >= MOST_STATEMENTS && !statements.containsKey(shape))
        || !statement.plans().stream()
            .flatMap(PlanStatistics::tables)
            .allMatch(tables::containsKey)) {
      leftOut += statement.calls();
      return;
    }
    statements.merge(shape, statement, StatementStatistics::plus);
    measured.merge(shape, from.measured().getOrDefault(shape, Measured.NONE), Measured::plus);
    CallSite site = from.callSites().get(shape);
    if (site != null) {
      callSites.merge(shape, site, CallSite::earlier);
    }
  }

  public RunStatistics sum() {
    return new RunStatistics(
        databases,
        new WorkloadStatistics(List.copyOf(statements.values()), List.copyOf(tables.values())),
        findings,
        new TreeMap<>(callSites),
        new TreeMap<>(measured),
        others,
        List.copyOf(profiles),
        expectations,
        leftOut);
  }
}
