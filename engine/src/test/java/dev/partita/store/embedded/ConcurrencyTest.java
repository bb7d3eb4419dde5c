package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.assign;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.literal;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.query;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.update;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.capacity.Consistency.STRONG;
import static dev.partita.store.embedded.Databases.SYNC;
import static dev.partita.store.embedded.Databases.TINY;
import static dev.partita.store.embedded.Databases.memory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Fixtures;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.Throttle;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Page;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.Features;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConcurrencyTest {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final FakeDisk disk = new FakeDisk();

  @AfterEach
  void stop() {
    threads.shutdownNow();
  }

  private CompletableFuture<Void> inParallel(int count, IntConsumer task) {
    return CompletableFuture.allOf(
        IntStream.range(0, count)
            .mapToObj(i -> CompletableFuture.runAsync(() -> task.accept(i), threads))
            .toArray(CompletableFuture[]::new));
  }

  private static Write add(int account, int amount) {
    Path balance = Path.of("balance");
    return update(
        key("bank", account),
        new Edit.Assign(balance, new Operand.Plus(new Operand.At(balance), literal(amount))));
  }

  private static long total(Page page) {
    return page.items().stream().mapToLong(item -> ((Num) item.get("balance")).longValue()).sum();
  }

  @Test
  void everyPageIsOfOneCommitWhileFilesAreWrittenMergedAndUnmapped() {
    try (EmbeddedDatabase db = EmbeddedDatabase.open(disk, TINY, DatabaseOptions.DEFAULTS)) {
      Store store = withTable(db.connect(SYNC), table(PK_SK));
      load(
          store,
          IntStream.range(0, 100).mapToObj(i -> sized(200, "pk", "bank", "sk", i, "balance", 10)));
      CompletableFuture<Void> writers =
          inParallel(
              4,
              seed -> {
                Random random = new Random(seed);
                for (int i = 0; i < 400; i++) {
                  int from = random.nextInt(99);
                  store.write(
                      Fixtures.transaction(List.of(add(from, -3), add(from + 1, 3))), DEFAULTS);
                }
              });
      do {
        assertThat(total(store.read(query(null, "bank", STRONG), DEFAULTS))).isEqualTo(1000);
      } while (!writers.isDone());
      writers.join();
    }
    assertThat(disk.openHandles()).isZero();
  }

  @Test
  void aWriterReadsItsOwnWriteAndNoIncrementIsLost() {
    try (EmbeddedDatabase db = EmbeddedDatabase.open(disk, TINY, DatabaseOptions.DEFAULTS)) {
      Store store = withTable(db.connect(SYNC), table(PK_SK));
      send(store, put(item("pk", "bank", "sk", 0, "balance", 0)));
      inParallel(
              8,
              thread -> {
                Store own = db.connect(new StoreOptions(thread % 2 == 0, null));
                for (int i = 0; i < 250; i++) {
                  Num wrote =
                      (Num) ((WriteResult.Applied) send(own, add(0, 1))).item().get("balance");
                  assertThat(total(own.read(query(null, "bank", STRONG), DEFAULTS)))
                      .isGreaterThanOrEqualTo(wrote.longValue());
                }
              })
          .join();
      assertThat(total(store.read(query(null, "bank", STRONG), DEFAULTS))).isEqualTo(2000);
    }
  }

  @Test
  void theStepsOfOneCommitAreSeenByTheirThreadAloneAndUndoneTogether() {
    try (EmbeddedDatabase db = EmbeddedDatabase.open(disk, TINY, DatabaseOptions.DEFAULTS)) {
      Store store = withTable(db.connect(SYNC), table(PK));
      send(store, put(item("pk", "old")));
      List<String> files = disk.list();
      assertFails(
          () ->
              store.atomically(
                  RequestOptions.DEFAULTS,
                  () -> {
                    store.alter(new CatalogChange.Truncate("t", false), DEFAULTS);
                    load(store, IntStream.range(0, 200).mapToObj(i -> sized(200, "pk", "k" + i)));
                    send(store, delete(key("k0")));
                    assertThat(scan(store, null)).hasSize(199);
                    inParallel(1, i -> assertThat(scan(store, null)).hasSize(1)).join();
                    return store.alter(new CatalogChange.DropTable("missing"), DEFAULTS);
                  }),
          ErrorCode.NO_SUCH_TABLE);
      assertThat(scan(store, null)).containsExactly(item("pk", "old"));
      assertThat(disk.list()).isEqualTo(files);
    }
    assertThat(disk.openHandles()).isZero();
  }

  @Test
  void nothingOutwaitsItsPatienceBehindAnotherWriter() {
    // A stream brings a sweep, which a write does first, in a commit of its own.
    try (Lab lab = Lab.of(table(PK))) {
      lab.alter(new Features(true, null, List.of()));
      Lab hurried =
          lab.throttled(
              Throttle.OFF,
              skipped -> {
                throw ErrorCode.CANCELLED.error("Out of time.");
              });
      Runnable others =
          () -> {
            assertFails(() -> hurried.write(item("pk", "a")), ErrorCode.CANCELLED);
            assertFails(() -> hurried.advance(1), ErrorCode.CANCELLED);
            assertFails(() -> hurried.alter(Features.NONE), ErrorCode.CANCELLED);
          };

      lab.store()
          .atomically(
              RequestOptions.DEFAULTS,
              () ->
                  CompletableFuture.runAsync(others, threads)
                      .orTimeout(20, TimeUnit.SECONDS)
                      .thenApply(done -> true)
                      .join());

      assertThat(scan(lab.store(), null)).isEmpty();
    }
  }

  @Test
  void aDefinitionThatGoesOverTheItemsCanBeCancelled() {
    try (Lab lab = Lab.of(table(PK))) {
      Features before = new Features(true, null, List.of("eu"));
      lab.alter(before);
      lab.write(item("pk", "a"));
      Lab cancelled =
          lab.throttled(
              Throttle.OFF,
              skipped -> {
                throw ErrorCode.CANCELLED.error("Cancelled.");
              });

      assertFails(
          () -> cancelled.store().alter(new CatalogChange.Truncate("t", false), DEFAULTS),
          ErrorCode.CANCELLED);
      assertFails(
          () -> cancelled.alter(new Features(true, null, List.of("eu", "us"))),
          ErrorCode.CANCELLED);
      assertFails(
          () -> cancelled.alter(new Features(true, "expires", List.of("eu"))), ErrorCode.CANCELLED);

      assertThat(scan(lab.store(), null)).hasSize(1);
      assertThat(lab.changes()).hasSize(1);
      assertThat(lab.store().catalog().tables().get("t").features()).isEqualTo(before);
    }
  }

  @Test
  void aBackfillThatIsCancelledLeavesNoIndex() {
    Store store = memory(table(PK));
    load(store, IntStream.range(0, 2500).mapToObj(i -> item("pk", "k" + i, "g", "x")));
    CatalogChange create = new CatalogChange.CreateIndex("t", global("g", null));
    WaitPolicy none =
        skipped -> {
          throw ErrorCode.CANCELLED.error("Cancelled.");
        };
    assertFails(
        () -> store.alter(create, RequestOptions.DEFAULTS.withWaitPolicy(none)),
        ErrorCode.CANCELLED);
    assertThat(send(store, put(item("pk", "new", "g", "x"))).used().writeUnits()).isOne();
    store.alter(create, DEFAULTS);
    assertThat(scan(store, "g")).hasSize(2501);
  }

  @Test
  void anIndexFilledBesideWritersMatchesItsTable() {
    Store store = memory(table(PK));
    load(store, IntStream.range(0, 20_000).mapToObj(i -> item("pk", "k" + i, "g", "old")));
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> writers =
        inParallel(
            2,
            seed -> {
              for (Random random = new Random(seed); !done.get(); LockSupport.parkNanos(10_000)) {
                Key key = key("k" + random.nextInt(22_000));
                send(
                    store,
                    random.nextInt(3) == 0
                        ? delete(key)
                        : update(key, assign("g", "v" + random.nextInt(9))));
              }
            });
    try {
      store.alter(new CatalogChange.CreateIndex("t", global("g", null)), DEFAULTS);
    } finally {
      done.set(true);
    }
    writers.join();
    List<Item> entries = scan(store, "g");
    assertThat(new HashSet<>(entries).equals(new HashSet<>(scan(store, null)))).isTrue();
    assertThat(store.stats("t", RequestOptions.DEFAULTS).indexes().get("g"))
        .isEqualTo(store.stats("t", RequestOptions.DEFAULTS).size());
    assertThat(store.stats("t", RequestOptions.DEFAULTS).size().items()).isEqualTo(entries.size());
  }

  @Test
  void closingUnderReadersGivesThemRowsOrClosed() {
    EmbeddedDatabase db = EmbeddedDatabase.open(disk, TINY, DatabaseOptions.DEFAULTS);
    Store store = withTable(db.connect(SYNC), table(PK));
    load(store, IntStream.range(0, 2000).mapToObj(i -> sized(100, "pk", "k" + i)));
    CompletableFuture<Void> reading = new CompletableFuture<>();
    CompletableFuture<Void> readers =
        inParallel(
            3,
            i ->
                assertFails(
                    () -> {
                      while (scan(store, null).size() == 2000) {
                        reading.complete(null);
                      }
                    },
                    ErrorCode.CLOSED));
    CompletableFuture.anyOf(reading, readers).join();
    db.close();
    readers.join();
    assertThat(disk.openHandles()).isZero();
  }
}
