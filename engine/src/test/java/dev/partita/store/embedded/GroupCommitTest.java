package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.embedded.Databases.NO_SYNC;
import static dev.partita.store.embedded.Databases.SYNC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.store.Store;
import dev.partita.store.embedded.storage.StorageSettings;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits that arrive while a first one is held in its sync. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GroupCommitTest {
  private final FakeDisk disk = new FakeDisk();
  private final EmbeddedDatabase db =
      EmbeddedDatabase.open(disk, StorageSettings.forDisk(), DatabaseOptions.DEFAULTS);
  private final Store store = withTable(db.connect(SYNC), table(PK));
  private final Store hasty = db.connect(NO_SYNC);
  private final List<String> calls = new CopyOnWriteArrayList<>();

  /** Each sync takes one of these, half-way. */
  private final Semaphore syncs = new Semaphore(0);

  private CompletableFuture<?> first;

  @BeforeEach
  void holdTheFirstSync() {
    disk.whileSyncing = syncs::acquireUninterruptibly;
    first = commit(store, "first");
    disk.watch(call -> calls.add(call.split(" ", -1)[0]));
  }

  @AfterEach
  void close() {
    syncs.release(100);
    db.close();
  }

  /** Returns once the commit has ended or waits. */
  private static CompletableFuture<?> commit(Store through, String key) {
    return begin(() -> send(through, put(item("pk", key))), Thread.State.WAITING);
  }

  private static CompletableFuture<?> begin(Runnable work, Thread.State... stops) {
    return CompletableFuture.runAsync(
        work,
        task -> {
          Thread thread = new Thread(task);
          thread.start();
          while (thread.isAlive() && !List.of(stops).contains(thread.getState())) {
            LockSupport.parkNanos(100_000);
          }
        });
  }

  private List<CompletableFuture<?>> commitSeven() {
    return IntStream.range(0, 7)
        .<CompletableFuture<?>>mapToObj(i -> commit(store, "k" + i))
        .toList();
  }

  private static List<Item> reopen(FakeDisk left) {
    try (EmbeddedDatabase again =
        EmbeddedDatabase.open(left, StorageSettings.forDisk(), DatabaseOptions.DEFAULTS)) {
      return scan(again.connect(SYNC), null);
    }
  }

  @Test
  void theyShareOneWriteAndOneSyncAndNobodySeesThemBeforeIt() {
    List<CompletableFuture<?>> group = commitSeven();
    assertThat(scan(store, null)).isEmpty();

    syncs.release();
    first.join();
    assertThat(scan(store, null)).containsExactly(item("pk", "first"));
    assertThat(group).noneMatch(CompletableFuture::isDone);

    syncs.release();
    group.forEach(CompletableFuture::join);
    assertThat(calls).containsExactly("write", "sync");
    assertThat(scan(store, null)).hasSize(8);
    assertThat(reopen(disk.afterPowerCut(new Random(1)))).hasSize(8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"write", "sync"})
  void aCallThatFailsOnceFailsThemAll(String failing) {
    List<CompletableFuture<?>> group = commitSeven();
    AtomicBoolean once = new AtomicBoolean(true);
    disk.fail(call -> call.startsWith(failing) && once.getAndSet(false));
    syncs.release(100);

    first.join();
    for (CompletableFuture<?> commit : group) {
      assertThatThrownBy(commit::join)
          .cause()
          .isInstanceOfSatisfying(
              PartitaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.IO));
    }
    assertThat(scan(store, null)).containsExactly(item("pk", "first"));
    assertThat(reopen(disk.afterPowerCut(new Random(1)))).contains(item("pk", "first"));
  }

  @Test
  void oneThatAsksForNoSyncWritesThoseBeforeItToo() {
    commitSeven();
    assertThat(commit(hasty, "hasty")).isNotDone();

    assertThat(reopen(disk.afterKill())).hasSize(9);
  }

  @Test
  void oneThatAsksForNoSyncDoesNotShowOneThatStillWaitsForIt() {
    CompletableFuture<?> second = commit(hasty, "hasty");
    assertThat(scan(store, null)).isEmpty();

    syncs.release();
    second.join();
    send(hasty, put(item("pk", "later")));
    assertThat(scan(store, null)).hasSize(3);
    assertThat(calls).containsExactly("write", "write");
  }

  /**
   * A real file has one position, which cutting it may move between a write's seek and its bytes.
   */
  @Test
  void closingDoesNotCutTheLogWhileTheyAreWritten() {
    List<CompletableFuture<?>> group = commitSeven();
    CompletableFuture<Boolean> writing = new CompletableFuture<>();
    CompletableFuture<Boolean> goOn = new CompletableFuture<>();
    disk.whileWriting =
        () -> {
          writing.complete(true);
          goOn.join();
        };
    syncs.release(100);
    writing.join();

    CompletableFuture<?> closing = begin(db::close, Thread.State.WAITING, Thread.State.BLOCKED);
    goOn.complete(true);
    closing.join();
    group.forEach(CompletableFuture::join);
    assertThat(calls).containsSubsequence("write", "truncate").startsWith("write");
  }

  @Test
  void closingKeepsThem() {
    List<CompletableFuture<?>> group = commitSeven();
    close();

    group.forEach(CompletableFuture::join);
    assertThat(reopen(disk.afterPowerCut(new Random(1)))).hasSize(8);
  }
}
