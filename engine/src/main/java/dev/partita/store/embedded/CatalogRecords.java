package dev.partita.store.embedded;

import com.google.common.collect.Maps;
import dev.partita.store.embedded.change.RecordFields;
import dev.partita.store.embedded.storage.Commit;
import dev.partita.store.embedded.storage.Contents;
import dev.partita.store.embedded.storage.EntryCursor;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the schema, the identity counters and the sequences in storage, as items beside the data.
 */
final class CatalogRecords {
  private static final KeySpace COUNTERS = new KeySpace(KeySpace.FIRST_ID, PartitionOrder.RANGE);
  private static final KeySpace TABLES = new KeySpace(KeySpace.FIRST_ID + 1, PartitionOrder.RANGE);
  private static final KeySpace VIEWS = new KeySpace(KeySpace.FIRST_ID + 2, PartitionOrder.RANGE);
  private static final KeySpace SEQUENCES = new KeySpace(8, PartitionOrder.RANGE);
  private static final KeySpace CLOSED_STREAMS = new KeySpace(9, PartitionOrder.RANGE);

  /** The ids below this one are kept for the store's own records. */
  static final int FIRST_TABLE_SPACE = 16;

  /** No table has the empty name, so that counter is free to be the next space's id. */
  private static final byte[] NEXT_SPACE = key(COUNTERS, "");

  private static final byte[] MANUAL_TIME = COUNTERS.key(new Key(new Text(""), new Text("clock")));

  private static final String[] COUNTER = {"value"};

  private CatalogRecords() {}

  static StoredCatalog load(Contents contents, PartitionOrder order, long now) {
    Map<String, List<StoredTable>> tables = new LinkedHashMap<>();
    Map<String, TableDef> defs = new LinkedHashMap<>();
    for (EntryCursor cursor = all(contents, TABLES); cursor.next(); ) {
      List<StoredTable> copies = TableCodec.decode(cursor.item(), order, now);
      StoredTable table = copies.get(0);
      table.identity().set(counter(contents, key(COUNTERS, table.name())));
      tables.put(table.name(), copies);
      defs.put(table.name(), table.visibleDef());
    }
    Map<String, String> views = new LinkedHashMap<>();
    for (EntryCursor cursor = all(contents, VIEWS); cursor.next(); ) {
      Item view = cursor.item();
      views.put(RecordFields.text(view, "name"), RecordFields.text(view, "text"));
    }
    int nextSpace = (int) Math.max(FIRST_TABLE_SPACE, counter(contents, NEXT_SPACE));
    Map<String, Long> generations =
        Map.copyOf(Maps.transformValues(tables, StoredCatalog::generation));
    List<ClosedStream> closed = new ArrayList<>();
    for (EntryCursor cursor = all(contents, CLOSED_STREAMS); cursor.next(); ) {
      closed.add(ClosedStream.of(cursor.item(), order, now));
    }
    return new StoredCatalog(
        tables, Catalog.ofWhole(defs, views, generations), order, nextSpace, closed);
  }

  /** Sets a table's copies, none to remove it, and frees the spaces that it no longer uses. */
  static void saveTable(Commit<StoredCatalog> commit, String name, List<StoredTable> copies) {
    Set<KeySpace> unused = new LinkedHashSet<>();
    commit
        .state()
        .tables()
        .getOrDefault(name, List.of())
        .forEach(old -> unused.addAll(old.spaces()));
    copies.forEach(copy -> copy.spaces().forEach(unused::remove));
    commit
        .state()
        .closedStreams()
        .forEach(closed -> closed.logs().forEach(log -> unused.remove(log.space())));
    unused.forEach(space -> commit.drop(space.id()));
    commit.setState(commit.state().withTable(name, copies));
    commit.set(key(TABLES, name), copies.isEmpty() ? null : TableCodec.encode(copies));
    saveCounter(commit, NEXT_SPACE, commit.state().nextSpace());
    if (copies.isEmpty()) {
      commit.set(key(COUNTERS, name), null);
    }
  }

  /** Keeps any stream of these copies, which {@link #saveTable} is about to take from them. */
  static void closeStream(Commit<StoredCatalog> commit, List<StoredTable> copies, long now) {
    if (copies.get(0).stream() != null) {
      ClosedStream stream = new ClosedStream(copies, now);
      StoredCatalog state = commit.state();
      commit.setState(
          state.withClosedStreams(
              Stream.concat(state.closedStreams().stream(), Stream.of(stream)).toList()));
      commit.set(key(stream), stream.toItem());
    }
  }

  static void dropStream(Commit<StoredCatalog> commit, ClosedStream stream) {
    StoredCatalog state = commit.state();
    commit.setState(
        state.withClosedStreams(
            state.closedStreams().stream().filter(each -> each.id() != stream.id()).toList()));
    commit.set(key(stream), null);
    stream.logs().forEach(log -> commit.drop(log.space().id()));
  }

  private static byte[] key(ClosedStream stream) {
    return CLOSED_STREAMS.key(new Key(Num.of(stream.id()), null));
  }

  /** Files a table's copies under their new name. Their spaces stay. */
  static void moveTable(Commit<StoredCatalog> commit, String oldName, List<StoredTable> copies) {
    commit.setState(commit.state().withTable(oldName, List.of()));
    saveTable(commit, oldName, List.of());
    saveTable(commit, copies.get(0).name(), copies);
    saveIdentity(commit, copies.get(0));
  }

  /** Replaces one region's copy of a table. */
  static void saveCopy(Commit<StoredCatalog> commit, StoredTable copy) {
    saveTable(
        commit,
        copy.name(),
        commit.state().copies(copy.name()).stream()
            .map(old -> old.region().equals(copy.region()) ? copy : old)
            .toList());
  }

  /** How far a manual clock has been moved, so that it never goes back; 0 if none has. */
  static long manualTime(Contents contents) {
    return counter(contents, MANUAL_TIME);
  }

  static void saveManualTime(Commit<StoredCatalog> commit, long millis) {
    saveCounter(commit, MANUAL_TIME, millis);
  }

  static void saveView(Commit<StoredCatalog> commit, String name, @Nullable String text) {
    commit.setState(commit.state().withView(name, text));
    commit.set(
        key(VIEWS, name),
        text == null ? null : Item.of(Map.of("name", new Text(name), "text", new Text(text))));
  }

  /** The counter travels with the writes that may have used it, so it needs no sync of its own. */
  static void saveIdentity(Commit<StoredCatalog> commit, StoredTable table) {
    long given = table.identity().get();
    if (given > 0) {
      saveCounter(commit, key(COUNTERS, table.name()), given);
    }
  }

  static void restartIdentity(Commit<StoredCatalog> commit, String table, long given) {
    saveCounter(commit, key(COUNTERS, table), given);
  }

  static List<Sequence> sequences(Contents contents) {
    List<Sequence> found = new ArrayList<>();
    for (EntryCursor cursor = all(contents, SEQUENCES); cursor.next(); ) {
      found.add(Sequence.of(cursor.item()));
    }
    return found;
  }

  static @Nullable Sequence sequence(Contents contents, String key) {
    Item saved = contents.get(key(SEQUENCES, key));
    return saved == null ? null : Sequence.of(saved);
  }

  static void saveSequence(Commit<StoredCatalog> commit, String key, @Nullable Sequence sequence) {
    commit.set(key(SEQUENCES, key), sequence == null ? null : sequence.toItem());
  }

  private static void saveCounter(Commit<StoredCatalog> commit, byte[] key, long value) {
    commit.set(key, Item.wrap(COUNTER, new Value[] {Num.of(value)}));
  }

  private static long counter(Contents contents, byte[] key) {
    Item saved = contents.get(key);
    return saved != null && saved.valueAt(0) instanceof Num value ? value.longValue() : 0;
  }

  private static byte[] key(KeySpace space, String name) {
    return space.key(new Key(new Text(name), null));
  }

  private static EntryCursor all(Contents contents, KeySpace space) {
    return contents.read(space.all(), false);
  }
}
