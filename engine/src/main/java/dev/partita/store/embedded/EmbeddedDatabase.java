package dev.partita.store.embedded;

import dev.partita.store.Store;
import dev.partita.store.embedded.storage.Disk;
import dev.partita.store.embedded.storage.FileNames;
import dev.partita.store.embedded.storage.LocalDisk;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.embedded.storage.Storage;
import dev.partita.store.embedded.storage.StorageSettings;
import dev.partita.store.limit.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A database in this process, in memory or in a directory. Safe to share between threads. */
public final class EmbeddedDatabase implements AutoCloseable {
  private final EmbeddedEngine service;

  private EmbeddedDatabase(DatabaseOptions options, Storage<StoredCatalog> storage) {
    this.service = new EmbeddedEngine(options, storage);
  }

  public static EmbeddedDatabase inMemory(DatabaseOptions options) {
    return inMemory(ordered(StorageSettings.forMemory(), options), options);
  }

  static EmbeddedDatabase inMemory(StorageSettings settings, DatabaseOptions options) {
    return new EmbeddedDatabase(
        options, Storage.inMemory(settings, StoredCatalog.empty(settings.order())));
  }

  /** Opens the database in {@code dir}, making one if the directory is missing or empty. */
  public static EmbeddedDatabase open(Path dir, DatabaseOptions options) {
    return open(LocalDisk.at(dir), ordered(StorageSettings.forDisk(), options), options);
  }

  /** Whether opening would have the right to write to the database in {@code dir}. */
  public static boolean isWritable(Path dir) {
    return LocalDisk.isWritable(dir);
  }

  /** Opens a database and changes none of its files. The caller must send it no write. */
  public static EmbeddedDatabase openToRead(Path dir, DatabaseOptions options) {
    return open(LocalDisk.toRead(dir), ordered(StorageSettings.forDisk(), options), options);
  }

  /** The order of its keys is all that a database stores of its profile. */
  private static StorageSettings ordered(StorageSettings settings, DatabaseOptions options) {
    PartitionOrder order = options.limits().isAzure() ? PartitionOrder.RANGE : PartitionOrder.HASH;
    return new StorageSettings(order, settings.bufferBytes(), settings.fileBytes());
  }

  /** Makes the directory if it is missing, so that it outlives a power cut. */
  public static void makeDirectory(Path dir) {
    LocalDisk.at(dir);
  }

  /** Whether opening the directory would find a database, and not make one. */
  public static boolean existsIn(Path dir) throws IOException {
    return Files.isDirectory(dir)
        && LocalDisk.toRead(dir).list().stream().anyMatch(FileNames::marksDatabase);
  }

  /** Opens the database on any disk, such as one that a test makes fail. */
  public static EmbeddedDatabase open(
      Disk disk, StorageSettings settings, DatabaseOptions options) {
    Storage<StoredCatalog> storage =
        Storage.open(
            disk,
            settings,
            (contents, order) -> {
              if (options.clock() instanceof ManualClock clock) {
                clock.advanceTo(CatalogRecords.manualTime(contents));
              }
              return CatalogRecords.load(contents, order, options.clock().millis());
            });
    try {
      storage.write(false, commit -> IndexBackfill.abandon(commit, index -> true));
    } catch (RuntimeException | Error e) {
      storage.close();
      throw e;
    }
    PartitionOrder order = storage.state().order();
    Profile stored = order == PartitionOrder.RANGE ? Profile.AZURE : Profile.DYNAMODB;
    return new EmbeddedDatabase(
        order == settings.order() ? options : options.with(options.limits().embedded(stored)),
        storage);
  }

  /** That of its options if it was made now, and otherwise the one that it was made with. */
  public Profile profile() {
    return service.limits.profile();
  }

  /** Whether its path no longer leads to it, so that it takes no writes. */
  public boolean hasLostDirectory() {
    return service.storage.hasLostDirectory();
  }

  /** A view for one connection. It holds nothing, and needs no closing. */
  public Store connect(StoreOptions options) {
    return new EmbeddedStore(service, options);
  }

  /** Waits for a write in progress, then releases everything. Later calls fail. */
  @Override
  public void close() {
    service.close();
  }
}
