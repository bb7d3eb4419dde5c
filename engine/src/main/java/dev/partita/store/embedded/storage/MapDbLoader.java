package dev.partita.store.embedded.storage;

import dev.partita.store.error.ErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Initializes MapDB's classes, all at once and only when there is room. A class that runs out of
 * heap as it starts is unusable for good, and a first flush tends to come when the heap is fullest.
 * Doing it at every opening would slow down the many small databases that never need MapDB.
 */
final class MapDbLoader {
  /** Several times what the classes keep. */
  private static final int PROBE_BYTES = 2 * 1024 * 1024;

  private static volatile boolean loaded;

  @SuppressWarnings("UnusedVariable") // Written so that no compiler can leave the allocation out.
  private static volatile byte @Nullable [] heapProbe;

  private MapDbLoader() {}

  /** Comes before any sorted file is made or opened. */
  static void load() {
    if (loaded) {
      return;
    }
    // Running out of heap here fails one statement and harms nothing.
    heapProbe = new byte[PROBE_BYTES];
    heapProbe = null;
    try {
      writeOneFileOnTheHeap();
    } catch (LinkageError e) {
      throw ErrorCode.IO.error(
          "MapDB, which holds a database's sorted files, could not be started ("
              + e
              + "). Nothing was changed. If the heap was full, restart the JVM with a larger -Xmx;"
              + " otherwise check that the class path has all of Partita's libraries.",
          e);
    }
    loaded = true;
  }

  private static void writeOneFileOnTheHeap() {
    byte[] key = SizeDelta.key(SizeDelta.SPACE);
    BlockWriter block = new BlockWriter(key.length);
    block.add(key, null);
    SortedFileWriter writer = new SortedFileWriter(SortedFileWriter.pageBytesFor(key.length));
    writer.add(List.of(key), block.finish(), block.weight());
    writer.finish(new FileStore(null, 0, 1)).blockFor(key);
  }
}
