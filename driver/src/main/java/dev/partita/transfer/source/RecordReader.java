package dev.partita.transfer.source;

import java.io.IOException;
import java.util.List;

/** One reading of a file's rows. */
public abstract class RecordReader extends FilePass<FileRecord> {
  protected RecordReader(InputFile file) throws IOException {
    super(file);
  }

  /** The columns that the file lists before its rows. */
  public List<String> header() {
    return List.of();
  }

  /** The key that every file of this format has. */
  public List<String> key() {
    return List.of();
  }

  /** That of the latest row. */
  public String place() {
    return file.place(line());
  }
}
