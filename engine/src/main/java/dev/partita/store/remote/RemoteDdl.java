package dev.partita.store.remote;

import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.TableRules;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a {@link CatalogChange}. The service goes first, since it may refuse; then the
 * catalog table, and only then the wait. So a statement that is cancelled while it waits is still
 * recorded.
 */
final class RemoteDdl implements CatalogChange.Visitor {
  /** The service counts the account's tables and capacity, against quotas that only it knows. */
  private static final Catalog NO_OTHERS = new Catalog(Map.of(), Map.of());

  /** An account may have had these raised, too. */
  private static final List<Limit> QUOTAS =
      List.of(
          Limit.GLOBAL_INDEXES,
          Limit.TABLE_READ_UNITS,
          Limit.TABLE_WRITE_UNITS,
          Limit.ACCOUNT_READ_UNITS,
          Limit.ACCOUNT_WRITE_UNITS);

  private final CloudService service;
  private final CatalogCache directory;
  private final WaitPolicy waitPolicy;

  /** Once the service has accepted a change, it is recorded whatever the caller's patience. */
  private final CatalogTable stored;

  private Capacity used = Capacity.NONE;

  RemoteDdl(CloudService service, CatalogCache directory, WaitPolicy waitPolicy) {
    this.service = service;
    this.directory = directory;
    this.waitPolicy = waitPolicy;
    this.stored = new CatalogTable(service, WaitPolicy.ENDLESS);
  }

  Capacity apply(CatalogChange change) {
    change.accept(this);
    return used;
  }

  @Override
  public void dropTable(CatalogChange.DropTable drop) {
    drop(directory.table(drop.table()));
  }

  @Override
  public void updateTable(CatalogChange.UpdateTable update) {
    redefine(update.table(), update::applyTo);
  }

  @Override
  public void createIndex(CatalogChange.CreateIndex create) {
    addIndex(directory.table(create.table()).def(waitPolicy), create.index());
  }

  @Override
  public void dropIndex(CatalogChange.DropIndex drop) {
    redefine(drop.table(), table -> withoutIndex(table, drop.index()));
  }

  @Override
  public void awaitIndex(CatalogChange.AwaitIndex await) {
    service.awaitIndex(await.table(), await.index(), waitPolicy);
    directory.invalidateDescriptions();
  }

  @Override
  public void setView(CatalogChange.SetView view) {
    prepare();
    stored.set(
        CatalogTable.Kind.VIEW.key(view.name()),
        view.text() == null ? null : CatalogEntries.ofView(view.name(), view.text()));
    directory.changedView(stored, view.name(), view.text());
  }

  private void prepare() {
    directory.prepare(new CatalogTable(service, waitPolicy));
  }

  /**
   * A ttl can be asked for only once the table is there, so until then its entry says it is due.
   */
  @Override
  public void createTable(CatalogChange.CreateTable create) {
    TableDef wanted = create.table();
    checkedEntry(wanted);
    prepare();
    CloudService.Creation creation = service.create(wanted, waitPolicy);
    boolean expires = wanted.features().ttl() != null;
    TableDef table =
        wanted.withCloud(
            new CloudState(CloudState.Creator.PARTITA, creation.id(), expires, List.of()));
    Item entry = CatalogEntries.of(table);
    IdentityBlocks identities = new IdentityBlocks(service.spell(table.name()));
    stored.set(keyOf(table), entry);
    identities.restart(stored, 0);
    try {
      finish(creation.ready(), table, entry, identities);
    } catch (PartitaException e) {
      // What could be asked for only once the table was there has been refused.
      if (e.code() == ErrorCode.NOT_SUPPORTED || e.code() == ErrorCode.DENIED) {
        drop(directory.table(table.name()));
        throw e;
      }
      throw expires ? ttlStillPending(table.name(), e) : e;
    }
    if (expires) {
      Item settled = CatalogEntries.of(table.withCloud(table.cloud().withTtlSettled()));
      if (stored.replace(
              keyOf(table), settled, CatalogEntries.STAMP, entry.get(CatalogEntries.STAMP))
          instanceof WriteResult.Applied) {
        directory.changedTable(stored, table.name(), settled, identities);
      }
    }
  }

  @Override
  public void settleTtl(CatalogChange.SettleTtl settle) {
    String name = settle.table();
    try {
      if (isTtlPending(name)) {
        redefine(name, same -> same);
      }
    } catch (PartitaException e) {
      // Several writers may meet the table at once, of whom one records the change.
      if (e.code() != ErrorCode.CONFLICT || isTtlPending(name)) {
        throw ttlStillPending(name, e);
      }
    }
  }

  /** Reads its entry afresh, since another process may have turned the ttl on, or called it off. */
  private boolean isTtlPending(String name) {
    directory.refresh(waitPolicy);
    TableDef table = directory.table(name).def(waitPolicy);
    Item entry = new CatalogTable(service, waitPolicy).get(keyOf(table));
    return table.cloud().ttlPending()
        && entry != null
        && CatalogEntries.table(entry).cloud().ttlPending();
  }

  private static PartitaException ttlStillPending(String table, PartitaException cause) {
    return cause.and(
        "Table "
            + table
            + " has been created, but its ttl is not on yet. The next CREATE TABLE IF NOT EXISTS, ALTER TABLE or write turns it on.");
  }

  private static TableDef withoutIndex(TableDef table, String index) {
    if (table.index(index).isPresent() || !table.indexNames().contains(index)) {
      TableRules.checkDropped(table, table.requireIndex(index));
    }
    return table.withoutIndex(index);
  }

  private void addIndex(TableDef table, IndexDef index) {
    UnaryOperator<TableDef> add =
        def -> def.withIndexes(Stream.concat(def.indexes().stream(), Stream.of(index)).toList());
    TableRules.checkAdded(table, index);
    checkedEntry(add.apply(table));
    used = new FullScan(service, table, waitPolicy).checkIndexable(index);
    redefine(
        table.name(),
        now -> {
          // During the scan, a column of the index's key may have been dropped or changed.
          if (!now.declaration().equals(table.declaration())) {
            throw CatalogChange.overtaken(table.name());
          }
          return add.apply(now);
        });
  }

  private void redefine(String name, UnaryOperator<TableDef> change) {
    CachedTable known = directory.table(name);
    TableDef before = known.def(waitPolicy);
    TableDef after = change.apply(before);
    Item entry = checkedEntry(after.withCloud(after.cloud().withTtlSettled()));
    prepare();
    if (before.cloud().ttlPending()
        && Objects.equals(before.features().ttl(), after.features().ttl())) {
      service.define(before.withFeatures(before.features().withoutTtl()), before, waitPolicy).run();
    }
    Runnable ready = service.define(before, after, waitPolicy);
    if (stored.replace(keyOf(after), entry, CatalogEntries.STAMP, known.stamp())
        instanceof WriteResult.Rejected) {
      directory.invalidateDescriptions();
      throw CatalogChange.overtaken(name);
    }
    finish(ready, after, entry, known.identities());
  }

  private void drop(CachedTable known) {
    TableDef table = known.def(waitPolicy);
    Runnable gone = service.define(table, null, waitPolicy);
    if (directory.hasCatalogTable()) {
      stored.set(keyOf(table), null);
      known.identities().restart(stored, 0);
    }
    finish(gone, table, null, known.identities());
  }

  /** The change is announced before the wait too, which may be long, and end with the process. */
  private void finish(
      Runnable ready, TableDef table, @Nullable Item entry, IdentityBlocks identities) {
    try {
      directory.changedTable(stored, table.name(), entry, identities);
      ready.run();
    } finally {
      directory.changedTable(stored, table.name(), entry, identities);
    }
  }

  /** The table's entry, once both are known to be allowed. */
  private Item checkedEntry(TableDef table) {
    Limits limits = service.limits();
    for (Limit quota : QUOTAS) {
      limits = limits.with(quota, Long.MAX_VALUE);
    }
    TableRules.check(limits, NO_OTHERS, table);
    Item entry = CatalogEntries.of(table);
    stored.check(keyOf(table), entry);
    return entry;
  }

  private Key keyOf(TableDef table) {
    return CatalogTable.Kind.TABLE.key(service.spell(table.name()));
  }

  /** Deletes item by item. Making the table anew would lose its tags, policies and backups. */
  @Override
  public void truncate(CatalogChange.Truncate truncate) {
    CachedTable known = directory.table(truncate.table());
    TableDef table = known.def(waitPolicy);
    used = new FullScan(service, table, waitPolicy).deleteAll();
    directory.truncated(table.name());
    if (truncate.restartsIdentity() && known.stamp() != null) {
      restartIdentity(new CatalogChange.RestartIdentity(table.name(), 0));
    }
  }

  @Override
  public void restartIdentity(CatalogChange.RestartIdentity restart) {
    directory.table(restart.table()).identities().restart(stored, restart.given());
    // A new stamp makes other processes give up the identities that they have reserved.
    redefine(restart.table(), same -> same);
  }
}
