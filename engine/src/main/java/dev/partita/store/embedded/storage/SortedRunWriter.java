package dev.partita.store.embedded.storage;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns entries, given in key order, into a {@link SortedRun}. Closing it unfinished leaves no
 * file.
 */
final class SortedRunWriter implements AutoCloseable {
  private static final int BLOCK_BYTES = 4096;

  private final FileStore fileStore;
  private final int fileBytes;
  private final List<SortedFile> files = new ArrayList<>();
  private final List<byte[]> keys = new ArrayList<>();
  private BlockWriter block = newBlock();
  private @Nullable SortedFileWriter file;

  SortedRunWriter(FileStore fileStore, int fileBytes) {
    this.fileStore = fileStore;
    this.fileBytes = fileBytes;
  }

  /** Adds the entry that {@code cursor} is on. */
  void add(EntryCursor cursor) {
    keys.add(cursor.key());
    cursor.copyTo(block);
    if (block.size() >= BLOCK_BYTES) {
      endBlock();
    }
  }

  /** The run alone, which the caller must release; no run if there were no entries. */
  SortedRuns finish() {
    if (!keys.isEmpty()) {
      endBlock();
    }
    endFile();
    SortedRuns written = SortedRuns.of(files.isEmpty() ? List.of() : List.of(new SortedRun(files)));
    files.clear();
    return written;
  }

  @Override
  public void close() {
    files.forEach(SortedFile::dispose);
  }

  private void endBlock() {
    byte[] bytes = block.finish();
    int pageBytes = SortedFileWriter.pageBytesFor(keys.get(0).length + bytes.length);
    if (file != null && (file.pageBytes < pageBytes || file.size() >= fileBytes)) {
      endFile();
    }
    if (file == null) {
      MapDbLoader.load();
      file = new SortedFileWriter(pageBytes);
    }
    file.add(keys, bytes, block.weight());
    keys.clear();
    block = newBlock();
  }

  private void endFile() {
    if (file != null) {
      files.add(file.finish(fileStore));
      file = null;
    }
  }

  private static BlockWriter newBlock() {
    return new BlockWriter(BLOCK_BYTES + BLOCK_BYTES / 4);
  }
}
