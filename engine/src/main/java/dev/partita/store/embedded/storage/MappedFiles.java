package dev.partita.store.embedded.storage;

import static java.nio.channels.FileChannel.MapMode.READ_ONLY;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.mapdb.volume.CleanerUtil;

/**
 * Maps a file so that it can be unmapped at once, which gives a deleted file's space back. Java 17
 * can do that only through {@code Unsafe}, about which Java 24 prints a warning.
 */
final class MappedFiles {
  private static final int FIRST_JAVA_THAT_WARNS = 24;

  private MappedFiles() {}

  static Disk.Mapping map(FileChannel channel) throws IOException {
    if (Runtime.version().feature() < FIRST_JAVA_THAT_WARNS) {
      ByteBuffer bytes = channel.map(READ_ONLY, 0, channel.size());
      return new Disk.Mapping(bytes, () -> unmap(bytes));
    }
    try {
      return mapInArena(channel);
    } catch (InvocationTargetException e) {
      Throwables.throwIfInstanceOf(e.getTargetException(), IOException.class);
      Throwables.throwIfUnchecked(e.getTargetException());
      throw new IOException(e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Java lacks java.lang.foreign", e);
    }
  }

  /** Where the JVM does not allow it, the garbage collector unmaps the file later. */
  private static void unmap(ByteBuffer bytes) throws IOException {
    if (CleanerUtil.UNMAP_SUPPORTED) {
      CleanerUtil.freeBuffer(bytes);
    }
  }

  /** {@code channel.map(READ_ONLY, 0, size, Arena.ofShared())}, which Java 17 cannot compile. */
  private static Disk.Mapping mapInArena(FileChannel channel)
      throws IOException, ReflectiveOperationException {
    Class<?> arenaType = Class.forName("java.lang.foreign.Arena");
    Class<?> segmentType = Class.forName("java.lang.foreign.MemorySegment");
    AutoCloseable arena = (AutoCloseable) arenaType.getMethod("ofShared").invoke(null);
    Object segment =
        FileChannel.class
            .getMethod("map", FileChannel.MapMode.class, long.class, long.class, arenaType)
            .invoke(channel, READ_ONLY, 0L, channel.size(), arena);
    return new Disk.Mapping(
        (ByteBuffer) segmentType.getMethod("asByteBuffer").invoke(segment), arena);
  }
}
