package dev.partita.store;

import dev.partita.store.capacity.Capacity;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.AttributeType;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableStats;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A store that passes its calls on to another, except for {@link #waiting}, {@link #atomically} and
 * {@link #simulation}, which would lead past it.
 */
public interface ForwardingStore extends Store {
  /** The one that takes the next call. */
  Store store();

  @Override
  default Limits limits() {
    return store().limits();
  }

  @Override
  default Catalog catalog() {
    return store().catalog();
  }

  @Override
  default void describe(String table) {
    store().describe(table);
  }

  @Override
  default void refresh() {
    store().refresh();
  }

  @Override
  default void invalidateDescriptions() {
    store().invalidateDescriptions();
  }

  @Override
  default Capacity alter(CatalogChange change) {
    return store().alter(change);
  }

  @Override
  default TableStats stats(String table) {
    return store().stats(table);
  }

  @Override
  default long nextIdentity(String table) {
    return store().nextIdentity(table);
  }

  @Override
  default Page read(Read request) {
    return store().read(request);
  }

  @Override
  default @Nullable ReadView openView() {
    return store().openView();
  }

  @Override
  default Page read(Read request, @Nullable ReadView view) {
    return store().read(request, view);
  }

  @Override
  default Map<String, AttributeType> learnTypes(String table, List<Item> sample) {
    return store().learnTypes(table, sample);
  }

  @Override
  default WriteResult write(WriteRequest request) {
    return store().write(request);
  }

  @Override
  default @Nullable TableDef lockTable(boolean create) {
    return store().lockTable(create);
  }
}
