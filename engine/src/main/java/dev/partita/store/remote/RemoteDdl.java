package dev.partita.store.remote;

import static java.util.Objects.requireNonNull;

import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.TableRules;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.HiddenTables;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.StoredNames;
import dev.partita.store.table.TableDef;
import java.util.LinkedHashMap;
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
    directory.checkDefinitionIsKnown(drop.table());
    CachedTable known = directory.table(drop.table());
    drop(known);
    // The next table may get its stored name, by which other processes would write to that one.
    if (!known.storedName().equals(drop.table())) {
      CatalogCache.awaitPropagation(waitPolicy);
    }
  }

  @Override
  public void renameTable(CatalogChange.RenameTable rename) {
    checkFree(rename.newName());
    Map<String, CachedTable> known =
        new LinkedHashMap<>(Map.of(rename.newName(), directory.table(rename.table())));
    rename.alongside().forEach(update -> known.computeIfAbsent(update.table(), directory::table));
    Map<String, TableDef> after = new LinkedHashMap<>();
    known.forEach((name, table) -> after.put(name, checkNotFrozen(table.def(waitPolicy))));
    after.compute(rename.newName(), (name, table) -> renamed(requireNonNull(table), name));
    for (CatalogChange.UpdateTable update : rename.alongside()) {
      after.compute(update.table(), (name, table) -> update.applyTo(requireNonNull(table)));
    }
    if (after.size() > service.limits().get(Limit.TRANSACTION_ITEMS)) {
      throw ErrorCode.LIMIT.error(
          "%d tables refer to table %s, and they and its name must change in one transaction of %d items. Drop some of their foreign keys first, and add them again after."
              .formatted(
                  after.size() - 1, rename.table(), service.limits().get(Limit.TRANSACTION_ITEMS)));
    }
    Map<String, CatalogTable.Replacement> entries = new LinkedHashMap<>();
    after.forEach(
        (name, table) ->
            entries.put(
                name,
                new CatalogTable.Replacement(
                    keyOf(table), checkedEntry(table), requireNonNull(known.get(name)).stamp())));
    prepare();
    if (!stored.replaceAll(List.copyOf(entries.values()))) {
      directory.invalidateDescriptions();
      throw CatalogChange.overtaken(rename.table());
    }
    after.forEach(
        (name, table) ->
            directory.changedTable(
                stored,
                table,
                requireNonNull(entries.get(name)).fields(),
                requireNonNull(known.get(name)).identities()));
  }

  private static TableDef renamed(TableDef table, String newName) {
    return table
        .withName(newName)
        .withStoredNames(table.cloud().storedNames().withTable(table.storedName()));
  }

  /** The service cannot tell, since it knows neither the names nor what they stand for. */
  private void checkFree(String name) {
    directory.catchUp(waitPolicy);
    if (directory.has(name)) {
      throw CatalogChange.taken(name);
    }
  }

  /**
   * One write to the successor's entry decides it, since a frozen table yields its name. If the
   * process ends just after, the old table is listed with a number after its name.
   */
  @Override
  public void replaceTable(CatalogChange.ReplaceTable replace) {
    directory.catchUp(waitPolicy);
    CachedTable old = directory.table(replace.table());
    if (!replace.successor().equals(old.def(waitPolicy).cloud().frozenFor())) {
      throw CatalogChange.overtaken(replace.table());
    }
    directory
        .table(replace.successor())
        .identities()
        .restart(stored, old.identities().lastReserved(stored));
    RemoteDdl patient = new RemoteDdl(service, directory, WaitPolicy.ENDLESS);
    patient.redefine(
        replace.successor(),
        table ->
            renamed(
                    table.withCloud(
                        table
                            .cloud()
                            .withFrozenFor(replace.settles() ? CloudState.SETTLING : null)),
                    replace.table())
                .withDeclaration(replace.declaration()));
    patient.drop(old);
    if (replace.settles()) {
      patient.settle(replace.table());
    }
  }

  /** Lets a new table take writes. A writer does this too, in case its maker has died. */
  void settle(String name) {
    CatalogCache.awaitPropagation(waitPolicy);
    try {
      directory.catchUp(waitPolicy);
      if (CloudState.SETTLING.equals(directory.table(name).def(waitPolicy).cloud().frozenFor())) {
        freeze(name, null);
      }
    } catch (PartitaException e) {
      if (e.code() != ErrorCode.CONFLICT) {
        throw e;
      }
      directory.refresh(waitPolicy); // Another process was first.
    }
  }

  void freeze(String name, @Nullable String successor) {
    CachedTable known = directory.table(name);
    TableDef table = known.def(waitPolicy);
    TableDef changed = table.withCloud(table.cloud().withFrozenFor(successor));
    prepare();
    record(known, changed, CatalogEntries.of(changed), () -> {});
  }

  /** Fails if the table is being copied, since the copy would miss a change. */
  static TableDef checkNotFrozen(TableDef table) {
    String successor = table.cloud().frozenFor();
    if (successor != null && !successor.equals(CloudState.SETTLING)) {
      throw ErrorCode.CONFLICT.error(
          "An ALTER TABLE is copying table %s to give it a new primary key, or was interrupted. It can be read, but not changed. Try again when that has ended, or run that ALTER TABLE again to finish it."
              .formatted(table.name()));
    }
    return table;
  }

  @Override
  public void renameIndex(CatalogChange.RenameIndex rename) {
    redefine(
        rename.table(),
        table -> {
          StoredNames names = table.cloud().storedNames();
          return rename
              .applyTo(table)
              .withStoredNames(
                  names
                      .withIndex(rename.index(), rename.index())
                      .withIndex(rename.newName(), names.ofIndex(rename.index())));
        });
  }

  @Override
  public void updateTable(CatalogChange.UpdateTable update) {
    redefine(update.table(), update::applyTo);
  }

  @Override
  public void dropIndex(CatalogChange.DropIndex drop) {
    redefine(drop.table(), table -> withoutIndex(table, drop.index()));
  }

  @Override
  public void awaitIndex(CatalogChange.AwaitIndex await) {
    TableDef table = directory.table(await.table()).def(waitPolicy);
    service.awaitIndex(
        table.storedName(), table.cloud().storedNames().ofIndex(await.index()), waitPolicy);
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
    checkFree(wanted.name());
    StoredNames names = StoredNames.SAME.withTable(directory.freeStoredName(wanted.storedName()));
    CloudService.Creation creation =
        service.create(wanted.withStoredNames(names).asStored(), waitPolicy);
    boolean expires = wanted.features().ttl() != null;
    TableDef table =
        wanted.withCloud(
            new CloudState(
                CloudState.Creator.PARTITA, creation.id(), expires, List.of(), names, null));
    Item entry = CatalogEntries.of(table);
    IdentityBlocks identities = new IdentityBlocks(service.spell(table.storedName()));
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
      if (stored.replace(keyOf(table), settled, entry.get(CatalogEntries.STAMP))) {
        directory.changedTable(stored, table, settled, identities);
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

  @Override
  public void createIndex(CatalogChange.CreateIndex create) {
    TableDef table = directory.table(create.table()).def(waitPolicy);
    IndexDef index = create.index();
    List<String> taken = table.withoutIndex(index.name()).asStored().indexNames();
    String storedName = NameEncoding.numbered(index.name(), taken::contains);
    UnaryOperator<TableDef> add =
        def ->
            def.withIndexes(Stream.concat(def.indexes().stream(), Stream.of(index)).toList())
                .withStoredNames(def.cloud().storedNames().withIndex(index.name(), storedName));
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
    TableDef before = checkNotFrozen(known.def(waitPolicy));
    TableDef after = change.apply(before);
    Item entry = checkedEntry(after.withCloud(after.cloud().withTtlSettled()));
    prepare();
    if (before.cloud().ttlPending()
        && Objects.equals(before.features().ttl(), after.features().ttl())) {
      service
          .define(
              before.withFeatures(before.features().withoutTtl()).asStored(),
              before.asStored(),
              waitPolicy)
          .run();
    }
    record(known, after, entry, service.define(before.asStored(), after.asStored(), waitPolicy));
  }

  private void record(CachedTable known, TableDef after, Item entry, Runnable ready) {
    if (!stored.replace(keyOf(after), entry, known.stamp())) {
      directory.invalidateDescriptions();
      throw CatalogChange.overtaken(after.name());
    }
    finish(ready, after, entry, known.identities());
  }

  private void drop(CachedTable known) {
    TableDef table = known.def(waitPolicy);
    if (HiddenTables.isHosted(table.name()) && directory.hasStored(HiddenTables.holderOf(table))) {
      used = new FullScan(service, table, waitPolicy).deleteAll();
    }
    Runnable gone = service.define(table.asStored(), null, waitPolicy);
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
      directory.changedTable(stored, table, entry, identities);
      ready.run();
    } finally {
      directory.changedTable(stored, table, entry, identities);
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
    return CatalogTable.Kind.TABLE.key(service.spell(table.storedName()));
  }

  /** Deletes item by item. Making the table anew would lose its tags, policies and backups. */
  @Override
  public void truncate(CatalogChange.Truncate truncate) {
    directory.checkDefinitionIsKnown(truncate.table());
    CachedTable known = directory.table(truncate.table());
    TableDef table = checkNotFrozen(known.def(waitPolicy));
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
