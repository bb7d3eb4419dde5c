package dev.partita.sql.forecast.sampling;

import dev.partita.sql.catalog.Table;
import dev.partita.sql.forecast.statistics.Consumption;
import dev.partita.sql.forecast.statistics.Counter;
import dev.partita.sql.forecast.statistics.Counts;
import dev.partita.sql.forecast.statistics.PlanStatistics;
import dev.partita.sql.forecast.statistics.PlanStep;
import dev.partita.sql.forecast.statistics.RunSettings;
import dev.partita.sql.forecast.statistics.WriteTarget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The counts of one plan of a statement, summed over its sampled runs. */
final class PlanCounts {
  private static final Counter[] COUNTERS = Counter.values();

  /** What runs must share for their counts to be added. */
  record Variant(
      PlanStep root, @Nullable WriteTarget write, RunSettings settings, Set<Table> tables) {}

  /** Where units go, by the store's names. */
  record StoredTarget(String schema, String table, @Nullable String index) {}

  /** The sums of units that are kept: see {@link PlanStatistics}. */
  enum Account {
    BILLED,
    ROW_WRITES,
    ROW_READS
  }

  /** A running sum. A plan has few, so they are kept in a list. */
  private static final class Line {
    final Account account;
    final StoredTarget target;
    double items;
    double units;

    Line(Account account, StoredTarget target) {
      this.account = account;
      this.target = target;
    }
  }

  private final Variant variant;
  private final double[] counts;
  private final List<Line> lines = new ArrayList<>();

  PlanCounts(Variant variant, int steps) {
    this.variant = variant;
    this.counts = new double[steps * COUNTERS.length];
  }

  /**
   * Whether it was made from this very outline, which is quicker to tell than whether from an equal
   * one.
   */
  @SuppressWarnings("ReferenceEquality")
  boolean isOf(PlanOutline outline, RunSettings settings) {
    return variant.root == outline.root() && variant.settings.equals(settings);
  }

  synchronized void add(int step, Counter counter, double amount) {
    counts[position(step, counter)] += amount;
  }

  synchronized void add(Account account, StoredTarget target, double items, double units) {
    Line line = line(account, target);
    line.items += items;
    line.units += units;
  }

  private Line line(Account account, StoredTarget target) {
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).account == account && lines.get(i).target.equals(target)) {
        return lines.get(i);
      }
    }
    Line line = new Line(account, target);
    lines.add(line);
    return line;
  }

  @SuppressWarnings("EnumOrdinal") // The array is this object's own.
  private static int position(int step, Counter counter) {
    return step * COUNTERS.length + counter.ordinal();
  }

  synchronized PlanStatistics statistics(TargetNames names) {
    return new PlanStatistics(
        variant.root,
        variant.write,
        variant.settings,
        IntStream.range(0, counts.length / COUNTERS.length).mapToObj(this::countsOf).toList(),
        linesOf(Account.BILLED, names),
        linesOf(Account.ROW_WRITES, names),
        linesOf(Account.ROW_READS, names));
  }

  private Counts countsOf(int step) {
    return new Counts(
        Arrays.stream(COUNTERS)
            .filter(counter -> counts[position(step, counter)] != 0)
            .collect(
                Collectors.toMap(counter -> counter, counter -> counts[position(step, counter)])));
  }

  private List<Consumption> linesOf(Account account, TargetNames names) {
    return lines.stream()
        .filter(line -> line.account == account)
        .map(line -> names.named(line.target, line.items, line.units))
        .filter(Objects::nonNull)
        .toList();
  }
}
