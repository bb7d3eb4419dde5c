package dev.partita.transfer.source;

import java.io.IOException;
import java.util.Collection;
import java.util.List;

/**
 * A file whose format is known.
 *
 * @param tables the names of those that it defines or has items for; empty if it names none
 */
public record ImportSource(
    InputFile file, List<TableDefinition> definitions, List<String> tables, Opener opener) {
  /** Starts a reading of the rows. */
  public interface Opener {
    /** {@code expected} are names by which a header can be told from a title. */
    public RecordReader open(Collection<String> expected) throws IOException;
  }

  public static ImportSource ofRows(InputFile file, Opener opener) {
    return new ImportSource(file, List.of(), List.of(), opener);
  }

  public static ImportSource defining(
      InputFile file, List<TableDefinition> definitions, Opener opener) {
    return new ImportSource(
        file, definitions, definitions.stream().map(TableDefinition::name).toList(), opener);
  }
}
