package dev.partita.store.embedded.storage;

import com.google.common.collect.Iterables;
import com.google.common.io.Closer;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Tests every checksum of a database that nobody has open. It writes nothing. */
public final class FileCheck {
  private final Disk disk;
  private final Consumer<String> faults;
  private boolean damaged;

  private FileCheck(Disk disk, Consumer<String> faults) {
    this.disk = disk;
    this.faults = faults;
  }

  /**
   * Reports each damaged file, then shows {@code inspect} the last commit if that can be had.
   * Returns how many files were tested.
   */
  public static int run(
      Disk disk, Consumer<String> faults, BiConsumer<Contents, PartitionOrder> inspect) {
    try (Closer held = Closer.create()) {
      held.register(Recovery.lock(disk));
      return new FileCheck(disk, faults).run(inspect);
    } catch (IOException e) {
      throw Recovery.cannotOpen(disk, e);
    }
  }

  private int run(BiConsumer<Contents, PartitionOrder> inspect) throws IOException {
    int files = 1;
    try {
      Manifest manifest = Manifest.read(disk);
      files += manifest.fileNames().size();
      try (ManifestFiles stored = new ManifestFiles(disk, manifest)) {
        for (SortedFile.Summary file : Iterables.concat(manifest.runs())) {
          test(() -> stored.map(file).verify());
        }
        test(() -> stored.readLog(record -> {}));
        inspect.accept(stored.replay().snapshot().contents(), manifest.order());
      }
    } catch (PartitaException e) {
      // The file that stops the tables from being read has been named, unless it is the manifest.
      String fault = damage(e);
      faults.accept((damaged ? "" : fault + " ") + "The tables could not be checked.");
    }
    return files;
  }

  private interface Test {
    void run() throws IOException;
  }

  private void test(Test test) throws IOException {
    try {
      test.run();
    } catch (PartitaException e) {
      faults.accept(damage(e));
      damaged = true;
    }
  }

  /** The message of a failure that is damage. Any other is thrown again. */
  public static String damage(PartitaException failure) {
    if (failure.code() != ErrorCode.DAMAGED) {
      throw failure;
    }
    return String.valueOf(failure.getMessage());
  }
}
