package dev.partita.transfer;

import dev.partita.store.error.ErrorCode;
import java.io.IOException;
import java.io.Reader;
import java.util.Collection;
import java.util.List;

/**
 * A file whose format is known.
 *
 * @param tables the names of those that it defines or has items for; empty if it names none
 */
record ImportSource(
    InputFile file, List<TableDefinition> definitions, List<String> tables, Opener entries) {
  /** Starts a reading of the rows. */
  interface Opener {
    /** {@code expected} are names by which a header can be told from a title. */
    RecordReader open(Collection<String> expected) throws IOException;
  }

  static ImportSource ofRows(InputFile file, Opener entries) {
    return new ImportSource(file, List.of(), List.of(), entries);
  }

  static ImportSource defining(InputFile file, List<TableDefinition> definitions, Opener entries) {
    return new ImportSource(
        file, definitions, definitions.stream().map(TableDefinition::name).toList(), entries);
  }

  static ImportSource of(InputFile file) throws IOException {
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
