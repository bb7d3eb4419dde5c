package dev.partita.sql.cloud;

import dev.partita.store.ReadView;
import dev.partita.store.RequestOptions;
import dev.partita.store.Sequences;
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
import org.jspecify.annotations.Nullable;

/** The base of a test double: it passes requests on to another store, and hides its simulation. */
public interface ForwardingStore extends Store {
  Store store();

  @Override
  default Limits limits() {
    return store().limits();
  }

  @Override
  default Catalog catalog(RequestOptions options) {
    return store().catalog(options);
  }

  @Override
  default Page read(Read request, RequestOptions options) {
    return store().read(request, options);
  }

  @Override
  default WriteResult write(WriteRequest request, RequestOptions options) {
    return store().write(request, options);
  }

  @Override
  default Capacity alter(CatalogChange change, RequestOptions options) {
    return store().alter(change, options);
  }

  @Override
  default TableStats stats(String table, RequestOptions options) {
    return store().stats(table, options);
  }

  @Override
  default long nextIdentity(String table, RequestOptions options) {
    return store().nextIdentity(table, options);
  }

  @Override
  default @Nullable ReadView openView() {
    return store().openView();
  }

  @Override
  default Sequences sequences() {
    return store().sequences();
  }
}
