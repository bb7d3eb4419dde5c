package dev.partita.store.embedded;

import com.google.common.collect.Streams;
import dev.partita.store.embedded.change.ChangeLog;
import dev.partita.store.embedded.change.TtlIndex;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.traffic.PartitionedCapacity;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.StoreRule;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One region's copy of a table, and where in storage its parts are.
 *
 * @param def its definition, with any index that is still being filled
 * @param region empty unless the table is global
 * @param items the keys of its items
 * @param collections where the sizes of its item collections are, if it has a local index
 * @param indexes one for each of {@code def}'s, in the same order
 * @param identity the last identity given out, shared by every version and copy of this table
 */
record StoredTable(
    TableDef def,
    String region,
    KeySpace items,
    PartitionedCapacity shards,
    @Nullable KeySpace collections,
    List<Index> indexes,
    @Nullable ChangeLog stream,
    @Nullable TtlIndex expiries,
    AtomicLong identity,
    TableProperties properties) {
  /**
   * An index. While it is {@code filling}, writes keep it in step but nobody can see it.
   *
   * @param shards null for a local index, which shares its table's
   */
  record Index(
      IndexDef def, KeySpace entries, @Nullable PartitionedCapacity shards, boolean filling) {
    /** Entries with one index key are told apart, and ordered, by their items' keys. */
    byte[] keyOf(Item entry, Key itemKey) {
      return entries.key(def.key().of(entry), itemKey);
    }
  }

  String name() {
    return def.name();
  }

  /** The definition that the catalog shows. */
  TableDef visibleDef() {
    List<IndexDef> ready = new ArrayList<>();
    for (Index index : indexes) {
      if (!index.filling) {
        ready.add(index.def);
      }
    }
    return ready.size() == indexes.size() ? def : def.withIndexes(ready);
  }

  Index index(String name) {
    for (Index index : indexes) {
      if (!index.filling && index.def.name().equals(name)) {
        return index;
      }
    }
    throw ErrorCode.NO_SUCH_TABLE
        .error("Table " + name() + " has no index " + name + ".")
        .breaking(StoreRule.NO_SUCH_INDEX, name);
  }

  /** Whose throughput a request spends: the table's, unless it goes to a global index. */
  PartitionedCapacity shardsOf(@Nullable Index index) {
    return index == null || index.shards == null ? shards : index.shards;
  }

  /** The table's, then each global index's. */
  List<PartitionedCapacity> allShards() {
    List<PartitionedCapacity> all = new ArrayList<>(List.of(shards));
    for (Index index : indexes) {
      if (index.shards != null) {
        all.add(index.shards);
      }
    }
    return all;
  }

  KeySpace spaceOf(PartitionedCapacity part) {
    return indexes.stream()
        .filter(index -> index.def.name().equals(part.index()))
        .map(Index::entries)
        .findFirst()
        .orElse(items);
  }

  /** This table with {@code part} in place of the shards of the same name. */
  StoredTable with(PartitionedCapacity part) {
    List<Index> newIndexes =
        indexes.stream()
            .map(
                index ->
                    index.def.name().equals(part.index())
                        ? new Index(index.def, index.entries, part, index.filling)
                        : index)
            .toList();
    return with(def, part.index() == null ? part : shards, newIndexes);
  }

  private StoredTable with(TableDef newDef, PartitionedCapacity own, List<Index> all) {
    return new StoredTable(
        newDef, region, items, own, collections, all, stream, expiries, identity, properties);
  }

  StoredTable with(
      TableDef newDef,
      String newRegion,
      @Nullable ChangeLog newStream,
      @Nullable TtlIndex newExpiries) {
    return new StoredTable(
        newDef,
        newRegion,
        items,
        shards,
        collections,
        indexes,
        newStream,
        newExpiries,
        identity,
        properties);
  }

  /** This table without the index {@code old} and with {@code index}. Either may be null. */
  StoredTable replace(@Nullable Index old, @Nullable Index index) {
    List<Index> newIndexes = new ArrayList<>(indexes);
    newIndexes.remove(old);
    if (index != null) {
      newIndexes.add(index);
    }
    TableDef newDef = def.withIndexes(newIndexes.stream().map(Index::def).toList());
    return with(newDef, shards, List.copyOf(newIndexes));
  }

  /** This table under a definition that differs from its own only in names. */
  StoredTable renamed(TableDef newDef) {
    List<Index> newIndexes =
        Streams.zip(
                indexes.stream(),
                newDef.indexes().stream(),
                (old, now) ->
                    new Index(
                        now,
                        old.entries,
                        old.shards == null ? null : old.shards.named(newDef.name(), now.name()),
                        old.filling))
            .toList();
    return with(newDef, shards.named(newDef.name(), null), newIndexes);
  }

  List<KeySpace> spaces() {
    List<KeySpace> spaces = new ArrayList<>(List.of(items));
    if (collections != null) {
      spaces.add(collections);
    }
    if (stream != null) {
      spaces.add(stream.space());
    }
    if (expiries != null) {
      spaces.add(expiries.space());
    }
    for (Index index : indexes) {
      spaces.add(index.entries);
    }
    return spaces;
  }

  /** This table with other properties, whose bounds its own and its indexes' capacity then keep. */
  StoredTable with(TableProperties next) {
    StoredTable changed =
        new StoredTable(
            def, region, items, shards, collections, indexes, stream, expiries, identity, next);
    for (PartitionedCapacity part : allShards()) {
      changed = changed.with(part.with(next.boundsOf(part.index())));
    }
    return changed;
  }

  StoredTable withIdentity(AtomicLong counter) {
    return new StoredTable(
        def, region, items, shards, collections, indexes, stream, expiries, counter, properties);
  }
}
