package dev.partita.sql.forecast;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.forecast.statistics.Counter;
import dev.partita.sql.forecast.statistics.Counts;
import dev.partita.sql.forecast.statistics.KeyStatistics;
import dev.partita.sql.forecast.statistics.PlanStatistics;
import dev.partita.sql.forecast.statistics.PlanStep;
import dev.partita.sql.forecast.statistics.ReadTarget;
import dev.partita.sql.forecast.statistics.StepColumn;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How many rows each step of a plan gives in production, each time that it is opened and read to
 * its end.
 */
final class RowEstimator {
  private final PlanStatistics plan;
  private final ExpectedTables tables;
  private final Set<String> assumptions;
  private final Map<Integer, PlanStep> steps = new HashMap<>();
  private final Map<Integer, RowCount> known = new HashMap<>();

  /** By the id of a READ: how many different rows it gives in a whole run, once that is known. */
  private final Map<Integer, Double> drawn = new HashMap<>();

  RowEstimator(PlanStatistics plan, ExpectedTables tables, Set<String> assumptions) {
    this.plan = plan;
    this.tables = tables;
    this.assumptions = assumptions;
    plan.root().all().forEach(step -> steps.put(step.id(), step));
  }

  /** The rows that a write changes. */
  RowCount written() {
    return plan.root().inputs().isEmpty()
        ? RowCount.constant(plan.of(plan.root()).ratio(Counter.ROWS_WRITTEN, Counter.OPENS, 1))
        : of(plan.root().inputs().get(0));
  }

  /** How many different values some columns of the table that it writes have in those rows. */
  double valuesWritten(ExpectedTable table, List<String> names) {
    double rows = written().count() * table.present(names);
    return plan.root().inputs().stream()
        .flatMap(PlanStep::all)
        .filter(
            step ->
                step.kind() == PlanStep.Kind.READ
                    && requireNonNull(step.read()).table().equals(table.name()))
        .findFirst()
        .map(
            read ->
                distinctAmong(
                    names.stream()
                        .map(name -> new StepColumn(read.id(), table.name(), name, false))
                        .toList(),
                    rows))
        .orElseGet(() -> table.distinctAmong(names, rows));
  }

  RowCount of(PlanStep step) {
    RowCount rows = known.get(step.id());
    if (rows == null) {
      rows = estimate(step);
      known.put(step.id(), rows);
    }
    return rows;
  }

  private RowCount estimate(PlanStep step) {
    Counts counts = plan.of(step);
    RowCount first = step.inputs().isEmpty() ? RowCount.ONE : of(step.inputs().get(0));
    return switch (step.kind()) {
      case READ -> keys(step).times(entriesUnderKey(step)).times(found(step) * share(step));
      case VALUES -> RowCount.constant(counts.ratio(Counter.ROWS, Counter.OPENS, 1));
      case OUTPUT, FETCH, PROJECT, REUSE, SORT, SUBQUERY, CORRELATED -> first;
      case GATE -> first.times(share(step));
      case FILTER -> first.times(selectivity(step));
      case LIMIT -> limited(first, counts);
      case JOIN, LEFT_JOIN -> first.times(fanOut(step));
      case HASH -> hashed(step, first);
      case GROUP, DISTINCT -> first.with(distinctAmong(step.columns(), first.count()));
      case TOTAL -> RowCount.ONE;
      case UNION ->
          step.inputs().stream().map(this::of).reduce(RowCount.constant(0), RowCount::plus);
      case RECURSION -> first.plus(of(step.inputs().get(1)).times(rounds(step)));
    };
  }

  private static RowCount limited(RowCount rows, Counts counts) {
    double share = counts.ratio(Counter.PASSES, Counter.OPENS, 0);
    double offset = counts.ratio(Counter.OFFSET, Counter.OPENS, 0);
    RowCount cut = rows.limitedTo(limit(counts));
    RowCount both = share == 1 ? cut : cut.times(share).plus(rows.times(1 - share));
    return both.with(Math.max(0, both.count() - offset));
  }

  /** The mean of the limits that a step had, or infinity. */
  static double limit(Counts counts) {
    return counts.ratio(Counter.ROWS, Counter.PASSES, Double.POSITIVE_INFINITY);
  }

  /**
   * The share of its openings in which its gates let a step run. A NULL key is not counted here.
   */
  double share(PlanStep step) {
    boolean lookup =
        step.read() != null && !step.sources().isEmpty() && step.subqueries().isEmpty();
    return lookup ? present(step.sources()) : plan.of(step).ratio(Counter.PASSES, Counter.OPENS, 1);
  }

  /** The rows that a join gives for each outer row. */
  RowCount fanOut(PlanStep join) {
    RowCount matches = of(join.inputs().get(1));
    return join.kind() == PlanStep.Kind.LEFT_JOIN
        ? matches.with(Math.max(1, matches.count()))
        : matches;
  }

  RowCount rounds(PlanStep recursion) {
    assumptions.add("a recursion has as many rounds, of as many rows, as were seen");
    double rounds =
        recursion
            .inputs()
            .get(1)
            .all()
            .filter(step -> step.kind() == PlanStep.Kind.VALUES)
            .mapToDouble(step -> plan.of(step).get(Counter.OPENS))
            .findFirst()
            .orElse(0);
    return new RowCount(Math.max(1, rounds / plan.runs()), Growth.KEY);
  }

  private RowCount hashed(PlanStep step, RowCount all) {
    if (step.columns().isEmpty() && step.sources().isEmpty()) {
      return all;
    }
    double values = Math.max(distinct(step.columns()), distinct(step.sources()));
    return all.times(present(step.columns()) * present(step.sources()) / values);
  }

  /** The keys or ranges that a READ asks for in one opening. */
  RowCount keys(PlanStep step) {
    ReadTarget read = requireNonNull(step.read());
    if (!read.access().isKeyed() || read.is(ReadTarget.Trait.ONE_KEY)) {
      return RowCount.ONE;
    }
    for (PlanStep subquery : step.subqueries()) {
      if (Double.isInfinite(limit(plan.of(subquery)))) {
        RowCount rows = of(subquery);
        return rows.with(
            distinctAmong(subquery.columns(), rows.count() * present(subquery.columns())));
      }
    }
    return RowCount.constant(Math.max(1, plan.of(step).ratio(Counter.KEYS, Counter.PASSES, 1)));
  }

  /** The items under one of those, if it has any. For a scan, all. */
  RowCount entriesUnderKey(PlanStep step) {
    ReadTarget read = requireNonNull(step.read());
    ExpectedTable table = tables.get(read.table());
    KeyStatistics key = table.key(read.index());
    assumptions.add(table.describeRows());
    if (!read.access().isKeyed()) {
      return new RowCount(table.entries(key), Growth.TABLE);
    } else if (read.isGet() || table.isUnique(read.keyColumns())) {
      return RowCount.ONE;
    }
    if (!table.isConstant(read.keyColumns())) {
      assumptions.add(table.describeValues(read.keyColumns()));
    }
    double entries = table.entriesUnder(key, read.keyColumns());
    double seen = table.entriesSeenUnder(key, read.keyColumns());
    double inRange = plan.of(step).ratio(Counter.WHOLE_RANGE_ITEMS, Counter.WHOLE_RANGES, 0);
    if (read.is(ReadTarget.Trait.RANGED) && seen > 0 && inRange > 0) {
      double share = Math.min(1, inRange / seen);
      assumptions.add(
          "a range of %s holds %s of its key's rows, as seen"
              .formatted(read.table(), percent(share)));
      entries *= share;
    }
    return new RowCount(entries, table.isConstant(read.keyColumns()) ? Growth.TABLE : Growth.KEY);
  }

  /**
   * The share of a READ's keys that have items. What a test never found, production is taken to
   * find.
   */
  double found(PlanStep step) {
    ReadTarget read = requireNonNull(step.read());
    ExpectedTable table = tables.get(read.table());
    Counts counts = plan.of(step);
    if (!read.access().isKeyed()) {
      return 1;
    } else if (read.isGet() || table.isUnique(read.keyColumns())) {
      return counts.get(Counter.ROWS) == 0
          ? 1
          : Math.min(1, counts.ratio(Counter.ROWS, Counter.KEYS, 1));
    }
    // Of 1,000 owners, no more have pets than pets.owner has values.
    return step.sources().isEmpty()
        ? 1
        : Math.min(1, table.distinct(read.keyColumns()) / distinct(step.sources()));
  }

  /** The share of rows that pass: by the column's values for an equality, and otherwise as seen. */
  double selectivity(PlanStep filter) {
    Counts counts = plan.of(filter);
    if (!filter.columns().isEmpty() && !confirms(filter)) {
      double values = Math.max(1, counts.get(Counter.KEYS) / plan.runs());
      double among = Math.max(distinct(filter.columns()), distinct(filter.sources()));
      for (PlanStep subquery : filter.subqueries()) {
        values = distinctAmong(subquery.columns(), of(subquery).count());
        among = Math.max(among, distinct(subquery.columns()));
      }
      return present(filter.columns()) * Math.min(1, values / among);
    }
    // A condition that no row passed is taken to be rare, and not impossible.
    double passes = counts.get(Counter.PASSES);
    double share =
        passes > 0 ? passes / counts.get(Counter.OPENS) : 0.5 / (counts.get(Counter.OPENS) + 1);
    assumptions.add(
        "a filter keeps %s of its rows, %s"
            .formatted(percent(share), passes > 0 ? "as seen" : "a guess, as none passed"));
    return share;
  }

  /** The different rows that the READ beneath some filters gives in a whole run. */
  double drawnBeneath(PlanStep step) {
    if (step.kind() == PlanStep.Kind.READ) {
      return drawn.getOrDefault(step.id(), 0.0);
    }
    return drawnBeneath(step.inputs().get(0))
        * (step.kind() == PlanStep.Kind.FILTER ? selectivity(step) : 1);
  }

  /**
   * Whether an equality only confirms what the key has found, as in {@code id = ? AND version = ?}.
   * It does if it tests a row that was asked for by its key, or has kept more rows than chance
   * would.
   */
  private boolean confirms(PlanStep filter) {
    StepColumn column = filter.columns().get(0);
    PlanStep step = requireNonNull(steps.get(column.step()));
    ReadTarget read = requireNonNull(step.read());
    ExpectedTable table = tables.get(read.table());
    Counts counts = plan.of(filter);
    if (counts.get(Counter.PASSES) == 0 || !read.access().isKeyed()) {
      return false;
    } else if (step.sources().isEmpty() && (read.isGet() || table.isUnique(read.keyColumns()))) {
      return true;
    }
    double byChance =
        Math.max(1, counts.get(Counter.KEYS) / plan.runs())
            / Math.max(1, table.seen.distinctIn(List.of(column.name())));
    return counts.get(Counter.PASSES) == counts.get(Counter.OPENS)
        && Math.pow(byChance, counts.get(Counter.OPENS)) < 0.01;
  }

  void setDrawn(PlanStep read, double rows) {
    drawn.put(read.id(), rows);
  }

  /**
   * How many different values some columns have in so many rows of a result. Without columns, all
   * differ.
   */
  double distinctAmong(List<StepColumn> columns, double rows) {
    double product = columns.isEmpty() ? rows : 1;
    for (List<StepColumn> ofOneRead : byRead(columns)) {
      PlanStep step = requireNonNull(steps.get(ofOneRead.get(0).step()));
      ReadTarget read = requireNonNull(step.read());
      ExpectedTable table = tables.get(read.table());
      List<String> names = Lists.transform(ofOneRead, StepColumn::name);
      double different = Math.min(rows, drawn.getOrDefault(step.id(), rows));
      boolean once = !read.is(ReadTarget.Trait.REPEATED);
      if (read.keyColumns().containsAll(names)) {
        double keys =
            once ? keys(step).count() : different / Math.max(1, entriesUnderKey(step).count());
        product *= Math.min(different, keys);
      } else if (once
          && read.is(ReadTarget.Trait.ONE_KEY)
          && table.isUnique(Sets.union(Set.copyOf(names), Set.copyOf(read.keyColumns())))) {
        product *= different;
      } else {
        assumptions.add(table.describeValues(names));
        double values = table.distinctAmong(names, different);
        KeyStatistics key = table.key(read.index());
        if (!read.access().isKeyed()
            && key.partitionColumns().containsAll(names)
            && drawn.containsKey(step.id())) {
          // A scan gives each partition key's rows together.
          values =
              Math.min(
                  values,
                  Math.ceil(
                      drawn.get(step.id()) / table.entriesUnder(key, key.partitionColumns())));
        }
        product *= values;
      }
    }
    return Math.min(rows, product);
  }

  /** How many different values they have in their whole tables. */
  double distinct(List<StepColumn> columns) {
    double product = 1;
    for (List<StepColumn> ofOneRead : byRead(columns)) {
      ExpectedTable table = tables.get(ofOneRead.get(0).table());
      List<String> names = Lists.transform(ofOneRead, StepColumn::name);
      if (!table.isUnique(names)) {
        assumptions.add(table.describeValues(names));
      }
      product *= table.distinct(names);
    }
    return product;
  }

  private double present(List<StepColumn> columns) {
    return columns.stream()
        .filter(StepColumn::nullable)
        .mapToDouble(column -> tables.get(column.table()).present(List.of(column.name())))
        .reduce(1, (a, b) -> a * b);
  }

  private static Collection<List<StepColumn>> byRead(List<StepColumn> columns) {
    return columns.stream()
        .collect(Collectors.groupingBy(StepColumn::step, TreeMap::new, Collectors.toList()))
        .values();
  }

  private static String percent(double share) {
    return Amounts.rounded(100 * share) + "%";
  }
}
