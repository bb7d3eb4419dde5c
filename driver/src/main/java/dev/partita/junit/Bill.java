package dev.partita.junit;

import dev.partita.jdbc.ConsumedCapacity;
import dev.partita.jdbc.internal.value.PublicCosts;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.cost.Cost;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** What a block consumed. A failed assertion names the statements at fault, dearest first. */
public final class Bill {
  private static final int MOST_SHOWN = 10;
  private static final int LONGEST_SQL = 500;

  private final List<Charge> lines;

  /**
   * One run of a statement, a batch or a commit.
   *
   * @param sql its text; for a batch, that of its first entry
   * @param cost what it consumed during the block
   */
  public record Line(String sql, ConsumedCapacity cost) {}

  record Charge(String sql, Cost cost) {}

  Bill(List<Charge> lines) {
    this.lines = lines;
  }

  /** The statements, failed ones too. */
  public List<Line> lines() {
    return lines.stream().map(line -> new Line(line.sql(), PublicCosts.of(line.cost()))).toList();
  }

  public double readUnits() {
    return sum(lines, Cost::readUnits);
  }

  public double writeUnits() {
    return sum(lines, Cost::writeUnits);
  }

  /** How many requests the store was sent. */
  public long requests() {
    return (long) sum(lines, Cost::requests);
  }

  /** Fails if any statement read without a key, by a scan or a fan-out, however small the table. */
  public Bill assertNoScan() {
    List<Charge> scans =
        lines.stream()
            .filter(line -> line.cost().access() != null && !line.cost().access().isKeyed())
            .toList();
    if (!scans.isEmpty()) {
      throw new AssertionError(
          "Expected no scan, but the block read without a key:" + list(scans, Cost::readUnits));
    }
    return this;
  }

  public Bill assertReadUnitsAtMost(double units) {
    return assertAtMost(units, "read unit", Cost::readUnits);
  }

  public Bill assertWriteUnitsAtMost(double units) {
    return assertAtMost(units, "write unit", Cost::writeUnits);
  }

  /** Catches a query in a loop, whose every run is cheap. */
  public Bill assertRequestsAtMost(long requests) {
    return assertAtMost((double) requests, "request", Cost::requests);
  }

  private Bill assertAtMost(double most, String unit, ToDoubleFunction<Cost> amount) {
    if (!(most >= 0)) {
      throw new IllegalArgumentException("The limit cannot be " + most + ". Give zero or more.");
    }
    double used = sum(lines, amount);
    if (used > most) {
      List<Charge> users =
          lines.stream().filter(line -> amount.applyAsDouble(line.cost()) > 0).toList();
      throw new AssertionError(
          "Expected at most %s, but the block used %s:%s"
              .formatted(Amounts.count(most, unit), Amounts.units(used), list(users, amount)));
    }
    return this;
  }

  private static double sum(List<Charge> lines, ToDoubleFunction<Cost> amount) {
    return lines.stream().map(Charge::cost).mapToDouble(amount).sum();
  }

  /** The runs of one statement are shown together. */
  private static String list(List<Charge> lines, ToDoubleFunction<Cost> amount) {
    Collection<List<Charge>> groups =
        lines.stream()
            .collect(Collectors.groupingBy(Charge::sql, LinkedHashMap::new, Collectors.toList()))
            .values();
    return groups.stream()
            .sorted(Comparator.comparingDouble(runs -> -sum(runs, amount)))
            .limit(MOST_SHOWN)
            .map(Bill::describe)
            .collect(Collectors.joining())
        + (groups.size() > MOST_SHOWN ? "\n  and " + (groups.size() - MOST_SHOWN) + " more" : "");
  }

  private static String describe(List<Charge> runs) {
    String sql = runs.get(0).sql();
    return "\n  "
        + (sql.length() > LONGEST_SQL ? sql.substring(0, LONGEST_SQL) + "..." : sql)
        + "\n    "
        + (runs.size() > 1 ? runs.size() + " runs: " : "")
        + PublicCosts.describe(PublicCosts.sum(runs.stream().map(Charge::cost).toList()));
  }

  @Override
  public String toString() {
    return Amounts.count(lines.size(), "statement")
        + list(lines, cost -> cost.readUnits() + cost.writeUnits());
  }
}
