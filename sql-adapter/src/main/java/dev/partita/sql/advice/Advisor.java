package dev.partita.sql.advice;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import dev.partita.sql.forecast.Expectations;
import dev.partita.sql.forecast.Forecast;
import dev.partita.sql.forecast.HypotheticalIndex;
import dev.partita.sql.forecast.StatementForecast;
import dev.partita.sql.forecast.TableForecast;
import dev.partita.sql.forecast.statistics.Consumption;
import dev.partita.sql.forecast.statistics.KeyStatistics;
import dev.partita.sql.forecast.statistics.TableStatistics;
import dev.partita.sql.forecast.statistics.WorkloadStatistics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Weighs findings at the sizes that are expected: which of them matter, and what each cure saves.
 * It needs no database, so stored findings can be weighed again at other sizes.
 */
public final class Advisor {
  private final WorkloadByTable workload;
  private final Expectations expectations;
  private final Forecast forecast;
  private final String currency;
  private final Map<String, StatementForecast> statements;
  private final ListMultimap<String, TableForecast> payers;
  private final SetMultimap<String, String> indexesRead = HashMultimap.create();
  private final List<Advice> advice = new ArrayList<>();

  /** By table and key, the index that is advised. Several findings may share one. */
  private final Table<String, String, String> indexNames = HashBasedTable.create();

  private final WorkloadByTable cured;

  /** {@code currency} is what the prices are in. */
  public Advisor(
      Findings findings, WorkloadStatistics workload, Expectations expectations, String currency) {
    this.currency = currency;
    this.workload = new WorkloadByTable(workload);
    this.expectations = expectations;
    this.forecast = Forecast.of(workload, expectations);
    this.statements = Maps.uniqueIndex(forecast.statements(), StatementForecast::statement);
    this.payers = Multimaps.index(forecast.tables(), TableForecast::table);
    this.cured = new WorkloadByTable(workload);
    for (StatementForecast statement : forecast.statements()) {
      for (Consumption read : statement.reads()) {
        if (read.index() != null) {
          indexesRead.put(read.table(), read.index());
        }
      }
    }
    // The dearest gets the plainest name for its index.
    findings.reads().stream()
        .sorted(Comparator.comparingDouble(finding -> -finding.seen().units()))
        .forEach(this::weigh);
    findings.loops().forEach(this::weigh);
    findings.tables().forEach(this::weigh);
    advice.sort(
        Comparator.comparing(
                (Advice each) -> -Objects.requireNonNullElse(each.monthlySaving(), 0.0))
            .thenComparing(Advice::kind)
            .thenComparing(Advice::table));
  }

  /** The greatest saving first. */
  public List<Advice> advice() {
    return List.copyOf(advice);
  }

  public Forecast forecast() {
    return forecast;
  }

  /** The workload as it would be with every index that is advised. */
  public WorkloadStatistics cured() {
    return cured.whole();
  }

  private void weigh(ReadFinding finding) {
    TableForecast size = payer(finding.table(), finding.index());
    boolean staysSmall = size != null && size.sizeBytes() <= finding.seen().scanBudget();
    if (finding.scan() && staysSmall && finding.seen().refusals() == 0) {
      return;
    }
    ProposedIndex index = finding.cure().index();

    if (index != null) {
      index = named(index, finding.table());
    }
    HypotheticalIndex trial =
        index == null || workload.table(finding.table()) == null
            ? null
            : new HypotheticalIndex(
                finding.table(),
                index.name(),
                index.partitionColumns(),
                index.sortColumns(),
                index.derivedNameBytes());
    IndexGain gain = trial == null ? null : IndexGain.of(finding, trial, workload, expectations);
    ReadAdvice words =
        new ReadAdvice(finding, index, gain, size, statements(finding).toList(), currency);
    if (words.matters()) {
      Advice given = words.advice();
      advice.add(given);
      if (index != null && (given.remedy() != null || given.rewrite() != null)) {
        boolean isNew = indexNames.put(finding.table(), index.key(), index.name()) == null;
        if (trial != null && isNew) {
          cured.put(trial.addedTo(cured.partFor(finding), finding::useBy));
        }
      }
    }
  }

  private ProposedIndex named(ProposedIndex index, String table) {
    TableStatistics seen = workload.table(table);
    Stream<String> existing =
        seen == null
            ? Stream.empty()
            : seen.keys().stream().map(KeyStatistics::name).filter(Objects::nonNull);
    Stream<String> advised =
        indexNames.row(table).entrySet().stream()
            .filter(each -> !each.getKey().equals(index.key()))
            .map(Map.Entry::getValue);
    return index.namedApartFrom(Stream.concat(existing, advised).toList());
  }

  private Stream<StatementForecast> statements(ReadFinding finding) {
    return finding.statements().keySet().stream().map(statements::get).filter(Objects::nonNull);
  }

  private void weigh(QueryLoop loop) {
    StatementForecast query = statements.get(loop.statement());
    advice.add(loop.advice(query == null ? null : query.monthlyCost()));
  }

  /** An index that one database left unused may be read in another. */
  private void weigh(TableFinding finding) {
    if (finding.kind() != Advice.Kind.UNUSED_INDEX) {
      advice.add(finding.advice(null));
    } else if (!indexesRead.containsEntry(finding.table(), finding.subject())) {
      TableForecast index = payer(finding.table(), finding.subject());
      advice.add(finding.advice(index == null ? null : index.onDemandCost() + index.storageCost()));
    }
  }

  private @Nullable TableForecast payer(String table, @Nullable String index) {
    return payers.get(table).stream()
        .filter(each -> Objects.equals(each.index(), index))
        .findFirst()
        .orElse(null);
  }
}
