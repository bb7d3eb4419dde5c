package dev.partita.sql.load;

import dev.partita.sql.catalog.Schema;
import dev.partita.store.ForwardingStore;
import dev.partita.store.Store;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import java.util.HashMap;
import java.util.Map;

/** A store in which an import can be tried: it notes new tables, counts identities, and no more. */
final class DryRunStore implements ForwardingStore {
  private final Store real;
  private final Map<String, Long> identities = new HashMap<>();
  private Schema schema;

  DryRunStore(Store real, Schema schema) {
    this.real = real;
    this.schema = schema;
  }

  /** The definitions, with the tables that would have been created. */
  Schema schema() {
    return schema;
  }

  @Override
  public Store store() {
    return real;
  }

  @Override
  public Capacity alter(CatalogChange change) {
    schema = schema.with(((CatalogChange.CreateTable) change).table());
    return Capacity.NONE;
  }

  @Override
  public long nextIdentity(String table) {
    return identities.merge(table, 1L, Long::sum);
  }

  @Override
  public WriteResult write(WriteRequest request) {
    throw new IllegalStateException("A rehearsal writes nothing");
  }
}
