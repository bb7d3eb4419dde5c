package dev.partita.store.embedded;

import dev.partita.store.RequestOptions;
import dev.partita.store.Sequences;
import dev.partita.store.Simulation;
import dev.partita.store.Store;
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

/** Makes every call with {@code fixed}, so that the fixtures need not pass options along. */
record StoreWithOptions(Store store, RequestOptions fixed) implements Store {
  @Override
  public Limits limits() {
    return store.limits();
  }

  @Override
  public Catalog catalog(RequestOptions options) {
    return store.catalog(fixed);
  }

  @Override
  public Page read(Read request, RequestOptions options) {
    return store.read(request, fixed);
  }

  @Override
  public WriteResult write(WriteRequest request, RequestOptions options) {
    return store.write(request, fixed);
  }

  @Override
  public Capacity alter(CatalogChange change, RequestOptions options) {
    return store.alter(change, fixed);
  }

  @Override
  public TableStats stats(String table, RequestOptions options) {
    return store.stats(table, fixed);
  }

  @Override
  public long nextIdentity(String table, RequestOptions options) {
    return store.nextIdentity(table, fixed);
  }

  @Override
  public Optional<Simulation> simulation() {
    return store.simulation();
  }

  @Override
  public Sequences sequences() {
    return store.sequences();
  }
}
