package dev.partita.transfer.source;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file whose format is known.
 *
 * @param tables the names of those that it defines or has items for; empty if it names none
 * @param opener null if it only defines tables
 */
public record ImportSource(
    InputFile file,
    List<TableDefinition> definitions,
    List<String> tables,
    @Nullable Opener opener) {
  /** Starts a reading of the rows. */
  public interface Opener {
    /** {@code expected} are names by which a header can be told from a title. */
    public RecordReader open(Collection<String> expected) throws IOException;
  }

  public static ImportSource ofRows(InputFile file, Opener opener) {
    return new ImportSource(file, List.of(), List.of(), opener);
  }

  public static ImportSource defining(
      InputFile file, List<TableDefinition> definitions, @Nullable Opener opener) {
    return new ImportSource(
        file, definitions, definitions.stream().map(TableDefinition::name).toList(), opener);
  }
}
