package dev.partita.store.dynamodb;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.partita.store.Patience;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Limits;
import dev.partita.store.remote.Account;
import dev.partita.store.remote.Service;
import dev.partita.store.remote.Spelling;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableStats;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One region of one DynamoDB account. */
public final class DynamoService implements Service {
  private static final CharMatcher NAME_CHARACTERS =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf("_-."));

  /** Of tables and of indexes. */
  static final Spelling NAMES = new Spelling(NAME_CHARACTERS, NAME_CHARACTERS, 3, 255);

  static final Call LISTING = new Call("ListTables", List.of(), Call.Effect.READ);

  private final Client client;
  private final Writes writes;
  private final String region;

  DynamoService(Account account, Client.Persistence persistence) {
    this.client = new Client(account, persistence);
    this.writes = new Writes(client);
    this.region = account.location();
  }

  /** Fails at once unless the service answers and accepts the credentials. */
  public static DynamoService open(Account account) {
    DynamoService service = new DynamoService(account, Client.Persistence.USUAL);
    try {
      service.client.send(
          LISTING,
          Client.Persistence.CONNECTING,
          Patience.ENDLESS,
          sdk -> sdk.listTables(request -> request.limit(1)));
    } catch (PartitaException e) {
      // Only someone who is known is denied a permission.
      if (e.code() != ErrorCode.DENIED) {
        service.close();
        throw ErrorCode.CANNOT_OPEN.error(e.getMessage());
      }
    }
    return service;
  }

  @Override
  public Limits limits() {
    return Limits.DYNAMODB;
  }

  @Override
  public String region() {
    return region;
  }

  @Override
  public String spell(String table) {
    return NAMES.of(table);
  }

  @Override
  public List<String> list(Patience patience) {
    return new Descriptions(client, patience).list();
  }

  @Override
  public @Nullable TableDef describe(String table, @Nullable TableDef declared, Patience patience) {
    return new Descriptions(client, patience).definition(table, declared);
  }

  @Override
  public Runnable define(@Nullable TableDef before, @Nullable TableDef after, Patience patience) {
    if (before == null) {
      return create(requireNonNull(after), patience).ready();
    }
    Definitions definitions = new Definitions(client, before.name(), patience);
    return after == null ? definitions.drop() : definitions.change(before, after);
  }

  @Override
  public Creation create(TableDef table, Patience patience) {
    return new Definitions(client, table.name(), patience).create(table);
  }

  @Override
  public void awaitIndex(String table, String index, Patience patience) {
    new Definitions(client, table, patience).awaitIndex(NAMES.of(index));
  }

  @Override
  public TableStats stats(TableDef table, Patience patience) {
    return new Descriptions(client, patience).stats(table);
  }

  @Override
  public Page read(TableDef table, Read request, Patience patience) {
    return new Reads(client, table, request, patience).page();
  }

  @Override
  public WriteResult write(
      Function<String, TableDef> tables, WriteRequest request, Patience patience) {
    return writes.write(tables, request, patience);
  }

  @Override
  public void close() {
    client.close();
  }
}
