package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import dev.partita.store.Fixtures;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.simulation.StreamRecord;
import dev.partita.store.simulation.Usage;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.Features;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GlobalTablesTest {
  private static Features regions(String... names) {
    return new Features(true, null, List.of(names));
  }

  private static DatabaseOptions lagging() {
    return Databases.withLag(Lab.manual(), Lab.lag(0, 0, 2, 0, 0));
  }

  private static Item row(int value) {
    return item("pk", "k", "g", "v" + value);
  }

  @Test
  void eachRegionSeesItsOwnWriteUntilTheLastWriterWins() {
    Lab a = Lab.of(lagging(), table(PK).withFeatures(regions("a", "b"))).in("a");
    Lab b = a.in("b");
    a.write(row(1));
    assertThat(get(b.store(), key("k"))).isNull();
    a.advance(1);
    b.write(row(2));
    a.advance(1);
    assertThat(get(a.store(), key("k"))).isEqualTo(row(1));
    assertThat(get(b.store(), key("k"))).isEqualTo(row(2));
    a.advance(1);
    assertThat(get(a.store(), key("k"))).isEqualTo(row(2));
    assertThat(a.changes()).extracting(StreamRecord::newItem).containsExactly(row(1), row(2));
    assertThat(b.changes()).extracting(StreamRecord::newItem).containsExactly(row(2));
  }

  @Test
  void everyRegionPaysForEveryWrite() {
    Lab a = Lab.of(table(PK, global("g", null)).withFeatures(regions("a", "b", "c")));
    assertThat(a.write(row(1)).used().writeUnits()).isEqualTo(3 * 2);
    assertThat(Stream.of("a", "b", "c").map(region -> a.in(region).usage()))
        .containsOnly(new Usage(0, 2, 0));
    assertThat(scan(a.in("c").store(), "g")).containsExactly(row(1));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void randomWritesAndKillsConvergeOnTheLastWriteOfEachKey(long seed) {
    Random random = new Random(seed);
    List<String> names = List.of("a", "b", "c");
    Map<String, Item> last = new HashMap<>();
    FakeDisk disk = new FakeDisk();
    Lab lab =
        Lab.on(disk, lagging())
            .create(table(PK, global("g", null)).withFeatures(regions("a", "b", "c")));
    for (int i = 0; i < 400; i++) {
      Store store = lab.in(names.get(random.nextInt(3))).store();
      String key = "k" + random.nextInt(30);
      if (random.nextInt(3) == 0) {
        send(store, delete(key(key)));
        last.remove(key);
      } else {
        last.put(key, item("pk", key, "g", "v" + random.nextInt(3)));
        send(store, put(last.get(key)));
      }
      if (random.nextInt(15) == 0) {
        lab.advance(1);
      } else if (random.nextInt(60) == 0) {
        disk = disk.afterKill();
        lab.close();
        lab = Lab.on(disk, lagging());
      }
    }
    lab.advance(2);
    for (String region : names) {
      assertThat(scan(lab.in(region).store(), null))
          .containsExactlyInAnyOrderElementsOf(last.values());
      assertThat(scan(lab.in(region).store(), "g"))
          .containsExactlyInAnyOrderElementsOf(last.values());
    }
    lab.close();
  }

  @Test
  void regionsComeAndGoAndNoWriteIsLost() {
    Lab lab = Lab.of(lagging(), table(PK));
    lab.in("anywhere").write(item("pk", "first", "g", "x"));
    lab.alter(regions("a", "b"));
    lab.in("b").write(row(1));
    lab.store().alter(new CatalogChange.CreateIndex("t", global("g", null)), DEFAULTS);
    lab.in("b").write(row(2));
    lab.alter(regions("c", "a", "d"));
    assertFails(
        () -> get(lab.in("b").store(), key("k")), ErrorCode.NO_SUCH_TABLE, "region b", "c, a, d");
    for (String region : List.of("a", "c", "d")) {
      assertThat(scan(lab.in(region).store(), "g"))
          .containsExactlyInAnyOrder(item("pk", "first", "g", "x"), row(2));
    }
    lab.in("d").write(row(3));
    lab.alter(Features.NONE);
    assertThat(get(lab.in("b").store(), key("k"))).isEqualTo(row(3));
    assertFails(() -> lab.alter(regions("a", "a")), ErrorCode.BAD_DEFINITION, "twice");
  }

  @Test
  void aWriteOnItsWayDoesNotOutliveItsTable() {
    Lab lab = Lab.of(lagging(), table(PK).withFeatures(regions("a", "b")));
    lab.write(row(1));
    lab.store().alter(new CatalogChange.Truncate("t", false), DEFAULTS);
    lab.advance(5);
    assertThat(scan(lab.in("b").store(), null)).isEmpty();
    lab.write(row(2));
    lab.store().alter(new CatalogChange.DropTable("t"), DEFAULTS);
    lab.create(table(PK).withFeatures(regions("a", "b"))).advance(5);
    assertThat(scan(lab.in("b").store(), null)).isEmpty();
  }

  @Test
  void aRewriteMeetsTheWritesOfEveryRegionAndReachesThemAll() {
    Lab lab = Lab.of(lagging(), table(PK).withFeatures(regions("a", "b")));
    lab.in("b").write(row(1));
    Iterator<Write> writes =
        Iterators.transform(
            Iterators.singletonIterator(key("k")),
            key -> put(get(lab.store(), key).with("added", Num.of(1))));
    lab.store()
        .write(
            new WriteRequest.Bulk(writes, false, Fixtures.updateTable("t", null, "new")), DEFAULTS);
    assertThat(get(lab.in("b").store(), key("k"))).isEqualTo(row(1).with("added", Num.of(1)));
  }
}
