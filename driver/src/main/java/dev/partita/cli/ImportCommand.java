package dev.partita.cli;

import com.google.common.base.Splitter;
import dev.partita.jdbc.ImportOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code partita import}. */
@CommandLine.Command(
    name = "import",
    sortOptions = false,
    description =
        "Load CSV, JSON, DynamoDB JSON, Workbench models and table definitions, all or none.")
final class ImportCommand implements Callable<Integer> {

  @Parameters(index = "0", paramLabel = "URL", description = "jdbc:partita:file:DIR")
  String url = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE",
      description = "UTF-8, plain or gzipped.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "T",
      description =
          "The table to fill. The default is the one that a file names, or the file's own name.")
  @Nullable String table;

  @Option(
      names = "--key",
      paramLabel = "PK[,SK...]",
      description = "The key of a table that must be created.")
  String key = "";

  @Override
  public Integer call() throws IOException {
    // Looked for first, so that a mistyped name does not create a database.
    for (Path file : files) {
      if (Files.notExists(file)) {
        throw new IOException("There is no file " + file + ".");
      }
    }
    List<String> keyNames = Splitter.on(',').trimResults().omitEmptyStrings().splitToList(key);
    return new TransferRunner("imported into")
        .run(
            url,
            (connection, progress) ->
                connection.importFiles(files, new ImportOptions(table, keyNames, progress)));
  }
}
