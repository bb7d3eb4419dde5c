package dev.partita.store.remote;

import dev.partita.store.WaitPolicy;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.AttributeType;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableStats;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One account of a cloud service, safe from any thread. It keeps no definitions, and its requests
 * have already passed the rules of its {@link #limits}. It retries what is safe to retry, asking
 * {@code waitPolicy} as it waits, and fails only with a {@code PartitaException} that holds no
 * secret.
 *
 * <p>Reads and writes go to a table's {@linkplain TableDef#storedName stored name}. Every other
 * call is given the stored names alone.
 */
public interface CloudService extends AutoCloseable {
  Limits limits();

  /** Its region, if the service can copy a table to others that take writes too. */
  default @Nullable String region() {
    return null;
  }

  /** The service's name for a table: the same one, where the service allows that. */
  String spell(String table);

  /** The service's names of all its tables. */
  List<String> list(WaitPolicy waitPolicy);

  /** The tables that the credentials themselves name, if they are for no others. */
  default List<String> grantedTables() {
    return List.of();
  }

  /** Asks about one table, for credentials that may not {@link #list} them. */
  boolean exists(String table, WaitPolicy waitPolicy);

  /**
   * A table as it is now, or null if there is none. One that is being made is waited for.
   *
   * @param declared what Partita recorded when it last defined the table, if it did. It supplies
   *     the declaration and all that the service does not keep, unless the table has other keys and
   *     so is no longer that one
   */
  @Nullable TableDef describe(String table, @Nullable TableDef declared, WaitPolicy waitPolicy);

  /** As {@link dev.partita.store.RemoteCatalog#learnTypes}. Later descriptions carry them. */
  default Map<String, AttributeType> learnTypes(String table, List<Item> sample) {
    return Map.of();
  }

  /**
   * Starts to bring a table from one definition to another, which differ by one {@link
   * CatalogChange}, or not at all. It returns once the service has accepted that, and refuses by
   * name, before changing anything, what the service lacks.
   *
   * @param before null to create the table
   * @param after null to drop it
   * @return what waits until the change is complete, and does what could not be done sooner
   */
  Runnable define(@Nullable TableDef before, @Nullable TableDef after, WaitPolicy waitPolicy);

  /**
   * A table that the service has begun to make.
   *
   * @param id by which the service tells it from any other of its name, if it does
   * @param ready as {@link #define} returns
   */
  record Creation(@Nullable String id, Runnable ready) {}

  /** As {@link #define} from nothing. */
  default Creation create(TableDef table, WaitPolicy waitPolicy) {
    return new Creation(null, define(null, table, waitPolicy));
  }

  /** Waits until an index that is being built holds every item. */
  default void awaitIndex(String table, String index, WaitPolicy waitPolicy) {}

  /** Asked only of a service that has {@link dev.partita.store.limit.Ability#SIZES}. */
  TableStats stats(TableDef table, WaitPolicy waitPolicy);

  /** The service's own id for a table, if it gives one. */
  default @Nullable String tableId(TableDef table, WaitPolicy waitPolicy) {
    return null;
  }

  Page read(TableDef table, Read request, WaitPolicy waitPolicy);

  /**
   * Gives {@code reader} every page of a query or a scan, which {@code after} makes go on from a
   * key.
   */
  default void readAll(
      TableDef table,
      Function<@Nullable Item, Read> after,
      WaitPolicy waitPolicy,
      Consumer<Page> reader) {
    Item last = null;
    do {
      Page page = read(table, after.apply(last), waitPolicy);
      reader.accept(page);
      last = page.resumeAfter();
    } while (last != null);
  }

  /** Any request but a {@link WriteRequest.Bulk}. Only a batch may be applied twice. */
  WriteResult write(Function<String, TableDef> tables, WriteRequest request, WaitPolicy waitPolicy);

  @Override
  void close();
}
