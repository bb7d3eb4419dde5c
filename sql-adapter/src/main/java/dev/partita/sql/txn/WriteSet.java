package dev.partita.sql.txn;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.txn.TableWrites.Latest;
import dev.partita.sql.txn.TableWrites.Version;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes that are not yet committed, at most one for each item. Each state is an immutable {@link
 * AsOf}, so an item's old versions last only while a savepoint or an open result has one.
 */
public final class WriteSet {
  private static final AsOf EMPTY = new AsOf(Schema.NAME, PersistentMap.empty(), 0, 0);

  private AsOf now = EMPTY;

  /** An entry for each change, in order. */
  private final List<Entry> log = new ArrayList<>();

  /** The position in the log of each table's first change. */
  private final List<Integer> tableStarts = new ArrayList<>();

  /** Each with the length of the log when it came. */
  private final List<Map.Entry<Integer, DeferredCheck>> deferred = new ArrayList<>(0);

  /** The sum of {@link RowChange#mostBytes} over all that was ever added. */
  private long mostBytes;

  /** Null until someone asks for its exact {@link #bytes}. */
  private @Nullable ByteCount counted;

  /**
   * Which item a change was for.
   *
   * @param first whether it was the first change to that item
   * @param writes whether it did more than lock
   */
  private record Entry(Table table, Key key, Latest latest, boolean first, boolean writes) {}

  /**
   * The bytes of an earlier state.
   *
   * @param undone the part of that state's log which has been undone since
   */
  private record ByteCount(AsOf state, long bytes, List<Entry> undone) {
    /** How much of that state's log still stands. */
    int mark() {
      return state.mark - undone.size();
    }
  }

  /**
   * The writes as a statement or a savepoint found them. A result that is still being read does not
   * show what the connection writes meanwhile, and does not lose what it commits.
   */
  public static final class AsOf {
    private final String schema;
    private final PersistentMap<String, TableWrites> tables;
    private final int size;
    private final int mark;

    private AsOf(String schema, PersistentMap<String, TableWrites> tables, int size, int mark) {
      this.schema = schema;
      this.tables = tables;
      this.size = size;
      this.mark = mark;
    }

    /** What {@link WriteSet#mark} was. */
    public int mark() {
      return mark;
    }

    public TableWrites in(Table table) {
      return size > 0 && table.schema().equals(schema) ? named(table.name()) : TableWrites.NONE;
    }

    private TableWrites named(String table) {
      TableWrites writes = tables.get(table);
      return writes == null ? TableWrites.NONE : writes;
    }

    public @Nullable RowChange written(Table table, Key key) {
      return in(table).written(key);
    }
  }

  public void add(RowChange change) {
    Table table = change.table();
    if (!accepts(table)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "A transaction stays within one database. This one has written or locked rows in %s, so it cannot in %s. The statement was undone, and the transaction is still open. Commit first."
              .formatted(now.schema, table.schema()));
    }
    TableWrites writes = now.in(table);
    Version earlier = writes.version(change.key());
    int written = change.mode() == RowChange.Mode.LOCK ? 0 : 1;
    Version added =
        earlier == null
            ? new Version(change, written, new Latest())
            : new Version(
                earlier.change().then(change), earlier.writes() + written, earlier.latest());
    AsOf next =
        new AsOf(
            table.schema(),
            now.tables.with(table.name(), writes.with(earlier, added)),
            now.size + (earlier == null ? 1 : 0),
            now.mark + 1);
    if (writes.isEmpty()) {
      tableStarts.add(now.mark);
    }
    log.add(new Entry(table, change.key(), added.latest(), earlier == null, written > 0));
    added.latest().version = added;
    mostBytes += added.change().mostBytes();
    now = next;
  }

  boolean accepts(Table table) {
    return now.size == 0 || table.schema().equals(now.schema);
  }

  /** The one database that its changes are for, while it has any. */
  public String schema() {
    return now.schema;
  }

  /** The pending write to an item, or null when the store has its current state. */
  public @Nullable RowChange written(Table table, Key key) {
    return now.written(table, key);
  }

  /** All that is pending for an item, though it be only a test or an addition. */
  public @Nullable RowChange latest(Table table, Key key) {
    Version version = now.in(table).version(key);
    return version == null ? null : version.change();
  }

  /** Leaves a check for the commit. It is undone with the changes that have just been added. */
  public void defer(DeferredCheck check) {
    deferred.add(Map.entry(mark(), check));
  }

  public List<DeferredCheck> deferred() {
    return Lists.transform(deferred, Map.Entry::getValue);
  }

  public AsOf asOfNow() {
    return now;
  }

  boolean has(RowId row) {
    return now.named(row.table().name()).version(row.key()) != null;
  }

  boolean needs(RowLock lock) {
    Version version = now.named(lock.row().table().name()).version(lock.row().key());
    return version != null
        && version.change().mode() != RowChange.Mode.CHECK
        && (lock.shared() || version.change().mode() != RowChange.Mode.ADD);
  }

  public boolean touches(Table table) {
    return !now.in(table).isEmpty();
  }

  /** The tables that it changes, as they were defined at the time. */
  List<Table> tables() {
    return Lists.transform(tableStarts, start -> log.get(start).table);
  }

  /** For each change since {@link #mark}, all the changes to its item, as one. */
  public List<RowChange> since(int mark) {
    return Lists.transform(log.subList(mark, log.size()), entry -> latest(entry).change());
  }

  /** All the changes to the item that was added at this position of the log, as one. */
  RowChange latestAt(int position) {
    return latest(log.get(position)).change();
  }

  /**
   * The part of those that this one is. A lock counts only if it is the first, and nothing is
   * written.
   */
  double shareAt(int position) {
    Entry entry = log.get(position);
    int writes = latest(entry).writes();
    if (writes == 0) {
      return entry.first ? 1 : 0;
    }
    return entry.writes ? 1.0 / writes : 0;
  }

  private static Version latest(Entry entry) {
    return requireNonNull(entry.latest.version);
  }

  /** The tables in the order in which they were first changed, and each in key order. */
  public List<RowChange> changes() {
    List<RowChange> changes = new ArrayList<>(now.size);
    tables().forEach(table -> now.in(table).changes().forEach(changes::add));
    return changes;
  }

  public int size() {
    return now.size;
  }

  /** At least {@link #bytes}. */
  long mostBytes() {
    return mostBytes;
  }

  /** What its changes count for in a transaction of their store, which has these limits. */
  public long bytes(Limits limits) {
    ByteCount last =
        counted == null || !counted.state.schema.equals(now.schema)
            ? new ByteCount(EMPTY, 0, List.of())
            : counted;
    long bytes = last.bytes;
    Set<RowId> recounted = new HashSet<>();
    for (Entry entry : Iterables.concat(last.undone, log.subList(last.mark(), log.size()))) {
      if (recounted.add(new RowId(entry.table, entry.key))) {
        bytes += bytes(now, entry, limits) - bytes(last.state, entry, limits);
      }
    }
    counted = new ByteCount(now, bytes, new ArrayList<>(0));
    return bytes;
  }

  private static long bytes(AsOf state, Entry entry, Limits limits) {
    Version version = state.in(entry.table).version(entry.key);
    return version == null ? 0 : LockVersions.fenced(version.change(), limits).bytes(limits);
  }

  /** How many changes it has been given, less those that were undone. */
  public int mark() {
    return now.mark;
  }

  /** Goes back to one of its own states, which no undoing has yet passed. */
  public void undoTo(AsOf earlier) {
    int mark = earlier.mark;
    while (!deferred.isEmpty() && deferred.get(deferred.size() - 1).getKey() > mark) {
      deferred.remove(deferred.size() - 1);
    }
    while (!tableStarts.isEmpty() && tableStarts.get(tableStarts.size() - 1) >= mark) {
      tableStarts.remove(tableStarts.size() - 1);
    }
    if (counted != null && mark < counted.mark()) {
      counted.undone.addAll(log.subList(mark, counted.mark()));
    }
    List<Entry> undone = log.subList(mark, log.size());
    for (Entry entry : undone) {
      entry.latest.version = earlier.in(entry.table).version(entry.key);
    }
    undone.clear();
    now = earlier;
  }
}
