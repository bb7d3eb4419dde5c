package dev.partita.transfer.source;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reading of a file's rows. */
public interface RecordReader extends Closeable {
  /** The next row, or null after the last. */
  @Nullable FileRecord next() throws IOException;

  /** The line on which the latest row starts, even if it could not be read. */
  long line();

  long bytesRead();

  /** The columns that the file lists before its rows. */
  default List<String> header() {
    return List.of();
  }

  /** The key that every file of this format has. */
  default List<String> key() {
    return List.of();
  }

  /** The rows of a file that only defines tables. */
  static RecordReader none() {
    return new RecordReader() {
      @Override
      public @Nullable FileRecord next() {
        return null;
      }

      @Override
      public long line() {
        return 0;
      }

      @Override
      public long bytesRead() {
        return 0;
      }

      @Override
      public void close() {}
    };
  }
}
