package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import dev.partita.store.Staleness;
import dev.partita.store.Store;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.item.Item;
import dev.partita.store.item.Text;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.Features;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LagTest {
  private static final Item OLD = item("pk", "a", "g", "old");
  private static final Item NEW = item("pk", "a", "g", "new");

  private static List<Item> eventualReads(Store store) {
    return IntStream.range(0, 90)
        .mapToObj(
            i ->
                store
                    .read(new Read.Get("t", key("a"), Consistency.EVENTUAL), DEFAULTS)
                    .items()
                    .get(0))
        .toList();
  }

  private static Lab justOverwritten(long seed) {
    Lab lab =
        Lab.of(
            new DatabaseOptions(Limits.EMBEDDED, new ManualClock(), Lab.lag(2, 0, 0, 0, 0), seed),
            table(PK));
    lab.write(OLD);
    lab.advance(2);
    lab.write(NEW);
    return lab;
  }

  @Test
  void oneEventualReadInThreeIsStaleUntilTheLagHasPassed() {
    Lab lab = justOverwritten(0);
    lab.advance(1);
    assertThat(Collections.frequency(eventualReads(lab.store()), OLD)).isBetween(15, 45);
    assertThat(IntStream.range(0, 30).mapToObj(i -> get(lab.store(), key("a")))).containsOnly(NEW);
    assertThat(eventualReads(lab.reading(Staleness.GLOBAL_INDEXES))).containsOnly(NEW);
    lab.advance(1);
    assertThat(eventualReads(lab.store())).containsOnly(NEW);
  }

  @Test
  void theSeedDecidesWhichReadsAreStale() {
    assertThat(eventualReads(justOverwritten(7).store()))
        .isEqualTo(eventualReads(justOverwritten(7).store()))
        .isNotEqualTo(eventualReads(justOverwritten(8).store()));
  }

  @Test
  void aGlobalIndexShowsEachStateInTurnWhileFilesAreMerged() {
    FakeDisk disk = new FakeDisk();
    try (Lab lab =
        Lab.on(disk, Databases.withLag(Lab.manual(), Lab.lag(0, 3, 0, 0, 0)))
            .create(table(PK, global("g", null)))) {
      for (int second = 0; second < 12; second++) {
        String value = "v" + second;
        load(
            lab.store(),
            IntStream.range(0, 100).mapToObj(i -> sized(200, "pk", "k" + i, "g", value)));
        assertThat(scan(lab.store(), "g").stream().map(entry -> entry.get("g")))
            .isEqualTo(Collections.nCopies(second < 3 ? 0 : 100, new Text("v" + (second - 3))));
        assertThat(scan(lab.reading(Staleness.NONE), "g"))
            .isNotEmpty()
            .allMatch(entry -> entry.get("g").equals(new Text(value)));
        lab.advance(1);
      }
    }
    assertThat(disk.openHandles()).isZero();
  }

  @Test
  void aNewIndexHoldsEveryEarlierItemAndTrailsLaterOnes() {
    Lab lab = Lab.of(Databases.withLag(Lab.manual(), Lab.lag(0, 5, 0, 0, 0)), table(PK));
    lab.write(OLD);
    lab.store().alter(new CatalogChange.CreateIndex("t", global("g", null)), DEFAULTS);
    lab.write(NEW);
    assertThat(scan(lab.store(), "g")).containsExactly(OLD);
    lab.store().alter(new CatalogChange.DropIndex("t", "g"), DEFAULTS);
    lab.store().alter(new CatalogChange.CreateIndex("t", global("g", null)), DEFAULTS);
    assertThat(scan(lab.store(), "g")).containsExactly(NEW);
  }

  @Test
  void aBulkWriteReadsWhatIsReallyThere() {
    Lab lab =
        Lab.of(
            Databases.withLag(Lab.manual(), Lab.lag(5, 5, 0, 0, 0)), table(PK, global("g", null)));
    lab.write(NEW);
    Iterator<Write> writes =
        Iterators.transform(
            Iterators.singletonIterator("g"),
            index -> put(scan(lab.store(), index).get(0).with("pk", new Text("b"))));
    lab.store().write(new WriteRequest.Bulk(writes, false, null), DEFAULTS);
    assertThat(get(lab.store(), key("b"))).isEqualTo(item("pk", "b", "g", "new"));
  }

  @Test
  void onTheSystemClockAnIndexAndARegionCatchUpByThemselves() throws InterruptedException {
    Duration lag = Duration.ofMillis(100);
    Lab lab =
        Lab.of(
            Databases.withLag(
                DatabaseOptions.DEFAULTS,
                new Lag(Duration.ZERO, lag, lag, Duration.ZERO, Duration.ZERO)),
            table(PK, global("g", null))
                .withFeatures(new Features(false, null, List.of("a", "b"))));
    long start = System.currentTimeMillis();
    lab.write(NEW);
    while (scan(lab.in("b").store(), "g").isEmpty()
        && System.currentTimeMillis() - start < 20_000) {
      Thread.sleep(10);
    }
    assertThat(System.currentTimeMillis() - start).isGreaterThanOrEqualTo(200);
    assertThat(scan(lab.in("b").store(), "g")).containsExactly(NEW);
  }
}
