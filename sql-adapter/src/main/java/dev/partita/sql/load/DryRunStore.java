package dev.partita.sql.load;

import dev.partita.sql.catalog.Schema;
import dev.partita.store.ForwardingStore;
import dev.partita.store.RequestOptions;
import dev.partita.store.Sequences;
import dev.partita.store.Store;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import java.util.HashMap;
import java.util.Map;

/** A store in which an import can be tried: it notes new tables, counts identities, and no more. */
final class DryRunStore extends ForwardingStore {
  private final Map<String, Long> identities = new HashMap<>();
  private final Sequences sequences;
  private Schema schema;

  DryRunStore(Store real, Schema schema) {
    super(real);
    this.sequences = new DryRunSequences(real.sequences());
    this.schema = schema;
  }

  /** The definitions, with the tables that would have been created. */
  Schema schema() {
    return schema;
  }

  @Override
  public Capacity alter(CatalogChange change, RequestOptions options) {
    schema = schema.with(((CatalogChange.CreateTable) change).table());
    return Capacity.NONE;
  }

  @Override
  public long nextIdentity(String table, RequestOptions options) {
    return identities.merge(table, 1L, Long::sum);
  }

  @Override
  public WriteResult write(WriteRequest request, RequestOptions options) {
    throw new IllegalStateException("A rehearsal writes nothing");
  }

  @Override
  public Sequences sequences() {
    return sequences;
  }
}
