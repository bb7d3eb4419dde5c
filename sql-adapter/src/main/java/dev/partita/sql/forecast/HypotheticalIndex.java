package dev.partita.sql.forecast;

import dev.partita.sql.forecast.statistics.ColumnStatistics;
import dev.partita.sql.forecast.statistics.Consumption;
import dev.partita.sql.forecast.statistics.Counter;
import dev.partita.sql.forecast.statistics.Counts;
import dev.partita.sql.forecast.statistics.ItemSizes;
import dev.partita.sql.forecast.statistics.KeyStatistics;
import dev.partita.sql.forecast.statistics.PlanStatistics;
import dev.partita.sql.forecast.statistics.StatementStatistics;
import dev.partita.sql.forecast.statistics.TableStatistics;
import dev.partita.sql.forecast.statistics.WorkloadStatistics;
import dev.partita.sql.forecast.statistics.WriteTarget;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A global index of every column that does not exist. The forecast of {@link #addedTo} a workload,
 * less the forecast of the workload itself, is what the index would cost a month, net of the reads
 * that it saves.
 *
 * @param partitionColumns none for a constant
 * @param derivedNameBytes the names of the attributes that each row would gain for its key, or zero
 */
public record HypotheticalIndex(
    String table,
    String name,
    List<String> partitionColumns,
    List<String> sortColumns,
    int derivedNameBytes) {
  /**
   * The workload as it would be with this index. Every write to the table keeps it up. {@code uses}
   * says how a statement would read it, or gives null for one that would not.
   */
  public WorkloadStatistics addedTo(
      WorkloadStatistics workload, Function<String, @Nullable IndexUse> uses) {
    TableStatistics seen =
        workload.tables().stream()
            .filter(each -> each.name().equals(table))
            .findFirst()
            .orElseThrow();
    TableStatistics indexed =
        new TableStatistics(
            table,
            seen.profile(),
            seen.rows(),
            seen.regions(),
            seen.columns(),
            Stream.concat(seen.keys().stream(), Stream.of(key(seen)))
                .map(key -> withDerived(key, seen))
                .toList(),
            seen.distinct());
    ExpectedTable expected = new ExpectedTable(indexed, Expectations.NONE);
    return new WorkloadStatistics(
        workload.statements().stream()
            .map(
                each ->
                    new StatementStatistics(
                        each.statement(),
                        each.calls(),
                        each.runs(),
                        each.plans().stream()
                            .map(
                                plan ->
                                    keepingUp(
                                        reading(plan, uses.apply(each.statement()), seen),
                                        expected))
                            .toList()))
            .toList(),
        workload.tables().stream().map(each -> each.equals(seen) ? indexed : each).toList());
  }

  List<String> columns() {
    return Stream.concat(partitionColumns.stream(), sortColumns.stream()).toList();
  }

  /** A derived attribute repeats its columns, in each item that holds the whole row. */
  private KeyStatistics withDerived(KeyStatistics key, TableStatistics seen) {
    if (derivedNameBytes == 0 || key.included() != null) {
      return key;
    }
    double more =
        derivedNameBytes
            + seen.columns().stream()
                .filter(column -> columns().contains(column.name()))
                .mapToDouble(ColumnStatistics::bytes)
                .sum();
    return new KeyStatistics(
        key.name(),
        key.kind(),
        key.partitionColumns(),
        key.sortColumns(),
        null,
        key.coverage(),
        new ItemSizes(
            key.sizes().buckets().stream()
                .map(
                    each ->
                        new ItemSizes.Bucket(each.items(), each.bytes() + more, each.variance()))
                .toList()),
        key.throughput(),
        key.reference());
  }

  private KeyStatistics key(TableStatistics seen) {
    double coverage = new ExpectedTable(seen, Expectations.NONE).present(columns());
    return new KeyStatistics(
        name,
        KeyStatistics.Kind.GLOBAL_INDEX,
        partitionColumns,
        sortColumns,
        null,
        coverage,
        seen.primaryKey().sizes(),
        null,
        null);
  }

  private PlanStatistics keepingUp(PlanStatistics plan, ExpectedTable indexed) {
    WriteTarget write = plan.write();
    if (write == null || write.kind() == WriteTarget.Kind.LOCK || !write.table().equals(table)) {
      return plan;
    }
    KeyStatistics key = indexed.key(name);
    double entries = key.coverage() * RowWrites.writesOfEntry(indexed, key, write);
    Consumption ofRow = new Consumption(table, name, entries, entries * indexed.writeUnits(key));
    Counts counts = plan.of(plan.root());
    // A conditional write changes its row without having read it.
    double rows =
        counts.get(Counter.ROWS_WRITTEN) > 0 ? counts.get(Counter.ROWS_WRITTEN) : plan.runs();
    return new PlanStatistics(
        plan.root(),
        write,
        plan.settings(),
        plan.counts(),
        with(plan.billed(), ofRow.times(rows)),
        with(plan.rowWrites(), ofRow.times(counts.get(Counter.ROWS_PRICED))),
        plan.rowReads());
  }

  private static List<Consumption> with(List<Consumption> lines, Consumption more) {
    return lines.isEmpty() ? lines : Stream.concat(lines.stream(), Stream.of(more)).toList();
  }

  private PlanStatistics reading(
      PlanStatistics plan, @Nullable IndexUse use, TableStatistics seen) {
    return use == null ? plan : new IndexedPlan(this, use, seen.rows(), plan).rewritten();
  }
}
