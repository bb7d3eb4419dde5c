package dev.partita.cli;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.report.Baseline;
import dev.partita.report.ExpectationsFile;
import dev.partita.report.Report;
import dev.partita.report.render.HtmlReport;
import dev.partita.report.render.JsonReport;
import dev.partita.report.render.MarkdownReport;
import dev.partita.report.run.RunDirectory;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.forecast.Expectations;
import dev.partita.transfer.DatabaseFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code partita report}. */
@CommandLine.Command(
    name = "report",
    description = "Render the report of a test run again, and hold it to a baseline.")
final class ReportCommand implements Callable<Integer> {
  enum Rendering {
    HTML,
    JSON,
    MARKDOWN
  }

  static final class BaselineOptions {
    @Option(
        names = "--baseline",
        required = true,
        paramLabel = "FILE",
        description =
            "Exit with 1 if a statement is new and scans, has a worse access or growth, or costs a tenth more.")
    Path file = Path.of("");

    @Option(names = "--update", description = "Accept the run, and write it to the baseline.")
    boolean update;
  }

  @Parameters(paramLabel = "DIR", description = "What -Dpartita.report named when the tests ran.")
  Path directory = Path.of("");

  @Option(
      names = "--expect",
      paramLabel = "FILE",
      description =
          "Rate, rows, distinct values and prices as YAML, in place of the run's -Dpartita.expect.")
  @Nullable Path expect;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "html (the default) writes DIR/index.html. json and markdown go to standard output.")
  Rendering format = Rendering.HTML;

  @ArgGroup(exclusive = false)
  @Nullable BaselineOptions baseline;

  @Override
  public Integer call() throws SQLException, IOException {
    Path file = expect;
    Expectations stated = file == null ? null : SqlErrors.call(() -> ExpectationsFile.read(file));
    RunDirectory run = new RunDirectory(directory);
    Report report = run.read(stated);
    if (!report.errors().isEmpty()) {
      report.errors().forEach(error -> StandardStreams.note("Error: " + error));
      return ExitCode.SOFTWARE;
    }
    if (baseline != null && baseline.update) {
      update(baseline.file, report);
    } else if (baseline != null) {
      report = report.against(Baseline.read(baseline.file));
    }
    render(report, run.page());
    List<Baseline.Regression> regressions = report.regressions();
    return regressions == null ? ExitCode.OK : verdict(regressions);
  }

  /** Reading the old one first also keeps a mistyped name from replacing some other file. */
  private static void update(Path file, Report report) throws SQLException, IOException {
    SqlErrors.run(() -> DatabaseFiles.refuseToWrite(file));
    Baseline old =
        Files.exists(file) && Files.size(file) > 0 ? Baseline.read(file) : Baseline.EMPTY;
    old.updatedTo(report).write(file);
    StandardStreams.note(
        "Wrote the baseline %s, with %s."
            .formatted(file, Amounts.count(report.statements().size(), "statement")));
  }

  private void render(Report report, Path page) throws IOException {
    switch (format) {
      case JSON -> StandardStreams.print(JsonReport.text(report).stripTrailing());
      case MARKDOWN -> StandardStreams.print(MarkdownReport.text(report).stripTrailing());
      case HTML -> {
        HtmlReport.write(page, report);
        StandardStreams.print(
            StandardStreams.escape(
                "%s %s a month. %d of %s will not scale. Wrote %s."
                    .formatted(
                        report.currency(),
                        Amounts.money(report.forecast().monthlyCost()),
                        report.unscalable().size(),
                        Amounts.count(report.statements().size(), "statement"),
                        page)));
      }
    }
  }

  /** Not through {@code note}, which would take {@code password=?} for a secret. */
  private static int verdict(List<Baseline.Regression> regressions) {
    for (Baseline.Regression regression : regressions) {
      StandardStreams.ERR.println(StandardStreams.escape(regression.statement()));
      StandardStreams.ERR.println("  " + regression.reason());
      if (regression.callSite() != null) {
        StandardStreams.ERR.println(StandardStreams.escape("  at " + regression.callSite()));
      }
    }
    StandardStreams.note(
        regressions.isEmpty()
            ? "No statement is worse than the baseline."
            : "Worse than the baseline: "
                + Amounts.count(regressions.size(), "statement")
                + ". Mend that, or accept it with --update.");
    return regressions.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
