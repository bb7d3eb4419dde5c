package dev.partita.store.embedded.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Closer;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a directory to one writer, or to readers alone.
 *
 * <p>On Unix, closing any handle of a file drops the whole process's lock on it, as copying the
 * directory does. So there are three more guards:
 *
 * <ul>
 *   <li>A second class loader is stopped by the JVM's own table of locks at a first file, before it
 *       opens the one whose lock matters.
 *   <li>The writer names itself in the lock file, and others respect that {@link LockOwner}.
 *   <li>The writer stops once that file is gone, or another has written to it: see {@link #isHeld}.
 * </ul>
 */
final class DirectoryLock implements Disk.Lock {
  private static final int MOST_OWNER_BYTES = 8192;

  private final Closer handles = Closer.create();
  private final Path path;
  private final boolean readOnly;

  /** The lock file as this writer left it. Null for a reader, and where a lock cannot be lost. */
  private @Nullable BasicFileAttributes signed;

  private DirectoryLock(Path dir, boolean readOnly) {
    this.path = dir.resolve(FileNames.LOCK);
    this.readOnly = readOnly;
  }

  /** Null if another has the directory. A reader makes no file, and needs no right to. */
  static @Nullable DirectoryLock tryLock(Path dir, boolean readOnly) throws IOException {
    DirectoryLock lock = new DirectoryLock(dir, readOnly);
    boolean locked = false;
    try {
      locked = lock.excludeClassLoaders() && lock.excludeProcesses();
    } catch (OverlappingFileLockException heldInThisJvm) {
      return null;
    } finally {
      if (!locked) {
        lock.close();
      }
    }
    return locked ? lock : null;
  }

  private boolean excludeClassLoaders() throws IOException {
    RandomAccessFile file = open(path.resolveSibling(FileNames.JVM_LOCK));
    return file == null || file.getChannel().tryLock(0, Long.MAX_VALUE, true) != null;
  }

  private boolean excludeProcesses() throws IOException {
    RandomAccessFile file = open(path);
    if (file == null) {
      return true;
    } else if (file.getChannel().tryLock(0, Long.MAX_VALUE, readOnly) == null) {
      return false;
    } else if (attributes().fileKey() == null) {
      // Windows, which keeps a lock until its own handle is closed, and an open file in its place.
      return true;
    }
    byte[] owner = new byte[(int) Math.min(file.length(), MOST_OWNER_BYTES)];
    file.readFully(owner);
    if (LockOwner.isAnotherLiveProcess(new String(owner, UTF_8), path)) {
      return false;
    }
    if (!readOnly) {
      sign(file);
    }
    return true;
  }

  private void sign(RandomAccessFile file) throws IOException {
    file.setLength(0);
    try {
      file.write(LockOwner.ofThisProcess(path).getBytes(UTF_8));
    } catch (IOException diskFull) {
      // The database can still be read, and its lock and isHeld still protect it.
      FileStore.logQuietly("Could not name the owner in the lock file", diskFull);
    }
    signed = attributes();
    handles.register(
        () -> {
          if (isHeld()) {
            file.setLength(0);
          }
        });
  }

  private @Nullable RandomAccessFile open(Path file) throws IOException {
    return readOnly && !Files.exists(file)
        ? null
        : handles.register(new RandomAccessFile(file.toFile(), readOnly ? "r" : "rw"));
  }

  /** An open file's key is given to no other, so an equal one means the very same file. */
  @Override
  public boolean isHeld() {
    BasicFileAttributes expected = signed;
    if (expected == null) {
      return true;
    }
    try {
      BasicFileAttributes found = attributes();
      return expected.fileKey().equals(found.fileKey())
          && expected.lastModifiedTime().equals(found.lastModifiedTime());
    } catch (IOException gone) {
      return false;
    }
  }

  private BasicFileAttributes attributes() throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class);
  }

  @Override
  public void close() throws IOException {
    handles.close();
  }
}
