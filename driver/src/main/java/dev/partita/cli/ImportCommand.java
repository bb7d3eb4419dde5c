package dev.partita.cli;

import com.google.common.base.Splitter;
import dev.partita.jdbc.ImportOptions;
import java.io.IOException;
import java.nio.charset.Charset;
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
        "Load CSV, JSON, DynamoDB's exports, table definitions and SQL dumps, all or none.")
final class ImportCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "URL", description = Main.ANY_URL)
  String url = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "FILE|FOLDER",
      description = "Plain, or packed by gzip or zstd.")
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

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      converter = CharsetName.class,
      description = "Such as windows-1252. The default is UTF-8, or what a byte order mark says.")
  Charset encoding = ImportOptions.DEFAULTS.encoding();

  @Option(
      names = "--on-conflict",
      paramLabel = "fail|skip|replace",
      description = "What a row does whose key is taken. The default is fail.")
  ImportOptions.OnConflict onConflict = ImportOptions.DEFAULTS.onConflict();

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "Records how far it is, so that the same command goes on if it is stopped.")
  @Nullable Path checkpoint;

  static final class CharsetName implements CommandLine.ITypeConverter<Charset> {
    @Override
    public Charset convert(String name) {
      try {
        return Charset.forName(name);
      } catch (IllegalArgumentException unknown) {
        throw new CommandLine.TypeConversionException(
            name + " is not a charset. Give one such as UTF-8, UTF-16LE or windows-1252.");
      }
    }
  }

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
                connection.importFiles(
                    files,
                    new ImportOptions(
                        table, keyNames, encoding, onConflict, progress, checkpoint)));
  }
}
