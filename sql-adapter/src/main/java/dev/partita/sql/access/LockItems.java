package dev.partita.sql.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.DeclarationFormat;
import dev.partita.sql.catalog.Ownership;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.txn.Purpose;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.txn.WriteSet;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Text;
import dev.partita.store.json.Json;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Selection;
import dev.partita.store.table.LockVersion;
import dev.partita.store.table.TableDef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * The lock versions of another program's rows on DynamoDB. No attribute may be added to those, so
 * each row that a transaction holds has an item in the store's lock table, which commits with it.
 */
public final class LockItems {
  private LockItems() {}

  /** Adds the lock items for what a statement has put in the write set since {@code mark}. */
  public static void add(QueryExecution run, WriteSet writes, int mark) {
    Map<Key, RowChange> rows = new LinkedHashMap<>();
    for (RowChange change : writes.since(mark)) {
      Limits limits = run.limits(change.table());
      if (change.before() != null
          && !limits.can(Ability.ETAGS)
          && !Ownership.isOwn(change.table(), limits)) {
        rows.put(keyOf(change), change);
      }
    }
    if (rows.isEmpty()) {
      return;
    }
    // A plain write must not need leave to create a table. One that only locks has no other trace.
    boolean traceless =
        rows.values().stream().anyMatch(row -> Objects.equals(row.before(), row.after()));
    Table target = rows.values().iterator().next().table();
    TableDef def =
        run.context()
            .store(target)
            .remoteCatalog()
            .map(remote -> remote.lockTable(traceless, run.context().options()))
            .orElse(null);
    if (def != null) {
      add(run, writes, lockTable(target.schema(), def), rows);
    }
  }

  private static void add(
      QueryExecution run, WriteSet writes, Table table, Map<Key, RowChange> rows) {
    rows.keySet().removeIf(key -> writes.written(table, key) != null);
    Map<Key, Item> stored =
        KeyReads.some(run, LockItems.class, table, rows.keySet(), Selection.ALL);
    rows.forEach(
        (key, row) -> {
          Item old = stored.get(key);
          Item first =
              table.storedKey().toItem(key).with(LockVersion.ATTRIBUTE, LockVersion.next(null));
          // The commit raises the version of an item that is locked, as of any other.
          RowChange lock =
              old == null
                  ? RowChange.add(table, RowChange.Mode.CREATE, first)
                  : RowChange.edit(table, old, old, Set.of());
          writes.add(lock.serving(Purpose.OfRow.ROW_LOCK));
        });
  }

  /** Hashed, since a row's key may be longer than a key holds, and to spread the load. */
  private static Key keyOf(RowChange row) {
    Item key = row.table().storedKey().toItem(row.key());
    String text = Json.write(new MapValue(new TreeMap<>(key.toMap())));
    return new Key(
        new Text("LOCK#" + Hashing.sha256().hashString(text, UTF_8)),
        new Text(row.table().def().storedName()));
  }

  private static Table lockTable(String schema, TableDef def) {
    List<Column> columns =
        def.key().names().stream().map(name -> Column.plain(name, SqlType.VARCHAR)).toList();
    return Table.of(
        schema, def.withDeclaration(DeclarationFormat.write(new Declaration(columns, ""))));
  }
}
