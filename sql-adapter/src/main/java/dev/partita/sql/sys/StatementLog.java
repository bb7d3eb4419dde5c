package dev.partita.sql.sys;

import com.google.common.collect.Maps;
import dev.partita.sql.Execution;
import dev.partita.sql.cost.StatementTotals;
import dev.partita.sql.forecast.Expectations;
import dev.partita.sql.forecast.sampling.RowSamples;
import dev.partita.sql.forecast.sampling.StatementSampler;
import dev.partita.sql.forecast.sampling.StatisticsCollector;
import dev.partita.sql.forecast.statistics.WorkloadStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What is known of each statement shape in one database: its summed cost, and samples of its runs.
 */
public final class StatementLog {
  /** Shapes past this many are summed together, so that the log cannot grow without end. */
  static final int MOST_SHAPES = 10_000;

  private static final String OTHERS = "(other statements)";

  private final Map<String, StatementSampler> shapes = new ConcurrentHashMap<>();
  private volatile Expectations expectedByFile = Expectations.NONE;
  private volatile boolean fileIsShared;
  private final RowSamples rows = new RowSamples();
  private final AtomicInteger definitions = new AtomicInteger();

  /** The stores of the latest sessions by schema, through which the forecast sees their tables. */
  private final Map<String, Supplier<StatisticsCollector.Source>> sources =
      new ConcurrentHashMap<>();

  private volatile Expectations expectations = Expectations.NONE;

  public StatementTotals of(String shape) {
    return sampler(shape).totals();
  }

  private StatementSampler sampler(String shape) {
    StatementSampler known = shapes.get(shape);
    return known != null
        ? known
        : shapes.computeIfAbsent(
            shapes.size() < MOST_SHAPES ? shape : OTHERS, unused -> new StatementSampler());
  }

  /**
   * Counts a run of a plan in a call of {@code shape}. Most runs pay no more than that, and get
   * null. The rest get the sampler, to start with.
   */
  public @Nullable StatementSampler countRun(String shape, Execution execution) {
    StatementSampler sampler = sampler(shape);
    execution.meter().setShape(sampler.totals());
    if (execution.isSetUp()) {
      return sampler.ofSetUp(definitions.get());
    }
    return sampler.samples(execution.meter().countRun(), definitions.get()) ? sampler : null;
  }

  public RowSamples rows() {
    return rows;
  }

  /** Notes that a definition has changed, and plans with it. */
  public void redefined() {
    definitions.incrementAndGet();
  }

  /** Forgets the statements. What they showed of the tables' rows stays. */
  public void reset() {
    shapes.clear();
  }

  public Map<String, StatementTotals> all() {
    return new TreeMap<>(Maps.transformValues(shapes, StatementSampler::totals));
  }

  /** Notes how to look at the tables of a schema. */
  public void reach(String schema, Supplier<StatisticsCollector.Source> source) {
    sources.put(schema, source);
  }

  /** What a forecast rests on. It is free, and best asked while the stores are open. */
  public WorkloadStatistics statistics() {
    return new StatisticsCollector(rows, sources.values().stream().map(Supplier::get).toList())
        .collect(shapes);
  }

  /** What {@code CALL sys.expect_rows} and its kin have said. */
  public Expectations expectations() {
    return expectations;
  }

  /** Those of {@code partita.expect}, whose names are yet to be looked up. */
  public Expectations expectedByFile() {
    return expectedByFile;
  }

  /**
   * With {@code shared}, a name that this database lacks may be another's, and is no error here.
   */
  public void expectByFile(Expectations stated, boolean shared) {
    expectedByFile = stated;
    fileIsShared = shared;
  }

  /** Those of the file and then those stated in SQL, for a workload with these tables. */
  public Expectations expectations(WorkloadStatistics workload) {
    Expectations known =
        fileIsShared
            ? expectedByFile.known(workload.tables(), unknown -> {})
            : expectedByFile.resolved(workload.tables());
    return known.and(expectations);
  }

  public synchronized void expect(UnaryOperator<Expectations> change) {
    expectations = change.apply(expectations);
  }
}
