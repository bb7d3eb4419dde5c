package dev.partita.sql.advice;

import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.Schema;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.limit.Ability;
import dev.partita.store.table.TableStats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One database, with what its sessions have been seen to do.
 *
 * @param schema has that database as its home
 * @param only the label of the one table that is wanted, if any
 */
public record ObservedDatabase(
    Store store, RequestOptions options, Schema schema, Workload workload, @Nullable String only) {
  /** Whether its partitions, traffic and items can be seen for free. */
  public boolean isSimulated() {
    return store.simulation().isPresent();
  }

  public List<String> tableNames() {
    return schema.home().tableNames().stream()
        .filter(name -> only == null || only.equals(label(name)))
        .toList();
  }

  public String label(String table) {
    return Names.label(schema.home().name(), table);
  }

  /** Null if the store does not know, or will not say. */
  public @Nullable TableStats stats(String table) {
    return store.limits().can(Ability.SIZES)
        ? CatalogBrowsing.attempt(() -> store.stats(table, options)).orElse(null)
        : null;
  }
}
