package dev.partita.store.remote;

import static dev.partita.store.RequestOptions.DEFAULTS;

import com.google.common.base.CharMatcher;
import dev.partita.store.Fixtures;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.embedded.DatabaseOptions;
import dev.partita.store.embedded.EmbeddedDatabase;
import dev.partita.store.embedded.StoreOptions;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableStats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * An account in memory, which allows only letters in names, keeps no declarations and logs its
 * requests.
 */
final class FakeService implements CloudService {
  private static final NameEncoding NAMES =
      new NameEncoding(
          CharMatcher.inRange('a', 'z'),
          CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9')),
          1,
          63);

  /** The embedded store refuses the catalog table's own name. */
  private static final String CATALOG = "kept catalog";

  private final Store store =
      EmbeddedDatabase.inMemory(DatabaseOptions.DEFAULTS).connect(new StoreOptions(false, null));
  final List<String> requests = new ArrayList<>();

  /** What happens while a definition is awaited. */
  Runnable wait = () -> {};

  /** What happens while a table is described. */
  Runnable description = () -> {};

  /** What happens while a table is scanned. */
  Runnable scan = () -> {};

  /** What happens while the answer to a query of the catalog is on its way. */
  Runnable catalogQuery = () -> {};

  @Override
  public Limits limits() {
    return Limits.DYNAMODB;
  }

  @Override
  public String spell(String table) {
    return NAMES.of(table);
  }

  @Override
  public List<String> list(WaitPolicy waitPolicy) {
    requests.add("list");
    return store.catalog().tables().keySet().stream()
        .map(name -> spell(name.equals(CATALOG) ? CatalogTable.DEF.name() : name))
        .toList();
  }

  @Override
  public boolean exists(String table, WaitPolicy waitPolicy) {
    return describe(table, null, waitPolicy) != null;
  }

  @Override
  public TableDef describe(String table, TableDef declared, WaitPolicy waitPolicy) {
    requests.add("describe " + table);
    description.run();
    TableDef def = store.catalog().tables().get(table);
    return def == null
        ? null
        : Fixtures.updateTable(table, null, declared == null ? "" : declared.declaration())
            .applyTo(def);
  }

  @Override
  public Runnable define(TableDef before, TableDef after, WaitPolicy waitPolicy) {
    requests.add("define");
    if (before == null) {
      store.alter(
          new CatalogChange.CreateTable(
              isCatalog(after.name())
                  ? new TableDef(CATALOG, after.key(), List.of(), null, "")
                  : after),
          DEFAULTS);
    } else if (after == null) {
      store.alter(new CatalogChange.DropTable(before.name()), DEFAULTS);
    }
    return wait;
  }

  @Override
  public TableStats stats(TableDef table, WaitPolicy waitPolicy) {
    return store.stats(table.name(), RequestOptions.DEFAULTS);
  }

  @Override
  public Page read(TableDef table, Read request, WaitPolicy waitPolicy) {
    requests.add("read");
    if (request instanceof Read.Scan) {
      scan.run();
    }
    if (request instanceof Read.Get get && isCatalog(get.table())) {
      return store.read(new Read.Get(CATALOG, get.key(), get.consistency()), DEFAULTS);
    }
    if (request instanceof Read.Query all && isCatalog(all.table())) {
      Page page =
          store.read(
              new Read.Query(
                  CATALOG,
                  null,
                  all.partition(),
                  all.range(),
                  false,
                  false,
                  all.limit(),
                  all.after(),
                  all.consistency(),
                  Selection.ALL),
              DEFAULTS);
      catalogQuery.run();
      return page;
    }
    return store.read(request, DEFAULTS);
  }

  /** Leaves all but the first two writes of a batch unprocessed. */
  @Override
  public WriteResult write(
      Function<String, TableDef> tables, WriteRequest request, WaitPolicy waitPolicy) {
    requests.add("write");
    if (request instanceof WriteRequest.Batch batch && batch.writes().size() > 2) {
      List<Write> all = batch.writes();
      Capacity used = store.write(new WriteRequest.Batch(all.subList(0, 2)), DEFAULTS).used();
      return new WriteResult.Applied(null, all.subList(2, all.size()), used);
    }
    if (request instanceof WriteRequest.Single single && isCatalog(single.write().table())) {
      Write write = single.write();
      return store.write(
          Fixtures.single(
              write instanceof Write.Put put
                  ? new Write.Put(CATALOG, put.item(), put.condition())
                  : new Write.Delete(
                      CATALOG, write.key(CatalogTable.DEF.key()), write.condition())),
          DEFAULTS);
    }
    return store.write(request, DEFAULTS);
  }

  private static boolean isCatalog(String table) {
    return table.equals(CatalogTable.DEF.name());
  }

  @Override
  public void close() {}
}
