package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.local;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.query;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.capacity.Capacity.Kind.READ;
import static dev.partita.store.capacity.Capacity.Kind.REPLICATED_WRITE;
import static dev.partita.store.capacity.Capacity.Kind.WRITE;
import static dev.partita.store.embedded.Databases.memory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Fixtures;
import dev.partita.store.Store;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Capacity.Line;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.item.Item;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Text;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.Features;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Which table or index each unit is put down to. */
class CapacityLinesTest {
  private static final TableDef OTHER = new TableDef("u", PK, List.of(), null, "");

  @Test
  void aWriteHasALineForItsTableAndForEachIndexThatItChanges() {
    Store store = memory(table(PK, global("g", null), global("h", List.of()), global("i", null)));
    Capacity used = send(store, put(sized(2500, "pk", "a", "g", "x", "h", "y"))).used();
    assertThat(used.lines())
        .containsExactly(
            new Line("t", null, WRITE, 3, 2500),
            new Line("t", "g", WRITE, 3, 2500),
            new Line("t", "h", WRITE, 1, 5));
    assertThat(used.writeUnits()).isEqualTo(7);
    // The entry in g moves, so it is deleted and put. The one in h stays as it is.
    assertThat(send(store, put(sized(100, "pk", "a", "g", "z", "h", "y"))).used().lines())
        .containsExactly(new Line("t", null, WRITE, 3, 2500), new Line("t", "g", WRITE, 4, 2600));
  }

  @Test
  void aTransactionIsSplitByTableWhetherItIsAppliedRepeatedOrRejected() {
    Store store = withTable(memory(table(PK)), OTHER);
    Write other = new Write.Put("u", sized(1500, "pk", "a"), Condition.ALWAYS);
    WriteRequest both =
        new WriteRequest.Transaction(
            List.of(put(item("pk", "a")), put(item("pk", "b")), other), "once");
    Capacity used = store.write(both, DEFAULTS).used();
    assertThat(used.lines())
        .containsExactly(new Line("t", null, WRITE, 4, 6), new Line("u", null, WRITE, 4, 1500));
    assertThat(used.requests()).isEqualTo(1);
    assertThat(store.write(both, DEFAULTS).used().lines())
        .containsExactly(new Line("t", null, READ, 4, 0), new Line("u", null, READ, 2, 0));
    Write never = new Write.Check("t", key("a"), new Condition.Not(Condition.ALWAYS));
    assertThat(store.write(Fixtures.transaction(List.of(never, other)), DEFAULTS).used().lines())
        .containsExactly(new Line("t", null, WRITE, 2, 3), new Line("u", null, WRITE, 4, 1500));
  }

  @Test
  void otherRegionsHaveTheirOwnLinesAndPayForNoTransaction() {
    Features regions = new Features(true, null, List.of("a", "b", "c"));
    Store store = Lab.of(table(PK, global("g", null)).withFeatures(regions)).store();
    Capacity used =
        store.write(Fixtures.transaction(List.of(put(item("pk", "a", "g", "x")))), DEFAULTS).used();
    assertThat(used.lines())
        .containsExactly(
            new Line("t", null, WRITE, 2, 5),
            new Line("t", null, REPLICATED_WRITE, 2, 10),
            new Line("t", "g", WRITE, 1, 5),
            new Line("t", "g", REPLICATED_WRITE, 2, 10));
    assertThat(used.writeUnits()).isEqualTo(7);
  }

  @Test
  void anIndexPaysForItsEntriesAndTheTableForWhatIsFetched() {
    Store store = memory(table(PK_SK, local("l", List.of())));
    Item item = sized(5000, "pk", "a", "sk", 1, "l", "x");
    send(store, put(item));
    Line entries =
        new Line("t", "l", READ, 1, item.select(Set.of("pk", "sk", "l")::contains).size());
    Line items = new Line("t", null, READ, 2, 5000);
    assertThat(
            store.read(new Read.Get("t", key("a", 1), Consistency.STRONG), DEFAULTS).used().lines())
        .containsExactly(items);
    assertThat(store.read(query("l", "a", Consistency.STRONG), DEFAULTS).used().lines())
        .containsExactly(entries);
    Read whole =
        new Read.Query(
            "t",
            "l",
            new Text("a"),
            KeyRange.ALL,
            false,
            true,
            10,
            null,
            Consistency.STRONG,
            Selection.ALL);
    assertThat(store.read(whole, DEFAULTS).used().lines()).containsExactly(items, entries);
  }

  @Test
  void fillingAnIndexIsPutDownToIt() {
    Store store = memory(table(PK));
    send(store, put(sized(1500, "pk", "a", "g", "x")));
    assertThat(store.alter(new CatalogChange.CreateIndex("t", global("g", null)), DEFAULTS).lines())
        .containsExactly(new Line("t", "g", WRITE, 2, 1500));
  }

  @Test
  void azureCountsEachTablesRequests() {
    Store store =
        withTable(memory(Limits.AZURE, table(PK)), new TableDef("u", PK, List.of(), null, "u"));
    Write other = new Write.Put("u", item("pk", "a"), Condition.ALWAYS);
    Capacity used =
        store
            .write(
                new WriteRequest.Batch(List.of(put(item("pk", "a")), put(item("pk", "b")), other)),
                DEFAULTS)
            .used();
    assertThat(used.lines())
        .containsExactly(new Line("t", null, WRITE, 2, 6), new Line("u", null, WRITE, 1, 3));
    assertThat(used.requests()).isEqualTo(3);
  }
}
