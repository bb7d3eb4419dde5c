package dev.partita.store.embedded;

import com.google.common.collect.Maps;
import dev.partita.store.SavedState;
import dev.partita.store.embedded.storage.Snapshot;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.table.Catalog;
import java.util.List;
import java.util.Map;

/**
 * A snapshot of storage, with what the engine keeps beside it. No item is copied either way.
 *
 * @param identities the last that each table had given out
 * @param millis the time by the database's clock
 */
record SavedContents(
    Snapshot<StoredCatalog> snapshot,
    Map<String, Long> identities,
    List<Sequence> sequences,
    long millis)
    implements SavedState {
  static SavedContents of(EmbeddedEngine service) {
    checkInMemory(service);
    // Files on the heap stay readable without a holder, and the garbage collector frees them.
    try (Snapshot<StoredCatalog> snapshot = service.storage.snapshot()) {
      return new SavedContents(
          snapshot,
          Map.copyOf(
              Maps.transformValues(
                  snapshot.state().tables(), copies -> copies.get(0).identity().get())),
          service.sequences.all(),
          service.clock.millis());
    }
  }

  private static void checkInMemory(EmbeddedEngine service) {
    if (!service.storage.isInMemory()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Only a database in memory has snapshots. Use jdbc:partita:mem:NAME, or copy this one with partita backup.");
    }
  }

  void restoreTo(EmbeddedEngine service) {
    checkInMemory(service);
    if (service.storage.state().order() != snapshot.state().order()) {
      throw ErrorCode.BAD_VALUE.error(
          "The snapshot is of a database with another profile. Give both the same.");
    }
    service.storage.restore(
        snapshot,
        replaced -> {
          service.restart(millis);
          service.sequences.restore(sequences);
          return catalogAfter(replaced, service.clock.millis());
        });
    service.storage.write(false, commit -> IndexBackfill.abandon(commit, index -> true));
  }

  /**
   * Read again from its records, so that no counter or token bucket is shared with the saved one.
   */
  private StoredCatalog catalogAfter(StoredCatalog replaced, long now) {
    StoredCatalog loaded = CatalogRecords.load(snapshot.contents(), replaced.order(), now);
    identities.forEach((table, given) -> loaded.table(table).identity().set(given));
    // No table has had this generation, so an open transaction sees that its tables were replaced.
    int unused = Math.max(loaded.nextSpace(), replaced.nextSpace());
    return new StoredCatalog(
        loaded.tables(),
        Catalog.ofWhole(
            loaded.catalog().tables(),
            loaded.catalog().views(),
            Maps.toMap(loaded.tables().keySet(), table -> (long) unused)),
        loaded.order(),
        unused + 1,
        loaded.closedStreams());
  }
}
