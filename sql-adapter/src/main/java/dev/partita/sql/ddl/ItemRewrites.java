package dev.partita.sql.ddl;

import com.google.common.collect.Iterators;
import dev.partita.sql.access.ScanPath;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.write.planning.RedoableChange;
import dev.partita.store.item.Item;
import dev.partita.store.request.Selection;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;

/** The steps of a change of definition that rewrites a table's stored items. */
final class ItemRewrites {
  private ItemRewrites() {}

  /** Every item. {@code reason} is what the scan guard says if it refuses. */
  static Iterator<Item> scan(StatementContext context, Table table, String reason) {
    return new ScanPath(table, reason)
        .items(
            new QueryExecution(context, 0, new Object[0]), Operator.ALL_ROWS, null, Selection.ALL);
  }

  /** The changes, less those that would leave their item as it is. */
  static Iterator<RowChange> needed(Iterator<Item> items, Function<Item, RowChange> change) {
    return Iterators.filter(Iterators.transform(items, change::apply), ItemRewrites::isNeeded);
  }

  /** The same, for an item that another connection has written since the scan. */
  static RedoableChange.Redo redo(Function<Item, RowChange> change) {
    return found ->
        Optional.ofNullable(found).map(change).filter(ItemRewrites::isNeeded).orElse(null);
  }

  private static boolean isNeeded(RowChange change) {
    return !change.result().equals(change.before());
  }
}
