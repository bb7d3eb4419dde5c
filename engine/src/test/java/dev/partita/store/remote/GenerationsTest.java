package dev.partita.store.remote;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Fixtures;
import dev.partita.store.Store;
import dev.partita.store.embedded.DatabaseOptions;
import dev.partita.store.embedded.EmbeddedDatabase;
import dev.partita.store.embedded.StoreOptions;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A cloud store and the embedded one count a table's generations alike. */
class GenerationsTest {
  @Test
  void inTheCloud() {
    try (RemoteDatabase database = RemoteDatabase.open(new FakeService(), Set.of())) {
      onlyEmptyingStartsAGeneration(database.connect());
    }
  }

  @Test
  void embedded() {
    try (EmbeddedDatabase database =
        EmbeddedDatabase.inMemory(DatabaseOptions.DEFAULTS.with(Limits.EMBEDDED))) {
      onlyEmptyingStartsAGeneration(database.connect(new StoreOptions(false, null)));
    }
  }

  private static CatalogChange create(String table) {
    return new CatalogChange.CreateTable(new TableDef(table, PK, List.of(), null, "first"));
  }

  private static long generationAfter(Store store, CatalogChange... changes) {
    List.of(changes).forEach(change -> store.alter(change, DEFAULTS));
    return store.catalog().generation("t");
  }

  private static void onlyEmptyingStartsAGeneration(Store store) {
    long created = generationAfter(store, create("t"));
    long altered =
        generationAfter(
            store,
            Fixtures.updateTable("t", null, "second"),
            new CatalogChange.SetView("v", "text"),
            create("other"),
            new CatalogChange.Truncate("other", false),
            new CatalogChange.DropTable("other"));
    long truncated = generationAfter(store, new CatalogChange.Truncate("t", false));
    long madeAnew = generationAfter(store, new CatalogChange.DropTable("t"), create("t"));

    assertThat(altered).isEqualTo(created);
    assertThat(List.of(created, truncated, madeAnew)).doesNotHaveDuplicates();
    assertThat(store.catalog().generations()).containsOnlyKeys("t");
  }
}
