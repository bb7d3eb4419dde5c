package dev.partita.store.embedded.storage;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A file of checksummed records. Each says how much of the file had been synced when it was
 * written, which is what tells a torn tail from damage to something that was once safe.
 */
final class RedoLog implements Closeable {
  /** The length, the bytes synced, the payload's checksum, and the checksum of those three. */
  private static final int HEADER_BYTES = 16;

  /** A sync is quicker when the file need not grow, and a full disk is met before a record is. */
  private static final int MIN_RESERVE = 16 * 1024;

  private static final int MAX_RESERVE = 512 * 1024;

  /** Linux may cache what one call writes as one piece, and each sync then walks all of it. */
  private static final byte[] ZEROS = new byte[64 * 1024];

  final long number;

  private final FileStore fileStore;
  private final Disk.Writable file;
  private int reserved;
  private volatile int end;

  /** The last records before {@link #end}, if they are not yet written. */
  private @Nullable ByteWriter unwritten;

  private volatile int synced;

  private RedoLog(FileStore fileStore, long number, Disk.Writable file, int length) {
    this.fileStore = fileStore;
    this.number = number;
    this.file = file;
    reserved = length;
    end = length;
    synced = length;
  }

  /**
   * Opens a log, or makes it, to go on after {@code safe} bytes and {@code tail}. The tail is
   * written again: after a failed sync the system may show bytes that no later sync would put on
   * disk.
   */
  static RedoLog open(Disk disk, FileStore fileStore, long number, int safe, byte[] tail)
      throws IOException {
    int length = safe + tail.length;
    Disk.Writable file = disk.open(FileNames.log(number));
    try {
      file.truncate(length);
      file.write(safe, tail, tail.length);
      file.sync();
      return new RedoLog(fileStore, number, file, length);
    } catch (Throwable e) {
      FileStore.release(file);
      throw e;
    }
  }

  /**
   * Hands each whole record to {@code action}, and returns where they end.
   *
   * @param safe how many bytes the manifest knows to have been synced
   */
  static int replay(
      FileStore fileStore, long number, byte[] bytes, int safe, Consumer<ByteReader> action) {
    int at = 0;
    while (isHeader(fileStore, number, bytes, at) && isPayload(fileStore, number, bytes, at)) {
      int end = at + HEADER_BYTES + ByteReader.intAt(bytes, at);
      try {
        action.accept(new ByteReader(Arrays.copyOfRange(bytes, at + HEADER_BYTES, end), 0));
      } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
        throw fileStore.damaged(
            FileNames.log(number), "has a record that makes no sense at byte " + at);
      }
      at = end;
    }
    boolean wasSynced = at < safe;
    for (int later = at + 1; later < bytes.length && !wasSynced; later++) {
      wasSynced =
          isHeader(fileStore, number, bytes, later) && ByteReader.intAt(bytes, later + 4) > at;
    }
    if (wasSynced) {
      throw fileStore.damaged(FileNames.log(number), "is spoilt or cut short at byte " + at);
    }
    return at;
  }

  private static boolean isHeader(FileStore fileStore, long number, byte[] bytes, int at) {
    return at <= bytes.length - HEADER_BYTES
        && ByteReader.intAt(bytes, at) > 0
        && ByteReader.intAt(bytes, at + 12) == fileStore.checksum(number, at, bytes, at, 12);
  }

  private static boolean isPayload(FileStore fileStore, long number, byte[] bytes, int at) {
    int length = ByteReader.intAt(bytes, at);
    return length <= bytes.length - at - HEADER_BYTES
        && ByteReader.intAt(bytes, at + 8)
            == fileStore.checksum(number, at, bytes, at + HEADER_BYTES, length);
  }

  /** Makes a record, and room for it. A failure here leaves the log as it was. */
  ByteWriter prepare(RedoRecord redo, Snapshot<?> result) throws IOException {
    ByteWriter record =
        new ByteWriter(redo.size() + 256).putInt(0).putInt(synced).putInt(0).putInt(0);
    redo.writeTo(record, result);
    int length = record.size() - HEADER_BYTES;
    record.setInt(0, length);
    record.setInt(8, fileStore.checksum(number, end, record.array(), HEADER_BYTES, length));
    record.setInt(12, fileStore.checksum(number, end, record.array(), 0, 12));
    while (reserved < end + record.size()) {
      reserve(reserved + Math.min(MAX_RESERVE, Math.max(MIN_RESERVE, reserved)));
    }
    return record;
  }

  private synchronized void reserve(int length) throws IOException {
    while (reserved < length) {
      int more = Math.min(ZEROS.length, length - reserved);
      file.write(reserved, ZEROS, more);
      reserved += more;
    }
  }

  /** Adds a record, which the next {@link #flush} writes. */
  synchronized void append(ByteWriter record) {
    int next = end + record.size();
    unwritten = unwritten == null ? record : unwritten.put(record.array(), 0, record.size());
    end = next;
  }

  /** Writes every record so far, and returns where they end. */
  synchronized int flush() throws IOException {
    if (unwritten != null) {
      file.write(end - unwritten.size(), unwritten.array(), unwritten.size());
      unwritten = null;
    }
    return end;
  }

  /** One thread at a time, but beside an append. */
  void sync() throws IOException {
    int reached = flush();
    if (reached > synced) {
      file.sync();
      synced = reached;
    }
  }

  int length() {
    return end;
  }

  /** Gives back the room that no record took. It may move the position of a write under way. */
  synchronized void trim() throws IOException {
    file.truncate(end);
    reserved = end;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
