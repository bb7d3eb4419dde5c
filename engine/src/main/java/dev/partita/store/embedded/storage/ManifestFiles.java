package dev.partita.store.embedded.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** The files that a manifest names. It only reads them, and holds what it maps until closed. */
final class ManifestFiles implements AutoCloseable {
  /** The last commit, and the records that follow what the manifest knows to be on disk. */
  record Replayed(Snapshot<PartitionOrder> snapshot, byte[] tail) {}

  private final Disk disk;
  private final Manifest manifest;
  final FileStore fileStore;
  final Set<String> present;
  private final List<SortedFile> mapped = new ArrayList<>();
  private SortedRuns runs = SortedRuns.NONE;

  ManifestFiles(Disk disk, Manifest manifest) throws IOException {
    this.disk = disk;
    this.manifest = manifest;
    this.present = Set.copyOf(disk.list());
    // A crash may have left files that are newer than the manifest.
    long highest = present.stream().mapToLong(FileNames::number).max().orElse(0);
    this.fileStore =
        new FileStore(disk, manifest.salt(), Math.max(manifest.nextNumber(), highest + 1));
  }

  /** Applies the log to the runs. Call it once. */
  Replayed replay() throws IOException {
    List<SortedRun> list = new ArrayList<>();
    for (List<SortedFile.Summary> run : manifest.runs()) {
      List<SortedFile> files = new ArrayList<>();
      for (SortedFile.Summary summary : run) {
        files.add(map(summary));
      }
      list.add(new SortedRun(files));
    }
    runs = SortedRuns.of(list);
    Contents contents = new Contents(WriteBuffer.EMPTY, runs).committedAs(manifest.sequence());
    AtomicReference<Snapshot<PartitionOrder>> last =
        new AtomicReference<>(
            new Snapshot<>(manifest.sequence(), manifest.liveWeight(), contents, manifest.order()));
    byte[] log = readLog(record -> last.updateAndGet(before -> RedoRecord.replay(before, record)));
    byte[] tail = Arrays.copyOfRange(log, manifest.logBytes(), log.length);
    return new Replayed(requireNonNull(last.get()), tail);
  }

  /** Hands over each whole record, and returns the log up to the end of the last. */
  byte[] readLog(Consumer<ByteReader> action) throws IOException {
    byte[] bytes = disk.read(existing(FileNames.log(manifest.logNumber())));
    int end = RedoLog.replay(fileStore, manifest.logNumber(), bytes, manifest.logBytes(), action);
    return Arrays.copyOf(bytes, end);
  }

  SortedFile map(SortedFile.Summary summary) throws IOException {
    MapDbLoader.load();
    Disk.Mapping mapping = disk.map(existing(summary.name()));
    SortedFile file = new SortedFile(fileStore, summary, mapping);
    file.listed = true;
    file.retain();
    mapped.add(file);
    int length = mapping.bytes().capacity();
    if (length != summary.fileBytes()) {
      throw fileStore.damaged(
          summary.name(), "has " + length + " bytes, not " + summary.fileBytes());
    }
    return file;
  }

  private String existing(String name) {
    if (!present.contains(name)) {
      throw fileStore.damaged(name, "is missing");
    }
    return name;
  }

  @Override
  public void close() {
    runs.close();
    mapped.forEach(SortedFile::release);
  }
}
