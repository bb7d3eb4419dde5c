package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.local;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.text;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.embedded.Databases.SYNC;
import static dev.partita.store.embedded.Databases.memory;
import static dev.partita.store.embedded.Databases.tiny;
import static dev.partita.store.embedded.Lab.provisionedIndex;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Fixtures;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes to the catalog, and each limit on them at its value and just past it. */
class EmbeddedDdlTest {
  private Store store = empty();

  private static Store empty() {
    return EmbeddedDatabase.inMemory(DatabaseOptions.DEFAULTS).connect(SYNC);
  }

  private static void assertLimit(int most, IntFunction<TableDef> table) {
    TableDef fits = table.apply(most);
    assertThat(memory(fits).catalog().tables()).containsValue(fits);
    assertFails(() -> memory(table.apply(most + 1)), ErrorCode.LIMIT, "at most " + most);
  }

  private static TableDef indexed(int count, IntFunction<IndexDef> index) {
    return table(PK_SK).withIndexes(IntStream.range(0, count).mapToObj(index).toList());
  }

  private static List<String> names(int count) {
    return IntStream.range(0, count).mapToObj(i -> "a" + i).toList();
  }

  private static TableDef provisioned(String name, long reads, long writes, IndexDef... indexes) {
    return new TableDef(name, PK, List.of(indexes), new Throughput(reads, writes), "");
  }

  @Test
  void numbersOfIndexesAndIncludedAttributes() {
    assertLimit(5, count -> indexed(count, i -> local("l" + i, null)));
    assertLimit(20, count -> indexed(count, i -> global("g" + i, null)));
    assertLimit(20, count -> table(PK, global("g", names(count))));
    assertLimit(100, count -> indexed(6, i -> global("g" + i, names(i < 5 ? 19 : count - 95))));
    store = memory(indexed(20, i -> global("g" + i, null)));
    assertFails(
        () -> store.alter(new CatalogChange.CreateIndex("t", global("more", null)), DEFAULTS),
        ErrorCode.LIMIT,
        "20");
  }

  @Test
  void lengthsOfNames() {
    assertLimit(255, bytes -> provisioned("t".repeat(bytes), 1, 1));
    assertLimit(255, bytes -> table(new KeySchema(text("k".repeat(bytes)), null)));
    assertLimit(
        255,
        bytes -> table(PK, new IndexDef("i".repeat(bytes), IndexDef.Kind.GLOBAL, PK, null, null)));
    assertLimit(255, bytes -> table(PK, global("g", List.of("a".repeat(bytes)))));
    assertFails(() -> memory(provisioned("", 1, 1)), ErrorCode.BAD_DEFINITION, "empty");
  }

  @Test
  void throughputQuotas() {
    assertLimit(40_000, units -> provisioned("t", units, 1));
    assertLimit(40_000, units -> provisioned("t", 1, units));
    assertLimit(40_000, units -> provisioned("t", 40_000, 1, provisionedIndex(units, 1)));
    assertFails(() -> memory(provisioned("t", 1, 0)), ErrorCode.BAD_DEFINITION, "at least 1");

    store = memory(provisioned("t", 40_000, 40_000, provisionedIndex(39_999, 39_999)));
    assertFails(() -> withTable(store, provisioned("u", 2, 1)), ErrorCode.LIMIT, "80000 read");
    assertFails(() -> withTable(store, provisioned("u", 1, 2)), ErrorCode.LIMIT, "80000 write");
    withTable(store, provisioned("u", 1, 1));
    assertFails(
        () -> store.alter(Fixtures.updateTable("u", new Throughput(2, 1), ""), DEFAULTS),
        ErrorCode.LIMIT,
        "80000");
  }

  @Test
  void numberOfTables() {
    IntStream.range(0, 2500).forEach(i -> withTable(store, provisioned("t" + i, 1, 1)));
    assertFails(() -> withTable(store, table(PK)), ErrorCode.LIMIT, "2500");
  }

  @Test
  void definitionsThatTheStoreCannotHonour() {
    IndexDef.Kind local = IndexDef.Kind.LOCAL;
    assertRefused(table(PK, local("l", null)), "sort key");
    assertRefused(table(PK_SK, new IndexDef("l", local, PK, null, null)), "sort key");
    assertRefused(
        table(PK_SK, new IndexDef("l", local, new KeySchema(text("x"), text("l")), null, null)),
        "Start it with pk");
    assertRefused(
        table(PK_SK, new IndexDef("l", local, PK_SK, null, new Throughput(1, 1))), "throughput");
    assertRefused(table(new KeySchema(text("pk"), text("pk"))), "twice");
    assertRefused(table(PK_SK, global("sk", null)), "different types");
    store = memory(table(PK_SK, local("l", null)));
    assertFails(
        () -> store.alter(new CatalogChange.CreateIndex("t", local("m", null)), DEFAULTS),
        ErrorCode.BAD_DEFINITION,
        "CREATE TABLE");
    assertFails(
        () -> store.alter(new CatalogChange.DropIndex("t", "l"), DEFAULTS),
        ErrorCode.BAD_DEFINITION,
        "with its table");
    assertFails(
        () -> store.alter(new CatalogChange.CreateIndex("t", global("l", null)), DEFAULTS),
        ErrorCode.ALREADY_EXISTS,
        "index l");
    assertFails(() -> withTable(store, table(PK)), ErrorCode.ALREADY_EXISTS, "Table t");
    assertFails(
        () -> store.alter(new CatalogChange.DropTable("u"), DEFAULTS),
        ErrorCode.NO_SUCH_TABLE,
        "table u");
  }

  private static void assertRefused(TableDef table, String reason) {
    assertFails(() -> memory(table), ErrorCode.BAD_DEFINITION, reason);
  }

  @ParameterizedTest
  @CsvSource({"1000,500,1", "1500,500,1", "1501,500,2", "1500,501,2", "5000,2000,4"})
  void aTableStartsWithThePartitionsThatItsThroughputNeeds(
      long reads, long writes, int partitions) {
    assertThat(
            memory(provisioned("t", reads, writes))
                .stats("t", RequestOptions.DEFAULTS)
                .partitionCount())
        .isEqualTo(partitions);
  }

  @Test
  void partitionsDoubleAndNeverMerge() {
    store = memory(provisioned("t", 5000, 2000));
    store.alter(Fixtures.updateTable("t", new Throughput(8000, 2000), ""), DEFAULTS);
    assertThat(store.stats("t", RequestOptions.DEFAULTS).partitionCount()).isEqualTo(8);
    store.alter(Fixtures.updateTable("t", new Throughput(1, 1), ""), DEFAULTS);
    assertThat(store.stats("t", RequestOptions.DEFAULTS).partitionCount()).isEqualTo(8);
  }

  @Test
  void anIndexThatCannotHoldAnItemIsNotMade() {
    store = memory(table(PK));
    Catalog before = store.catalog();
    for (Object bad : List.of("", 7, "x".repeat(2049))) {
      load(store, Stream.of(item("pk", "good", "g", "x"), item("pk", "bad", "g", bad)));
      assertFails(
          () -> store.alter(new CatalogChange.CreateIndex("t", global("g", null)), DEFAULTS),
          ErrorCode.BAD_VALUE,
          "('bad')");
      assertThat(store.catalog()).isSameAs(before);
    }
  }

  @Test
  void identitiesRunOnAfterTruncatingAndStartAgainAfterDropping() {
    store = memory(table(PK));
    send(store, put(item("pk", "k" + store.nextIdentity("t", RequestOptions.DEFAULTS))));
    store.alter(new CatalogChange.Truncate("t", false), DEFAULTS);
    assertThat(store.nextIdentity("t", RequestOptions.DEFAULTS)).isEqualTo(2);
    store.alter(new CatalogChange.DropTable("t"), DEFAULTS);
    assertThat(withTable(store, table(PK)).nextIdentity("t", RequestOptions.DEFAULTS)).isEqualTo(1);
  }

  @Test
  void theCatalogOutlivesARestart(@TempDir java.nio.file.Path dir) {
    Catalog before;
    try (EmbeddedDatabase db = tiny(dir)) {
      store =
          withTable(
              db.connect(SYNC), table(PK_SK, local("l", List.of("p")), global("g", List.of())));
      withTable(store, provisioned("u", 5000, 2000, provisionedIndex(3, 4)));
      withTable(store, provisioned("gone", 1, 1))
          .alter(new CatalogChange.DropTable("gone"), DEFAULTS);
      store.alter(
          Fixtures.updateTable("u", new Throughput(8000, 2000), "é".repeat(1 << 20)), DEFAULTS);
      store.alter(new CatalogChange.SetView("kept", "SELECT 1"), DEFAULTS);
      store.alter(new CatalogChange.SetView("gone", "SELECT 2"), DEFAULTS);
      store.alter(new CatalogChange.SetView("gone", null), DEFAULTS);
      before = store.catalog();
    }
    try (EmbeddedDatabase db = tiny(dir)) {
      assertThat(db.connect(SYNC).catalog()).isEqualTo(before);
      assertThat(db.connect(SYNC).stats("u", RequestOptions.DEFAULTS).partitionCount())
          .isEqualTo(8);
    }
    assertThat(before.tables()).containsOnlyKeys("t", "u");
    assertThat(before.views()).containsOnlyKeys("kept");
  }
}
