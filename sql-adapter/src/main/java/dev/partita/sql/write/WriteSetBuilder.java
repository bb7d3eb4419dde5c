package dev.partita.sql.write;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.partita.sql.access.KeyReads;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.WriteSet;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.request.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts one statement's changes into a write set as if they were made at one moment, so that rows
 * can exchange keys, and finds the duplicate keys among them.
 */
record WriteSetBuilder(QueryExecution run, Table table, WriteSet set) {
  /** For a statement that commits at once, which leaves it to the store to find what is there. */
  void add(List<RowChange> changes) {
    vacate(changes, false).forEach(this::addUnlessDuplicate);
  }

  /**
   * For a statement in a transaction. It must report a duplicate key itself, and its commit must
   * notice a change to anything that it overwrites.
   */
  void addVerified(List<RowChange> changes) {
    List<RowChange> rest = vacate(changes, true);
    Map<Key, Item> stored =
        KeyReads.some(
            run,
            set,
            table,
            rest.stream().filter(this::isUnverified).map(RowChange::key).distinct().toList(),
            Selection.ALL);
    for (RowChange change : rest) {
      addUnlessDuplicate(
          isUnverified(change) ? verified(change, stored.get(change.key())) : change);
    }
  }

  /** Adds the deletes, those of the keys that move included, and returns what is left to write. */
  private List<RowChange> vacate(List<RowChange> changes, boolean watchRemoved) {
    List<RowChange> rest = new ArrayList<>(changes.size());
    for (RowChange change : changes) {
      Item after = change.after();
      if (after == null) {
        set.add(watchRemoved ? change.basedOn(change.result().toMap().keySet()) : change);
        continue;
      }
      ItemRules.check(run.limits(), table.def(), after);
      if (change.moves()) {
        Item before = requireNonNull(change.before());
        set.add(RowChange.edit(table, before, null, RowChange.everyAttribute(table, before)));
        rest.add(RowChange.add(table, RowChange.Mode.INSERT, after));
      } else {
        rest.add(change);
      }
    }
    return rest;
  }

  private boolean isUnverified(RowChange change) {
    return (change.mode() == RowChange.Mode.INSERT || change.mode() == RowChange.Mode.BLIND)
        && !table.hasHiddenKey()
        && set.written(table, change.key()) == null;
  }

  private RowChange verified(RowChange change, @Nullable Item stored) {
    if (stored == null) {
      return RowChange.add(table, RowChange.Mode.CREATE, change.result());
    } else if (change.mode() == RowChange.Mode.INSERT) {
      throw duplicate(table, change.key());
    }
    return RowChange.replace(table, stored, change.result());
  }

  private void addUnlessDuplicate(RowChange change) {
    if (change.mode() == RowChange.Mode.INSERT) {
      RowChange pending = set.written(table, change.key());
      if (pending != null && pending.after() != null) {
        throw duplicate(table, change.key());
      }
    }
    set.add(change);
  }

  static PartitaException tooManyMoves(Table table, int held) {
    return ErrorCode.LIMIT.error(
        "This statement changes the keys of more rows of table %s than fit in memory, which is about %d. Change fewer at a time, or copy the rows to a new table with INSERT INTO ... SELECT."
            .formatted(table.name(), held));
  }

  static PartitaException duplicate(Table table, Key key) {
    return ErrorCode.DUPLICATE_KEY.error(
        "Table %s already has a row with the primary key (%s) = %s. Use another key, UPSERT, or ON CONFLICT."
            .formatted(
                table.name(),
                Expr.list(table.key().names()),
                Ascii.truncate(key.toString(), 200, "...")));
  }
}
