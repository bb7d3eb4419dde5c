package dev.partita.store;

import dev.partita.store.capacity.Capacity;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.simulation.Simulation;
import dev.partita.store.table.AttributeType;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableStats;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A partitioned store, as one connection sees it. Calls are synchronous and safe from any thread. A
 * request that breaks a rule throws {@link dev.partita.store.error.PartitaException} and changes
 * nothing.
 */
public interface Store {
  Limits limits();

  /** The current definitions. Cheap enough to call for every statement. */
  Catalog catalog();

  /**
   * Asks the service for a table's definition, if that is still to do. Drawing it from the catalog
   * would too, but with endless patience.
   */
  default void describe(String table) {}

  /** Asks whether another process has changed the definitions, where one can. It costs requests. */
  default void refresh() {}

  /** Has each table described afresh, where another program can have changed its capacity. */
  default void invalidateDescriptions() {}

  /**
   * Changes a definition, and returns what that consumed: the filling of a new index or, on a cloud
   * store, the scan before one and the scan and deletes of a truncation.
   */
  Capacity alter(CatalogChange change);

  /** Only for a store that has {@link dev.partita.store.limit.Ability#SIZES}. */
  TableStats stats(String table);

  /** The table's next identity, from 1. One that a committed write used is never given again. */
  long nextIdentity(String table);

  Page read(Read request);

  /** Holds the latest commit for reading. Null where there are no snapshots, as on the services. */
  default @Nullable ReadView openView() {
    return null;
  }

  /** Reads as of a view that this store opened, or with none as of the latest commit. */
  default Page read(Read request, @Nullable ReadView view) {
    return read(request);
  }

  /**
   * Takes items just read from another program's table as its sample, and returns the types that
   * they show, where the service has its own. New items get those from now on. It sends nothing.
   */
  default Map<String, AttributeType> learnTypes(String table, List<Item> sample) {
    return Map.of();
  }

  WriteResult write(WriteRequest request);

  /**
   * The table that keeps the lock versions of other programs' items, whose key is two strings. It
   * can be read and written by its name. Null if there is none, and {@code create} is false.
   */
  default @Nullable TableDef lockTable(boolean create) {
    return null;
  }

  /** The same connection, whose waits for a service end when {@code waitPolicy} says so. */
  default Store waiting(WaitPolicy waitPolicy) {
    return this;
  }

  /**
   * Runs {@code work}. A store that can makes one commit of all that this thread writes and alters
   * meanwhile, or none if it throws. On any other store each request stands by itself.
   */
  default <T> T atomically(Supplier<T> work) {
    return work.get();
  }

  /** Empty unless this store is a model of the service, whose insides can be seen. */
  default Optional<Simulation> simulation() {
    return Optional.empty();
  }
}
