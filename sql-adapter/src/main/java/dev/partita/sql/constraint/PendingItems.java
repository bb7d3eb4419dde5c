package dev.partita.sql.constraint;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.access.KeyReads;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.PartitionRange;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.Access;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.txn.ChildCounters;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.RowId;
import dev.partita.sql.txn.WriteSet;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows and guard items as they are stored, with the changes of a write set made to them. */
final class PendingItems {
  private final QueryExecution run;
  private final WriteSet writes;
  private final Map<RowId, Optional<Item>> stored = new HashMap<>();

  /** {@code run} is {@linkplain StatementContext#forConstraints outside any transaction}. */
  PendingItems(QueryExecution run, WriteSet writes) {
    this.run = run;
    this.writes = writes;
  }

  /** Reads in batches what {@link #get} would read one at a time. */
  void prefetch(Iterable<RowId> items) {
    Map<Table, Set<Key>> wanted = new LinkedHashMap<>();
    for (RowId item : items) {
      if (!stored.containsKey(item) && !isOverwritten(item)) {
        wanted.computeIfAbsent(item.table(), table -> new LinkedHashSet<>()).add(item.key());
      }
    }
    wanted.forEach(
        (table, keys) -> {
          Map<Key, Item> found = KeyReads.some(run, this, table, keys, Selection.ALL);
          keys.forEach(
              key -> stored.put(new RowId(table, key), Optional.ofNullable(found.get(key))));
        });
  }

  /** Whether the write set alone says what the item will be. */
  boolean isOverwritten(RowId item) {
    RowChange pending = writes.written(item.table(), item.key());
    return pending != null && !pending.isEdit();
  }

  @Nullable Item get(RowId item) {
    RowChange pending = writes.written(item.table(), item.key());
    if (pending != null && !pending.isEdit()) {
      return pending.after();
    }
    Item found = stored(item);
    return found == null || pending == null ? found : pending.appliedTo(found);
  }

  private @Nullable Item stored(RowId item) {
    if (!stored.containsKey(item)) {
      prefetch(List.of(item));
    }
    return requireNonNull(stored.get(item)).orElse(null);
  }

  boolean hasChildren(RowId counter) {
    return ChildCounters.after(writes.latest(counter.table(), counter.key()), () -> stored(counter))
        > 0;
  }

  /** The rows that have a value in a foreign key, by their child records. */
  List<RowId> children(GuardTable guards, GuardValue value) {
    Table records = guards.items();
    PartitionRange range = guards.childrenOf(value);
    Map<Key, Key> rows = new TreeMap<>();
    eachRecord(
        records,
        range,
        record -> rows.put(records.storedKey().of(record), GuardTable.rowOf(record)));
    writes
        .asOfNow()
        .in(records)
        .written(range)
        .forEachRemaining(
            pending -> {
              Item record = pending.after();
              rows.compute(
                  pending.key(), (key, old) -> record == null ? null : GuardTable.rowOf(record));
            });
    return rows.values().stream().map(key -> new RowId(guards.owner(), key)).toList();
  }

  /** How many child records are stored beside a counter. */
  long countChildren(GuardTable guards, Key counter) {
    return eachRecord(guards.items(), guards.childrenBeside(counter), record -> {});
  }

  /** Returns how many there were. */
  private long eachRecord(Table records, PartitionRange range, Consumer<Item> action) {
    long count = 0;
    Item after = null;
    do {
      Read query =
          new Read.Query(
              records.name(),
              range.partition(),
              range.range(),
              Read.NO_LIMIT,
              after,
              Consistency.STRONG);
      Page page = run.read(this, records, query, Access.QUERY, null);
      page.items().forEach(action);
      count += page.items().size();
      after = page.resumeAfter();
    } while (after != null);
    return count;
  }
}
