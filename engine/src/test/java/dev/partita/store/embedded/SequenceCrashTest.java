package dev.partita.store.embedded;

import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.sequence.SequenceDef;
import dev.partita.store.table.CatalogChange;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class SequenceCrashTest {
  private static final RequestOptions OPTIONS = RequestOptions.DEFAULTS;

  private static Store withSequence(EmbeddedDatabase db) {
    Store store = db.connect(new StoreOptions(true, null));
    SequenceDef def = new SequenceDef("s", "BIGINT", 1, 1, 1, Long.MAX_VALUE, false, 3);
    store.sequences().change("s", none -> new Sequence(def, 1, false), OPTIONS);
    return store;
  }

  private static long next(Store store) {
    return store.sequences().next("s", OPTIONS);
  }

  /** Commits a record of the value. */
  private static long use(Store store, long value) {
    store.alter(new CatalogChange.SetView("last", Long.toString(value)), DEFAULTS);
    return value;
  }

  private static void assertNextIsUnused(FakeDisk disk) {
    try (EmbeddedDatabase db = Ledger.open(disk)) {
      Store store = db.connect(new StoreOptions(true, null));
      assertThat(next(store))
          .isGreaterThan(Long.parseLong(store.catalog().views().getOrDefault("last", "0")));
    }
  }

  @Test
  void noCrashGivesACommittedValueAgain() {
    FakeDisk disk = new FakeDisk();
    Random random = new Random(5);
    List<FakeDisk> crashes = new CopyOnWriteArrayList<>();
    try (EmbeddedDatabase db = Ledger.open(disk)) {
      Store store = withSequence(db);
      disk.watch(call -> crashes.addAll(List.of(disk.afterKill(), disk.afterPowerCut(random))));
      for (int i = 0; i < 7; i++) {
        use(store, next(store));
        store.atomically(OPTIONS, () -> use(store, next(store)));
        // Four draws a round and blocks of three, so each kind of draw starts a block in its turn.
        assertThatThrownBy(
                () ->
                    store.atomically(
                        OPTIONS,
                        () -> {
                          throw new IllegalStateException("after " + next(store));
                        }))
            .hasMessage("after " + (4 * i + 3));
        use(store, next(store));
      }
    }
    assertThat(crashes).hasSizeGreaterThan(30).allSatisfy(SequenceCrashTest::assertNextIsUnused);
  }

  @Test
  void closingLeavesNoGap() {
    FakeDisk disk = new FakeDisk();
    try (EmbeddedDatabase db = Ledger.open(disk)) {
      assertThat(next(withSequence(db))).isEqualTo(1);
    }
    try (EmbeddedDatabase db = Ledger.open(disk)) {
      assertThat(next(db.connect(new StoreOptions(true, null)))).isEqualTo(2);
    }
  }
}
