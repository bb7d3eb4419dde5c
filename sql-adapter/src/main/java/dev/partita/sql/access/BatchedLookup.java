package dev.partita.sql.access;

import com.google.common.collect.Iterables;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.request.Selection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Gathers the keys that one part of a plan wants, reads them together, and recalls their items. */
final class BatchedLookup {
  private final QueryExecution run;
  private final Object reader;
  private final Table table;

  /** A key that is wanted counts as a miss until its item has come. */
  private final LookupCache<Key, Item> recent;

  private List<Key> wanted = new ArrayList<>();

  private BatchedLookup(QueryExecution run, Object reader, Table table) {
    this.run = run;
    this.reader = reader;
    this.table = table;
    this.recent = new LookupCache<>(run.reserve(reader));
  }

  /** A reader that is {@code repeated} has one for the whole run, so that a key is billed once. */
  static BatchedLookup of(QueryExecution run, Object reader, Table table, boolean repeated) {
    BatchedLookup kept = repeated ? run.kept(reader) : null;
    if (kept != null) {
      return kept;
    }
    BatchedLookup fresh = new BatchedLookup(run, reader, table);
    return repeated ? run.once(reader, () -> fresh) : fresh;
  }

  /** Notes a key for the next {@link #read}, unless it has been read lately. */
  LookupCache.Entry<Item> want(Key key) {
    LookupCache.Entry<Item> entry = recent.place(key);
    if (entry.isForgotten()) {
      wanted.add(key);
      recent.put(entry, null, 0);
    }
    return entry;
  }

  int wantedCount() {
    return wanted.size();
  }

  /** Reads the wanted keys, for {@link #item} to recall. */
  void read(Selection selection) {
    read(false, selection, this::remember);
  }

  private void read(boolean asGet, Selection selection, BiConsumer<Key, Item> found) {
    List<Key> keys = wanted;
    wanted = new ArrayList<>();
    KeyReads.each(run, reader, table, keys, asGet, selection, found);
  }

  private void remember(Key key, Item item) {
    recent.put(recent.place(key), item, item.size());
  }

  /** The item of one key, which has most likely been read ahead. */
  @Nullable Item item(Key key, Selection selection) {
    LookupCache.Entry<Item> known = recent.find(key);
    return known != null
        ? known.value()
        : Iterables.getFirst(items(List.of(key), true, selection), null);
  }

  /** The items of one batch of keys, in their order. With {@code asGet}, a lone key is a get. */
  List<Item> items(Collection<Key> keys, boolean asGet, Selection selection) {
    // Reading some of the keys may make it forget others.
    Map<Key, Item> found = new HashMap<>();
    for (Key key : keys) {
      Item known = want(key).value();
      if (known != null) {
        found.put(key, known);
      }
    }
    read(
        asGet,
        selection,
        (key, item) -> {
          remember(key, item);
          found.put(key, item);
        });
    return keys.stream().map(found::get).filter(Objects::nonNull).toList();
  }
}
