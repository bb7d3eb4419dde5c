package dev.partita.store.embedded.storage;

import com.google.common.collect.Sets;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Opens a directory: makes a database in it, or brings back the last commit of the one there. */
final class Recovery {
  /** What an open database starts from. The snapshot's state is the order of its partition keys. */
  record Opened(
      Disk.Lock lock,
      FileStore fileStore,
      @Nullable Journal journal,
      Snapshot<PartitionOrder> snapshot) {}

  private static final long FIRST_LOG = 1;

  private final Disk disk;

  private Recovery(Disk disk) {
    this.disk = disk;
  }

  static Opened open(Disk disk, PartitionOrder orderIfNew) {
    Recovery recovery = new Recovery(disk);
    Disk.Lock lock = null;
    Opened opened = null;
    try {
      recovery.refuseForeignFiles();
      lock = lock(disk);
      if (!disk.isReadOnly() && !disk.list().contains(FileNames.MANIFEST)) {
        recovery.create(orderIfNew);
      }
      opened = disk.isReadOnly() ? recovery.read(lock) : recovery.recover(lock);
      return opened;
    } catch (IOException e) {
      throw cannotOpen(disk, e);
    } finally {
      if (opened == null && lock != null) {
        FileStore.release(lock);
      }
    }
  }

  static Disk.Lock lock(Disk disk) throws IOException {
    Disk.Lock lock = disk.lock();
    if (lock == null) {
      throw ErrorCode.IN_USE.error(
          "The database in %s is in use by another process, or another copy of the driver in this one. Close it there first. To connect while it is open, open it there with share=true."
              .formatted(disk));
    }
    return lock;
  }

  static PartitaException cannotOpen(Disk disk, IOException cause) {
    return ErrorCode.CANNOT_OPEN.error(
        "Cannot open the database in %s (%s). Check the directory's permissions and the free space, or use readOnly=true to read a directory that cannot be written."
            .formatted(disk, cause),
        cause);
  }

  /** Comes before the lock, which would itself leave files behind. */
  private void refuseForeignFiles() throws IOException {
    List<String> names = disk.list();
    if (names.stream().anyMatch(FileNames::marksDatabase)) {
      return;
    }
    for (String name : names) {
      if (FileNames.isForeign(name)) {
        throw ErrorCode.CANNOT_OPEN.error(
            "The directory %s holds other files, such as %s, and no Partita database. Name a new or an empty directory."
                .formatted(disk, name));
      }
    }
  }

  /** The manifest comes last, so an empty first log is all that a crash here can leave. */
  private void create(PartitionOrder order) throws IOException {
    for (String name : disk.list()) {
      if (FileNames.number(name) > 0
          && (!name.equals(FileNames.log(FIRST_LOG)) || disk.read(name).length > 0)) {
        throw FileStore.damaged(disk, FileNames.MANIFEST, "is missing");
      }
    }
    long salt = ThreadLocalRandom.current().nextLong();
    Manifest manifest = new Manifest(order, salt, FIRST_LOG + 1, FIRST_LOG, 0, 0, 0, List.of());
    FileStore.write(disk, FileNames.log(FIRST_LOG), new byte[0]);
    FileStore.write(disk, FileNames.NEW_MANIFEST, manifest.encode());
    disk.syncNames();
    disk.rename(FileNames.NEW_MANIFEST, FileNames.MANIFEST);
  }

  /** Changes no file. The store's own work, such as expiring items, stays on the heap. */
  private Opened read(Disk.Lock lock) throws IOException {
    Manifest manifest = Manifest.read(disk);
    try (ManifestFiles stored = new ManifestFiles(disk, manifest)) {
      Snapshot<PartitionOrder> snapshot = stored.replay().snapshot();
      snapshot.retain();
      return new Opened(lock, new FileStore(null, 0, 1), null, snapshot);
    }
  }

  private Opened recover(Disk.Lock lock) throws IOException {
    Manifest manifest = Manifest.read(disk);
    try (ManifestFiles stored = new ManifestFiles(disk, manifest)) {
      FileStore fileStore = stored.fileStore;
      ManifestFiles.Replayed replayed = stored.replay();
      // The manifest may have been renamed and not synced; until it is, the old one needs its
      // files.
      disk.syncNames();
      for (String name : Sets.difference(stored.present, manifest.fileNames())) {
        if (FileNames.number(name) > 0 || name.equals(FileNames.NEW_MANIFEST)) {
          fileStore.discard(name);
        }
      }
      RedoLog log =
          RedoLog.open(disk, fileStore, manifest.logNumber(), manifest.logBytes(), replayed.tail());
      Snapshot<PartitionOrder> snapshot = replayed.snapshot();
      snapshot.retain();
      return new Opened(
          lock,
          fileStore,
          new Journal(disk, fileStore, lock, manifest, log, snapshot.sequence()),
          snapshot);
    }
  }
}
