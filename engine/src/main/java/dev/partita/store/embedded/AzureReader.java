package dev.partita.store.embedded;

import dev.partita.store.capacity.Capacity;
import dev.partita.store.embedded.storage.Contents;
import dev.partita.store.embedded.storage.EntryCursor;
import dev.partita.store.embedded.storage.KeySpan;
import dev.partita.store.embedded.traffic.RequestCharges;
import dev.partita.store.entity.plan.DescendingQuery;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Scalar;
import dev.partita.store.limit.EntityRules;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.ReadRules;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.table.KeySchema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers one {@link Read} as Azure would: a page ends by its count, and a unit is a request. */
record AzureReader(Limits limits, StoredTable table, Contents contents, RequestCharges bill) {
  Page read(Read request) {
    EntityRules.check(request);
    ReadRules.check(limits, table.def(), request);
    return switch (request.kind()) {
      case GET -> gets(List.of(((Read.Get) request).key()));
      case BATCH_GET -> gets(((Read.BatchGet) request).keys());
      case QUERY -> query((Read.Query) request);
      case SCAN -> scan((Read.Scan) request);
    };
  }

  private Page query(Read.Query query) {
    return DescendingQuery.read(
        table.def(),
        query,
        part ->
            page(
                table.items().partition(part.partition(), part.range()),
                part.partition(),
                part.limit(),
                part.after()));
  }

  private Page scan(Read.Scan scan) {
    return page(table.items().all(), null, scan.limit(), scan.after());
  }

  Page gets(List<Key> keys) {
    List<Item> items = new ArrayList<>();
    for (Key key : keys) {
      Item item = contents.get(table.items().key(key));
      if (item != null) {
        items.add(item);
      }
      bill.add(table.shards(), 0, key.partition(), 1, 0);
      bill.addItems(table.shards(), key.partition(), 1);
    }
    long bytes = Page.bytesOf(items);
    return new Page(
        items, null, List.of(), bytes, Capacity.readRequests(table.name(), keys.size(), bytes));
  }

  private Page page(KeySpan span, @Nullable Scalar partition, int limit, @Nullable Item after) {
    KeySchema key = table.def().key();
    EntryCursor cursor =
        contents.read(after == null ? span : span.after(table.items().key(key.of(after))), false);
    long most = Math.min(limit, limits.get(Limit.PAGE_ITEMS));
    List<Item> items = new ArrayList<>();
    Item resumeAfter = null;
    long bytes = 0;
    while (resumeAfter == null && cursor.next()) {
      if (items.size() >= most || bytes >= limits.get(Limit.PAGE_BYTES)) {
        resumeAfter = items.get(items.size() - 1).select(key::has);
      } else {
        Item item = cursor.item();
        items.add(item);
        bytes += item.size();
        bill.addItems(table.shards(), key.of(item).partition(), 1);
      }
    }
    bill.add(table.shards(), 0, partition, 1, 0);
    return new Page(
        items, resumeAfter, List.of(), bytes, Capacity.readRequests(table.name(), 1, bytes));
  }
}
