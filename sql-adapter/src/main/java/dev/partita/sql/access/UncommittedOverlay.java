package dev.partita.sql.access;

import com.google.common.collect.Iterators;
import dev.partita.sql.catalog.PartitionRange;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.TableWrites;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.request.Selection;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A connection's uncommitted writes, as one query or scan must see them. An edited row is shown as
 * it is stored now, with the edit made to it, so that others' commits to the rest of it show.
 *
 * @param range what a query reads, or null for a scan
 */
record UncommittedOverlay(TableWrites writes, AccessPath path, @Nullable PartitionRange range) {
  static UncommittedOverlay of(
      QueryExecution run, AccessPath path, @Nullable PartitionRange range) {
    return new UncommittedOverlay(run.pendingIn(path.table()), path, range);
  }

  boolean isEmpty() {
    return writes.isEmpty();
  }

  /** False for a stored item that is out of date, and cannot be {@link #edited} where it is. */
  boolean shows(Item stored) {
    RowChange write = isEmpty() ? null : writeTo(stored);
    return write == null || (write.isEdit() && isMadeInPlace(write));
  }

  /** An index may trail, so a row that it should have in the range is fetched from the table. */
  private boolean isMadeInPlace(RowChange edit) {
    IndexDef index = path.index();
    return index == null
        || (index.key().names().stream().noneMatch(edit::changes) && !belongs(edit.result()));
  }

  /** The stored items that it {@link #shows}, with their edits made. */
  Iterator<Item> edited(Iterator<Item> stored) {
    return !writes.hasEdits()
        ? stored
        : Iterators.transform(
            stored,
            item -> {
              RowChange edit = writeTo(item);
              return edit == null ? item : edit.appliedTo(item);
            });
  }

  /** The whole items that it writes in the range, in the order of the path's key. */
  Iterator<Item> added(boolean descending) {
    return writes.by(key()).items(range, descending);
  }

  /** The edited rows that an index would have in the range, as they are in the table. */
  List<Item> fetched(QueryExecution run) {
    List<Item> items = new ArrayList<>();
    if (path.index() != null && writes.hasEdits()) {
      Table table = path.table();
      Iterators.partition(
              Iterators.transform(writes.by(key()).edits(range), RowChange::key),
              KeyReads.batchSize(run, table))
          .forEachRemaining(
              batch ->
                  BatchedLookup.of(run, table.def(), table, true)
                      .items(batch, true, Selection.ALL)
                      .stream()
                      .filter(this::belongs)
                      .forEach(items::add));
    }
    return items;
  }

  private @Nullable RowChange writeTo(Item stored) {
    return writes.written(path.table().storedKey().of(stored));
  }

  private boolean belongs(Item item) {
    Key key = key().find(item);
    return key != null && (range == null || range.sideOf(key) == 0);
  }

  private KeySchema key() {
    return path.table().key(path.index()).stored();
  }
}
