package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.simulation.StreamRecord;
import dev.partita.store.simulation.Usage;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.Features;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StreamsTest {
  private static final Features STREAM = new Features(true, null, List.of());
  private static final Features EXPIRING = new Features(true, "until", List.of());
  private static final Item ONE = item("pk", "a", "v", 1);
  private static final Item TWO = item("pk", "a", "v", 2);

  @Test
  void eachChangeLeavesOneRecordAndNothingElseLeavesAny() {
    Lab lab = Lab.of(table(PK).withFeatures(STREAM));
    Instant start = lab.simulation().now();
    lab.write(ONE);
    lab.write(ONE);
    lab.advance(3);
    lab.write(TWO);
    send(lab.store(), delete(key("none")));
    lab.store()
        .write(
            new WriteRequest.Bulk(
                List.of(
                        put(ONE),
                        new Write.Delete("t", key("b"), new Condition.Not(Condition.ALWAYS)))
                    .iterator(),
                false,
                null),
            DEFAULTS);
    lab.store().alter(new CatalogChange.Truncate("t", false), DEFAULTS);
    lab.write(ONE);
    Instant later = start.plusSeconds(3);
    assertThat(lab.changes())
        .containsExactly(
            new StreamRecord(1, start, null, ONE, false),
            new StreamRecord(2, later, ONE, TWO, false),
            new StreamRecord(3, later, TWO, null, false),
            new StreamRecord(4, later, null, ONE, false));
  }

  @Test
  void recordsGoAfterADayAndTheNumbersRunOnAfterARestart() {
    FakeDisk disk = new FakeDisk();
    Instant closed;
    try (Lab lab = Lab.on(disk, Lab.manual()).create(table(PK).withFeatures(STREAM))) {
      load(lab.store(), IntStream.range(0, 1500).mapToObj(i -> item("pk", "k" + i)));
      lab.advance(24 * 3600);
      assertThat(lab.changes()).hasSize(1500);
      lab.advance(1);
      assertThat(lab.changes()).isEmpty();
      closed = lab.simulation().now();
    }
    try (Lab lab = Lab.on(disk, Lab.manual())) {
      lab.write(ONE);
      assertThat(lab.changes()).containsExactly(new StreamRecord(1501, closed, null, ONE, false));
    }
  }

  @Test
  void afterAPowerCutTheStreamReplaysToTheTable() {
    Random random = new Random(1);
    FakeDisk disk = new FakeDisk();
    try (Lab lab = Lab.on(disk, Lab.manual()).create(table(PK).withFeatures(STREAM))) {
      Store unsynced = lab.database().connect(Databases.NO_SYNC);
      for (int i = 0; i < 300; i++) {
        String key = "k" + random.nextInt(20);
        send(unsynced, random.nextInt(4) == 0 ? delete(key(key)) : put(item("pk", key, "v", i)));
        if (i % 15 == 0) {
          try (Lab again = Lab.on(disk.afterPowerCut(random), Lab.manual())) {
            Set<Item> replayed = new HashSet<>();
            for (StreamRecord change : again.changes()) {
              assertThat(replayed.remove(change.oldItem())).isEqualTo(change.oldItem() != null);
              Optional.ofNullable(change.newItem()).ifPresent(replayed::add);
            }
            assertThat(scan(again.store(), null)).containsExactlyInAnyOrderElementsOf(replayed);
          }
        }
      }
    }
  }

  @Test
  void aStreamCanBeTurnedOnAndOff() {
    Lab lab = Lab.of(table(PK));
    lab.write(ONE);
    lab.alter(STREAM);
    lab.write(TWO);
    assertThat(lab.changes())
        .extracting(StreamRecord::event)
        .containsExactly(StreamRecord.Event.MODIFY);
    lab.alter(Features.NONE);
    assertFails(lab::changes, ErrorCode.NO_SUCH_TABLE, "no stream");
  }

  @Test
  void expiredItemsAreDeletedFreeAndMarkedInTheStream() {
    Lab lab = Lab.of(table(PK, global("g", null)));
    long now = lab.simulation().now().getEpochSecond();
    Item due = item("pk", "due", "until", now + 10, "g", "x");
    List<Item> kept =
        List.of(
            item("pk", "text", "until", "1"),
            item("pk", "ancient", "until", 1),
            item("pk", "none"),
            item("pk", "millis", "until", now * 1000),
            item("pk", "renewed", "until", now + 99));
    lab.write(due);
    lab.write(item("pk", "renewed", "until", now + 10));
    lab.alter(EXPIRING);
    kept.forEach(lab::write);
    lab.advance(10);
    assertThat(get(lab.store(), key("due"))).isEqualTo(due);
    Usage before = lab.usage();
    lab.advance(1);
    assertThat(lab.usage()).isEqualTo(before);
    assertThat(scan(lab.store(), null)).containsExactlyInAnyOrderElementsOf(kept);
    assertThat(scan(lab.store(), "g")).isEmpty();
    assertThat(lab.changes())
        .filteredOn(StreamRecord::expired)
        .extracting(StreamRecord::oldItem)
        .containsExactly(due);
  }

  @Test
  void deletionCanBeDelayedAndSurvivesARestart() {
    FakeDisk disk = new FakeDisk();
    try (Lab lab = Lab.on(disk, Lab.manual()).create(table(PK).withFeatures(EXPIRING))) {
      lab.advance(1000);
      long now = lab.simulation().now().getEpochSecond();
      load(
          lab.store(),
          IntStream.range(0, 3000).mapToObj(i -> item("pk", "k" + i, "until", now + i % 2 * 50L)));
    }
    try (Lab lab = Lab.on(disk, Databases.withLag(Lab.manual(), Lab.lag(0, 0, 0, 60, 0)))) {
      lab.advance(60);
      assertThat(scan(lab.store(), null)).hasSize(3000);
      lab.advance(1);
      assertThat(scan(lab.store(), null)).hasSize(1500);
      lab.alter(Features.NONE);
      lab.advance(600);
      assertThat(scan(lab.store(), null)).hasSize(1500);
    }
  }

  @Test
  void aReaderSweepsButNeverWaitsToOrFailsForIt() {
    AtomicLong millis = new AtomicLong(1_800_000_000_000L);
    FakeDisk disk = new FakeDisk();
    try (Lab lab =
        Lab.on(disk, Databases.withClock(() -> Instant.ofEpochMilli(millis.get())))
            .create(table(PK).withFeatures(EXPIRING))) {
      Item item = item("pk", "a", "until", millis.get() / 1000 + 1);
      lab.write(item);
      Iterator<Write> writes =
          Iterators.transform(
              Iterators.singletonIterator("b"),
              key -> {
                millis.addAndGet(5000);
                assertThat(CompletableFuture.supplyAsync(() -> get(lab.store(), key("a"))))
                    .succeedsWithin(Duration.ofSeconds(20))
                    .isEqualTo(item);
                return put(item("pk", key, "until", millis.get() / 1000 + 1));
              });
      lab.store().write(new WriteRequest.Bulk(writes, false, null), DEFAULTS);
      assertThat(get(lab.store(), key("a"))).isNull();
      millis.addAndGet(5000);
      disk.fail(call -> call.startsWith("write"));
      assertThat(get(lab.store(), key("b"))).isNotNull();
    }
  }
}
