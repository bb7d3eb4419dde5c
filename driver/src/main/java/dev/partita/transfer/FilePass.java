package dev.partita.transfer;

import java.io.IOException;
import java.util.Collection;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One pass over a file, which words its failures and reports how far it is. */
final class FilePass implements AutoCloseable {
  private final InputFile file;
  private final RecordReader entries;
  private final LongConsumer advanced;
  private long reported;

  /** {@code advanced} is told of the bytes read since it was last told. */
  FilePass(ImportSource source, Collection<String> expected, LongConsumer advanced) {
    this.file = source.file();
    this.advanced = advanced;
    try {
      this.entries = source.entries().open(expected);
    } catch (IOException | RuntimeException e) {
      throw file.failure(e, 0);
    }
  }

  RecordReader entries() {
    return entries;
  }

  @Nullable FileRecord next() {
    if (entries.bytesRead() > reported) {
      advanced.accept(entries.bytesRead() - reported);
      reported = entries.bytesRead();
    }
    try {
      return entries.next();
    } catch (IOException | RuntimeException e) {
      throw file.failure(e, entries.line());
    }
  }

  String place() {
    return file.place(entries.line());
  }

  @Override
  public void close() {
    try {
      entries.close();
    } catch (IOException e) {
      throw file.failure(e, 0);
    }
  }
}
