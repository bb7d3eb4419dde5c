package dev.partita.store.remote;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Path;
import dev.partita.store.item.Value;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.HiddenTables;
import dev.partita.store.table.TableDef;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * This process's copy of an account's tables and views. Partita's definitions are seen within
 * seconds, by a stamp that each of them changes. Other programs leave no such sign, so theirs are
 * seen on a refresh or within a minute.
 */
final class CatalogCache {
  private static final Duration BETWEEN_STAMP_CHECKS = Duration.ofSeconds(5);
  private static final Duration BETWEEN_DESCRIPTIONS = Duration.ofMinutes(1);
  private static final Key REVISION = CatalogTable.Kind.REVISION.key("all");

  private final CloudService service;
  private final InstantSource clock;
  private final TableNames tableNames;
  private final Set<String> foreignTables;

  /** Held to change the listing. Readers never wait for it. */
  private final ReentrantLock lock = new ReentrantLock();

  private volatile Listing listing = new Listing(Map.of(), new Catalog(Map.of(), Map.of()));
  private volatile Instant nextCheck = Instant.MIN;
  private volatile Instant nextDescription = Instant.MIN;

  /**
   * Until when the copy may be written by. Unlike {@link #nextCheck}, a failure does not move it.
   */
  private volatile Instant trustedUntil = Instant.MIN;

  private volatile boolean hasCatalogTable;

  /** The denial of the catalog table, while that may exist. Every table then looks foreign. */
  private volatile @Nullable PartitaException catalogDenial;

  private @Nullable Value revision;
  private long lastGeneration;

  /** By the service's names. */
  private Map<String, Item> entries = new HashMap<>();

  /**
   * Given up with each revision that another process makes, which may have restarted a sequence.
   */
  private final Map<String, RemoteSequences.Held> sequenceBlocks = new ConcurrentHashMap<>();

  private record Listing(Map<String, CachedTable> tables, Catalog catalog) {}

  CatalogCache(CloudService service, Set<String> foreignTables, InstantSource clock) {
    this.service = service;
    this.foreignTables = foreignTables;
    this.tableNames = new TableNames(service, foreignTables);
    this.clock = clock;
  }

  Catalog catalog(WaitPolicy waitPolicy) {
    if (clock.instant().isAfter(nextCheck) && lock.tryLock()) {
      try {
        if (clock.instant().isAfter(nextDescription)) {
          refresh(waitPolicy);
        } else {
          catchUp(waitPolicy);
        }
      } catch (PartitaException e) {
        // The caller may have just written, and must not seem to have failed. Its next request
        // reports a service that is really gone, and a later call checks again.
        nextDescription = Instant.MIN;
      } finally {
        nextCheck = clock.instant().plus(BETWEEN_STAMP_CHECKS);
        lock.unlock();
      }
    }
    return listing.catalog;
  }

  /** Takes in what Partita's other processes have defined. If nothing, that costs one get. */
  void catchUp(WaitPolicy waitPolicy) {
    waitPolicy.lock(lock);
    try {
      Instant asked = clock.instant();
      if (!hasCatalogTable) {
        return; // There is no stamp to ask for.
      } else if (Objects.equals(revision, storedRevision(new CatalogTable(service, waitPolicy)))) {
        trustedUntil = asked.plus(BETWEEN_STAMP_CHECKS);
        nextCheck = trustedUntil;
      } else {
        refresh(waitPolicy);
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Refuses to change a table whose constraints and derived keys, if it has any, cannot be seen.
   * Nothing in the service's own description says whether it has.
   */
  void checkDefinitionIsKnown(String table) {
    PartitaException denial = catalogDenial;
    if (denial != null && !foreignTables.contains(table)) {
      throw ErrorCode.DENIED.error(
          "Table %1$s can be read but not changed, because its constraints and derived keys, if it has any, are in %2$s, which these credentials may not read. Let them read that table, even if there is none yet. If no DDL of Partita's has touched %1$s, connect with foreignTables=%1$s instead. %3$s"
              .formatted(table, CatalogTable.DEF.name(), denial.getMessage()));
    }
  }

  /**
   * Called before each write, however long its statement has run. So once {@link #awaitPropagation}
   * has returned, nobody writes by an old name or to a frozen table.
   */
  void confirm(WaitPolicy waitPolicy) {
    if (!clock.instant().isAfter(trustedUntil)) {
      return;
    } else if (hasCatalogTable) {
      catchUp(waitPolicy);
    } else if (catalogDenial == null) {
      lookForCatalogTable(waitPolicy);
    }
  }

  /** The account's first DDL makes the catalog table, and only a listing shows that. */
  private void lookForCatalogTable(WaitPolicy waitPolicy) {
    waitPolicy.lock(lock);
    try {
      if (clock.instant().isAfter(trustedUntil)) {
        refresh(waitPolicy);
      }
    } finally {
      lock.unlock();
    }
  }

  boolean has(String name) {
    return listing.tables.containsKey(name);
  }

  /** A stored name for a new table: {@code wanted}, unless the service has a table by that name. */
  String freeStoredName(String wanted) {
    return NameEncoding.numbered(wanted, this::hasStored);
  }

  boolean hasStored(String storedName) {
    return listing.tables.values().stream()
        .anyMatch(table -> table.storedName().equalsIgnoreCase(storedName));
  }

  CachedTable table(String name) {
    CachedTable table = listing.tables.get(name);
    if (table == null) {
      throw ErrorCode.NO_SUCH_TABLE.error("There is no table " + name + ".");
    }
    return table;
  }

  void describe(String name, WaitPolicy waitPolicy) {
    CachedTable table = listing.tables.get(name);
    if (table != null) {
      table.def(waitPolicy);
    }
  }

  /** Makes a small request. To a role that may not list the tables, a denial is the answer. */
  void ping(WaitPolicy waitPolicy) {
    try {
      var unused =
          hasCatalogTable
              ? storedRevision(new CatalogTable(service, waitPolicy))
              : service.list(waitPolicy);
    } catch (PartitaException e) {
      if (e.code() != ErrorCode.DENIED || hasCatalogTable || !tableNames.isPartial()) {
        throw e;
      }
    }
  }

  boolean hasCatalogTable() {
    return hasCatalogTable;
  }

  /** Outlasts every process's copy, and the requests that it had under way. */
  static void awaitPropagation(WaitPolicy waitPolicy) {
    Backoff.sleep(BETWEEN_STAMP_CHECKS.plusSeconds(1).toMillis(), waitPolicy);
  }

  /** Has the next statement ask the service afresh. */
  void invalidateDescriptions() {
    nextDescription = Instant.MIN;
    nextCheck = Instant.MIN;
  }

  void refresh(WaitPolicy waitPolicy) {
    waitPolicy.lock(lock);
    try {
      Instant asked = clock.instant();
      Set<String> names = tableNames.list(asked.isAfter(nextDescription), waitPolicy);
      boolean listed = names.remove(service.spell(CatalogTable.DEF.name()));
      CatalogTable stored = new CatalogTable(service, waitPolicy);
      Value current = null;
      Map<String, String> views = listing.catalog.views();
      try {
        // Read before the entries, so that a change made meanwhile is seen next time.
        current = listed || tableNames.isPartial() ? storedRevision(stored) : null;
        if (!Objects.equals(current, revision)) {
          sequenceBlocks.clear();
          entries = current == null ? new HashMap<>() : tableEntries(stored);
          views = current == null ? Map.of() : views(stored);
        }
        catalogDenial = null;
      } catch (PartitaException e) {
        // Tables that were known with their definitions must not turn into foreign ones.
        if (e.code() != ErrorCode.DENIED || revision != null) {
          throw e;
        }
        catalogDenial = e;
        current = null;
        entries = new HashMap<>();
      }
      hasCatalogTable = catalogDenial == null && (listed || current != null);
      boolean revised = !Objects.equals(current, revision);
      entries.forEach(
          (name, entry) -> {
            if (tableNames.isPartial() || HiddenTables.isHosted(CatalogEntries.name(entry))) {
              names.add(name);
            }
          });
      Instant now = clock.instant();
      // The end of an index's building changes the revision, but not the table's entry.
      boolean redescribe = revised || now.isAfter(nextDescription);
      Map<String, CachedTable> tables = new HashMap<>();
      names.stream()
          .sorted(Comparator.comparingInt(this::rank).thenComparing(Comparator.naturalOrder()))
          .forEach(name -> list(name, redescribe, tables));
      if (!tables.equals(listing.tables)
          || !views.equals(listing.catalog.views())
          || tableNames.isPartial() != (listing.catalog.lookFor() != null)) {
        listing = next(tables, views, null);
      }
      revision = current;
      trustedUntil = asked.plus(BETWEEN_STAMP_CHECKS);
      nextCheck = now.plus(BETWEEN_STAMP_CHECKS);
      if (redescribe) {
        nextDescription = now.plus(BETWEEN_DESCRIPTIONS);
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * A query may catch half of the transaction that renames a table and the foreign keys to it. That
   * parent would seem to have no children, so with constraints two readings must agree.
   */
  private static Map<String, Item> tableEntries(CatalogTable stored) {
    Map<String, Item> latest = stored.all(CatalogTable.Kind.TABLE);
    if (latest.values().stream()
        .noneMatch(entry -> CatalogEntries.name(entry).startsWith(HiddenTables.PREFIX))) {
      return latest;
    }

    Map<String, Item> earlier;
    do {
      earlier = latest;
      latest = stored.all(CatalogTable.Kind.TABLE);
    } while (!latest.equals(earlier));
    return latest;
  }

  /**
   * The listing to follow the current one. A table that is new, or truncated, starts a generation.
   */
  private Listing next(
      Map<String, CachedTable> tables, Map<String, String> views, @Nullable String truncated) {
    Map<String, Long> generations = new HashMap<>(listing.catalog.generations());
    generations.remove(truncated);
    tables.forEach(
        (name, table) -> {
          CachedTable old = listing.tables.get(name);
          if (old != null && !old.storedName().equals(table.storedName())) {
            generations.remove(name);
          }
        });
    long fresh = ++lastGeneration;
    return new Listing(
        tables,
        new Catalog(
            Maps.transformValues(tables, table -> table.def(WaitPolicy.ENDLESS)),
            views,
            Maps.transformValues(
                Maps.filterValues(tables, CachedTable::isDeclared), CachedTable::outline),
            Maps.toMap(tables.keySet(), name -> generations.getOrDefault(name, fresh)),
            tableNames.isPartial() ? tableNames::want : null));
  }

  /**
   * Of two tables with one name, that of the lower rank keeps it: Partita's before another
   * program's, and a successor before the table that it replaces.
   */
  private int rank(String serviceName) {
    Item entry = entries.get(serviceName);
    String successor = entry == null ? null : CatalogEntries.frozenFor(entry);
    return entry == null ? 2 : successor == null || successor.equals(CloudState.SETTLING) ? 0 : 1;
  }

  private void list(String serviceName, boolean redescribe, Map<String, CachedTable> into) {
    Item entry = entries.get(serviceName);
    String own = entry == null ? serviceName : CatalogEntries.name(entry);
    String storedName =
        entry == null ? own : requireNonNullElse(CatalogEntries.storedNames(entry).table(), own);
    String name =
        NameEncoding.numbered(
            own, each -> into.containsKey(each) || (!each.equals(own) && isClaimed(each)));
    CachedTable known = listing.tables.get(name);
    if (known == null
        || !known.storedName().equals(storedName)
        || !Objects.equals(known.stamp(), Path.of(CatalogEntries.STAMP).in(entry))) {
      known = new CachedTable(service, name, storedName, entry, new IdentityBlocks(serviceName));
    }
    into.put(name, redescribe ? known.forgotten() : known);
  }

  private boolean isClaimed(String name) {
    return entries.values().stream().map(CatalogEntries::name).anyMatch(name::equals);
  }

  private static Map<String, String> views(CatalogTable stored) {
    Map<String, String> views = new HashMap<>();
    stored
        .all(CatalogTable.Kind.VIEW)
        .values()
        .forEach(view -> views.put(CatalogEntries.name(view), CatalogEntries.text(view)));
    return views;
  }

  private @Nullable Value storedRevision(CatalogTable stored) {
    try {
      return Path.of(CatalogEntries.STAMP).in(stored.get(REVISION));
    } catch (PartitaException e) {
      if (e.code() == ErrorCode.NO_SUCH_TABLE) {
        return null; // There is none, or it is still being made.
      }
      throw e;
    }
  }

  /** Makes the catalog table, unless it is known to be in use. */
  void prepare(CatalogTable stored) {
    stored.waitPolicy().lock(lock);
    try {
      PartitaException denial = catalogDenial;
      if (denial != null) {
        throw ErrorCode.DENIED.error(
            "This needs to read and write %s. %s"
                .formatted(CatalogTable.DEF.name(), denial.getMessage()));
      } else if (revision == null) {
        stored.create();
        hasCatalogTable = true;
        // Entries are read only where there is a revision, so it must be there before the first.
        Item first = CatalogEntries.stamp();
        if (stored.replace(REVISION, first, null)) {
          revision = first.get(CatalogEntries.STAMP);
        } else {
          refresh(stored.waitPolicy());
        }
      }
    } finally {
      lock.unlock();
    }
  }

  /** Takes in this process's own change to a table's entry, or its removal when that is null. */
  void changedTable(
      CatalogTable stored, TableDef table, @Nullable Item entry, IdentityBlocks identities) {
    String storedName = table.storedName();
    publish(
        stored,
        old -> {
          Map<String, CachedTable> tables = new HashMap<>(old.tables);
          entries.compute(service.spell(storedName), (key, was) -> entry);
          tables.values().removeIf(each -> each.storedName().equals(storedName));
          if (entry == null) {
            tableNames.forget(storedName);
          } else {
            tables.put(
                table.name(),
                new CachedTable(service, table.name(), storedName, entry, identities));
          }
          return next(tables, old.catalog.views(), null);
        });
  }

  void truncated(String name) {
    lock.lock();
    try {
      listing = next(listing.tables, listing.catalog.views(), name);
    } finally {
      lock.unlock();
    }
  }

  void changedView(CatalogTable stored, String name, @Nullable String text) {
    publish(
        stored,
        old -> {
          Map<String, String> views = new HashMap<>(old.catalog.views());
          views.compute(name, (key, was) -> text);
          return next(old.tables, views, null);
        });
  }

  RemoteSequences.Held sequenceBlock(String key) {
    return sequenceBlocks.computeIfAbsent(key, absent -> new RemoteSequences.Held());
  }

  void forgetSequenceBlock(String key) {
    sequenceBlocks.remove(key);
  }

  void changedSequence(CatalogTable stored, String key) {
    forgetSequenceBlock(key);
    publish(stored, same -> same);
  }

  /** Patches the listing, so that a definition does not cost a read of all the others. */
  private void publish(CatalogTable stored, UnaryOperator<Listing> patch) {
    lock.lock();
    try {
      listing = patch.apply(listing);
      if (!hasCatalogTable) {
        return;
      }
      Item next = CatalogEntries.stamp();
      if (stored.replace(REVISION, next, revision)) {
        revision = next.get(CatalogEntries.STAMP);
      } else {
        // Another process has defined something too. Keeping the old revision has that read.
        stored.set(REVISION, next);
        nextCheck = Instant.MIN;
      }
    } finally {
      lock.unlock();
    }
  }
}
