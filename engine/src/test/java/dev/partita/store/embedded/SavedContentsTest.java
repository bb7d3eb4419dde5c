package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.embedded.Databases.SYNC;
import static dev.partita.store.embedded.Databases.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.RequestOptions;
import dev.partita.store.SavedState;
import dev.partita.store.Simulation;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedContentsTest {
  private static final TableDef TABLE = table(PK, global("g", null));

  private record Saved(SavedState state, Map<String, Item> items) {}

  private static Simulation simulation(Store store) {
    return store.simulation().orElseThrow();
  }

  /** The buffer is tiny, so restores meet sorted files, tombstones and merges under way. */
  @Test
  void twoDatabasesRestoreEachOthersSnapshotsWhileTheyMerge() {
    Random random = new Random(1);
    try (EmbeddedDatabase one = EmbeddedDatabase.inMemory(TINY, DatabaseOptions.DEFAULTS);
        EmbeddedDatabase two = EmbeddedDatabase.inMemory(TINY, DatabaseOptions.DEFAULTS)) {
      List<Store> stores = List.of(withTable(one.connect(SYNC), TABLE), two.connect(SYNC));
      List<Saved> saved =
          new ArrayList<>(List.of(new Saved(simulation(stores.get(0)).save(), Map.of())));
      for (int round = 0; round < 60; round++) {
        Store store = stores.get(random.nextInt(2));
        Saved start = saved.get(random.nextInt(saved.size()));
        simulation(store).restore(start.state);
        Map<String, Item> model = new HashMap<>(start.items);
        for (int write = 0; write < 100; write++) {
          String key = "k" + random.nextInt(200);
          Item item = item("pk", key, "g", "g" + random.nextInt(9), "text", "x".repeat(200));
          boolean deletes = random.nextInt(3) == 0;
          send(store, deletes ? delete(key(key)) : put(item));
          model.compute(key, (same, old) -> deletes ? null : item);
        }
        assertThat(Set.copyOf(scan(store, null))).isEqualTo(Set.copyOf(model.values()));
        assertThat(Set.copyOf(scan(store, "g"))).isEqualTo(Set.copyOf(model.values()));
        assertThat(store.stats("t", RequestOptions.DEFAULTS).size().items())
            .isEqualTo(model.size());
        saved.add(new Saved(simulation(store).save(), model));
        if (random.nextBoolean()) {
          store.alter(new CatalogChange.DropTable("t"), DEFAULTS);
        }
      }
    }
  }

  @Test
  void noItemIsCopied() {
    Store store = Databases.memory(TABLE);
    send(store, put(item("pk", "a")));
    Item stored = scan(store, null).get(0);
    SavedState saved = simulation(store).save();
    send(store, delete(key("a")));
    simulation(store).restore(saved);
    assertThat(scan(store, null).get(0)).isSameAs(stored);
  }

  @Test
  void aDatabaseOnDiskIsNeitherSavedNorRestored(@TempDir Path directory) {
    SavedState saved = simulation(Databases.memory(TABLE)).save();
    try (EmbeddedDatabase database = Databases.tiny(directory)) {
      Simulation onDisk = simulation(database.connect(SYNC));
      assertFails(onDisk::save, ErrorCode.NOT_SUPPORTED, "in memory");
      assertFails(() -> onDisk.restore(saved), ErrorCode.NOT_SUPPORTED, "in memory");
    }
  }
}
