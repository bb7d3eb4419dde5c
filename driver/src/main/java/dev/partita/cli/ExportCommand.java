package dev.partita.cli;

import dev.partita.database.DatabaseUrl;
import dev.partita.jdbc.ExportOptions;
import dev.partita.jdbc.internal.error.SqlErrors;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code partita export}. */
@CommandLine.Command(
    name = "export",
    description = "Write a table's rows, or its definition, to a file.")
final class ExportCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "URL", description = Main.ANY_URL)
  String url = "";

  @Parameters(index = "1", paramLabel = "TABLE", description = "The table to write.")
  String table = "";

  @Parameters(
      index = "2",
      paramLabel = "FILE",
      description =
          "Ends in .csv, .tsv, .json or .jsonl, then .gz or .zst to compress; or for a definition in .yaml or .tf.")
  Path file = Path.of("");

  @Option(
      names = "--format",
      paramLabel = "csv|tsv|json|jsonl|dynamodb|cloudformation|terraform",
      description = "The default is the one that the file's name gives.")
  ExportOptions.@Nullable Format format;

  @Option(
      names = "--where",
      paramLabel = "SQL",
      description = "Only the rows that meet this condition. One on the key needs no scan.")
  @Nullable String where;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "Records how far it is, so that the same command goes on if it is stopped.")
  @Nullable Path checkpoint;

  @Override
  public Integer call() throws SQLException {
    SqlErrors.run(() -> DatabaseUrl.parse(url, null).checkExists());
    return new TransferRunner("exported from")
        .run(
            url,
            (connection, progress) ->
                connection.exportTable(
                    table, file, new ExportOptions(format, where, progress, checkpoint)));
  }
}
