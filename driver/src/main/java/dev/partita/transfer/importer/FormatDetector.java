package dev.partita.transfer.importer;

import dev.partita.store.error.ErrorCode;
import dev.partita.transfer.csv.CsvReader;
import dev.partita.transfer.json.JsonFiles;
import dev.partita.transfer.json.YamlTree;
import dev.partita.transfer.source.ImportSource;
import dev.partita.transfer.source.InputFile;
import java.io.IOException;
import java.io.Reader;

/** Tells a file's format by its extension or, failing that, by its first character. */
final class FormatDetector {
  private FormatDetector() {}

  static ImportSource detect(InputFile file) throws IOException {
    return switch (file.name().extension()) {
      case "csv", "tsv" -> CsvReader.source(file);
      case "json", "jsonl", "ndjson" -> JsonFiles.source(file);
      case "yaml", "yml" -> yaml(file);
      case "template" -> startsAsJson(file) ? JsonFiles.source(file) : yaml(file);
      case "xls", "xlsx", "ods", "zip", "zst", "parquet", "ion", "xml", "sql" ->
          throw ErrorCode.NOT_SUPPORTED.error(
              "Files of this kind cannot be imported. Use CSV or JSON, plain or gzipped; run SQL with partita sql -f.");
      default -> startsAsJson(file) ? JsonFiles.source(file) : CsvReader.source(file);
    };
  }

  private static ImportSource yaml(InputFile file) throws IOException {
    return JsonFiles.definitions(file, YamlTree.read(file));
  }

  private static boolean startsAsJson(InputFile file) throws IOException {
    try (Reader text = file.open()) {
      int first = text.read();
      while (Character.isWhitespace(first)) {
        first = text.read();
      }
      return first == '{' || first == '[';
    }
  }
}
