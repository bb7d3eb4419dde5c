package dev.partita.store.embedded.storage;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.mapdb.SortedTableMap;

/**
 * One immutable file: a MapDB table of blocks, each under its first key, and a filter. It is
 * unmapped when the last {@link SortedRuns} that holds it is released, so never under a reader.
 */
final class SortedFile {
  /** What the manifest records of a file. The keys are its first and its last. */
  record Summary(
      long number, int tableBytes, int filterWords, long weight, byte[] first, byte[] last) {
    String name() {
      return FileNames.sorted(number);
    }

    int coveredBytes() {
      return tableBytes + Long.BYTES * filterWords;
    }

    int fileBytes() {
      return CheckedVolume.lengthWithChecksums(coveredBytes());
    }
  }

  final Summary summary;

  /** Whether the manifest on disk may name this file, so that it must not be deleted. */
  volatile boolean listed;

  private final FileStore fileStore;
  private final Disk.Mapping mapping;
  private final CheckedVolume volume;
  private final AtomicInteger holders = new AtomicInteger();
  private volatile @Nullable SortedTableMap<byte[], byte[]> table;

  SortedFile(FileStore fileStore, Summary summary, Disk.Mapping mapping) {
    this.fileStore = fileStore;
    this.summary = summary;
    this.mapping = mapping;
    this.volume =
        new CheckedVolume(fileStore, summary.number(), mapping.bytes(), summary.coveredBytes());
  }

  void retain() {
    holders.incrementAndGet();
  }

  void release() {
    if (holders.decrementAndGet() == 0) {
      dispose();
    }
  }

  /** Frees a file that nothing holds. */
  void dispose() {
    FileStore.release(mapping.release());
    if (!listed) {
      fileStore.discard(summary.name());
    }
  }

  /** Tests every checksum, and throws at the first that fails. */
  void verify() {
    volume.verifyAll();
  }

  /** The whole file, unless it is damaged. */
  byte[] verifiedBytes() {
    verify();
    byte[] bytes = new byte[summary.fileBytes()];
    mapping.bytes().get(0, bytes);
    return bytes;
  }

  boolean mayHold(long hash) {
    long bits = BloomFilter.bitsOf(hash);
    int word = BloomFilter.wordOf(hash, summary.filterWords());
    return (volume.getLong(summary.tableBytes() + (long) Long.BYTES * word) & bits) == bits;
  }

  // MapDB's descending and head views give wrong answers, so only these three lookups are used.

  /** The block where {@code key} would be; the first block for a key below them all. */
  Block blockFor(byte[] key) {
    byte[] inside = Arrays.compareUnsigned(key, summary.first()) < 0 ? summary.first() : key;
    return requireNonNull(block(table().floorEntry(inside)));
  }

  /** The first block that starts above {@code key}. */
  @Nullable Block blockAbove(byte[] key) {
    return block(table().higherEntry(key));
  }

  /** The last block that starts below {@code key}. */
  @Nullable Block blockBelow(byte[] key) {
    return block(table().lowerEntry(key));
  }

  private static @Nullable Block block(Map.@Nullable Entry<byte[], byte[]> entry) {
    return entry == null ? null : new Block(entry.getValue());
  }

  /** Opened on first use, since MapDB reads from every page to do it. */
  private SortedTableMap<byte[], byte[]> table() {
    SortedTableMap<byte[], byte[]> open = table;
    if (open == null) {
      open = SortedTableMap.open(volume, BytesSerializer.INSTANCE, BytesSerializer.INSTANCE);
      table = open;
    }
    return open;
  }
}
