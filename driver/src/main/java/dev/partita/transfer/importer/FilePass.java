package dev.partita.transfer.importer;

import dev.partita.transfer.source.FileRecord;
import dev.partita.transfer.source.ImportSource;
import dev.partita.transfer.source.InputFile;
import dev.partita.transfer.source.RecordReader;
import java.io.IOException;
import java.util.Collection;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One pass over a file, which words its failures and reports how far it is. */
final class FilePass implements AutoCloseable {
  private final InputFile file;
  private final RecordReader reader;
  private final LongConsumer advanced;
  private long reported;

  /** {@code advanced} is told of the bytes read since it was last told. */
  FilePass(ImportSource source, Collection<String> expected, LongConsumer advanced) {
    this.file = source.file();
    this.advanced = advanced;
    try {
      this.reader = source.opener().open(expected);
    } catch (IOException | RuntimeException e) {
      throw file.failure(e, 0);
    }
  }

  RecordReader reader() {
    return reader;
  }

  @Nullable FileRecord next() {
    if (reader.bytesRead() > reported) {
      advanced.accept(reader.bytesRead() - reported);
      reported = reader.bytesRead();
    }
    try {
      return reader.next();
    } catch (IOException | RuntimeException e) {
      throw file.failure(e, reader.line());
    }
  }

  String place() {
    return file.place(reader.line());
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw file.failure(e, 0);
    }
  }
}
