package dev.partita.cli;

import dev.partita.database.BackupRunner;
import dev.partita.database.DatabaseUrl;
import dev.partita.jdbc.internal.error.SqlErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** {@code partita backup}. */
@CommandLine.Command(
    name = "backup",
    description = "Copy one moment of a database on disk, open or closed, and verify the copy.")
final class BackupCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "URL", description = "jdbc:partita:file:DIR")
  String url = "";

  @Parameters(index = "1", paramLabel = "DIR", description = "A new or an empty directory.")
  Path directory = Path.of("");

  @Override
  public Integer call() throws SQLException, IOException {
    String extent = SqlErrors.call(() -> BackupRunner.run(DatabaseUrl.parse(url, null), directory));
    StandardStreams.print(
        "Backed up to %s. Checked %s."
            .formatted(StandardStreams.escape(directory.toString()), extent));
    return ExitCode.OK;
  }
}
