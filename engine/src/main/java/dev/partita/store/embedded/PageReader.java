package dev.partita.store.embedded;

import static java.util.Objects.requireNonNull;

import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.capacity.Prices;
import dev.partita.store.embedded.partition.Partition;
import dev.partita.store.embedded.partition.PartitionMap;
import dev.partita.store.embedded.storage.Contents;
import dev.partita.store.embedded.storage.EntryCursor;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.KeySpan;
import dev.partita.store.embedded.traffic.PartitionCharge;
import dev.partita.store.embedded.traffic.PartitionedCapacity;
import dev.partita.store.embedded.traffic.RequestCharges;
import dev.partita.store.error.StoreRule;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.ReadRules;
import dev.partita.store.limit.WriteRules;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.table.KeySchema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers one {@link Read} from the contents as of one commit. */
record PageReader(Limits limits, StoredTable table, Contents contents, RequestCharges bill) {
  Page read(Read request) {
    String name = request.index();
    StoredTable.Index index = name == null ? null : table.index(name);
    ReadRules.check(limits, table.def(), request);
    return switch (request.kind()) {
      case GET -> get((Read.Get) request);
      case BATCH_GET -> batchGet((Read.BatchGet) request);
      case QUERY -> query((Read.Query) request, index);
      case SCAN -> scan((Read.Scan) request, index);
    };
  }

  private Page get(Read.Get get) {
    byte[] stored = table.items().key(get.key());
    Item item = contents.get(stored);
    int size = item == null ? 0 : item.size();
    double units = Prices.read(size, get.consistency());
    bill.add(table.shards(), KeySpace.hashOf(stored), get.key().partition(), units, 0);
    return new Page(
        item == null ? List.of() : List.of(item),
        null,
        List.of(),
        size,
        Capacity.ofRead(table.name(), null, units, size));
  }

  private Page batchGet(Read.BatchGet batch) {
    boolean transaction = batch.consistency() == Consistency.TRANSACTIONAL;
    long maxBytes = limits.get(Limit.BATCH_BYTES);
    long maxPartitionBytes = limits.get(Limit.BATCH_GET_PARTITION_BYTES);
    List<Item> items = new ArrayList<>(batch.keys().size());
    List<Key> unprocessed = new ArrayList<>();
    PartitionMap layout = table.shards().layout();
    long[] partitionBytes = new long[layout.count()];
    long bytes = 0;
    double units = 0;
    for (Key key : batch.keys()) {
      byte[] stored = table.items().key(key);
      long hash = KeySpace.hashOf(stored);
      Partition partition = layout.holding(hash);
      Item item = contents.get(stored);
      int size = item == null ? 0 : item.size();
      boolean full = bytes + size > maxBytes || partitionBytes[partition.id()] >= maxPartitionBytes;
      if (full && !transaction && !items.isEmpty()) {
        unprocessed.add(key);
        continue;
      }
      if (item != null) {
        items.add(item);
      }
      bytes += size;
      partitionBytes[partition.id()] += size;
      double price = Prices.read(size, batch.consistency());
      bill.add(new PartitionCharge(table.shards(), partition, hash, key.partition(), price, 0));
      units += price;
    }
    if (transaction) {
      WriteRules.checkTransactionBytes(limits, bytes);
    }
    return new Page(
        items, null, unprocessed, bytes, Capacity.ofRead(table.name(), null, units, bytes));
  }

  private Page query(Read.Query query, StoredTable.@Nullable Index index) {
    KeySpan span = space(index).partition(query.partition(), query.range());
    if (query.after() != null) {
      byte[] last = storedKey(index, query.after());
      span = query.descending() ? span.before(last) : span.after(last);
    }

    PageBuilder page =
        new PageBuilder(index, query.wholeItems(), query.limit(), query.consistency());
    page.fill(span, query.descending());
    bill.add(table.shardsOf(index), span.firstHash(), query.partition(), page.units(), 0);
    return page.build();
  }

  private Page scan(Read.Scan scan, StoredTable.@Nullable Index index) {
    // A segment is an equal share of the hashes, so it holds whole partition keys.
    Read.Segment segment = scan.segment();
    long end = KeySpace.HASHES * (segment.number() + 1) / segment.count();
    KeySpan span = space(index).hashes(KeySpace.HASHES * segment.number() / segment.count(), end);
    if (scan.after() != null) {
      byte[] last = storedKey(index, scan.after());
      if (!span.contains(last)) {
        throw ReadRules.badContinuation(table.def(), index == null ? null : index.def())
            .breaking(StoreRule.START_KEY_SEGMENT, segment.number(), segment.count());
      }
      span = span.after(last);
    }
    // It pays in each partition for what it read there.
    PageBuilder page = new PageBuilder(index, scan.wholeItems(), scan.limit(), scan.consistency());
    PartitionedCapacity shards = table.shardsOf(index);
    double billed = 0;
    for (long hash = span.firstHash(); hash < end && page.resumeAfter == null; ) {
      long next = shards.layout().holding(hash).to();
      if (page.fill(span.within(space(index).hashes(hash, next)), false)) {
        long last = KeySpace.hashOf(storedKey(index, page.items.get(page.items.size() - 1)));
        bill.add(shards, last, null, page.units() - billed, 0);
        billed = page.units();
      }
      hash = next;
    }
    if (page.items.isEmpty()) {
      bill.add(shards, span.firstHash(), null, page.units(), 0);
    }
    return page.build();
  }

  /** Gathers the items of a query or a scan, until its limit or a page's size. */
  private final class PageBuilder {
    // Most pages have a few items, and the others are spared many small steps of growth.
    private static final int FEW_ITEMS = 16;
    private static final int MANY_ITEMS = 128;

    private final StoredTable.@Nullable Index index;
    private final boolean fetch;
    private final int limit;
    private final Consistency consistency;
    private final ArrayList<Item> items = new ArrayList<>(FEW_ITEMS);
    private @Nullable Item resumeAfter;
    private long entryBytes;

    /** The sizes of the items that a local index fetched: as they are, and as they are billed. */
    private long fetchedBytes;

    private long billedFetchedBytes;

    PageBuilder(
        StoredTable.@Nullable Index index, boolean wholeItems, int limit, Consistency consistency) {
      this.index = index;
      this.fetch = wholeItems && index != null && index.def().included() != null;
      this.limit = limit;
      this.consistency = consistency;
    }

    /** Whether {@code span} had any item. */
    boolean fill(KeySpan span, boolean descending) {
      int before = items.size();
      long maxBytes = limits.get(Limit.PAGE_BYTES);
      for (EntryCursor cursor = contents.read(span, descending); cursor.next(); ) {
        Item item = cursor.item();
        entryBytes += item.size();
        if (fetch) {
          item = requireNonNull(contents.get(storedKey(null, item)));
          fetchedBytes += item.size();
          billedFetchedBytes += Prices.fetchedBytes(item.size());
        }
        if (items.size() == FEW_ITEMS) {
          items.ensureCapacity(MANY_ITEMS);
        }
        items.add(item);
        if (items.size() >= limit || entryBytes + billedFetchedBytes >= maxBytes) {
          resumeAfter = keyAttributes(index, item);
          break;
        }
      }
      return items.size() > before;
    }

    double units() {
      return Prices.read(entryBytes + billedFetchedBytes, consistency);
    }

    Page build() {
      long bytes = entryBytes + fetchedBytes;
      Capacity used =
          Capacity.ofRead(
              table.name(),
              index == null ? null : index.def().name(),
              units(),
              bytes,
              units() - Prices.read(entryBytes, consistency),
              fetchedBytes);
      return new Page(items, resumeAfter, List.of(), bytes, used);
    }
  }

  private Item keyAttributes(StoredTable.@Nullable Index index, Item item) {
    KeySchema key = table.def().key();
    return item.select(name -> key.has(name) || (index != null && index.def().key().has(name)));
  }

  private KeySpace space(StoredTable.@Nullable Index index) {
    return index == null ? table.items() : index.entries();
  }

  private byte[] storedKey(StoredTable.@Nullable Index index, Item item) {
    Key key = table.def().key().of(item);
    return index == null ? table.items().key(key) : index.keyOf(item, key);
  }
}
