package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.BY_TOTALS;
import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.assign;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.literal;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.map;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.totals;
import static dev.partita.store.Fixtures.update;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.embedded.Databases.SYNC;
import static dev.partita.store.embedded.Databases.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import dev.partita.store.Fixtures;
import dev.partita.store.Store;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What writes answer, and that they are all or nothing. */
class WritesTest {
  private static final Condition ABSENT = new Condition.Not(new Condition.Exists(Path.of("pk")));
  private static final Item A = item("pk", "a", "n", 1);

  private final FakeDisk disk = new FakeDisk();
  private final EmbeddedDatabase db = EmbeddedDatabase.open(disk, TINY, DatabaseOptions.DEFAULTS);
  private final Store store = withTable(db.connect(SYNC), table(PK, global("g", null)));

  @AfterEach
  void close() {
    db.close();
  }

  private static Item returned(WriteResult result) {
    return ((WriteResult.Applied) result).item();
  }

  @Test
  void anUpdateMakesAndReturnsItsItemAndADeleteReturnsTheOldOne() {
    assertThat(returned(send(store, update(key("a"), assign("n", 1))))).isEqualTo(A);
    assertThat(returned(send(store, delete(key("a"))))).isEqualTo(A);
    assertThat(returned(send(store, delete(key("a"))))).isNull();
  }

  @Test
  void aTransactionNamesEachFalseConditionAndWritesNothing() {
    send(store, put(A));
    Write clash = new Write.Put("t", item("pk", "a"), ABSENT);
    Write later = new Write.Check("t", key("c"), new Condition.Not(ABSENT));
    WriteResult result =
        store.write(Fixtures.transaction(List.of(put(item("pk", "b")), clash, later)), DEFAULTS);
    assertThat(result)
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(
            new WriteResult.Rejected(
                1, A, List.of(new WriteResult.Rejected(2, null, Capacity.NONE)), totals(0, 6, 1)));
    assertThat(scan(store, null)).containsExactly(A);
  }

  @Test
  void anIndexShowsAMapInItsLatestOrder() {
    send(store, put(item("pk", "a", "g", "x", "m", map("a", 1, "b", 2))));
    send(store, put(item("pk", "a", "g", "x", "m", map("b", 2, "a", 1))));
    assertThat(scan(store, "g")).hasToString(scan(store, null).toString());
  }

  @Test
  void aBulkWriteSeesItsOwnWritesWhileItsSourceSeesTheStoreAsItWas() {
    send(store, put(A));
    Edit increment =
        new Edit.Assign(Path.of("n"), new Operand.Plus(new Operand.At(Path.of("n")), literal(1)));
    Iterator<Write> writes =
        Iterators.transform(
            IntStream.range(0, 400).iterator(),
            i -> {
              assertThat(scan(store, null)).containsExactly(A);
              return i % 2 == 0 ? update(key("a"), increment) : put(sized(500, "pk", "k" + i));
            });
    store.write(
        new WriteRequest.Bulk(writes, false, Fixtures.updateTable("t", null, "new")), DEFAULTS);
    assertThat(get(store, key("a")).get("n")).isEqualTo(Num.of(201));
    assertThat(store.catalog().tables().get("t").declaration()).isEqualTo("new");
  }

  @Test
  void aBulkWriteIsDrawnNoFurtherThanTheWriteThatIsRejected() {
    send(store, put(A));
    Write last = put(item("pk", "c"));
    Iterator<Write> writes =
        List.of(put(item("pk", "b")), new Write.Put("t", item("pk", "a"), ABSENT), last).iterator();
    WriteResult result = store.write(new WriteRequest.Bulk(writes, false, null), DEFAULTS);
    assertThat(((WriteResult.Rejected) result).position()).isEqualTo(1);
    assertThat(writes.next()).isEqualTo(last);
    assertThat(scan(store, null)).containsExactly(A);
  }

  @Test
  void aStagedBulkWriteThatFailsLeavesNoItemAndNoFile() {
    List<String> files = disk.list();
    Stream<Item> items =
        IntStream.rangeClosed(0, 300).mapToObj(i -> sized(500, "pk", i < 300 ? "k" + i : ""));
    assertFails(() -> load(store, items), ErrorCode.BAD_VALUE, "empty");
    assertThat(scan(store, null)).isEmpty();
    assertThat(disk.list()).isEqualTo(files);
  }

  @Test
  void theSourceOfABulkWriteCannotWrite() {
    assertFails(
        () -> load(store, Stream.of(A).map(item -> returned(send(store, put(item))))),
        ErrorCode.INTERNAL,
        "bulk");
    assertThat(scan(store, null)).isEmpty();
  }
}
