package dev.partita.store;

import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.TableStats;

/**
 * The base of a store that wraps another. A subclass says what becomes of writes and of changes of
 * definition, and which of the optional parts show through.
 */
public abstract class ForwardingStore implements Store {
  protected final Store store;

  protected ForwardingStore(Store store) {
    this.store = store;
  }

  @Override
  public Limits limits() {
    return store.limits();
  }

  @Override
  public Catalog catalog(RequestOptions options) {
    return store.catalog(options);
  }

  @Override
  public Page read(Read request, RequestOptions options) {
    return store.read(request, options);
  }

  @Override
  public TableStats stats(String table, RequestOptions options) {
    return store.stats(table, options);
  }

  @Override
  public long nextIdentity(String table, RequestOptions options) {
    return store.nextIdentity(table, options);
  }

  @Override
  public Sequences sequences() {
    return store.sequences();
  }
}
