package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;

import dev.partita.store.Fixtures;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.embedded.storage.Disk;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.List;

/**
 * The work that crashes interrupt: numbered steps, each of which must be whole or absent. Most set
 * ten counters to their number and add an item. Of every ten, one is too large for the log, two
 * create and drop an index, and two also create and fill, or drop, a second table.
 */
final class Ledger {
  static final int CYCLE = 10;
  static final int CREATES_INDEX = 3;
  static final int CREATES_TABLE = 5;
  static final int LARGE = 6;
  static final int DROPS_INDEX = 8;
  static final int DROPS_TABLE = 9;

  private Ledger() {}

  /** With small files, and pages so small that an index takes many commits to fill. */
  static EmbeddedDatabase open(Disk disk) {
    return EmbeddedDatabase.open(
        disk,
        Databases.TINY,
        DatabaseOptions.DEFAULTS.with(Limits.EMBEDDED.with(Limit.PAGE_BYTES, 200)));
  }

  static Store start(EmbeddedDatabase db, StoreOptions options) {
    withTable(db.connect(Databases.SYNC), table(PK_SK, global("g", null)));
    return db.connect(options);
  }

  static void step(Store store, int n) {
    switch (n % CYCLE) {
      case CREATES_INDEX ->
          store.alter(new CatalogChange.CreateIndex("t", global("h", null)), DEFAULTS);
      case DROPS_INDEX -> store.alter(new CatalogChange.DropIndex("t", "h"), DEFAULTS);
      case CREATES_TABLE ->
          store.atomically(
              RequestOptions.DEFAULTS,
              () -> {
                withTable(store, new TableDef("side", PK, List.of(), null, ""));
                count(store, n);
                return store.write(
                    Fixtures.single(new Write.Put("side", side(n), Condition.ALWAYS)), DEFAULTS);
              });
      case DROPS_TABLE ->
          store.atomically(
              RequestOptions.DEFAULTS,
              () -> {
                count(store, n);
                return store.alter(new CatalogChange.DropTable("side"), DEFAULTS);
              });
      default -> count(store, n);
    }
  }

  private static void count(Store store, int n) {
    List<Write> writes = new ArrayList<>();
    for (Item counter : counters(n)) {
      writes.add(put(counter));
    }
    writes.add(put(history(n)));
    store.write(new WriteRequest.Bulk(writes.iterator(), true, null), DEFAULTS);
  }

  static boolean counts(int n) {
    return n % CYCLE != CREATES_INDEX && n % CYCLE != DROPS_INDEX;
  }

  static List<Item> counters(int n) {
    List<Item> counters = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      counters.add(
          sized(n % CYCLE == LARGE ? 2000 : 40, "pk", "counter", "sk", i, "n", n, "g", "at" + n));
    }
    return counters;
  }

  static Item history(int n) {
    return item("pk", "history", "sk", n, "h", "all");
  }

  /** Every other one is too large for the log. */
  static Item side(int n) {
    return sized(n / CYCLE % 2 == 0 ? 40 : 9000, "pk", "side", "n", n / CYCLE);
  }
}
