package dev.partita.store.remote;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.store.Fixtures;
import dev.partita.store.RemoteCatalog;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Two processes on one account, each with its own copy of the catalog. */
class SharedAccountTest {
  private final FakeService service = new FakeService();
  private Instant now = Instant.EPOCH;
  private final Store ours = process();
  private final Store theirs = process();

  private Store process() {
    return RemoteDatabase.open(service, Set.of(), () -> now).connect();
  }

  private void refreshTheirs() {
    theirs.remoteCatalog().orElseThrow().refresh(RequestOptions.DEFAULTS);
  }

  private static TableDef declared(String name, String declaration) {
    return new TableDef(name, PK, List.of(), null, declaration);
  }

  private static String declaration(Store store, String table) {
    return store.catalog().tables().get(table).declaration();
  }

  private void create(String name) {
    ours.alter(new CatalogChange.CreateTable(declared(name, "first")), DEFAULTS);
  }

  @Test
  void anAccountsFirstDefinitionReachesAWriterWithinSeconds() {
    create("t");
    now = now.plusSeconds(6);
    Fixtures.send(theirs, Fixtures.put(Fixtures.item("pk", "a")));
    assertThat(declaration(theirs, "t")).isEqualTo("first");
  }

  @Test
  void aDefinitionReachesTheOtherWithinSeconds() {
    create("t");
    refreshTheirs();
    ours.alter(Fixtures.updateTable("t", null, "second"), DEFAULTS);
    ours.alter(new CatalogChange.SetView("v", "text"), DEFAULTS);
    now = now.plusSeconds(6);
    assertThat(declaration(theirs, "t")).isEqualTo("second");
    assertThat(theirs.catalog().views()).isEqualTo(Map.of("v", "text"));
  }

  @Test
  void anUnchangedCatalogIsTheSameObjectAndCostsOneRead() {
    create("t");
    Catalog before = ours.catalog();
    service.requests.clear();
    now = now.plusSeconds(6);
    assertThat(ours.catalog()).isSameAs(before).isSameAs(ours.catalog());
    assertThat(service.requests).containsExactly("read");
  }

  @Test
  void neitherLosesSightOfTheOthersDefinition() {
    create("a");
    theirs.alter(new CatalogChange.CreateTable(declared("b", "theirs")), DEFAULTS);
    create("c");
    now = now.plusSeconds(6);
    for (Store store : List.of(ours, theirs)) {
      assertThat(store.catalog().tables().values())
          .extracting(TableDef::declaration)
          .containsExactlyInAnyOrder("first", "theirs", "first");
    }
  }

  @Test
  void anAlterationFromAStaleDefinitionIsAConflict() {
    create("t");
    refreshTheirs();
    ours.alter(Fixtures.updateTable("t", null, "second"), DEFAULTS);
    assertThatThrownBy(() -> theirs.alter(Fixtures.updateTable("t", null, "third"), DEFAULTS))
        .isInstanceOfSatisfying(
            PartitaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CONFLICT));
    assertThat(declaration(theirs, "t")).isEqualTo("second");
  }

  @Test
  void anAlterationIsAConflictThoughTheCatalogWasRefreshedSinceItBegan() {
    create("t");
    refreshTheirs();
    TableDef began = theirs.catalog().tables().get("t");
    ours.alter(Fixtures.updateTable("t", null, "second"), DEFAULTS);
    refreshTheirs();
    CatalogChange late = CatalogChange.UpdateTable.between(began, began.withDeclaration("third"));
    assertFails(() -> theirs.alter(late, DEFAULTS), ErrorCode.CONFLICT, "table t");
    assertThat(declaration(process(), "t")).isEqualTo("second");
  }

  @Test
  void anIndexIsNotAddedToATableThatWasAlteredDuringItsScan() {
    create("t");
    refreshTheirs();
    service.scan =
        () -> {
          ours.alter(Fixtures.updateTable("t", null, "second"), DEFAULTS);
          refreshTheirs();
        };
    CatalogChange index = new CatalogChange.CreateIndex("t", global("g", null));
    assertFails(() -> theirs.alter(index, DEFAULTS), ErrorCode.CONFLICT, "table t");
  }

  @Test
  void aForbiddenNameAndALongDeclarationComeBack() {
    String text = "x" + "😀".repeat(40_000);
    ours.alter(new CatalogChange.CreateTable(declared("Order lines", text)), DEFAULTS);
    Store later = process();
    assertThat(later.catalog().tables().keySet()).containsExactly("Order lines");
    assertThat(declaration(later, "Order lines")).isEqualTo(text);
    assertThat(service.spell("Order lines")).isEqualTo("rderlinesX88bb8964f4");
  }

  @Test
  void aCancelledWaitStillRecordsTheTable() {
    create("a");
    service.wait =
        () -> {
          throw ErrorCode.CANCELLED.error("Cancelled.");
        };
    assertThatThrownBy(() -> create("b")).hasMessage("Cancelled.");
    assertThat(declaration(process(), "b")).isEqualTo("first");
  }

  @Test
  void aDefinitionDoesNotDependOnItsProcessOutlivingTheWait() {
    create("a");
    refreshTheirs();
    service.wait =
        () -> {
          now = now.plusSeconds(6);
          refreshTheirs();
          assertThat(declaration(theirs, "b")).isEqualTo("first");
        };
    create("b");

    // What was described during the wait is described again.
    service.requests.clear();
    now = now.plusSeconds(6);
    assertThat(declaration(theirs, "b")).isEqualTo("first");
    assertThat(service.requests).contains("describe b");
  }

  @Test
  void aConnectionWaitsForAnothersDescriptionOnlyAsLongAsItLikes() {
    create("t");
    RemoteCatalog catalog = ours.remoteCatalog().orElseThrow();
    RequestOptions hasty =
        RequestOptions.DEFAULTS.withWaitPolicy(
            skipped -> {
              throw ErrorCode.CANCELLED.error("Cancelled.");
            });
    service.requests.clear();
    service.description =
        () ->
            CompletableFuture.runAsync(
                    () -> assertFails(() -> catalog.describe("t", hasty), ErrorCode.CANCELLED))
                .orTimeout(30, TimeUnit.SECONDS)
                .join();

    catalog.describe("t", RequestOptions.DEFAULTS);
    catalog.describe("t", hasty);

    assertThat(service.requests).containsExactly("describe t");
  }

  @Test
  void quotasAreLeftToTheService() {
    create("t");
    service.requests.clear();
    ours.alter(Fixtures.updateTable("t", new Throughput(100_000, 100_000), "raised"), DEFAULTS);
    assertThat(service.requests).contains("define");
  }

  @Test
  void aTableDroppedElsewhereIsForgottenOnceItIsMissed() {
    create("t");
    refreshTheirs();
    assertThat(declaration(theirs, "t")).isEqualTo("first");
    ours.alter(new CatalogChange.DropTable("t"), DEFAULTS);
    assertThatThrownBy(() -> send(theirs, put(item("pk", "a")))).hasMessageContaining("no table t");
    assertThat(theirs.catalog().tables()).isEmpty();
  }

  @Test
  void identitiesAreNeverSharedAndTakeFewRequests() {
    create("t");
    refreshTheirs();
    service.requests.clear();
    List<Long> given = new ArrayList<>();
    for (int i = 0; i < 10_000; i++) {
      given.add((i % 3 == 0 ? ours : theirs).nextIdentity("t", RequestOptions.DEFAULTS));
    }
    assertThat(given).doesNotHaveDuplicates().startsWith(1L, 2L).allMatch(id -> id <= 20_000);
    assertThat(service.requests).hasSizeLessThan(60);
  }

  @Test
  void truncatingDeletesWhatWasLeftUnprocessedAndRestartsIdentities() {
    create("t");
    refreshTheirs();
    for (int i = 0; i < 6; i++) {
      send(ours, put(item("pk", "k" + theirs.nextIdentity("t", RequestOptions.DEFAULTS))));
    }
    assertThat(ours.alter(new CatalogChange.Truncate("t", true), DEFAULTS).writeUnits())
        .isEqualTo(6);
    assertThat(ours.stats("t", RequestOptions.DEFAULTS).size().items()).isZero();
    now = now.plusSeconds(6);
    assertThat(declaration(theirs, "t")).isEqualTo("first");
    assertThat(theirs.nextIdentity("t", RequestOptions.DEFAULTS)).isEqualTo(1);
  }
}
