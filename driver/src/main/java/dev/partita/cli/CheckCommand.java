package dev.partita.cli;

import dev.partita.database.CheckRunner;
import dev.partita.database.DatabaseUrl;
import dev.partita.jdbc.internal.error.SqlErrors;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** {@code partita check}. */
@CommandLine.Command(
    name = "check",
    description = "Verify a closed database's checksums, and every index against its table.")
final class CheckCommand implements Callable<Integer> {

  @Parameters(paramLabel = "URL", description = "jdbc:partita:file:DIR")
  String url = "";

  @Override
  public Integer call() throws SQLException, IOException {
    List<String> faults = new ArrayList<>();
    String extent =
        SqlErrors.call(() -> CheckRunner.run(DatabaseUrl.parse(url, null), faults::add));
    for (String fault : faults) {
      StandardStreams.print(StandardStreams.escape(fault));
    }
    StandardStreams.print(
        (faults.isEmpty() ? "No faults" : "Faults") + " found. Checked " + extent + ".");
    return faults.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
