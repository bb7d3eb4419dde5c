package dev.partita.server.call;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.partita.server.http.HttpCall;
import dev.partita.server.protocol.Arns;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.ServiceException;
import dev.partita.sql.Deadline;
import dev.partita.sql.Execution;
import dev.partita.sql.call.CallRead;
import dev.partita.sql.call.CallWrite;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.constraint.StoredRows;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.session.Database;
import dev.partita.sql.session.DefinitionLock;
import dev.partita.sql.session.Session;
import dev.partita.sql.setting.ScanPolicy;
import dev.partita.store.NetworkTimeout;
import dev.partita.store.ReadView;
import dev.partita.store.RequestOptions;
import dev.partita.store.Simulation;
import dev.partita.store.Staleness;
import dev.partita.store.WriteTrigger;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.ReservedAttributes;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableProperties;
import dev.partita.store.table.TableStats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One request to the endpoint, and its way to the database. Every read and write of items passes
 * {@link #read} or {@link #write}, and is in its statement when it is {@linkplain #close closed}.
 */
public final class ServiceCall implements AutoCloseable {
  private static final String NOT_FOUND = "Requested resource not found";

  private final ServedDatabase database;
  private final String operation;
  private final Input input;
  private final HttpCall http;
  private final Deadline deadline;
  private final CallRecord record;

  /** What the latest write has stored. It goes by key, since a write that waits is made again. */
  private final Map<Map.Entry<String, Key>, CallWrite.Stored> stored = new LinkedHashMap<>();

  private RequestOptions options;

  public ServiceCall(ServedDatabase database, String operation, Input input, HttpCall http) {
    this.database = database;
    this.operation = operation;
    this.input = input;
    this.http = http;
    this.record = new CallRecord(database);
    this.deadline = new Deadline(database.serving);
    this.options =
        new RequestOptions(
            deadline, NetworkTimeout.NONE, database.settings.throttle(), Staleness.ANY, null, null);
  }

  /** Such as {@code GetItem}. */
  public String operation() {
    return operation;
  }

  public Input input() {
    return input;
  }

  /** The one that the caller signed for. It only appears in ARNs. */
  public String region() {
    return regionOf(http);
  }

  /** Reads it from {@code Credential=KEY/DATE/REGION/dynamodb/aws4_request}. */
  public static String regionOf(HttpCall http) {
    List<String> scope =
        Splitter.on('/').splitToList(requireNonNullElse(http.header("Authorization"), ""));
    int service = scope.indexOf("dynamodb");
    return service > 0 ? scope.get(service - 1) : "us-east-1";
  }

  /** The host and port by which the caller reached the server. */
  public String address() {
    return requireNonNullElse(http.header("Host"), "localhost");
  }

  public Limits limits() {
    return database.store.limits();
  }

  public Simulation simulation() {
    return database.simulation;
  }

  public Capacity used() {
    return record.used();
  }

  public List<String> tableNames() {
    return database.tableNames();
  }

  public @Nullable TableDef findTable(String nameOrArn) {
    TableDef table = database.find(Arns.tableName(nameOrArn));
    if (table != null) {
      record.named(table);
    }
    return table;
  }

  /** The table of a call on items. */
  public TableDef table(String nameOrArn) {
    TableDef table = findTable(nameOrArn);
    if (table == null) {
      throw new ServiceException("ResourceNotFoundException", NOT_FOUND);
    }
    return table;
  }

  /** Makes a PartiQL statement, without its values, part of the call's text in the statistics. */
  public void runs(String partiql) {
    record.ran(partiql);
  }

  public TableStats stats(String table) {
    return database.store.stats(table, options);
  }

  /**
   * An item as callers see it: without what Partita keeps in its own tables' items, but its key.
   */
  public static Item visible(TableDef table, Item item) {
    return table.cloud().creator() == CloudState.Creator.OTHER
        ? item
        : item.select(name -> !ReservedAttributes.includes(name) || table.key().has(name));
  }

  /** Reads a table that the call has {@linkplain #table found}. */
  public Page read(Read request) {
    record.reading(request);
    if (request instanceof Read.Scan && database.settings.scanPolicy() == ScanPolicy.STRICT) {
      record.read(new CallRead(request, null));
      throw ErrorCode.SCAN_REFUSED.error(
          "Scan of table %s refused: scanPolicy=strict allows no read without a key. Query the table or an index."
              .formatted(request.table()));
    }
    Page page = database.store.read(request, options);
    record.read(new CallRead(request, page));
    return page;
  }

  /** Runs {@code reads}, which all see the same commits. */
  public <T> T atOneMoment(Supplier<T> reads) {
    RequestOptions plain = options;
    try (ReadView view = requireNonNull(database.store.openView())) {
      options = plain.withView(view);
      return reads.get();
    } finally {
      options = plain;
    }
  }

  /** A put of an item as the caller sent it. */
  public Write.Put put(TableDef table, Item item, Condition condition) {
    return new Write.Put(table.name(), database.declared.withStoredKey(table, item), condition);
  }

  /** Makes a single write, a batch or a transaction, unless SQL's constraints refuse it. */
  public WriteResult write(WriteRequest request) {
    database.checkWritable(operation);
    WriteResult result = writeUnlessGuarded(request);
    if (result == null) {
      result =
          database.declared.withGuards(
              "CONSTRAINTS OF " + operation, rows -> send(request, declaredTables(request), rows));
    }
    record.wrote(
        new CallWrite(
            request.knownWrites(),
            request instanceof WriteRequest.Transaction,
            result instanceof WriteResult.Applied ? List.copyOf(stored.values()) : List.of(),
            result.used()));
    return result;
  }

  /** Null if nothing was sent, since a table has guards and so needs the database to itself. */
  private @Nullable WriteResult writeUnlessGuarded(WriteRequest request) {
    DefinitionLock lock = database.lease.database().lock();
    lock.startWriting(deadline);
    try {
      List<TableDef> declared = declaredTables(request);
      return database.declared.anyIsGuarded(declared)
          ? null
          : send(request, declared, new StoredRows());
    } finally {
      lock.stopWriting();
    }
  }

  private WriteResult send(WriteRequest request, List<TableDef> declared, StoredRows guarded) {
    WriteTrigger rules = declared.isEmpty() ? null : database.declared.trigger(declared, guarded);
    stored.clear();
    return database.store.write(
        request,
        options.withTrigger(
            (table, before, after) -> {
              Item whole = rules == null ? after : rules.beforeStoring(table, before, after);
              Item keyed = whole != null ? whole : before;
              if (keyed != null) {
                stored.put(
                    Map.entry(table.name(), table.key().of(keyed)),
                    new CallWrite.Stored(table, whole));
              }
              return whole;
            }));
  }

  private List<TableDef> declaredTables(WriteRequest request) {
    return request.knownWrites().stream()
        .map(write -> stillThere(write.table()))
        .filter(table -> !table.declaration().isEmpty())
        .toList();
  }

  /** It fails as the store does, since SQL's session takes any other exception for a bug. */
  private TableDef stillThere(String name) {
    TableDef table = findTable(name);
    if (table == null) {
      throw ErrorCode.NO_SUCH_TABLE.error(NOT_FOUND);
    }
    return table;
  }

  /** Runs {@code work} while no other call or statement changes a definition. */
  public void define(Consumer<TableChanges> work) {
    database.checkWritable(operation);
    Database shared = database.lease.database();
    shared.lock().startDefining(true, deadline);
    Catalog before = database.store.catalog(options);
    try {
      work.accept(new TableChanges(database.store, options));
    } finally {
      shared.lock().stopDefining();
      shared.redefined(before, database.store, options);
      Catalog after = database.store.catalog(options);
      Maps.filterKeys(after.tables(), name -> !before.tables().containsKey(name))
          .values()
          .forEach(record::named);
    }
  }

  public void configure(String table, UnaryOperator<TableProperties> change) {
    define(changes -> changes.configure(table, change));
  }

  /**
   * Changes a table that SQL declared, whose views, foreign keys and guards only SQL knows.
   *
   * @param statement makes the text, given the table's name as SQL writes it
   */
  public void defineInSql(TableDef table, UnaryOperator<String> statement) {
    QualifiedName name = QualifiedName.of(table.name());
    String sql = statement.apply(Parser.quote(name.schema()) + "." + Parser.quote(name.name()));
    Session session = database.lease.session();
    try {
      session.execute(session.split(sql).get(0), new Object[0], new Execution());
    } catch (PartitaException e) {
      throw e.code() == ErrorCode.BAD_DEFINITION ? DeclaredTables.refusal(e) : e;
    }
  }

  /** Enters the call in the database's statistics, whether or not it failed. */
  @Override
  public void close() {
    record.finish(operation);
  }
}
