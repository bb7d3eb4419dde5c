package dev.partita.store.embedded.storage;

import com.google.common.collect.Iterables;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The files of one commit, taken from a database that another process may be writing. It takes no
 * lock, and never opens a lock file, which would free this process's own lock.
 *
 * <p>A manifest, its sorted files and any run of whole records from the start of its log are one
 * commit. Sorted files never change, and a mapped one outlives its deletion. So once they are
 * mapped and the log is read, the writer can do no harm.
 */
public final class FileCopy implements AutoCloseable {
  private static final int MOST_ATTEMPTS = 100;

  private final Manifest manifest;
  private final ManifestFiles stored;
  private final List<SortedFile> files = new ArrayList<>();
  private final byte[] log;

  private FileCopy(Disk disk) throws IOException {
    manifest = Manifest.read(disk);
    stored = new ManifestFiles(disk, manifest);
    try {
      for (SortedFile.Summary file : Iterables.concat(manifest.runs())) {
        files.add(stored.map(file));
      }
      log = stored.readLog(record -> {});
    } catch (Throwable e) {
      stored.close();
      throw e;
    }
  }

  /**
   * Holds the last commit on {@code disk}, or a later one. A writer may delete a file before it is
   * reached, or overtake the reading of the log so that it seems to have a hole. Neither happens
   * twice in one place, so a fault is real only when the next attempt meets it again.
   */
  public static FileCopy of(Disk disk) throws IOException {
    String lastFault = "";
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      try {
        return new FileCopy(disk);
      } catch (IOException | PartitaException fault) {
        if (fault.toString().equals(lastFault)) {
          throw fault;
        }
        lastFault = fault.toString();
      }
    }
    throw ErrorCode.IO.error(
        "The files of the database in %s changed during each of %d attempts to read them. Try again when it is less busy."
            .formatted(disk, MOST_ATTEMPTS));
  }

  /** Writes and syncs the files, as those of a closed database. */
  public void writeTo(Disk target) throws IOException {
    for (SortedFile file : files) {
      FileStore.write(target, file.summary.name(), file.verifiedBytes());
    }
    FileStore.write(target, FileNames.log(manifest.logNumber()), log);
    FileStore.write(target, FileNames.MANIFEST, manifest.withLogBytes(log.length).encode());
  }

  @Override
  public void close() {
    stored.close();
  }
}
