package dev.partita.store.embedded.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One directory of files. All file access goes through here, so that a test can cut the power or
 * fill the disk. No call may be broken by an interrupt. {@code toString} names the place.
 */
public interface Disk {
  /** A file being written. Nothing is sure to outlive a power cut before {@link #sync}. */
  interface Writable extends Closeable {
    void write(long position, byte[] bytes, int length) throws IOException;

    void truncate(long length) throws IOException;

    /** May run beside a {@link #write}. */
    void sync() throws IOException;
  }

  /** A whole file's bytes, which nobody may touch once {@code release} is closed. */
  record Mapping(ByteBuffer bytes, AutoCloseable release) {}

  /** A claim on the directory. While it is not held, every call that would change a file fails. */
  interface Lock extends Closeable {
    /** False once the directory has been deleted, moved, replaced or taken by another process. */
    boolean isHeld();
  }

  /** Whether no file may be made or changed. */
  boolean isReadOnly();

  List<String> list() throws IOException;

  /** Claims the directory until the result is closed, or returns null if another has it. */
  @Nullable Lock lock() throws IOException;

  byte[] read(String name) throws IOException;

  Mapping map(String name) throws IOException;

  /** Opens a file as it is, or makes it. */
  Writable open(String name) throws IOException;

  /** Replaces {@code to} in one step. */
  void rename(String from, String to) throws IOException;

  void delete(String name) throws IOException;

  /** Makes the names of the files outlive a power cut. */
  void syncNames() throws IOException;
}
