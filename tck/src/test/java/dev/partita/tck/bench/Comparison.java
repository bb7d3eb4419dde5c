package dev.partita.tck.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** Runs each benchmark on Partita and on its peer, and prints the table of docs/performance.md. */
public final class Comparison {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** {@code target} is the peer's time over Partita's, or 0 for a row that has none. */
  private record Work(String title, String benchmark, Engine peer, int threads, double target) {
    Engine partita() {
      return peer == Engine.SQLITE ? Engine.PARTITA_FILE : Engine.PARTITA_MEM;
    }
  }

  private static final List<Work> TABLE =
      List.of(
          new Work("prepared get", "Statements.get", Engine.H2_MEM, 1, 2),
          new Work("get with changing literals", "Statements.literals", Engine.H2_MEM, 1, 2),
          new Work("100 rows of one partition", "Statements.partition", Engine.H2_MEM, 1, 2),
          new Work(
              "20 rows joined to another table by key", "Statements.join", Engine.H2_MEM, 1, 1.5),
          new Work("single-row insert", "Statements.insert", Engine.H2_MEM, 1, 1.5),
          new Work("update by key", "Statements.update", Engine.H2_MEM, 1, 1.5),
          new Work(
              "new database, a table, ten inserts, ten reads, shut down",
              "Lifetime.warm",
              Engine.H2_MEM,
              1,
              1),
          new Work("JVM start to the end of that", "Lifetime.cold", Engine.H2_MEM, 1, 0),
          new Work("get, on disk", "Statements.get", Engine.SQLITE, 1, 1.5),
          new Work("100 rows, on disk", "Statements.partition", Engine.SQLITE, 1, 1.5),
          new Work("durable single-row commit", "Statements.insert", Engine.SQLITE, 1, 1),
          new Work("durable commits from 8 threads", "Statements.insert", Engine.SQLITE, 8, 2),
          new Work("YCSB A: 50% reads, 50% updates", "Ycsb.a", Engine.H2_MEM, CORES, 1.5),
          new Work("YCSB B: 95% reads, 5% updates", "Ycsb.b", Engine.H2_MEM, CORES, 1.5),
          new Work("YCSB C: reads", "Ycsb.c", Engine.H2_MEM, CORES, 1.5),
          new Work("YCSB E: 95% short scans, 5% inserts", "Ycsb.e", Engine.H2_MEM, CORES, 1.5));

  private Comparison() {}

  public static void main(String[] arguments) throws RunnerException {
    Pattern only = Pattern.compile(System.getProperty("bench.only", ""));
    System.out.println("| Work | Peer | Partita, µs | Peer, µs | Ratio | Target |");
    System.out.println("| --- | --- | --- | --- | --- | --- |");
    for (Work work : TABLE) {
      if (only.matcher(work.title).find()) {
        Statistics ours = measure(work, work.partita());
        Statistics theirs = measure(work, work.peer);
        System.out.printf(
            Locale.ROOT,
            "| %s | %s | %s | %s | %.2f | %s |%n",
            work.title,
            work.peer == Engine.SQLITE ? "SQLite" : "H2",
            micros(ours),
            micros(theirs),
            ours.getMean() / theirs.getMean(),
            work.target == 0 ? "" : rounded(work.target));
      }
    }
  }

  /** The {@link #rate} of each measured second. */
  private static Statistics measure(Work work, Engine engine) throws RunnerException {
    RunResult run =
        new Runner(
                new OptionsBuilder()
                    .include(work.benchmark + "$")
                    .param("engine", engine.name())
                    .threads(work.threads)
                    .mode(Mode.Throughput)
                    .timeUnit(TimeUnit.MICROSECONDS)
                    .forks(Integer.getInteger("bench.forks", 2))
                    .warmupIterations(5)
                    .warmupTime(TimeValue.seconds(1))
                    .measurementIterations(5)
                    .measurementTime(TimeValue.seconds(1))
                    .jvmArgs("-Xms6g", "-Xmx6g", "-XX:+AlwaysPreTouch")
                    .shouldFailOnError(true)
                    .output("target/bench-" + engine + ".log")
                    .build())
            .runSingle();
    return new ListStatistics(
        run.getBenchmarkResults().stream()
            .flatMap(fork -> fork.getIterationResults().stream())
            .mapToDouble(second -> rate(work, second))
            .toArray());
  }

  /**
   * Operations a microsecond, over all threads. JMH would add up the threads' own rates, which
   * rewards starving some: one that sleeps for most of a second is timed only from when it wakes.
   */
  private static double rate(Work work, IterationResult second) {
    return work.threads == 1
        ? second.getPrimaryResult().getScore()
        : (double) second.getMetadata().getMeasuredOps()
            / second.getParams().getTime().convertTo(TimeUnit.MICROSECONDS);
  }

  private static String micros(Statistics rate) {
    return "%s ± %.0f%%"
        .formatted(rounded(1 / rate.getMean()), 100 * rate.getStandardDeviation() / rate.getMean());
  }

  static String rounded(double value) {
    return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
