package dev.partita.transfer.source;

import java.io.IOException;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a file, which words its failures and reports how far it is.
 *
 * @param <T> what the file is read as, one at a time
 */
public abstract class FilePass<T> implements AutoCloseable {
  protected final InputFile file;
  protected final InputFile.Characters text;

  /** The line on which the latest one starts, even if it could not be read. */
  protected long line;

  private long reported;

  protected FilePass(InputFile file) throws IOException {
    this.file = file;
    this.text = file.open();
  }

  /** Null at the end. */
  protected abstract @Nullable T read() throws IOException;

  public long line() {
    return line;
  }

  /** As {@link #read}. {@code advanced} is told of the bytes read since it was last told. */
  public final @Nullable T next(LongConsumer advanced) {
    if (text.bytesRead() > reported) {
      advanced.accept(text.bytesRead() - reported);
      reported = text.bytesRead();
    }
    try {
      return read();
    } catch (IOException | RuntimeException e) {
      throw file.failure(e, line());
    }
  }

  @Override
  public final void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw file.failure(e, 0);
    }
  }
}
