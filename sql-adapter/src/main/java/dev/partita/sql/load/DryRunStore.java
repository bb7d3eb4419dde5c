package dev.partita.sql.load;

import dev.partita.sql.catalog.Schema;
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
import java.util.HashMap;
import java.util.Map;

/** A store in which an import can be tried: it notes new tables, counts identities, and no more. */
final class DryRunStore implements Store {
  private final Store real;
  private final Map<String, Long> identities = new HashMap<>();
  private final Sequences sequences;
  private Schema schema;

  DryRunStore(Store real, Schema schema) {
    this.real = real;
    this.sequences = new DryRunSequences(real.sequences());
    this.schema = schema;
  }

  /** The definitions, with the tables that would have been created. */
  Schema schema() {
    return schema;
  }

  @Override
  public Limits limits() {
    return real.limits();
  }

  @Override
  public Catalog catalog(RequestOptions options) {
    return real.catalog(options);
  }

  @Override
  public Page read(Read request, RequestOptions options) {
    return real.read(request, options);
  }

  @Override
  public TableStats stats(String table, RequestOptions options) {
    return real.stats(table, options);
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
