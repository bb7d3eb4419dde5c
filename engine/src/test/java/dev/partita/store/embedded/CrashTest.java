package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.BY_TOTALS;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.totals;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.embedded.Databases.SYNC;
import static dev.partita.store.embedded.Databases.TINY;
import static dev.partita.store.embedded.Ledger.start;
import static dev.partita.store.embedded.Ledger.step;
import static dev.partita.store.embedded.LedgerAudit.assertSound;
import static dev.partita.store.embedded.LedgerAudit.lastStep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.embedded.storage.StorageSettings;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.table.CatalogChange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills, power cuts and failing disks, at every call that a {@link Ledger} makes to its disk. */
class CrashTest {
  private static final int STEPS = Integer.getInteger("engine.steps", 16);

  /** The last step found. Another is then made, which must outlive a power cut with all before. */
  private static int recover(FakeDisk disk) {
    assertSound(disk);
    try (EmbeddedDatabase db = Ledger.open(disk)) {
      Store store = db.connect(SYNC);
      int n = lastStep(store);
      step(store, n + 1);
      assertThat(found(disk.afterPowerCut(new Random(n)))).isEqualTo(n + 1);
      return n;
    }
  }

  private static int found(FakeDisk disk) {
    try (EmbeddedDatabase db = EmbeddedDatabase.open(disk, TINY, DatabaseOptions.DEFAULTS)) {
      return lastStep(db.connect(SYNC));
    }
  }

  private record Crash(FakeDisk killed, int acknowledged) {}

  /** The disk before each call, with the last of them those of closing. */
  private static List<Crash> crashes(boolean sync) {
    FakeDisk disk = new FakeDisk();
    AtomicInteger acknowledged = new AtomicInteger();
    List<Crash> crashes = new CopyOnWriteArrayList<>();
    try (EmbeddedDatabase db = Ledger.open(disk)) {
      Store store = start(db, new StoreOptions(sync, null));
      disk.watch(call -> crashes.add(new Crash(disk.afterKill(), acknowledged.get())));
      for (int n = 1; n <= STEPS; n++) {
        step(store, n);
        acknowledged.set(n);
      }
    }
    for (int cut = 0; cut < 5; cut++) {
      assertThat(found(disk.afterPowerCut(new Random(cut)))).as("after closing").isEqualTo(STEPS);
    }
    assertThat(crashes).hasSizeGreaterThan(5 * STEPS);
    return crashes;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCrashBeforeAnyCallToTheDiskLosesNothingThatWasPromised(boolean sync) {
    Random random = new Random(11);
    List<Crash> crashes = crashes(sync);
    for (Crash crash : crashes) {
      int promised = crash.acknowledged;
      assertThat(recover(crash.killed.afterPowerCut(random)))
          .isBetween(sync ? promised : 0, promised + 1);
      assertThat(recover(crash.killed)).isBetween(promised, promised + 1);
    }
    System.out.printf("sync=%b: killed, and cut off, at %d calls%n", sync, crashes.size());
  }

  @Test
  void aPowerCutBeforeAnyCallOfARecoveryLosesNothing() {
    Random random = new Random(14);
    int count = 0;
    for (Crash crash : crashes(true)) {
      if (random.nextInt(400) < STEPS) {
        FakeDisk disk = crash.killed;
        List<FakeDisk> cuts = new CopyOnWriteArrayList<>();
        disk.watch(call -> cuts.add(disk.afterPowerCut(random)));
        int recovered = found(disk);
        for (FakeDisk cut : cuts) {
          assertThat(found(cut)).isBetween(crash.acknowledged, recovered);
        }
        count += cuts.size();
      }
    }
    assertThat(count).isGreaterThan(STEPS);
    System.out.printf("recoveries cut off at %d calls%n", count);
  }

  @Test
  void aPowerCutWhileMakingADatabaseLeavesItUsable() {
    Random random = new Random(12);
    FakeDisk disk = new FakeDisk();
    List<FakeDisk> cuts = new ArrayList<>();
    disk.watch(
        call -> cuts.addAll(Stream.generate(() -> disk.afterPowerCut(random)).limit(8).toList()));
    EmbeddedDatabase.open(disk, TINY, DatabaseOptions.DEFAULTS).close();
    assertThat(cuts).isNotEmpty();
    for (FakeDisk cut : cuts) {
      try (EmbeddedDatabase db = EmbeddedDatabase.open(cut, TINY, DatabaseOptions.DEFAULTS)) {
        assertThat(db.connect(SYNC).catalog().tables()).isEmpty();
      }
    }
  }

  /** The step is made again at once if it changed nothing, and otherwise after opening anew. */
  @ParameterizedTest
  @CsvSource({"IO, true", "UNCHECKED, true", "ERROR, true", "ERROR, false"})
  void oneFailedCallAnywhereIsReportedAndLosesNothing(FakeDisk.Failure how, boolean sync) {
    int reported = 0;
    int failAt = 0;
    for (AtomicInteger left = new AtomicInteger(); left.get() <= 0; ) {
      FakeDisk disk = new FakeDisk();
      EmbeddedDatabase db = Ledger.open(disk);
      Store store = start(db, new StoreOptions(sync, null));
      left.set(++failAt);
      disk.fail(how, call -> left.decrementAndGet() == 0);
      int acknowledged = 0;
      try (db) {
        // Two steps after the failure, to show what it has left behind.
        for (int after = 0; acknowledged < STEPS && after < 3; after += left.get() <= 0 ? 1 : 0) {
          try {
            step(store, acknowledged + 1);
          } catch (RuntimeException | OutOfMemoryError e) {
            reported++;
            assertIsInjected(e);
            assertThat(found(disk.afterKill())).isBetween(acknowledged, acknowledged + 1);
            assertThat(lastStep(store)).isEqualTo(acknowledged);
            step(store, acknowledged + 1);
          }
          acknowledged++;
        }
      } catch (RuntimeException | OutOfMemoryError e) {
        assertIsInjected(e);
      }
      disk.fail(call -> false);
      assertThat(disk.openHandles()).isZero();
      assertThat(found(disk.afterPowerCut(new Random(failAt))))
          .isBetween(sync ? acknowledged : 0, acknowledged + 1);
      assertThat(recover(disk)).isBetween(acknowledged, acknowledged + 1);
    }
    assertThat(reported).isGreaterThan(3 * STEPS);
    System.out.printf("each of %d calls failed in turn%n", failAt - 1);
  }

  private static void assertIsInjected(Throwable thrown) {
    assertThat(thrown).hasMessageContaining("made to fail");
    if (thrown instanceof PartitaException known) {
      assertThat(known.code()).isEqualTo(ErrorCode.IO);
    }
  }

  @ParameterizedTest
  @EnumSource
  void oneFailedCallOfAnOpeningOrAClosingLosesNothing(FakeDisk.Failure how) {
    FakeDisk written = new FakeDisk();
    FakeDisk killed;
    try (EmbeddedDatabase db = Ledger.open(written)) {
      Store store = start(db, SYNC);
      IntStream.rangeClosed(1, Ledger.LARGE).forEach(n -> step(store, n));
    }
    // With room for the last step to stay in the log, which closing then has to seal.
    try (EmbeddedDatabase db =
        EmbeddedDatabase.open(written, StorageSettings.forDisk(), DatabaseOptions.DEFAULTS)) {
      step(db.connect(SYNC), Ledger.LARGE + 1);
      killed = written.afterKill();
    }
    int reported = 0;
    AtomicInteger left = new AtomicInteger();
    for (int failAt = 1; left.get() <= 0; failAt++) {
      FakeDisk disk = killed.afterKill();
      left.set(failAt);
      disk.fail(how, call -> left.decrementAndGet() == 0);
      try {
        Ledger.open(disk).close();
      } catch (RuntimeException | OutOfMemoryError e) {
        assertThat(e).hasMessageContaining("made to fail");
        reported++;
      }
      disk.fail(call -> false);
      assertThat(disk.openHandles()).isZero();
      assertThat(recover(disk)).isEqualTo(Ledger.LARGE + 1);
    }
    assertThat(reported).isGreaterThan(5);
  }

  @Test
  void aFailureOrAPowerCutWhileClosingWritesALongLogOutLosesNothing() throws IOException {
    Random random = new Random(15);
    int steps = 4 * Ledger.CYCLE;
    FakeDisk written = new FakeDisk();
    FakeDisk killed;
    try (EmbeddedDatabase db =
        EmbeddedDatabase.open(written, StorageSettings.forDisk(), DatabaseOptions.DEFAULTS)) {
      Store store = start(db, SYNC);
      IntStream.rangeClosed(1, steps).forEach(n -> step(store, n));
      killed = written.afterKill();
      assertThat(killed.list()).noneMatch(name -> name.startsWith("sorted-"));
    }
    assertThat(written.list()).anyMatch(name -> name.startsWith("sorted-"));
    AtomicInteger left = new AtomicInteger();
    for (int failAt = 1; left.get() <= 0; failAt++) {
      FakeDisk disk = killed.afterKill();
      EmbeddedDatabase db =
          EmbeddedDatabase.open(disk, StorageSettings.forDisk(), DatabaseOptions.DEFAULTS);
      left.set(failAt);
      List<FakeDisk> cuts = new CopyOnWriteArrayList<>();
      disk.fail(
          call -> {
            if (left.decrementAndGet() != 0) {
              return false;
            }
            cuts.add(disk.afterPowerCut(random));
            return true;
          });
      try {
        db.close();
      } catch (PartitaException e) {
        assertIsInjected(e);
      }
      assertThat(disk.openHandles()).isZero();
      cuts.add(disk.afterPowerCut(random));
      cuts.forEach(cut -> assertThat(found(cut)).isEqualTo(steps));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aMergeThatFailsIsNotReportedAsUncaught(FakeDisk.Failure how) {
    Thread writer = Thread.currentThread();
    AtomicInteger failed = new AtomicInteger();
    List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
    Thread.setDefaultUncaughtExceptionHandler((thread, e) -> uncaught.add(e));
    FakeDisk disk = new FakeDisk();
    try (EmbeddedDatabase db = Ledger.open(disk)) {
      Store store = start(db, SYNC);
      disk.fail(
          how, call -> !Thread.currentThread().equals(writer) && failed.incrementAndGet() > 0);
      IntStream.rangeClosed(1, 30).forEach(n -> step(store, n));
    } finally {
      Thread.setDefaultUncaughtExceptionHandler(before);
    }
    disk.fail(call -> false);
    assertThat(failed).hasPositiveValue();
    assertThat(uncaught).isEmpty();
    assertThat(recover(disk)).isEqualTo(30);
  }

  @Test
  void aDiskThatFillsAtAnyWriteChangesNothingAndWritesGoOnOnceThereIsRoom() {
    FakeDisk disk = new FakeDisk();
    AtomicInteger room = new AtomicInteger();
    int refused = 0;
    try (EmbeddedDatabase db = Ledger.open(disk)) {
      Store store = start(db, SYNC);
      disk.fail(call -> call.startsWith("grow") && room.decrementAndGet() < 0);
      for (int n = 1, writes = 0; n <= STEPS; ) {
        room.set(writes);
        try {
          step(store, n);
          n++;
          writes = 0;
        } catch (PartitaException e) {
          assertThat(e.code()).isEqualTo(ErrorCode.IO);
          assertThat(e).hasMessageContaining("Nothing was changed");
          assertThat(lastStep(store)).isEqualTo(n - 1);
          assertThat(found(disk.afterPowerCut(new Random(refused++)))).isEqualTo(n - 1);
          writes++;
        }
      }
      disk.fail(call -> false);
    }
    assertThat(refused).isGreaterThan(STEPS / 2);
    assertThat(recover(disk)).isEqualTo(STEPS);
    System.out.printf("the disk was full at %d writes%n", refused);
  }

  @Test
  void whatAnyKillLeavesCanBeReadWithoutChangingAFile() {
    for (Crash crash : crashes(true)) {
      FakeDisk disk = crash.killed;
      List<String> calls = new CopyOnWriteArrayList<>();
      disk.readOnly = true;
      disk.watch(calls::add);

      assertThat(found(disk)).isBetween(crash.acknowledged, crash.acknowledged + 1);
      assertThat(calls).allMatch(call -> call.startsWith("map"));
      assertThat(disk.openHandles()).isZero();
    }
  }

  @Test
  void aTruncateThatFailsLeavesTheIdentityAlone() {
    FakeDisk disk = new FakeDisk();
    try (EmbeddedDatabase db = Ledger.open(disk)) {
      Store store = start(db, SYNC);
      store.nextIdentity("t", RequestOptions.DEFAULTS);
      disk.fail(call -> true);
      assertFails(() -> store.alter(new CatalogChange.Truncate("t", true), DEFAULTS), ErrorCode.IO);
      assertThat(store.nextIdentity("t", RequestOptions.DEFAULTS)).isEqualTo(2);
    }
  }

  @Test
  void afterAFailedSyncTheWriteIsUnseenAndNoOtherIsTaken() {
    FakeDisk disk = new FakeDisk();
    try (EmbeddedDatabase db =
        EmbeddedDatabase.open(disk, StorageSettings.forDisk(), DatabaseOptions.DEFAULTS)) {
      Store store = start(db, SYNC);
      step(store, 1);
      disk.fail(call -> call.startsWith("sync"));
      assertFails(() -> step(store, 2), ErrorCode.IO, "open it again");
      disk.fail(call -> false);
      assertFails(() -> step(store, 2), ErrorCode.IO);
      assertThat(lastStep(store)).isEqualTo(1);
    }
  }

  @Test
  void aTornLastRecordIsDroppedButDamageBeforeItIsReported() throws IOException {
    FakeDisk disk = new FakeDisk();
    try (EmbeddedDatabase db =
        EmbeddedDatabase.open(disk, StorageSettings.forDisk(), DatabaseOptions.DEFAULTS)) {
      Store store = start(db, SYNC);
      step(store, 1);
      byte[] before = disk.read("log-1.partita");
      step(store, 2);
      byte[] log = disk.read("log-1.partita");
      int lastRecord = Arrays.mismatch(before, log) - 2;
      for (int length = lastRecord; length < lastRecord + 900; length += 37) {
        FakeDisk torn = disk.afterKill();
        torn.set("log-1.partita", Arrays.copyOf(log, length));
        assertThat(recover(torn)).isEqualTo(1);
      }
      for (int at = 0; at < lastRecord; at += 7) {
        FakeDisk spoilt = disk.afterKill();
        byte[] flipped = log.clone();
        flipped[at] ^= 0x10;
        spoilt.set("log-1.partita", flipped);
        assertFails(() -> found(spoilt), ErrorCode.DAMAGED, "log-1.partita");
      }
    }
  }

  @Test
  void identitiesAndTokensOutliveACrashAndCostNoSyncOfTheirOwn() {
    FakeDisk disk = new FakeDisk();
    try (EmbeddedDatabase db =
        EmbeddedDatabase.open(disk, StorageSettings.forDisk(), DatabaseOptions.DEFAULTS)) {
      Store store = start(db, SYNC);
      int syncs = disk.syncs();
      WriteRequest request =
          new WriteRequest.Transaction(
              List.of(put(item("pk", "a", "sk", store.nextIdentity("t", RequestOptions.DEFAULTS)))),
              "token");
      store.write(request, DEFAULTS);
      assertThat(disk.syncs()).isEqualTo(syncs + 1);
      try (EmbeddedDatabase again =
          EmbeddedDatabase.open(
              disk.afterPowerCut(new Random(1)), TINY, DatabaseOptions.DEFAULTS)) {
        assertThat(again.connect(SYNC).nextIdentity("t", RequestOptions.DEFAULTS)).isEqualTo(2);
        assertThat(again.connect(SYNC).write(request, DEFAULTS).used())
            .usingRecursiveComparison(BY_TOTALS)
            .isEqualTo(totals(2, 0, 1));
      }
    }
  }
}
