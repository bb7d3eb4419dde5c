package dev.partita.store.azure;

import static java.util.Objects.requireNonNull;

import com.azure.core.http.rest.PagedResponse;
import com.azure.data.tables.models.TableItem;
import com.google.common.base.CharMatcher;
import dev.partita.store.WaitPolicy;
import dev.partita.store.azure.AzureRetrier.Effect;
import dev.partita.store.entity.PropertyNames;
import dev.partita.store.entity.plan.EntityWriter;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Scalar;
import dev.partita.store.limit.Limits;
import dev.partita.store.remote.Account;
import dev.partita.store.remote.Backoff;
import dev.partita.store.remote.CloudService;
import dev.partita.store.remote.NameEncoding;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.AttributeType;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.Features;
import dev.partita.store.table.HiddenTables;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableStats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of one storage account. */
public final class AzureService implements CloudService {
  private static final Duration FIRST_TIMEOUT = Duration.ofSeconds(10);

  /** The service gives up on a request after 30 seconds. */
  private static final Duration TIMEOUT = Duration.ofSeconds(35);

  /**
   * A name is free again some 40 seconds after its table was dropped. These take about 3 minutes.
   */
  private static final int PAUSES_FOR_A_NAME = 120;

  private static final CharMatcher LETTER =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z'));
  private static final NameEncoding SPELLING =
      new NameEncoding(LETTER, LETTER.or(CharMatcher.inRange('0', '9')), 3, 63);
  private static final KeySchema FOREIGN_KEY =
      new KeySchema(
          new KeySchema.Attribute(PropertyNames.PARTITION_KEY, Scalar.Kind.STRING),
          new KeySchema.Attribute(PropertyNames.ROW_KEY, Scalar.Kind.STRING));

  private final AzureClients clients;
  private final AzureRetrier calls;

  /** The types in the samples of other programs' tables. */
  private final Map<String, Map<String, AttributeType>> sampled = new ConcurrentHashMap<>();

  AzureService(Account account, Duration firstTimeout, Duration timeout) {
    this.clients = new AzureClients(account);
    this.calls = new AzureRetrier(account, firstTimeout, timeout);
  }

  /** Sends nothing. */
  public static CloudService open(Account account) {
    return new AzureService(account, FIRST_TIMEOUT, TIMEOUT);
  }

  @Override
  public Limits limits() {
    return Limits.AZURE;
  }

  /** The service ignores the case of a name, as SQL does when it creates a table. */
  @Override
  public String spell(String table) {
    return table.equalsIgnoreCase("tables") ? SPELLING.standIn(table) : SPELLING.of(table);
  }

  @Override
  public List<String> list(WaitPolicy waitPolicy) {
    String only = clients.onlyTable();
    if (only != null) {
      // Such a token may not list the tables. Reading its own shows that it is good.
      var unused = exists(only, waitPolicy);
      throw outsideToken(only);
    }
    List<String> all = new ArrayList<>();
    String token = null;
    do {
      String from = token;
      PagedResponse<TableItem> page =
          calls.send(
              "list its tables",
              Effect.READ,
              waitPolicy,
              () -> AzureRetrier.onePage(clients.account().listTables(), from));
      page.getValue().forEach(table -> all.add(table.getName()));
      token = page.getContinuationToken();
    } while (token != null);

    return all;
  }

  @Override
  public List<String> grantedTables() {
    return Stream.ofNullable(clients.onlyTable()).toList();
  }

  /** No request asks just that, so it reads an entity. Fails if there is no such table. */
  @Override
  public boolean exists(String table, WaitPolicy waitPolicy) {
    reads(foreign(table, Map.of()), waitPolicy).probe();
    return true;
  }

  private static PartitaException outsideToken(String table) {
    return ErrorCode.DENIED.error(
        "The SAS token is for table %s alone. Use one for the account.".formatted(table));
  }

  /** Every table has the same keys here, so what was declared is all that there is to know. */
  @Override
  public TableDef describe(String table, @Nullable TableDef declared, WaitPolicy waitPolicy) {
    return declared != null ? declared : foreign(table, sampled.getOrDefault(table, Map.of()));
  }

  /** A property has a type only if the entities agree on it. */
  @Override
  public Map<String, AttributeType> learnTypes(String table, List<Item> sample) {
    Map<String, AttributeType> types = new TreeMap<>();
    AttributeType mixed = AttributeType.of(AttributeType.Kind.PLAIN);
    for (Item item : sample) {
      EntityVersion.of(item)
          .entity()
          .properties()
          .forEach(
              (name, property) ->
                  types.merge(
                      PropertyNames.attribute(name),
                      property.type(),
                      (a, b) -> a.equals(b) ? a : mixed));
    }
    sampled.put(table, types);
    return types;
  }

  private static TableDef foreign(String name, Map<String, AttributeType> sampled) {
    Map<String, AttributeType> types = new LinkedHashMap<>(sampled);
    FOREIGN_KEY
        .names()
        .forEach(key -> types.put(key, AttributeType.of(AttributeType.Kind.VERBATIM)));
    return new TableDef(
        name, FOREIGN_KEY, List.of(), null, "", Features.NONE, types, CloudState.FOREIGN);
  }

  /** A table has no settings here, and what it lacks has been refused by the rules. */
  @Override
  public Runnable define(
      @Nullable TableDef before, @Nullable TableDef after, WaitPolicy waitPolicy) {
    if (HiddenTables.isHosted(requireNonNull(before == null ? after : before).name())) {
      return () -> {};
    } else if (before == null && after != null) {
      createTable(after.name(), waitPolicy);
    } else if (before != null && after == null) {
      String name = spell(before.name());
      calls.send(
          "drop table " + before.name(),
          Effect.WRITE,
          waitPolicy,
          () ->
              AzureRetrier.unless(
                  clients.account().deleteTable(name).thenReturn(true),
                  refusal -> refusal.status == 404,
                  refusal -> false));
    }
    return () -> {};
  }

  private void createTable(String table, WaitPolicy waitPolicy) {
    String name = spell(table);
    for (Backoff backoff = new Backoff(waitPolicy);
        backoff.pauses() < PAUSES_FOR_A_NAME;
        backoff.pause()) {
      if (calls.send(
          "create table " + table,
          Effect.WRITE,
          waitPolicy,
          () ->
              AzureRetrier.unless(
                  clients.account().createTable(name).thenReturn(true),
                  refusal -> refusal.code.equals("TableBeingDeleted"),
                  refusal -> false))) {
        return;
      }
    }
    throw ErrorCode.ALREADY_EXISTS.error(
        "Azure is still deleting an earlier table "
            + table
            + ". Try again later, or choose another name.");
  }

  @Override
  public TableStats stats(TableDef table, WaitPolicy waitPolicy) {
    throw ErrorCode.NOT_SUPPORTED.error(
        "Azure does not say how much table "
            + table.name()
            + " holds. Count its rows with a scan.");
  }

  @Override
  public Page read(TableDef table, Read request, WaitPolicy waitPolicy) {
    return reads(table, waitPolicy).read(request);
  }

  @Override
  public WriteResult write(
      Function<String, TableDef> tables, WriteRequest request, WaitPolicy waitPolicy) {
    return new EntityWriter(
            limits(),
            tables,
            new RemoteEntities(
                table -> reads(table, waitPolicy), request instanceof WriteRequest.Batch),
            waitPolicy)
        .write(request);
  }

  private AzureReads reads(TableDef table, WaitPolicy waitPolicy) {
    String name = spell(HiddenTables.holderOf(table));
    String only = clients.onlyTable();
    if (only != null && !only.equalsIgnoreCase(name)) {
      throw outsideToken(only);
    }
    return new AzureReads(calls, clients.table(name), table, waitPolicy);
  }

  /** The HTTP client is shared, and nothing else is held. */
  @Override
  public void close() {}
}
