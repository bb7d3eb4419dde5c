package dev.partita.sql.txn;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Key;
import dev.partita.store.item.Scalar;
import dev.partita.store.limit.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Changes that are not yet committed, at most one for each item, with a log to undo them by. */
public final class WriteSet {
  private final Map<String, NavigableMap<Key, RowChange>> tables = new LinkedHashMap<>();
  private final List<Undo> log = new ArrayList<>();
  private String schema = Schema.NAME;
  private int size;

  /** Its bytes after each entry of the log, as far as anyone has asked. */
  private final List<Long> totals = new ArrayList<>();

  private record Undo(RowChange added, @Nullable RowChange replaced) {}

  public void add(RowChange change) {
    if (size > 0 && !change.table().schema().equals(schema)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "A transaction stays within one database. This one has written or locked rows in %s, so it cannot in %s. The statement was undone, and the transaction is still open. Commit first."
              .formatted(schema, change.table().schema()));
    }
    schema = change.table().schema();
    NavigableMap<Key, RowChange> changes =
        tables.computeIfAbsent(change.table().name(), name -> new TreeMap<>());
    RowChange earlier = changes.get(change.key());
    RowChange merged = earlier == null ? change : earlier.then(change);
    changes.put(change.key(), merged);
    log.add(new Undo(merged, earlier));
    size += earlier == null ? 1 : 0;
  }

  /** The one database that its changes are for, while it has any. */
  public String schema() {
    return schema;
  }

  private @Nullable NavigableMap<Key, RowChange> changesTo(Table table) {
    return table.schema().equals(schema) ? tables.get(table.name()) : null;
  }

  /** The pending write to an item, or null when the store has its current state. */
  public @Nullable RowChange written(Table table, Key key) {
    NavigableMap<Key, RowChange> changes = changesTo(table);
    RowChange change = changes == null ? null : changes.get(key);
    return change == null || change.mode() == RowChange.Mode.LOCK ? null : change;
  }

  /** The pending writes to a table, or with a {@code partition} to that part of it. */
  public List<RowChange> written(Table table, @Nullable Scalar partition) {
    NavigableMap<Key, RowChange> changes = changesTo(table);
    if (changes == null) {
      return List.of();
    }
    // An iterator, since streaming a view of a TreeMap counts it first.
    List<RowChange> found = new ArrayList<>();
    for (RowChange change :
        (partition == null ? changes : changes.tailMap(new Key(partition, null), true)).values()) {
      if (partition != null && !change.key().partition().equals(partition)) {
        break;
      }
      if (change.mode() != RowChange.Mode.LOCK) {
        found.add(change);
      }
    }
    return found;
  }

  public boolean touches(Table table) {
    NavigableMap<Key, RowChange> changes = changesTo(table);
    return changes != null && !changes.isEmpty();
  }

  /** The tables that it changes, as they were defined at the time. */
  List<Table> tables() {
    return tables.values().stream()
        .filter(changes -> !changes.isEmpty())
        .map(changes -> changes.firstEntry().getValue().table())
        .toList();
  }

  /** What has been added since {@link #mark}, each with the earlier changes to its item. */
  public List<RowChange> since(int mark) {
    return Lists.transform(log.subList(mark, log.size()), Undo::added);
  }

  public List<RowChange> changes() {
    return tables.values().stream().flatMap(changes -> changes.values().stream()).toList();
  }

  public int size() {
    return size;
  }

  /** What its changes count for in a transaction of their store, which has these limits. */
  public long bytes(Limits limits) {
    long bytes = totals.isEmpty() ? 0 : totals.get(totals.size() - 1);
    while (totals.size() < log.size()) {
      Undo entry = log.get(totals.size());
      bytes += entry.added.bytes(limits);
      bytes -= entry.replaced == null ? 0 : entry.replaced.bytes(limits);
      totals.add(bytes);
    }
    return bytes;
  }

  /** The present state, for {@link #undoTo}. */
  public int mark() {
    return log.size();
  }

  public void undoTo(int mark) {
    while (log.size() > mark) {
      Undo undo = log.remove(log.size() - 1);
      NavigableMap<Key, RowChange> changes = requireNonNull(tables.get(undo.added.table().name()));
      if (undo.replaced == null) {
        changes.remove(undo.added.key());
        size--;
      } else {
        changes.put(undo.added.key(), undo.replaced);
      }
    }
    totals.subList(Math.min(mark, totals.size()), totals.size()).clear();
  }

  void clear() {
    tables.clear();
    log.clear();
    size = 0;
    totals.clear();
  }
}
