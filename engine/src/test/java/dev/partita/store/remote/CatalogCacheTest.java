package dev.partita.store.remote;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Fixtures;
import dev.partita.store.Store;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.HiddenTables;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CatalogCacheTest {
  @Test
  void withConstraintsDefinitionsThatChangeWhileTheyAreReadAreReadAgain() {
    FakeService service = new FakeService();
    try (RemoteDatabase first = RemoteDatabase.open(service, Set.of())) {
      Store store = first.connect();
      for (String table : List.of("child", HiddenTables.PREFIX + "children")) {
        store.alter(
            new CatalogChange.CreateTable(new TableDef(table, PK, List.of(), null, "old")),
            DEFAULTS);
      }
      service.catalogQuery =
          () -> {
            service.catalogQuery = () -> {};
            store.alter(Fixtures.updateTable("child", null, "new"), DEFAULTS);
          };

      try (RemoteDatabase second = RemoteDatabase.open(service, Set.of())) {
        assertThat(second.connect().catalog().outlines().get("child").declaration())
            .isEqualTo("new");
      }
    }
  }
}
