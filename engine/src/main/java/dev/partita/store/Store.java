package dev.partita.store;

import dev.partita.store.capacity.Capacity;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableStats;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A partitioned store, as one connection sees it. Calls are synchronous and safe from any thread. A
 * request that breaks a rule throws {@link dev.partita.store.error.PartitaException} and changes
 * nothing.
 */
public interface Store {
  /** Its limits and abilities, which are all that a caller needs to tell one store from another. */
  Limits limits();

  /** The current definitions. Cheap enough to call for every statement. */
  Catalog catalog(RequestOptions options);

  /** The same, with the default options. */
  default Catalog catalog() {
    return catalog(RequestOptions.DEFAULTS);
  }

  Page read(Read request, RequestOptions options);

  WriteResult write(WriteRequest request, RequestOptions options);

  /**
   * {@link #write} in two steps: waits until the connection's rate allows it, and returns what
   * sends it, once and from any thread.
   */
  default Supplier<WriteResult> admit(WriteRequest request, RequestOptions options) {
    return () -> write(request, options);
  }

  /**
   * Changes a definition, and returns what that consumed: the filling of a new index or, on a cloud
   * store, the scan before one and the scan and deletes of a truncation.
   */
  Capacity alter(CatalogChange change, RequestOptions options);

  /** Only for a store that has {@link dev.partita.store.limit.Ability#SIZES}. */
  TableStats stats(String table, RequestOptions options);

  /** The table's next identity, from 1. One that a committed write used is never given again. */
  long nextIdentity(String table, RequestOptions options);

  Sequences sequences();

  /** Holds the latest commit for reading. Null where there are no snapshots, as on the services. */
  default @Nullable ReadView openView() {
    return null;
  }

  /**
   * Runs {@code work}. A store that can makes one commit of all that this thread writes and alters
   * meanwhile, or none if it throws. On any other store each request stands by itself.
   */
  default <T> T atomically(RequestOptions options, Supplier<T> work) {
    return work.get();
  }

  /** Empty unless this store is a model of the service, whose insides can be seen. */
  default Optional<Simulation> simulation() {
    return Optional.empty();
  }

  /** Empty unless the definitions are kept by a service, where other programs can change them. */
  default Optional<RemoteCatalog> remoteCatalog() {
    return Optional.empty();
  }
}
