package dev.partita.store.embedded.storage;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mapdb.SortedTableMap;
import org.mapdb.volume.ByteArrayVol;
import org.mapdb.volume.Volume;

/** Builds one {@link SortedFile} on the heap, then stores it. */
final class SortedFileWriter {
  private static final int MIN_PAGE_BYTES = 64 * 1024;

  /** MapDB cannot split a block between pages; this bounds what is wasted at a page's end. */
  private static final int MIN_BLOCKS_PER_PAGE = 4;

  final int pageBytes;

  private final Volume volume;
  private final SortedTableMap.Sink<byte[], byte[]> sink;
  private final BloomFilter filter = new BloomFilter();
  private byte @Nullable [] first;
  private byte[] last = {};
  private long weight;
  private int size;

  SortedFileWriter(int pageBytes) {
    this.pageBytes = pageBytes;
    volume = new ByteArrayVol(Integer.numberOfTrailingZeros(pageBytes), 0);
    sink =
        SortedTableMap.create(volume, BytesSerializer.INSTANCE, BytesSerializer.INSTANCE)
            .pageSize(pageBytes)
            .nodeSize(1)
            .createFromSink();
  }

  /** The smallest page that suits a block and its key of this many bytes. */
  static int pageBytesFor(int bytes) {
    return Math.max(MIN_PAGE_BYTES, 2 * Integer.highestOneBit(MIN_BLOCKS_PER_PAGE * bytes));
  }

  void add(List<byte[]> keys, byte[] block, long blockWeight) {
    sink.put(keys.get(0), block);
    keys.forEach(filter::add);
    first = first == null ? keys.get(0) : first;
    last = keys.get(keys.size() - 1);
    weight += blockWeight;
    size += block.length;
  }

  int size() {
    return size;
  }

  SortedFile finish(FileStore fileStore) {
    sink.create();
    long[] words = filter.words();
    SortedFile.Summary summary =
        new SortedFile.Summary(
            fileStore.newNumber(), usedBytes(), words.length, weight, requireNonNull(first), last);
    byte[] file = new byte[summary.fileBytes()];
    for (int page = 0; page < summary.tableBytes(); page += pageBytes) {
      volume.getData(page, file, page, Math.min(pageBytes, summary.tableBytes() - page));
    }
    volume.close();
    ByteBuffer.wrap(file).position(summary.tableBytes()).asLongBuffer().put(words);
    CheckedVolume.appendChecksums(fileStore, summary.number(), file, summary.coveredBytes());
    return new SortedFile(fileStore, summary, fileStore.store(summary.name(), file));
  }

  /**
   * The table's length without the padding of its last page: how far the last block's lookup reads.
   */
  private int usedBytes() {
    MeasuringVolume measured = new MeasuringVolume(volume);
    SortedTableMap.open(measured, BytesSerializer.INSTANCE, BytesSerializer.INSTANCE)
        .floorEntry(last);
    return Math.toIntExact(measured.furthestRead());
  }
}
