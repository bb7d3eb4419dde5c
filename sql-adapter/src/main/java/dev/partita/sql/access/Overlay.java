package dev.partita.sql.access;

import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Run;
import dev.partita.sql.txn.RowChange;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Scalar;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A connection's uncommitted writes, as one query or scan must see them.
 *
 * @param hidden the keys whose stored items are out of date
 * @param added the items, or index entries, to show instead
 */
record Overlay(KeySchema tableKey, Set<Key> hidden, List<Item> added) {
  /** {@code partition} is the table's partition key, where the read keeps to one. */
  static Overlay of(Run run, Table table, @Nullable IndexDef index, @Nullable Scalar partition) {
    List<RowChange> changes = run.pendingIn(table, partition);
    if (changes.isEmpty()) {
      return new Overlay(table.key(), Set.of(), List.of());
    }
    return new Overlay(
        table.key(),
        changes.stream().map(RowChange::key).collect(Collectors.toSet()),
        changes.stream()
            .map(RowChange::after)
            .filter(item -> item != null && (index == null || index.key().find(item) != null))
            .toList());
  }

  boolean shows(Item stored) {
    return hidden.isEmpty() || !hidden.contains(tableKey.of(stored));
  }
}
