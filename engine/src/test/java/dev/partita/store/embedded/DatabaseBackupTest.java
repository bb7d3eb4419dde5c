package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.embedded.Databases.NO_SYNC;
import static dev.partita.store.embedded.Databases.SYNC;
import static dev.partita.store.embedded.Ledger.start;
import static dev.partita.store.embedded.Ledger.step;
import static dev.partita.store.embedded.LedgerAudit.lastStep;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.partita.store.Store;
import dev.partita.store.embedded.storage.Disk;
import dev.partita.store.embedded.storage.StorageSettings;
import dev.partita.store.error.ErrorCode;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseBackupTest {
  @TempDir Path dir;

  private static int found(Path directory) {
    try (EmbeddedDatabase db = Databases.tiny(directory)) {
      return lastStep(db.connect(SYNC));
    }
  }

  private static FakeDisk closedAfter(int steps) {
    FakeDisk disk = new FakeDisk();
    try (EmbeddedDatabase db = Ledger.open(disk)) {
      Store store = start(db, SYNC);
      IntStream.rangeClosed(1, steps).forEach(n -> step(store, n));
    }
    return disk;
  }

  @Test
  void besideAWriterEachCopyIsOneStepNoOlderThanItsStart() {
    Path source = dir.resolve("db");
    AtomicInteger acknowledged = new AtomicInteger();
    AtomicBoolean enough = new AtomicBoolean();
    try (EmbeddedDatabase db = Databases.tiny(source)) {
      Store store = start(db, NO_SYNC);
      CompletableFuture<?> writer =
          CompletableFuture.runAsync(
              () -> {
                while (!enough.get()) {
                  step(store, acknowledged.get() + 1);
                  acknowledged.incrementAndGet();
                }
              });
      try {
        for (int i = 0; i < Integer.getInteger("engine.backups", 15); i++) {
          int before = acknowledged.get();
          DatabaseBackup.run(source, dir.resolve("copy" + i));
          assertThat(found(dir.resolve("copy" + i))).isGreaterThanOrEqualTo(before);
        }
      } finally {
        enough.set(true);
        writer.join();
      }
    }
    assertThat(found(source)).isEqualTo(acknowledged.get());
  }

  @Test
  void aWriterMayReplaceEveryFileBeforeAnyCallOfABackup() {
    FakeDisk closed = closedAfter(7);
    AtomicInteger left = new AtomicInteger();
    int call = 0;
    while (left.get() <= 0) {
      FakeDisk disk = closed.afterKill();
      Path copy = dir.resolve("copy" + call);
      left.set(++call);
      try (EmbeddedDatabase db = Ledger.open(disk)) {
        Disk overtaken =
            Reflection.newProxy(
                Disk.class,
                (proxy, method, arguments) -> {
                  if (left.decrementAndGet() == 0) {
                    IntStream.rangeClosed(8, 27).forEach(n -> step(db.connect(SYNC), n));
                  }
                  try {
                    return method.invoke(disk, arguments);
                  } catch (InvocationTargetException e) {
                    throw e.getCause();
                  }
                });
        DatabaseBackup.run(overtaken, copy);
      }
      assertThat(found(copy)).isBetween(7, 27);
      assertThat(disk.openHandles()).isZero();
    }
    assertThat(call).isGreaterThan(5);
  }

  @Test
  void aLogThatWasOvertakenWhileItWasReadIsReadAgain() throws IOException {
    FakeDisk disk = new FakeDisk();
    try (EmbeddedDatabase db =
        EmbeddedDatabase.open(disk, StorageSettings.forDisk(), DatabaseOptions.DEFAULTS)) {
      Store store = start(db, SYNC);
      byte[] early = disk.read("log-1.partita");
      step(store, 1);
      step(store, 2);
      byte[] holed = disk.read("log-1.partita");
      int hole = Arrays.mismatch(early, holed);
      Arrays.fill(holed, hole, hole + 64, (byte) 0);
      AtomicBoolean first = new AtomicBoolean(true);

      DatabaseBackup.run(
          Reflection.newProxy(
              Disk.class,
              (proxy, method, arguments) ->
                  Arrays.equals(arguments, new Object[] {"log-1.partita"}) && first.getAndSet(false)
                      ? holed
                      : method.invoke(disk, arguments)),
          dir);
    }
    assertThat(found(dir)).isEqualTo(2);
  }

  @Test
  void aDamagedOrMissingFileFailsItAndLeavesNothing() throws IOException {
    FakeDisk closed = closedAfter(7);
    for (String name : closed.list()) {
      FakeDisk disk = closed.afterKill();
      byte[] bytes = disk.read(name);
      if (bytes.length > 0) {
        bytes[bytes.length / 2] ^= 1;
        disk.set(name, bytes);
        assertFails(() -> DatabaseBackup.run(disk, dir), ErrorCode.DAMAGED, name);
      }
      disk.delete(name);
      assertFails(() -> DatabaseBackup.run(disk, dir.resolve("new")), ErrorCode.DAMAGED, name);
      assertThat(dir).isEmptyDirectory();
    }
  }

  @Test
  void itReplacesNothing() throws IOException {
    DatabaseBackup.run(closedAfter(1), dir);
    FakeDisk later = closedAfter(2);
    assertFails(() -> DatabaseBackup.run(later, dir), ErrorCode.CANNOT_OPEN, "empty directory");
    assertThat(found(dir)).isEqualTo(1);

    Path folder = Files.createDirectory(dir.resolve("folder"));
    Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
    assertFails(() -> DatabaseBackup.run(later, folder), ErrorCode.CANNOT_OPEN, "notes.txt");
    assertFails(() -> DatabaseBackup.run(later, notes), ErrorCode.CANNOT_OPEN, "is a file");
    assertThat(folder.toFile().list()).containsExactly("notes.txt");
    assertThat(notes).hasContent("mine");
  }
}
