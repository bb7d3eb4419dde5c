package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.BY_TOTALS;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.local;
import static dev.partita.store.Fixtures.pages;
import static dev.partita.store.Fixtures.query;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.totals;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.capacity.Consistency.EVENTUAL;
import static dev.partita.store.capacity.Consistency.STRONG;
import static dev.partita.store.capacity.Consistency.TRANSACTIONAL;
import static dev.partita.store.embedded.Databases.memory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Fixtures;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Text;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.table.TableStats;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What reads cost. Many figures are worked examples from the DynamoDB Developer Guide. */
class ReadPricesTest {
  private final Store store = memory(table(PK_SK, local("l", List.of("p")), global("g", null)));

  private List<Key> fill(int... sizes) {
    load(
        store, IntStream.range(0, sizes.length).mapToObj(i -> sized(sizes[i], "pk", "a", "sk", i)));
    return IntStream.range(0, sizes.length).mapToObj(i -> key("a", i)).toList();
  }

  private List<Key> fillAlike(int count, int bytes) {
    return fill(IntStream.generate(() -> bytes).limit(count).toArray());
  }

  private double units(Read request) {
    Capacity used = store.read(request, DEFAULTS).used();
    assertThat(used).usingRecursiveComparison(BY_TOTALS).isEqualTo(totals(used.readUnits(), 0, 1));
    return used.readUnits();
  }

  private static Read.Query page(String index, boolean wholeItems, int limit, Item after) {
    return new Read.Query(
        "t",
        index,
        new Text("a"),
        KeyRange.ALL,
        false,
        wholeItems,
        limit,
        after,
        STRONG,
        Selection.ALL);
  }

  @ParameterizedTest
  @CsvSource({
    "3500,STRONG,1",
    "4096,STRONG,1",
    "4097,STRONG,2",
    "8192,STRONG,2",
    "8192,EVENTUAL,1",
    "8192,TRANSACTIONAL,4",
    "10240,STRONG,3",
    "10240,EVENTUAL,1.5"
  })
  void aGetPaysForTheWholeItem(int bytes, Consistency consistency, double expected) {
    assertThat(units(new Read.Get("t", fill(bytes).get(0), consistency))).isEqualTo(expected);
  }

  @Test
  void findingNothingIsBilled() {
    assertThat(units(new Read.Get("t", key("a", 1), STRONG))).isEqualTo(1);
    assertThat(units(new Read.Get("t", key("a", 1), EVENTUAL))).isEqualTo(0.5);
    assertThat(units(query(null, "a", STRONG))).isEqualTo(1);
  }

  @Test
  void aBatchGetRoundsEachItem() {
    assertThat(units(Fixtures.batchGet("t", fill(1536, 6656), STRONG))).isEqualTo(3);
  }

  @Test
  void aBatchGetPaysForItsMisses() {
    List<Key> keys = new ArrayList<>(fillAlike(98, 50));
    keys.addAll(List.of(key("b", 1), key("b", 2)));
    assertThat(units(Fixtures.batchGet("t", keys, EVENTUAL))).isEqualTo(50);
  }

  @Test
  void aReadTransactionPaysDouble() {
    assertThat(units(Fixtures.batchGet("t", fillAlike(3, 500), TRANSACTIONAL))).isEqualTo(6);
  }

  @ParameterizedTest
  @CsvSource({"1500,64,STRONG,24", "20,4096,EVENTUAL,10", "100,1000,STRONG,25"})
  void aQueryRoundsTheSum(int count, int bytes, Consistency consistency, double expected) {
    fillAlike(count, bytes);
    assertThat(units(query(null, "a", consistency))).isEqualTo(expected);
  }

  @Test
  void aQueryOfUnequalItems() {
    fill(4000, 4000, 4000, 4000, 4000, 4000, 4000, 4000, 4000, 5779);
    assertThat(store.read(query(null, "a", STRONG), DEFAULTS).bytesRead()).isEqualTo(41_779);
    assertThat(units(query(null, "a", STRONG))).isEqualTo(11);
  }

  @Test
  void aLimitBoundsWhatIsRead() {
    fillAlike(100, 1000);
    assertThat(units(page(null, false, 10, null))).isEqualTo(3);
  }

  @Test
  void eachPageOfAQueryIsRoundedAndHoldsTheItemThatCrossesAMegabyte() {
    fillAlike(40, 60_000);
    assertPages(pages(store, after -> page(null, false, Read.NO_LIMIT, after)), 587, 18, 18, 4);
  }

  @Test
  void aScanPaysByThePage() {
    load(store, IntStream.range(0, 2500).mapToObj(i -> sized(1024, "pk", "k" + i, "sk", 1)));
    assertPages(
        pages(store, after -> new Read.Scan("t", null, Read.NO_LIMIT, after, EVENTUAL)),
        312.5,
        1024,
        1024,
        452);
  }

  @Test
  void aGlobalIndexIsReadAtHalfPrice() {
    load(store, IntStream.range(0, 8).mapToObj(i -> sized(2000, "pk", "k" + i, "sk", 1, "g", "a")));
    assertThat(units(query("g", "a", EVENTUAL))).isEqualTo(2);
  }

  @Test
  void aLocalIndexPaysForEachItemThatItFetches() {
    load(
        store,
        IntStream.range(1, 5)
            .mapToObj(i -> sized(300, "pk", "a", "sk", i, "l", "x", "p", "p".repeat(190))));
    assertThat(store.stats("t", RequestOptions.DEFAULTS).indexes().get("l"))
        .isEqualTo(new TableStats.Size(4, 800));
    assertThat(units(page("l", false, Read.NO_LIMIT, null))).isEqualTo(1);
    assertThat(units(page("l", true, Read.NO_LIMIT, null))).isEqualTo(5);
  }

  @Test
  void fetchedItemsFillAPageInWholeUnits() {
    load(store, IntStream.range(0, 300).mapToObj(i -> sized(30, "pk", "a", "sk", i, "l", "x")));
    assertPages(pages(store, after -> page("l", true, Read.NO_LIMIT, after)), 302, 256, 44);
  }

  private static void assertPages(List<Page> pages, double units, Integer... sizes) {
    assertThat(pages).map(page -> page.items().size()).containsExactly(sizes);
    assertThat(pages.stream().mapToDouble(page -> page.used().readUnits()).sum()).isEqualTo(units);
  }
}
