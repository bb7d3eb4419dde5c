package dev.partita.store.remote;

import dev.partita.store.Store;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.ReadRules;
import dev.partita.store.limit.WriteRules;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.AttributeType;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableStats;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks each request by the rules that the embedded store keeps, and sends it to the service. */
record RemoteStore(CloudService service, CatalogCache directory, WaitPolicy waitPolicy)
    implements Store {
  @Override
  public Limits limits() {
    return service.limits();
  }

  @Override
  public Catalog catalog() {
    return directory.catalog(waitPolicy);
  }

  @Override
  public void describe(String table) {
    directory.describe(table, waitPolicy);
  }

  @Override
  public void refresh() {
    directory.refresh(waitPolicy);
  }

  @Override
  public void invalidateDescriptions() {
    directory.invalidateDescriptions();
  }

  @Override
  public Store waiting(WaitPolicy other) {
    return new RemoteStore(service, directory, other);
  }

  @Override
  public Capacity alter(CatalogChange change) {
    return noticingDrops(() -> new RemoteDdl(service, directory, waitPolicy).apply(change));
  }

  @Override
  public TableStats stats(String table) {
    return noticingDrops(() -> service.stats(table(table), waitPolicy));
  }

  @Override
  public long nextIdentity(String table) {
    return directory.table(table).identities().next(new CatalogTable(service, waitPolicy));
  }

  @Override
  public Page read(Read request) {
    TableDef table = table(request.table());
    ReadRules.check(limits(), table, request);
    return noticingDrops(() -> service.read(table, request, waitPolicy));
  }

  @Override
  public Map<String, AttributeType> learnTypes(String table, List<Item> sample) {
    Map<String, AttributeType> types = service.learnTypes(table, sample);
    if (!types.isEmpty()) {
      directory.table(table).describeAgain();
    }
    return types;
  }

  @Override
  public WriteResult write(WriteRequest request) {
    WriteRules.check(limits(), this::tableToWrite, request);
    return noticingDrops(() -> service.write(this::table, request, waitPolicy));
  }

  @Override
  public @Nullable TableDef lockTable(boolean create) {
    if (create) {
      directory.prepare(new CatalogTable(service, waitPolicy));
    }
    return directory.hasCatalogTable() ? CatalogTable.DEF : null;
  }

  /** No item enters a table before the ttl that it was created with is on. */
  private TableDef tableToWrite(String name) {
    TableDef table = table(name);
    if (table.cloud().ttlPending()) {
      alter(new CatalogChange.SettleTtl(name));
    }
    return table;
  }

  private TableDef table(String name) {
    return name.equals(CatalogTable.DEF.name())
        ? CatalogTable.DEF
        : directory.table(name).def(waitPolicy);
  }

  /** A table or an index that the service no longer has shows that the catalog is out of date. */
  private <T> T noticingDrops(Supplier<T> request) {
    try {
      return request.get();
    } catch (PartitaException e) {
      if (e.code() == ErrorCode.NO_SUCH_TABLE) {
        directory.invalidateDescriptions();
      }
      throw e;
    }
  }
}
