package dev.partita.store.embedded;

import com.google.common.collect.Lists;
import dev.partita.store.embedded.storage.Disk;
import dev.partita.store.embedded.storage.FileCopy;
import dev.partita.store.embedded.storage.FileNames;
import dev.partita.store.embedded.storage.LocalDisk;
import dev.partita.store.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies one moment of a database on disk, open or closed, into an empty directory. The copy is
 * made and checked in a folder inside it, so a backup that is killed leaves no database there.
 */
public final class DatabaseBackup {
  private static final String UNFINISHED = "unfinished-backup";

  private final Path target;
  private final Path unfinished;

  /** What this backup has made in the target, or of it, in order. */
  private final List<Path> made = new ArrayList<>();

  private DatabaseBackup(Path target) {
    this.target = target;
    this.unfinished = target.resolve(UNFINISHED);
  }

  /** The copy holds every commit that had returned before this call. */
  public static DatabaseCheck.Extent run(Path source, Path target) {
    return run(LocalDisk.toRead(source), target);
  }

  static DatabaseCheck.Extent run(Disk source, Path target) {
    DatabaseBackup backup = new DatabaseBackup(target.toAbsolutePath());
    try {
      return backup.copy(source);
    } catch (IOException e) {
      throw ErrorCode.IO.error(
          "Cannot back up the database in %s to %s (%s). Check the permissions of both, and the free space."
              .formatted(source, target, e),
          e);
    }
  }

  private DatabaseCheck.Extent copy(Disk source) throws IOException {
    try {
      Disk destination = claimTarget();
      try (FileCopy files = FileCopy.of(source)) {
        files.writeTo(LocalDisk.at(unfinished));
      }
      DatabaseCheck.Extent extent =
          DatabaseCheck.run(
              unfinished,
              fault -> {
                throw ErrorCode.DAMAGED.error(
                    "No backup of %s was made, since its copy has a fault: %s Close the database, and run partita check on it."
                        .formatted(source, fault));
              });
      publish(destination);
      return extent;
    } catch (Throwable failure) {
      try {
        undo();
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
  }

  /** Of two backups to one directory, only one can make the folder, and it then looks again. */
  private Disk claimTarget() throws IOException {
    boolean existed = Files.exists(target);
    Disk destination = LocalDisk.at(target);
    if (!existed) {
      made.add(target);
    }
    refuseUnlessEmpty(destination.list());
    made.add(Files.createDirectory(unfinished));
    refuseUnlessEmpty(without(UNFINISHED, destination.list()));
    return destination;
  }

  private void refuseUnlessEmpty(List<String> names) {
    for (String name : names) {
      if (!FileNames.isLitter(name)) {
        throw ErrorCode.CANNOT_OPEN.error(
            "The directory %s holds %s, and a backup replaces nothing. Name a new or an empty directory."
                .formatted(target, name));
      }
    }
  }

  /** The manifest comes last, since nothing opens without it. */
  private void publish(Disk destination) throws IOException {
    for (String name : without(FileNames.MANIFEST, unfinishedFiles())) {
      moveUp(name);
    }
    destination.syncNames();
    moveUp(FileNames.MANIFEST);
    Files.delete(unfinished);
    destination.syncNames();
  }

  private void moveUp(String name) throws IOException {
    made.add(Files.move(unfinished.resolve(name), target.resolve(name)));
  }

  private void undo() throws IOException {
    if (made.contains(unfinished) && Files.exists(unfinished)) {
      unfinishedFiles().forEach(name -> made.add(unfinished.resolve(name)));
    }
    for (Path path : Lists.reverse(made)) {
      Files.deleteIfExists(path);
    }
  }

  private List<String> unfinishedFiles() throws IOException {
    return LocalDisk.toRead(unfinished).list();
  }

  private static List<String> without(String unwanted, List<String> names) {
    return names.stream().filter(name -> !name.equals(unwanted)).toList();
  }
}
