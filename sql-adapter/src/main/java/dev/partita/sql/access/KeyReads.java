package dev.partita.sql.access;

import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.Access;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.parse.Hint;
import dev.partita.sql.txn.RowChange;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Limit;
import dev.partita.store.remote.Backoff;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads items by their keys, through the connection's uncommitted writes. */
public final class KeyReads {
  private KeyReads() {}

  /**
   * Makes a get of this key free for the rest of the run, as a rejected write brought back its
   * item.
   */
  public static void know(QueryExecution run, Table table, Key key, @Nullable Item item) {
    run.<Map<Key, Optional<Item>>>once(table, HashMap::new).put(key, Optional.ofNullable(item));
  }

  static @Nullable Item one(
      QueryExecution run, Object reader, Table table, Key key, Selection selection) {
    RowChange pending = run.pending(table, key);
    if (pending != null && !pending.isEdit()) {
      return pending.after();
    }
    Item stored = stored(run, reader, table, key, selection);
    return stored == null || pending == null ? stored : pending.appliedTo(stored);
  }

  private static @Nullable Item stored(
      QueryExecution run, Object reader, Table table, Key key, Selection selection) {
    Map<Key, Optional<Item>> known = run.kept(table);
    if (known != null && known.containsKey(key)) {
      return known.get(key).orElse(null);
    }
    Read get = new Read.Get(table.name(), key, run.context().consistency(null), selection);
    return run.read(reader, table, get, Access.GET, null).item();
  }

  /** The items that exist for some distinct keys, in as few requests as the store allows. */
  public static Map<Key, Item> some(
      QueryExecution run, Object reader, Table table, Collection<Key> keys, Selection selection) {
    Map<Key, Item> items = new HashMap<>();
    each(run, reader, table, keys, true, selection, items::put);
    return items;
  }

  /** Hands those items to {@code found}. With {@code asGet}, one key is a get and not a batch. */
  static void each(
      QueryExecution run,
      Object reader,
      Table table,
      Collection<Key> keys,
      boolean asGet,
      Selection selection,
      BiConsumer<Key, Item> found) {
    List<Key> waiting = new ArrayList<>(keys.size());
    for (Key key : keys) {
      RowChange pending = run.pending(table, key);
      if ((asGet && keys.size() == 1) || (pending != null && !pending.isEdit())) {
        Item item = one(run, reader, table, key, selection);
        if (item != null) {
          found.accept(key, item);
        }
      } else {
        waiting.add(key);
      }
    }
    Consistency consistency =
        isTransactional(run) ? Consistency.TRANSACTIONAL : run.context().consistency(null);
    Backoff backoff = new Backoff(run.context().deadline());
    for (int next = 0; next < waiting.size(); ) {
      List<Key> batch =
          new ArrayList<>(
              waiting.subList(next, Math.min(waiting.size(), next + batchSize(run, table))));
      next += batch.size();
      Page page =
          run.read(
              reader,
              table,
              new Read.BatchGet(table.name(), batch, consistency, selection),
              Access.BATCH_GET,
              null);
      boolean whole = page.items().size() == batch.size();
      for (int i = 0; i < page.items().size(); i++) {
        Item item = page.items().get(i);
        Key key = whole ? batch.get(i) : table.storedKey().of(item);
        RowChange pending = run.pending(table, key);
        found.accept(key, pending == null ? item : pending.appliedTo(item));
      }
      waiting.addAll(page.unprocessed());
      // Keys that did not fit in a full answer were not throttled.
      if (!page.unprocessed().isEmpty()
          && page.bytesRead() < run.limits(table).get(Limit.BATCH_GET_PARTITION_BYTES) / 2) {
        backoff.pause();
      }
    }
  }

  static void checkReadTransaction(QueryExecution run, Table table, int keys) {
    int setting = run.context().settings().maxTransactionItems();
    int most = setting == 0 ? batchSize(run, table) : Math.min(setting, batchSize(run, table));
    if (keys > most) {
      throw ErrorCode.LIMIT.error(
          "A read transaction holds at most "
              + most
              + " items (maxTransactionItems). Ask for fewer keys, or drop the TRANSACTIONAL hint.");
    }
  }

  static boolean isTransactional(QueryExecution run) {
    return run.context().hints().contains(Hint.TRANSACTIONAL);
  }

  public static int batchSize(QueryExecution run, Table table) {
    return (int)
        run.limits(table)
            .get(isTransactional(run) ? Limit.TRANSACTION_ITEMS : Limit.BATCH_GET_KEYS);
  }
}
