package dev.partita.store.embedded.storage;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Where a database's files are kept, and what numbers and checksums they get. */
final class FileStore {
  private final @Nullable Disk disk;
  private final long salt;
  private final AtomicLong nextNumber;

  /**
   * Makes the store of one database.
   *
   * @param disk null to keep sorted files on the heap
   * @param salt the database's own random number
   */
  FileStore(@Nullable Disk disk, long salt, long nextNumber) {
    this.disk = disk;
    this.salt = salt;
    this.nextNumber = new AtomicLong(nextNumber);
  }

  long newNumber() {
    return nextNumber.getAndIncrement();
  }

  /** Covers the bytes' place too, so that good bytes from anywhere else do not pass. */
  int checksum(long file, int place, byte[] bytes, int offset, int length) {
    CRC32C crc = new CRC32C();
    crc.update(ByteBuffer.allocate(20).putLong(salt).putLong(file).putInt(place).array());
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }

  /** Makes a sorted file, and returns its bytes for reading. */
  Disk.Mapping store(String name, byte[] bytes) {
    if (disk == null) {
      return new Disk.Mapping(ByteBuffer.wrap(bytes), () -> {});
    }
    try {
      write(disk, name, bytes);
      return disk.map(name);
    } catch (IOException e) {
      discard(name);
      throw failure(e);
    } catch (RuntimeException | Error e) {
      discard(name);
      throw e;
    }
  }

  static void write(Disk disk, String name, byte[] bytes) throws IOException {
    try (Disk.Writable file = disk.open(name)) {
      file.truncate(0);
      file.write(0, bytes, bytes.length);
      file.sync();
    }
  }

  /** Deletes a file that nothing refers to. It never throws: the next open tries again. */
  void discard(String name) {
    try {
      if (disk != null) {
        disk.delete(name);
      }
    } catch (Throwable e) {
      logQuietly("Could not delete a file", e);
    }
  }

  /** Frees something whose failure to go loses no data, and so must not fail a commit. */
  static void release(AutoCloseable resource) {
    try {
      resource.close();
    } catch (Throwable e) {
      logQuietly("Could not free a file", e);
    }
  }

  /** Notes a failure that loses nothing and that no caller could act on. It never throws. */
  static void logQuietly(String what, Throwable failure) {
    try {
      System.getLogger("dev.partita").log(System.Logger.Level.DEBUG, what, failure);
    } catch (RuntimeException | Error unlogged) {
      // Such as no heap to start the logger with.
    }
  }

  PartitaException failure(Throwable cause) {
    return ErrorCode.IO.error(
        "A file of the database in "
            + disk
            + " could not be read or written ("
            + cause.getMessage()
            + "). Nothing was changed. Check the disk and its free space.",
        cause);
  }

  PartitaException damaged(String file, String fault) {
    return damaged(disk, file, fault);
  }

  static PartitaException damaged(@Nullable Disk disk, String file, String fault) {
    return ErrorCode.DAMAGED.error(
        "The database in %s is damaged: %s %s. Restore the directory from a copy."
            .formatted(disk, file, fault));
  }
}
