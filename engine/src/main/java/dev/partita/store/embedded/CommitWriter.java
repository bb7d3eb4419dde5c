package dev.partita.store.embedded;

import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Prices;
import dev.partita.store.embedded.storage.Commit;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.traffic.PartitionedCapacity;
import dev.partita.store.embedded.traffic.RequestCharges;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Value;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limits;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One commit in the making. Every change to an item goes through here, to keep the rest in step.
 */
final class CommitWriter {
  private static final String[] COLLECTION = {"bytes"};

  /** Who changes an item. */
  enum Cause {
    REQUEST,
    /** Another region. It is never throttled or refused, since it has been committed there. */
    REPLICATION,
    /** Its time to live. That is free. */
    EXPIRY;

    Capacity.Kind units() {
      return this == REPLICATION ? Capacity.Kind.REPLICATED_WRITE : Capacity.Kind.WRITE;
    }
  }

  final EmbeddedEngine service;
  final Limits limits;
  final Commit<StoredCatalog> commit;
  final long now;

  /** What a request asked for. Whoever made the request settles it. */
  final RequestCharges bill;

  private final WaitPolicy waitPolicy;
  private @Nullable RequestCharges ownBill;
  private boolean discarded;

  CommitWriter(
      EmbeddedEngine service, Commit<StoredCatalog> commit, WaitPolicy waitPolicy, long now) {
    this.waitPolicy = waitPolicy;
    this.service = service;
    this.limits = service.limits;
    this.commit = commit;
    this.now = now;
    this.bill = new RequestCharges(service.writes);
  }

  /** What the service does by itself. */
  RequestCharges ownBill() {
    if (ownBill == null) {
      ownBill = new RequestCharges(service.writes);
    }
    return ownBill;
  }

  /** Goes over all of a table's items, unless the request is cancelled or runs out of time. */
  void forEachItem(StoredTable table, Consumer<Item> action) {
    commit.forEach(
        table.items().all(),
        item -> {
          waitPolicy.check(Duration.ZERO);
          action.accept(item);
        });
  }

  void discard() {
    discarded = true;
    commit.discard();
  }

  /** Counts what the partitions have gained, and splits or moves those that need it. */
  void finish() {
    if (discarded) {
      return;
    }
    bill.settleGrowth();
    if (ownBill != null) {
      ownBill.settle(false, now);
      ownBill.settleGrowth();
      PartitionSplitter.review(this, ownBill.strained());
    }
    PartitionSplitter.review(this, bill.strained());
  }

  /** Stores an item, or deletes when it is null, and returns what that consumes. */
  Capacity put(StoredTable table, Key key, @Nullable Item item, Cause cause) {
    byte[] stored = table.items().key(key);
    Item before = commit.contents().get(stored);
    Capacity.Builder used = new Capacity.Builder();
    replace(table, key, stored, before, item, Prices.write(before, item, false), cause, used);
    return used.build(0);
  }

  /**
   * Replaces an item at a price of {@code units}. Those, and each index's, go into {@code used}.
   */
  void replace(
      StoredTable table,
      Key key,
      byte[] stored,
      @Nullable Item before,
      @Nullable Item written,
      double units,
      Cause cause,
      Capacity.Builder used) {
    String partitionKey = table.def().key().partition().name();
    Item after =
        written == null || service.dictionary == null
            ? written
            : service.dictionary.share(written, partitionKey);
    commit.replace(stored, before, after);
    charge(table.shards(), stored, key.partition(), units, size(after) - size(before), cause);
    used.add(table.name(), null, cause.units(), units, Prices.largerSize(before, after));
    for (StoredTable.Index index : table.indexes()) {
      updateIndex(table, index, key, before, after, cause, used);
    }
    if (table.collections() != null) {
      resizeCollection(table, table.collections(), key, before, after, cause);
    }
    if (table.expiries() != null) {
      table.expiries().update(commit, now, key, before, after);
    }
    if (table.stream() != null) {
      table.stream().append(commit, now, before, after, cause == Cause.EXPIRY);
    }
  }

  private void charge(
      PartitionedCapacity shards,
      byte[] stored,
      Scalar key,
      double units,
      long growth,
      Cause cause) {
    (cause == Cause.REQUEST ? bill : ownBill())
        .add(shards, KeySpace.hashOf(stored), key, cause == Cause.EXPIRY ? 0 : units, growth);
  }

  private void updateIndex(
      StoredTable table,
      StoredTable.Index index,
      Key key,
      @Nullable Item before,
      @Nullable Item after,
      Cause cause,
      Capacity.Builder used) {
    Item old = ItemRules.storedEntry(limits, table.def(), index.def(), before);
    // A request's item has just been checked.
    Item entry =
        after != null && cause == Cause.REQUEST
            ? index.def().entry(table.def().key(), after)
            : ItemRules.storedEntry(limits, table.def(), index.def(), after);
    byte[] oldKey = old == null ? null : index.keyOf(old, key);
    byte[] newKey = entry == null ? null : index.keyOf(entry, key);
    if (index.filling() && oldKey != null) {
      old = commit.contents().get(oldKey);
    }
    boolean inPlace = Arrays.equals(oldKey, newKey);
    double units = Prices.indexWrite(index.def().key(), old, entry);
    double left = units;
    if (oldKey != null && old != null && !inPlace) {
      commit.replace(oldKey, old, null);
      double removal = Prices.write(old, null, false);
      chargeEntry(table, index, oldKey, old, removal, -old.size(), cause);
      left -= removal;
    }
    // An entry that is the whole item shares its values, so it must follow even an equal one. Other
    // equal entries may still differ in the order of a map, which an index must show as well.
    boolean whole = index.def().included() == null;
    if (newKey != null && entry != null && (units > 0 || whole || holdsDocument(entry))) {
      Item replaced = inPlace ? old : null;
      commit.replace(newKey, replaced, whole ? entry.alias() : entry);
      if (left > 0) {
        chargeEntry(table, index, newKey, entry, left, entry.size() - size(replaced), cause);
      }
    }
    if (units > 0) {
      long bytes = inPlace ? Prices.largerSize(old, entry) : (long) size(old) + size(entry);
      used.add(table.name(), index.def().name(), cause.units(), units, bytes);
    }
  }

  /** A local index spends its table's throughput, and is left out of its partitions' sizes. */
  private void chargeEntry(
      StoredTable table,
      StoredTable.Index index,
      byte[] stored,
      Item entry,
      double units,
      long growth,
      Cause cause) {
    Scalar key = index.def().key().of(entry).partition();
    charge(table.shardsOf(index), stored, key, units, index.shards() == null ? 0 : growth, cause);
  }

  private static int size(@Nullable Item item) {
    return item == null ? 0 : item.size();
  }

  private static boolean holdsDocument(Item item) {
    for (int i = 0; i < item.width(); i++) {
      if (item.valueAt(i) instanceof MapValue || item.valueAt(i) instanceof ListValue) {
        return true;
      }
    }
    return false;
  }

  /** What a record in {@link StoredTable#collections} says. */
  static long collectionBytes(@Nullable Item record) {
    return record != null && record.valueAt(0) instanceof Num bytes ? bytes.longValue() : 0;
  }

  private void resizeCollection(
      StoredTable table,
      KeySpace collections,
      Key key,
      @Nullable Item before,
      @Nullable Item after,
      Cause cause) {
    long growth =
        ItemRules.sizeWithLocalEntries(table.def(), after)
            - ItemRules.sizeWithLocalEntries(table.def(), before);
    if (growth == 0) {
      return;
    }
    byte[] collection = collections.key(new Key(key.partition(), null));
    Item old = commit.contents().get(collection);
    long bytes = growth + collectionBytes(old);
    if (cause == Cause.REQUEST && growth > 0) {
      ItemRules.checkCollection(limits, table.def(), key.partition(), bytes);
    }
    commit.replace(
        collection, old, bytes == 0 ? null : Item.wrap(COLLECTION, new Value[] {Num.of(bytes)}));
  }
}
