package dev.partita.sql.txn;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.DeclarationFormat;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.catalog.PartitionRange;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class WriteSetTest {
  private static final List<Column> COLUMNS =
      List.of(
          Column.plain("id", SqlType.BIGINT),
          Column.plain("a", SqlType.BIGINT),
          Column.plain("b", SqlType.BIGINT));
  private static final KeySchema INDEX =
      KeyLayout.of(List.of(KeyPart.column("a"), KeyPart.column("b")), 1, COLUMNS).stored();
  private static final Table TABLE =
      Table.of(
          Schema.NAME,
          new TableDef(
              "t",
              KeyLayout.of(List.of(KeyPart.column("id")), 1, COLUMNS).stored(),
              List.of(),
              null,
              DeclarationFormat.write(new Declaration(COLUMNS, "pk"))));

  private final WriteSet writes = new WriteSet();
  private final Random random = new Random(5);

  /** A state of the write set, and the items that it should have. */
  private record Savepoint(WriteSet.AsOf state, Map<Key, Item> items) {}

  private Item item(int id) {
    return Item.of(
        Map.of(
            "id",
            Num.of(id),
            "a",
            Num.of(random.nextInt(3)),
            "b",
            Num.of(random.nextInt(20)),
            "text",
            new Text("x".repeat(random.nextInt(100)))));
  }

  @Test
  void everyStateAgreesWithAPlainMapThroughWritesAndRollbacks() {
    Map<Key, Item> items = new TreeMap<>();
    List<Savepoint> savepoints = new ArrayList<>();
    List<Savepoint> everTaken = new ArrayList<>();
    for (int step = 0; step < 2000; step++) {
      int choice = random.nextInt(20);
      if (choice == 0) {
        savepoints.add(new Savepoint(writes.asOfNow(), Map.copyOf(items)));
        everTaken.add(savepoints.get(savepoints.size() - 1));
      } else if (choice == 1 && !savepoints.isEmpty()) {
        Savepoint last = savepoints.remove(savepoints.size() - 1);
        writes.undoTo(last.state);
        items = new TreeMap<>(last.items);
      } else if (choice == 2) {
        assertThat(writes.bytes(Limits.DYNAMODB))
            .isEqualTo(
                writes.changes().stream()
                    .mapToLong(
                        change ->
                            LockVersions.fenced(change, Limits.DYNAMODB).bytes(Limits.DYNAMODB))
                    .sum());
      } else if (choice < 6) {
        assertRange(new Savepoint(writes.asOfNow(), items));
      } else {
        putOrDelete(items);
      }
    }
    everTaken.forEach(this::assertRange);
  }

  private void putOrDelete(Map<Key, Item> items) {
    RowChange put = RowChange.add(TABLE, RowChange.Mode.BLIND, item(random.nextInt(100)));
    Item old = items.remove(put.key());
    if (old != null && random.nextBoolean()) {
      writes.add(RowChange.edit(TABLE, old, null, Set.of()));
    } else {
      writes.add(put);
      items.put(put.key(), put.result());
    }
  }

  private void assertRange(Savepoint at) {
    Num partition = Num.of(random.nextInt(3));
    KeyRange range =
        new KeyRange(
            Num.of(random.nextInt(10)),
            random.nextBoolean(),
            Num.of(10 + random.nextInt(10)),
            random.nextBoolean());
    List<Item> expected =
        at.items.values().stream()
            .filter(
                item ->
                    INDEX.of(item).partition().equals(partition)
                        && range.contains(INDEX.of(item).sort()))
            .sorted(Comparator.comparing(INDEX::of).thenComparing(TABLE.storedKey()::of))
            .toList();
    boolean descending = random.nextBoolean();
    assertThat(
            ImmutableList.copyOf(
                at.state
                    .in(TABLE)
                    .by(INDEX)
                    .items(new PartitionRange(partition, range), descending)))
        .isEqualTo(descending ? Lists.reverse(expected) : expected);
  }

  @Test
  void anOldVersionLastsOnlyWhileASavepointHasIt() {
    WeakReference<Item> saved = overwrite();
    WriteSet.AsOf savepoint = writes.asOfNow();
    WeakReference<Item> replaced = overwrite();
    overwrite();
    System.gc();
    assertThat(replaced.get()).isNull();
    writes.undoTo(savepoint);
    assertThat(writes.changes()).singleElement().extracting(RowChange::after).isSameAs(saved.get());
  }

  private WeakReference<Item> overwrite() {
    RowChange put = RowChange.add(TABLE, RowChange.Mode.BLIND, item(1));
    writes.add(put);
    return new WeakReference<>(put.after());
  }

  @Test
  void theUndoLogKeepsOneStepForAnItemAfterEachSavepoint() {
    UndoLog log = new UndoLog();
    List<String> undone = new ArrayList<>();
    log.add("item", () -> undone.add("first"));
    log.add("item", () -> undone.add("second"));
    int savepoint = log.savepoint();
    log.add("item", () -> undone.add("third"));
    log.add("item", () -> undone.add("fourth"));
    log.undoTo(savepoint);
    log.add("item", () -> undone.add("fifth"));
    log.undoTo(0);
    assertThat(undone).containsExactly("third", "fifth", "first");
  }
}
