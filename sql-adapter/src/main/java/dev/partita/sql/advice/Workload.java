package dev.partita.sql.advice;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.partita.sql.call.CallRead;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.cost.CostMeter;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the sessions of one database have been seen to read, since it was opened. */
public final class Workload {
  private final Map<String, TableReadLog> tables = new ConcurrentHashMap<>();
  private final CallSites callSites = new CallSites();
  private Findings dropped = Findings.NONE;

  /** Counts a request. This is all that a plain keyed read pays for advice. */
  public void read(Read request, @Nullable IndexDef index) {
    TableReadLog log = of(request.table());
    if (index != null && !log.indexesRead.contains(index.name())) {
      log.indexesRead.add(index.name());
    }
    (request.consistency() == Consistency.EVENTUAL ? log.eventualReads : log.strongReads)
        .increment();
  }

  public ReadMonitor watch(
      WatchedRead suspect, String statement, CostMeter meter, long scanBudget) {
    ReadPattern pattern = suspect.pattern();
    return new ReadMonitor(
        suspect, of(pattern.table().name()).of(pattern, statement), meter, scanBudget);
  }

  /** Counts a read that came as a call of the store's own protocol, and so has no plan. */
  public void called(Read request, @Nullable IndexDef index) {
    read(request, index);
    if (request.consistency() != Consistency.EVENTUAL) {
      of(request.table()).strongCalls.increment();
    }
  }

  /** Notes such a read that {@linkplain CallRead#isWide may be wasteful}. */
  public void calledWidely(String statement, Table table, CallRead read, long scanBudget) {
    Page page = read.page();
    ReadStatistics seen =
        new ReadStatistics(
            1,
            page == null ? 1 : 0,
            page == null ? 0 : page.used().readUnits(),
            read.itemsRead(),
            read.itemsKept(),
            read.itemsRead(),
            read.itemsKept(),
            scanBudget);
    of(table.name())
        .of(new CallCures(table, read.request()).pattern(), statement)
        .accumulateAndGet(seen, ReadStatistics::plus);
  }

  void looped(QueryLoop loop) {
    of(loop.table()).add(loop);
  }

  public CallSites callSites() {
    return callSites;
  }

  /** What had been found in tables that are gone, as those of a test are by its end. */
  synchronized Findings dropped() {
    return dropped;
  }

  private synchronized void keepFindings(@Nullable TableDef last, TableReadLog log, Limits limits) {
    ReadPattern.Wide any = Iterables.getFirst(log.seen(ReadPattern.Wide.class).keySet(), null);
    List<ReadFinding> reads = List.of();
    if (any != null) {
      Table table =
          last == null || any.table().isSampled()
              ? any.table()
              : Table.of(any.table().schema(), last);
      boolean hasIndexes = limits.can(Ability.INDEXES);
      reads =
          new WideReads(table, log)
              .findings(
                  read -> hasIndexes ? read.cure() : LookupTableAdvice.cure(read, name -> false));
    }
    dropped = dropped.plus(new Findings(reads, log.loops(), List.of()));
  }

  /** Forgets what is gone since {@code before}, and starts the count for each new index. */
  public void redefined(Catalog before, Store store, RequestOptions options) {
    Map<String, TableDef> now = store.catalog(options).tables();
    for (String name : List.copyOf(Sets.difference(tables.keySet(), now.keySet()))) {
      TableReadLog log = tables.remove(name);
      // A service's table has no description once it is gone.
      TableDef last = store.simulation().isPresent() ? before.tables().get(name) : null;
      if (log != null) {
        keepFindings(last, log, store.limits());
      }
    }
    if (store.simulation().isEmpty()) {
      return; // Nothing is known of what its indexes cost, and each definition is a request.
    }
    for (TableDef table : now.values()) {
      TableDef old = before.tables().get(table.name());
      if (old == null) {
        tables.remove(table.name());
      } else if (!old.indexes().equals(table.indexes())) {
        TableReadLog log = of(table.name());
        Predicate<String> isGone = name -> table.index(name).isEmpty();
        log.indexesRead.removeIf(isGone);
        log.births.keySet().removeIf(isGone);
        for (IndexDef index : table.indexes()) {
          if (old.index(index.name()).isEmpty()) {
            double filling = ReviewedTable.usage(store, table.name(), index.name()).writeUnits();
            log.births.put(index.name(), new TableReadLog.Birth(log.reads(), filling));
          }
        }
      }
    }
  }

  /** Forgets all that was seen. */
  public synchronized void reset() {
    dropped = Findings.NONE;
    callSites.clear();
    tables.clear();
  }

  boolean hasSeen(String table) {
    return tables.containsKey(table);
  }

  TableReadLog of(String table) {
    TableReadLog known = tables.get(table);
    return known != null ? known : tables.computeIfAbsent(table, unused -> new TableReadLog());
  }
}
