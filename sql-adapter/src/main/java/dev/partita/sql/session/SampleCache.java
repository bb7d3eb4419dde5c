package dev.partita.sql.session;

import dev.partita.sql.catalog.ColumnSample;
import dev.partita.sql.cost.Access;
import dev.partita.sql.cost.CostMeter;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The samples of one database's tables. Each is read once, and kept so that columns stay put. */
final class SampleCache {
  /** A service may answer with empty pages. */
  private static final int MOST_REQUESTS = 5;

  private record Subject(String table, KeySchema key) {}

  /** One connection reads a sample while the others that need it wait. */
  private static final class Slot {
    final Lock reading = new ReentrantLock();
    @Nullable ColumnSample sample;
  }

  private final Map<Subject, Slot> kept = new ConcurrentHashMap<>();

  /** {@code bill} is told what was consumed, if anything had to be read. */
  ColumnSample of(TableDef table, Store store, RequestOptions options, Consumer<CostMeter> bill) {
    Slot slot = kept.computeIfAbsent(new Subject(table.name(), table.key()), subject -> new Slot());
    options.startCall().lock(slot.reading);
    try {
      if (slot.sample == null) {
        slot.sample = read(table, store, options, bill);
      }
      return slot.sample;
    } finally {
      slot.reading.unlock();
    }
  }

  /** Forgets those of tables that are gone, or that now have a declaration. */
  void keepFor(Catalog catalog) {
    kept.keySet()
        .removeIf(
            each ->
                !catalog.tables().containsKey(each.table)
                    || catalog.outlines().containsKey(each.table));
  }

  private static ColumnSample read(
      TableDef table, Store store, RequestOptions options, Consumer<CostMeter> bill) {
    List<Item> items = new ArrayList<>();
    CostMeter meter = new CostMeter();
    try {
      Item after = null;
      int requests = 0;
      do {
        Page page =
            store.read(
                new Read.Scan(
                    table.name(), null, ColumnSample.MOST_ITEMS, after, Consistency.EVENTUAL),
                options);
        meter.read(Access.SCAN, null, page);
        items.addAll(page.items());
        after = page.resumeAfter();
      } while (items.isEmpty() && after != null && ++requests < MOST_REQUESTS);
    } catch (PartitaException e) {
      // One who may not scan may still read by key, and sees the attributes in _extra.
      if (e.code() != ErrorCode.DENIED) {
        throw e;
      }
    } finally {
      bill.accept(meter);
    }
    return ColumnSample.of(
        items,
        store
            .remoteCatalog()
            .map(remote -> remote.learnTypes(table.name(), items))
            .orElse(Map.of()));
  }
}
