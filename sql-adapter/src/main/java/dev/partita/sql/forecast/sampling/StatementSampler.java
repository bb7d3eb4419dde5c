package dev.partita.sql.forecast.sampling;

import com.google.common.collect.Sets;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.StatementTotals;
import dev.partita.sql.forecast.statistics.Consumption;
import dev.partita.sql.forecast.statistics.PlanStatistics;
import dev.partita.sql.forecast.statistics.RunSettings;
import dev.partita.sql.forecast.statistics.StatementStatistics;
import dev.partita.sql.forecast.statistics.WriteTarget;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.limit.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the runs of one statement shape that are sampled, and keeps their counts by plan. */
public final class StatementSampler {
  /** Its first runs are all sampled, and so are the first after any definition has changed. */
  private static final int FIRST_RUNS = 128;

  /**
   * Then one is whenever their number has grown by this part, so that a busy statement pays ever
   * less.
   */
  private static final int GROWTH = 8;

  private static final int MOST_PLANS = 32;

  private final StatementTotals totals = new StatementTotals();
  private final Map<PlanCounts.Variant, PlanCounts> plans = new HashMap<>(2);

  private @Nullable PlanCounts latest;
  private @Nullable StatementSampler setUp;
  private long setUpRuns;

  // Threads race for these without harm, and between two samples they only read them.
  private int firstRunsLeft = FIRST_RUNS;
  private long nextSample;
  private int definitions;

  public StatementTotals totals() {
    return totals;
  }

  /** {@code definitionsNow} changes whenever one of the database's definitions does. */
  public boolean samples(long run, int definitionsNow) {
    if (definitions != definitionsNow) {
      definitions = definitionsNow;
      firstRunsLeft = FIRST_RUNS;
    }
    if (firstRunsLeft > 0) {
      firstRunsLeft--;
      return true;
    }
    if (run < nextSample) {
      return false;
    }
    nextSample = run + run / GROWTH + 1;
    return true;
  }

  /**
   * For a run that is set-up: null unless it is sampled. Its counts are dropped, but its rows
   * describe the tables.
   */
  public synchronized @Nullable StatementSampler ofSetUp(int definitionsNow) {
    if (setUp == null) {
      setUp = new StatementSampler();
    }
    return ++setUpRuns <= RowSamples.MOST_ROWS || setUp.samples(setUpRuns, definitionsNow)
        ? setUp
        : null;
  }

  /**
   * Null if it has too many plans already.
   *
   * @param maxRows zero for no limit
   * @param fencing the store's limits in a transaction, and otherwise null
   */
  public @Nullable SampledRun start(
      PlanOutline outline,
      RunSettings settings,
      RowSamples rows,
      String schema,
      long maxRows,
      @Nullable Limits fencing) {
    PlanCounts counts = countsOf(outline, settings, rows);
    return counts == null ? null : new SampledRun(outline, counts, rows, schema, maxRows, fencing);
  }

  private synchronized @Nullable PlanCounts countsOf(
      PlanOutline outline, RunSettings settings, RowSamples rows) {
    if (latest != null && latest.isOf(outline, settings)) {
      return latest;
    }
    outline.tables().forEach(rows::meet);
    PlanCounts.Variant variant =
        new PlanCounts.Variant(outline.root(), outline.write(), settings, outline.tables());
    PlanCounts counts = plans.get(variant);
    if (counts == null) {
      // The plan from before CREATE INDEX is not what production will run.
      plans.keySet().removeIf(earlier -> isOutdated(earlier, variant));
      if (plans.size() < MOST_PLANS) {
        counts = new PlanCounts(variant, outline.size());
        plans.put(variant, counts);
      }
    }
    latest = counts;
    return counts;
  }

  private static boolean isOutdated(PlanCounts.Variant earlier, PlanCounts.Variant later) {
    Set<String> redefined =
        Sets.difference(later.tables(), earlier.tables()).stream()
            .map(Table::label)
            .collect(Collectors.toSet());
    return earlier.tables().stream().map(Table::label).anyMatch(redefined::contains);
  }

  synchronized StatementStatistics statistics(String statement, TargetNames names) {
    StatementTotals.Sum sum = totals.sum();
    return new StatementStatistics(
        statement,
        sum.forecastCalls(),
        sum.forecastRuns(),
        plans.values().stream()
            .map(plan -> plan.statistics(names))
            .filter(plan -> plan.runs() > 0)
            .map(plan -> plans.size() == 1 ? billedInBatches(plan, sum) : plan)
            .toList());
  }

  /**
   * Puts that share a request are billed after their runs, so only the totals show what each cost.
   */
  private static PlanStatistics billedInBatches(PlanStatistics plan, StatementTotals.Sum sum) {
    WriteTarget write = plan.write();
    if (write == null
        || !plan.billed().isEmpty()
        || plan.settings().atomicity() != RunSettings.Atomicity.NONE
        || sum.calls() != sum.forecastCalls()) {
      return plan;
    }
    List<Consumption> billed =
        sum.capacity().lines().stream()
            .filter(line -> line.kind() != Capacity.Kind.READ)
            .map(
                line ->
                    new Consumption(
                        write.table(),
                        line.index(),
                        0,
                        line.units() * plan.runs() / Math.max(1, sum.forecastRuns())))
            .toList();
    return new PlanStatistics(
        plan.root(),
        write,
        plan.settings(),
        plan.counts(),
        billed,
        plan.rowWrites(),
        plan.rowReads());
  }
}
