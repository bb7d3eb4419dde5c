package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.assign;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.items;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.local;
import static dev.partita.store.Fixtures.pages;
import static dev.partita.store.Fixtures.query;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.update;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.partita.store.Fixtures;
import dev.partita.store.Store;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.item.Item;
import dev.partita.store.item.Text;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.simulation.HotKey;
import dev.partita.store.simulation.PartitionStats;
import dev.partita.store.simulation.Usage;
import dev.partita.store.simulation.UsageHistory;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PartitionsTest {
  private static DatabaseOptions splittingAt(long bytes) {
    return Lab.manual().with(Limits.EMBEDDED.with(Limit.PARTITION_BYTES, bytes));
  }

  private static Stream<Item> rows(int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> sized(100, "pk", "k" + i, "g", "g" + i % 50));
  }

  private static List<PartitionStats> of(Lab lab, String index) {
    return lab.partitions().stream().filter(each -> Objects.equals(each.index(), index)).toList();
  }

  private static void assertTiles(List<PartitionStats> partitions, long items) {
    long next = 0;
    for (PartitionStats each : partitions) {
      assertThat(each.firstHash()).isEqualTo(next).isLessThanOrEqualTo(each.lastHash());
      next = each.lastHash() + 1;
    }
    assertThat(next).isEqualTo(1L << 32);
    assertThat(partitions.stream().mapToLong(each -> each.size().items()).sum()).isEqualTo(items);
    assertThat(partitions.stream().map(PartitionStats::id)).doesNotHaveDuplicates();
  }

  @Test
  void raisedThroughputHalvesEveryPartitionAndLoweredMergesNone() {
    Lab lab = Lab.of(Lab.provisioned(5000, 2000));
    load(lab.store(), rows(0, 400));
    lab.store().alter(Fixtures.updateTable("t", new Throughput(8000, 2000), ""), DEFAULTS);
    assertTiles(lab.partitions(), 400);
    assertThat(lab.partitions())
        .hasSize(8)
        .allSatisfy(
            each -> {
              assertThat(each.readCapacity()).isEqualTo(1000);
              assertThat(each.writeCapacity()).isEqualTo(250);
              assertThat(each.size().bytes()).isEqualTo(100 * each.size().items()).isPositive();
            });
    assertThat(lab.usage().writeUnits()).isEqualTo(400);
    lab.store().alter(Fixtures.updateTable("t", new Throughput(8, 8), ""), DEFAULTS);
    assertThat(lab.partitions()).hasSize(8).allMatch(each -> each.readCapacity() == 1);
  }

  @Test
  void aFullPartitionSplitsAloneAndEachHalfTakesHalfItsShare() {
    Lab lab = Lab.of(splittingAt(1000), Lab.provisioned(3000, 1000));
    for (int i = 0; lab.partitions().size() == 2; i++) {
      assertThat(lab.partitions()).allMatch(each -> each.size().bytes() <= 1000);
      lab.write(sized(100, "pk", "k" + i));
    }
    assertThat(lab.partitions().stream().map(PartitionStats::writeCapacity))
        .containsExactlyInAnyOrder(500.0, 250.0, 250.0);
    assertThat(
            lab.partitions().stream()
                .filter(each -> each.writeCapacity() == 250)
                .map(each -> each.size().items()))
        .containsExactlyInAnyOrder(5L, 6L);
    assertThat(lab.partitions().stream().map(PartitionStats::node)).doesNotHaveDuplicates();
  }

  @Test
  void tablesAndIndexesSplitOnSizeAndKeepTheirLayoutAfterAKill() {
    FakeDisk disk = new FakeDisk();
    try (Lab lab = Lab.on(disk, splittingAt(5000)).create(Lab.provisioned(1, 1))) {
      load(lab.store(), rows(0, 500));
      lab.store().alter(new CatalogChange.CreateIndex("t", global("g", null)), DEFAULTS);
      rows(500, 600).forEach(lab::write);
      assertTiles(of(lab, null), 600);
      assertTiles(of(lab, "g"), 600);
      assertThat(lab.partitions()).allMatch(each -> each.size().bytes() <= 5000);
      try (Lab again = Lab.on(disk.afterKill(), splittingAt(5000))) {
        assertThat(again.partitions())
            .usingRecursiveFieldByFieldElementComparatorIgnoringFields("usage")
            .isEqualTo(lab.partitions());
        rows(600, 900).forEach(again::write);
        assertThat(again.partitions()).allMatch(each -> each.size().bytes() <= 5000);
      }
    }
  }

  @Test
  void aScanGoesOnRightAcrossSplits() {
    Lab lab = Lab.of(splittingAt(5000), Lab.provisioned(1, 1));
    load(lab.store(), rows(0, 45));
    AtomicInteger added = new AtomicInteger(45);
    List<Item> seen =
        items(
            pages(
                lab.store(),
                after -> {
                  if (after != null && added.get() < 300) {
                    load(lab.store(), rows(added.get(), added.addAndGet(50)));
                  }
                  return new Read.Scan("t", null, 7, after, Consistency.STRONG);
                }));
    assertThat(lab.partitions()).hasSizeGreaterThan(5);
    assertThat(seen).doesNotHaveDuplicates().containsAll(rows(0, 45).toList());
  }

  @Test
  void oneLargeKeyIsSetApartAndNotSplit() {
    Lab lab = Lab.of(splittingAt(1000), table(PK_SK));
    load(
        lab.store(),
        IntStream.range(0, 200).mapToObj(i -> sized(100, "pk", i < 5 ? "k" + i : "big", "sk", i)));
    assertThat(lab.partitions())
        .hasSizeLessThanOrEqualTo(6)
        .anyMatch(each -> each.size().items() == 195);
  }

  @Test
  void sustainedHeatSplitsBetweenTheHotKeysAndLiftsTheirCeiling() {
    Lab lab = Lab.of(Lab.provisioned(1, 999)).failing();
    lab.advance(600);
    for (int second = 0; second < 30; second++) {
      assertThat(lab.partitions()).hasSize(1);
      lab.spend("a", 300);
      lab.spend("b", 300);
      lab.advance(1);
    }
    assertThat(lab.partitions()).hasSize(2).allMatch(each -> each.size().items() == 1);
    lab.spend("a", 1000);
    lab.spend("b", 1000);
    assertThat(lab.usage()).isEqualTo(new Usage(0, 20_000, 0));
  }

  @Test
  void readsHeatAPartitionToo() {
    Lab lab = Lab.of(Lab.provisioned(2000, 1));
    lab.spend("a", 100);
    lab.spend("b", 100);
    for (int second = 0; second < 30; second++) {
      for (int i = 0; i < 60; i++) {
        get(lab.store(), key(i % 2 == 0 ? "a" : "b"));
      }
      lab.advance(1);
    }
    assertThat(lab.partitions()).hasSize(2);
  }

  @Test
  void burstsWithPausesSplitNothing() {
    Lab lab = Lab.of(Lab.provisioned(1, 999));
    for (int burst = 0; burst < 40; burst++) {
      lab.spend("k" + burst, 1000);
      lab.advance(11);
    }
    assertThat(lab.partitions()).hasSize(1);
  }

  @Test
  void aPartitionWithOneHotKeyMovesToAQuieterNode() {
    Lab lab = Lab.of(Lab.provisioned(1, 999));
    String first = lab.partitions().get(0).node();
    withTable(lab.store(), new TableDef("u", PK, List.of(), new Throughput(1, 5999), ""));
    for (int second = 0; second < 30; second++) {
      lab.spend("a", 600);
      for (int i = 0; i < 60; i++) {
        lab.store().read(new Read.Get("u", key("k" + i), Consistency.STRONG), DEFAULTS);
      }
      lab.advance(1);
    }
    PartitionStats quietest =
        Collections.min(
            lab.simulation().partitions("u"),
            Comparator.comparingDouble(each -> each.usage().units()));
    assertThat(lab.partitions())
        .singleElement()
        .extracting(PartitionStats::node)
        .isEqualTo(quietest.node())
        .isNotEqualTo(first);
  }

  @Test
  void everyUnitThatARequestReportsIsCountedOnAPartition() {
    Lab lab = Lab.of(table(PK_SK, global("g", null), local("l", List.of())));
    Store store = lab.store();
    List<Capacity> used = new ArrayList<>();
    used.add(
        load(
                store,
                IntStream.range(0, 5000)
                    .mapToObj(
                        i -> sized(1100, "pk", "k" + i % 900, "sk", i, "g", "g" + i, "l", "l")))
            .used());
    used.add(send(store, update(key("k1", 1), assign("g", "moved"))).used());
    used.add(send(store, delete(key("k2", 2))).used());
    used.add(
        send(store, new Write.Delete("t", key("k3", 3), new Condition.Not(Condition.ALWAYS)))
            .used());
    used.add(
        store
            .write(
                Fixtures.transaction(
                    List.of(
                        delete(key("k4", 4)),
                        new Write.Check("t", key("k5", 5), Condition.ALWAYS))),
                DEFAULTS)
            .used());
    used.add(
        store
            .read(
                Fixtures.batchGet("t", List.of(key("k6", 6), key("none", 0)), Consistency.EVENTUAL),
                DEFAULTS)
            .used());
    used.add(store.read(query("l", "k7", Consistency.STRONG), DEFAULTS).used());
    used.add(store.read(query("g", "none", Consistency.EVENTUAL), DEFAULTS).used());
    pages(store, after -> new Read.Scan("t", null, Read.NO_LIMIT, after, Consistency.EVENTUAL))
        .forEach(page -> used.add(page.used()));
    Capacity all = used.stream().reduce(Capacity.NONE, Capacity::plus);
    assertThat(lab.usage()).isEqualTo(new Usage(all.readUnits(), all.writeUnits(), 0));
    assertThat(of(lab, null)).allMatch(each -> each.usage().readUnits() > 100);
  }

  @Test
  void theBusiestKeysStandOutAmongManyOthers() {
    Lab lab = Lab.of(table(PK));
    for (int i = 0; i < 20_000; i++) {
      lab.write(item("pk", i % 50 == 0 ? "hot" : "k" + i));
      get(lab.store(), key(i % 100 == 0 ? "read" : "r" + i));
    }
    assertThat(lab.simulation().hotKeys("t"))
        .hasSize(100)
        .extracting(HotKey::key, HotKey::readUnits, HotKey::writeUnits)
        .startsWith(tuple(new Text("hot"), 0.0, 400.0), tuple(new Text("read"), 200.0, 0.0));
  }

  @Test
  void historyKeepsEveryUnitInABoundedNumberOfSteps() {
    Lab lab = Lab.of(Lab.provisioned(1, 5)).failing();
    lab.spend("a", 3);
    lab.advance(2);
    assertThat(Lab.untilThrottled(100, i -> lab.spend("b", 1))).isEqualTo(12);
    get(lab.store(), key("a"));
    UsageHistory history = lab.simulation().history("t");
    assertThat(history.step()).hasSeconds(1);
    assertThat(history.rows().get(0).steps())
        .containsExactly(new Usage(0, 3, 0), Usage.NONE, new Usage(1, 12, 1));
    lab.advance(1000);
    lab.spend("a", 7);
    lab.advance(1000);
    history = lab.simulation().history("t");
    assertThat(history.step()).hasSeconds(16);
    List<Usage> steps = history.rows().get(0).steps();
    assertThat(steps).hasSize(2002 / 16 + 1).startsWith(new Usage(1, 15, 1));
    assertThat(steps.get(1002 / 16)).isEqualTo(new Usage(0, 7, 0));
  }

  @Test
  void aWalkIsFreeAndStopsWhenAsked() {
    Lab lab = Lab.of(table(PK));
    load(lab.store(), rows(0, 20));
    List<Item> seen = new ArrayList<>();
    lab.simulation().walk("t", item -> seen.add(item) && seen.size() < 5);
    assertThat(lab.usage().readUnits()).isZero();
    assertThat(seen).isEqualTo(scan(lab.store(), null).subList(0, 5));
  }
}
