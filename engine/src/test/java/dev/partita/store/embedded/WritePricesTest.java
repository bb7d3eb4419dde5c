package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.BY_TOTALS;
import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.assign;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.local;
import static dev.partita.store.Fixtures.map;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.set;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.text;
import static dev.partita.store.Fixtures.totals;
import static dev.partita.store.Fixtures.update;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.embedded.Databases.SYNC;
import static dev.partita.store.embedded.Databases.memory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Fixtures;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Path;
import dev.partita.store.item.Text;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.KeySchema;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What writes cost. Many figures are worked examples from the DynamoDB Developer Guide. */
class WritePricesTest {
  private static final Key A = key("a");
  private static final Condition FALSE = new Condition.Exists(Path.of("never"));

  private Store store = memory(table(PK));

  private double units(Write write) {
    return units(Fixtures.single(write));
  }

  private double units(WriteRequest request) {
    Capacity used = store.write(request, DEFAULTS).used();
    assertThat(used).usingRecursiveComparison(BY_TOTALS).isEqualTo(totals(0, used.writeUnits(), 1));
    return used.writeUnits();
  }

  private static WriteRequest transaction(Write... writes) {
    return Fixtures.transaction(List.of(writes));
  }

  private void assertPut(int bytes, double expected, Object... attributes) {
    Item item = item(attributes).with("pk", new Text("a"));
    assertThat(item.size()).isEqualTo(bytes);
    send(store, delete(A));
    assertThat(units(put(item))).isEqualTo(expected);
  }

  @Test
  void aPutPaysForEachKilobyteOfEveryKindOfValue() {
    assertPut(500, 1, "v", "x".repeat(496));
    assertPut(1024, 1, "v", "x".repeat(1020));
    assertPut(1026, 2, "v", "é".repeat(511));
    assertPut(1024, 1, "b", Binary.of(new byte[1018]), "t", Bool.TRUE);
    assertPut(1024, 1, "n", 123456, "v", "x".repeat(1015));
    assertPut(1025, 2, "n", 3.14159, "v", "x".repeat(1015));
    assertPut(1507, 2, "l", Collections.nCopies(500, "aa"));
    assertPut(1025, 2, "m", map("k", "x".repeat(1016)));
    assertPut(1024, 1, "s", set(IntStream.range(1000, 1255).mapToObj(Integer::toString).toArray()));
    assertPut(409_600, 400, "v", "x".repeat(409_596));
  }

  @Test
  void theSmallestPutIsOneUnit() {
    store = memory(table(new KeySchema(text("shirt-color"), null)));
    assertThat(units(put(item("shirt-color", "R", "shirt-size", "M")))).isEqualTo(1);
  }

  @Test
  void aWritePaysForTheLargerOfBeforeAndAfter() {
    send(store, put(sized(3072, "pk", "a")));
    assertThat(units(put(sized(100, "pk", "a")))).isEqualTo(3);
    send(store, put(sized(10_240, "pk", "a", "s", "x")));
    assertThat(units(update(A, assign("s", "xy")))).isEqualTo(11);
  }

  @Test
  void aDeletePaysForWhatItFindsAndAtLeastOne() {
    send(store, put(sized(1638, "pk", "a")));
    assertThat(units(delete(A))).isEqualTo(2);
    assertThat(units(delete(A))).isEqualTo(1);
  }

  @Test
  void aBatchRoundsEachItem() {
    assertThat(
            units(
                new WriteRequest.Batch(
                    List.of(put(sized(500, "pk", "a")), put(sized(3584, "pk", "b"))))))
        .isEqualTo(5);
  }

  @Test
  void aFalseConditionPaysForTheExistingItemAndNoIndex() {
    store = memory(table(PK, global("g", null)));
    Write large = new Write.Put("t", sized(5000, "pk", "a", "g", "x"), FALSE);
    assertThat(units(large)).isEqualTo(1);
    send(store, put(sized(3000, "pk", "a", "g", "y")));
    assertThat(units(large)).isEqualTo(3);
    send(store, put(sized(2048, "pk", "a", "s", "x")));
    assertThat(units(new Write.Update("t", A, List.of(assign("s", "y")), FALSE))).isEqualTo(2);
  }

  @Test
  void eachIndexPaysForWhatHappensToItsEntry() {
    store = memory(table(PK_SK, local("l", null), global("g", List.of("p"))));
    Key key = key("a", 2);
    assertThat(units(put(item("pk", "a", "sk", 1)))).as("in no index").isEqualTo(1);
    assertThat(units(put(item("pk", "a", "sk", 2, "g", "x", "l", "x")))).as("in both").isEqualTo(3);
    assertThat(units(update(key, assign("other", 1)))).as("only l projects it").isEqualTo(2);
    assertThat(units(update(key, assign("other", 1)))).as("no change").isEqualTo(1);
    assertThat(units(update(key, assign("g", "y")))).as("moves in g").isEqualTo(4);
    assertThat(units(update(key, assign("l", "y")))).as("moves in l").isEqualTo(3);
    assertThat(units(update(key, new Edit.Remove(Path.of("g"))))).as("leaves g").isEqualTo(3);
  }

  @Test
  void anEntryIsPricedByItsOwnSize() {
    store = memory(table(PK, global("g", List.of())));
    assertThat(units(put(sized(5000, "pk", "a", "g", "g".repeat(36))))).isEqualTo(6);
    assertThat(store.stats("t", RequestOptions.DEFAULTS).indexes().get("g").bytes()).isEqualTo(40);
  }

  @Test
  void aMovedEntryPaysTwiceAndAShrunkOneAtItsOldSize() {
    store = memory(table(PK, global("g", null)));
    send(store, put(sized(1517, "pk", "a", "g", "x")));
    assertThat(units(update(A, assign("g", "y")))).isEqualTo(6);
    send(store, put(sized(3000, "pk", "a", "g", "x")));
    assertThat(units(put(sized(100, "pk", "a", "g", "x")))).isEqualTo(6);
  }

  @Test
  void fillingAnIndexPaysForItsEntriesAndReadsForFree() {
    load(
        store,
        Stream.of(sized(1500, "pk", "a", "g", "x"), item("pk", "b", "g", "x"), item("pk", "c")));
    assertThat(store.alter(new CatalogChange.CreateIndex("t", global("g", null)), DEFAULTS))
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(totals(0, 3, 1));
  }

  @Test
  void aTransactionDoublesItsItemsButNotTheirIndexes() {
    store = memory(table(PK, global("g", null)));
    assertThat(
            units(
                transaction(
                    put(sized(500, "pk", "a")),
                    put(sized(500, "pk", "b")),
                    put(sized(500, "pk", "c")))))
        .isEqualTo(6);
    assertThat(
            units(
                transaction(
                    put(sized(500, "pk", "d", "g", "x")), put(sized(500, "pk", "e", "g", "x")))))
        .isEqualTo(6);
  }

  @Test
  void aCheckPaysAsAWriteAndACancelledTransactionPaysForEveryItem() {
    load(store, Stream.of(sized(3000, "pk", "a"), sized(100, "pk", "b")));
    assertThat(units(transaction(new Write.Check("t", A, FALSE), put(sized(2000, "pk", "b")))))
        .isEqualTo(10);
    assertThat(units(transaction(new Write.Check("t", A, Condition.ALWAYS), delete(key("b")))))
        .isEqualTo(8);
  }

  @Test
  void aRepeatWithItsTokenChangesNothingAndPaysToReadForTenMinutes() {
    AtomicLong now = new AtomicLong();
    InstantSource clock = () -> Instant.ofEpochMilli(now.get());
    store =
        withTable(EmbeddedDatabase.inMemory(Databases.withClock(clock)).connect(SYNC), table(PK));
    send(store, put(sized(9000, "pk", "a")));
    WriteRequest request = new WriteRequest.Transaction(List.of(delete(A)), "token");
    assertThat(units(request)).isEqualTo(18);
    send(store, put(item("pk", "a")));

    now.set(599_999);
    store.write(new WriteRequest.Transaction(List.of(delete(key("b"))), "another"), DEFAULTS);
    assertThat(store.write(request, DEFAULTS).used())
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(totals(6, 0, 1));
    assertThat(get(store, A)).isNotNull();
    assertFails(
        () ->
            store.write(new WriteRequest.Transaction(List.of(delete(key("b"))), "token"), DEFAULTS),
        ErrorCode.BAD_VALUE,
        "token");

    now.set(600_000);
    assertThat(units(request)).isEqualTo(2);
    assertThat(get(store, A)).isNull();
  }

  @ParameterizedTest
  @CsvSource({"true,100,0,200,1", "true,100,1,202,2", "false,25,0,25,1", "false,26,3,29,5"})
  void aBulkWriteCountsTheRequestsThatItWouldTake(
      boolean transactional, int puts, int updates, double expected, long requests) {
    Stream<Write> writes =
        Stream.concat(
            IntStream.range(0, puts).mapToObj(i -> put(item("pk", "k" + i))),
            IntStream.range(0, updates).mapToObj(i -> update(A, assign("n", i))));
    assertThat(
            store
                .write(new WriteRequest.Bulk(writes.iterator(), transactional, null), DEFAULTS)
                .used())
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(totals(0, expected, requests));
  }
}
