package dev.partita.server.call;

import dev.partita.database.DatabaseUrl;
import dev.partita.database.Lease;
import dev.partita.database.StoreKind;
import dev.partita.report.Report;
import dev.partita.report.render.HtmlReport;
import dev.partita.sql.Deadline;
import dev.partita.sql.Execution;
import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.forecast.Expectations;
import dev.partita.sql.forecast.Price;
import dev.partita.sql.setting.Settings;
import dev.partita.store.Simulation;
import dev.partita.store.Store;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An open embedded database, as the endpoint's calls share it. */
public final class ServedDatabase implements AutoCloseable {
  final Lease lease;
  final Store store;
  final Simulation simulation;
  final Settings settings;
  final DeclaredTables declared;

  /** Cancelled as the server closes, which ends every wait. */
  final Execution serving = new Execution();

  private ServedDatabase(Lease lease) {
    this.lease = lease;
    this.store = lease.store();
    this.simulation = store.simulation().orElseThrow();
    this.settings = lease.session().settings();
    this.declared = new DeclaredTables(lease.session());
  }

  public static ServedDatabase open(String url) {
    DatabaseUrl parsed = DatabaseUrl.parse(url, null);
    if (parsed.kind() != StoreKind.MEM && parsed.kind() != StoreKind.FILE) {
      throw ErrorCode.CANNOT_OPEN.error(
          "Only an embedded database can be served. Use jdbc:partita:mem:NAME or jdbc:partita:file:DIR.");
    }
    Lease lease = Lease.open(parsed);
    if (lease.store().limits().isAzure()) {
      lease.close();
      throw ErrorCode.CANNOT_OPEN.error(
          "A database with profile=azure keeps Azure's rules, so it cannot be served as DynamoDB.");
    }
    return new ServedDatabase(lease);
  }

  /** Null if there is none that callers may see. */
  @Nullable TableDef find(String name) {
    TableDef table = store.catalog().tables().get(name);
    return table == null || isHidden(table) ? null : table;
  }

  /**
   * The guard tables that a {@code jdbc:partita:dynamodb:} connection makes here are its to see.
   */
  private static boolean isHidden(TableDef table) {
    return GuardTable.isOne(table.name()) && table.cloud().creator() != CloudState.Creator.OTHER;
  }

  /** With its columns. Null if it has just been dropped. */
  @Nullable Table asSqlSees(String name) {
    return CatalogBrowsing.attempt(() -> lease.session().schema().in(Schema.NAME).find(name))
                .orElse(null)
            instanceof Table table
        ? table
        : null;
  }

  /** Throws once any connection has run SHUTDOWN. */
  public void checkOpen() {
    if (lease.session().isClosed()) {
      throw ErrorCode.CLOSED.error(
          "The database of this endpoint has been shut down. Start the server again.");
    }
  }

  void checkWritable(String operation) {
    if (settings.readOnly()) {
      throw ErrorCode.READ_ONLY.error(
          "The database is served with readOnly=true, so " + operation + " is refused.");
    }
  }

  /** The report's page, on all that calls and statements have done so far. */
  public String report(String subject) {
    return HtmlReport.page(
        Report.of(subject, lease.session().review(), Expectations.NONE, Price.CURRENCY));
  }

  public void saveSnapshot(String name) {
    lease.database().snapshots().save(name, store, new Deadline(serving));
  }

  public void restoreSnapshot(String name) {
    checkWritable("a restore");
    lease.database().snapshots().restore(name, store, new Deadline(serving));
  }

  /** The tables that callers may see, in order. */
  List<String> tableNames() {
    return store.catalog().tables().values().stream()
        .filter(table -> !isHidden(table))
        .map(TableDef::name)
        .sorted()
        .toList();
  }

  /** Whether any table or index has this name. */
  public boolean hasName(String name) {
    Map<String, TableDef> tables = store.catalog().tables();
    return tables.containsKey(name)
        || tables.values().stream().anyMatch(table -> table.index(name).isPresent());
  }

  /** Ends the calls that are waiting, for throughput or for another writer. */
  public void cancelCalls() {
    serving.cancel();
  }

  @Override
  public void close() {
    lease.close();
  }
}
