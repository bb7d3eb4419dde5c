package dev.partita.store.embedded.storage;

import dev.partita.store.error.ErrorCode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/**
 * The one file that says which others make up the database.
 *
 * @param salt a random number that every checksum in the other files covers
 * @param nextNumber no file has had this number or a higher one
 * @param logBytes how much of the log is known to be on disk
 * @param sequence the commit that the runs hold, after which the log begins
 * @param liveWeight what the live entries weighed at that commit
 */
record Manifest(
    PartitionOrder order,
    long salt,
    long nextNumber,
    long logNumber,
    int logBytes,
    long sequence,
    long liveWeight,
    List<List<SortedFile.Summary>> runs) {
  static final int VERSION = 1;

  private static final byte[] MAGIC = "PARTITA\n".getBytes(StandardCharsets.US_ASCII);
  private static final int BODY = MAGIC.length + Integer.BYTES;

  Manifest withLogBytes(int synced) {
    return new Manifest(order, salt, nextNumber, logNumber, synced, sequence, liveWeight, runs);
  }

  byte[] encode() {
    ByteWriter out = new ByteWriter(256).put(MAGIC, 0, MAGIC.length).putInt(VERSION);
    out.putText(order.name()).putVar(salt).putVar(nextNumber).putVar(logNumber).putVar(logBytes);
    out.putVar(sequence).putVar(liveWeight).putVar(runs.size());
    for (List<SortedFile.Summary> run : runs) {
      out.putVar(run.size());
      for (SortedFile.Summary file : run) {
        out.putVar(file.number()).putVar(file.tableBytes()).putVar(file.filterWords());
        out.putVar(file.weight()).putBytes(file.first()).putBytes(file.last());
      }
    }
    return out.putInt(checksum(out.array(), out.size())).toArray();
  }

  static Manifest read(Disk disk) throws IOException {
    if (!disk.list().contains(FileNames.MANIFEST)) {
      throw FileStore.damaged(disk, FileNames.MANIFEST, "is missing");
    }
    byte[] bytes = disk.read(FileNames.MANIFEST);
    int end = bytes.length - Integer.BYTES;
    if (end < BODY || ByteReader.intAt(bytes, end) != checksum(bytes, end)) {
      throw FileStore.damaged(disk, FileNames.MANIFEST, "fails its checksum");
    }
    int version = ByteReader.intAt(bytes, MAGIC.length);
    if (version != VERSION) {
      throw ErrorCode.CANNOT_OPEN.error(
          "The database in %s has format version %s, and this Partita reads only version %s. Open it with a newer Partita."
              .formatted(disk, version, VERSION));
    }
    ByteReader in = new ByteReader(bytes, BODY);
    return new Manifest(
        PartitionOrder.valueOf(in.getText()),
        in.getVar(),
        in.getVar(),
        in.getVar(),
        in.getCount(),
        in.getVar(),
        in.getVar(),
        readList(in, () -> readList(in, () -> readSummary(in))));
  }

  private static SortedFile.Summary readSummary(ByteReader in) {
    return new SortedFile.Summary(
        in.getVar(), in.getCount(), in.getCount(), in.getVar(), in.getBytes(), in.getBytes());
  }

  private static <T> List<T> readList(ByteReader in, Supplier<T> element) {
    List<T> list = new ArrayList<>();
    for (int left = in.getCount(); left > 0; left--) {
      list.add(element.get());
    }
    return list;
  }

  /** The names of the log and the sorted files. */
  Set<String> fileNames() {
    Set<String> names = new HashSet<>(Set.of(FileNames.log(logNumber)));
    runs.forEach(run -> run.forEach(file -> names.add(file.name())));
    return names;
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
