package dev.partita.report.run;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.partita.report.Report;
import dev.partita.report.ReportFiles;
import dev.partita.report.ReportJson;
import dev.partita.report.RunStatistics;
import dev.partita.report.StatisticsMerger;
import dev.partita.report.render.HtmlReport;
import dev.partita.sql.forecast.Expectations;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The directory of a run's report. Each JVM adds its statistics to the one file there as it ends,
 * and writes the page again, so the last leaves a page of them all.
 */
public record RunDirectory(Path directory) {
  private static final String STATISTICS = "statistics.json";
  private static final String AGAIN = "Run the tests again with -Dpartita.report=";

  /**
   * The file of statistics.
   *
   * @param build the one whose JVM wrote it last
   * @param expectations those of that JVM's {@code partita.expect}
   */
  record Stored(
      String build, long writtenMillis, Expectations expectations, RunStatistics statistics) {}

  private interface Work<T> {
    T run() throws IOException;
  }

  public Path page() {
    return directory.resolve("index.html");
  }

  /** Removes what an earlier run left, which would pass for this one's if this JVM were killed. */
  void begin(BuildIdentity build) throws IOException {
    Files.createDirectories(directory);
    locked(
        () -> {
          if (Files.exists(file()) && owned(build) == null) {
            Files.deleteIfExists(page());
            Files.delete(file());
          }
          return true;
        });
  }

  /** Adds a JVM's statistics to those of its run, and writes the page. */
  Report add(BuildIdentity build, RunStatistics statistics, Expectations expectations)
      throws IOException {
    Files.createDirectories(directory);
    return locked(
        () -> {
          Stored earlier = owned(build);
          RunStatistics sum =
              earlier == null
                  ? statistics
                  : new StatisticsMerger().add(earlier.statistics).add(statistics).sum();
          // One JVM of a run may lack the property.
          Expectations all =
              earlier == null ? expectations : earlier.expectations.and(expectations);
          Report report = report(sum, all);
          HtmlReport.write(page(), report);
          ReportFiles.replace(
              "the statistics",
              file(),
              ReportJson.compact(new Stored(build.id(), System.currentTimeMillis(), all, sum)));
          return report;
        });
  }

  /** The report of what is there. With no {@code expectations}, by those that the run had. */
  public Report read(@Nullable Expectations expectations) throws IOException {
    if (!Files.isRegularFile(file())) {
      throw new IOException(
          "There are no statistics in %s. Run the tests with -Dpartita.report=%s first."
              .formatted(directory, directory));
    }
    Stored stored = ReportJson.read(file(), Stored.class, AGAIN + directory + ".");
    return report(stored.statistics, expectations != null ? expectations : stored.expectations);
  }

  private static Report report(RunStatistics statistics, Expectations expectations) {
    int databases = statistics.databases();
    return Report.ofRun(
        "a run with " + databases + (databases == 1 ? " database" : " databases"),
        statistics,
        expectations);
  }

  private Path file() {
    return directory.resolve(STATISTICS);
  }

  /** Null if there is none, or it is another run's. */
  private @Nullable Stored owned(BuildIdentity build) {
    try {
      Stored stored = ReportJson.read(file(), Stored.class, "");
      return build.owns(stored.build, Instant.ofEpochMilli(stored.writtenMillis)) ? stored : null;
    } catch (IOException absentOrOfAnotherVersion) {
      return null;
    }
  }

  /** A file lock keeps other processes out, and an interned string other copies of this class. */
  private <T> T locked(Work<T> work) throws IOException {
    synchronized ("dev.partita.report.lock".intern()) {
      try (FileChannel channel = FileChannel.open(directory.resolve(".lock"), CREATE, WRITE)) {
        channel.lock();
        return work.run();
      }
    }
  }
}
