package dev.partita.store.azure;

import static java.util.Objects.requireNonNull;

import com.azure.data.tables.TableAsyncClient;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableEntityUpdateMode;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import dev.partita.store.azure.AzureRetrier.Effect;
import dev.partita.store.entity.plan.EntityAction;
import dev.partita.store.entity.plan.EntityOperations;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Sends one action as itself, and several as an entity group transaction.
 *
 * @param batch whether the actions come of unconditional puts and deletes
 */
record RemoteEntities(Function<TableDef, AzureReads> reads, boolean batch)
    implements EntityOperations {
  @Override
  public @Nullable Item get(TableDef table, Key key) {
    return reads.apply(table).gets(List.of(key)).item();
  }

  @Override
  public boolean isVersion(Item item) {
    return EntityVersion.isCarriedBy(item);
  }

  @Override
  public @Nullable Mismatch send(List<TableDef> tables, List<EntityAction> actions) {
    TableDef table = tables.get(0);
    AzureReads target = reads.apply(table);
    List<TableTransactionAction> parts =
        IntStream.range(0, actions.size())
            .mapToObj(i -> part(tables.get(i), actions.get(i)))
            .toList();
    boolean alone = parts.size() == 1;
    TableEntity first = parts.get(0).getEntity();
    boolean bare = alone && ODataFilters.fitsInPath(first.getPartitionKey(), first.getRowKey());
    Supplier<Mono<Optional<Mismatch>>> request =
        () ->
            AzureRetrier.unless(
                (bare
                        ? single(target.client(), parts.get(0))
                        : target.client().submitTransaction(parts))
                    .thenReturn(Optional.<Mismatch>empty()),
                refusal -> refusal.found() != null,
                refusal ->
                    Optional.of(
                        new Mismatch(
                            alone ? 0 : refusal.position, requireNonNull(refusal.found()))));
    String deed = "write to table " + table.name();
    Effect effect = batch ? Effect.OVERWRITE : Effect.WRITE;
    return target.calls().send(deed, effect, target.waitPolicy(), request).orElse(null);
  }

  private static TableTransactionAction part(TableDef table, EntityAction action) {
    return new TableTransactionAction(
        type(action.verb()), EntityVersion.toSend(table, action), action.version() != null);
  }

  private static TableTransactionActionType type(EntityAction.Verb verb) {
    return switch (verb) {
      case INSERT -> TableTransactionActionType.CREATE;
      case REPLACE -> TableTransactionActionType.UPDATE_REPLACE;
      case MERGE -> TableTransactionActionType.UPDATE_MERGE;
      case DELETE -> TableTransactionActionType.DELETE;
      case INSERT_OR_REPLACE -> TableTransactionActionType.UPSERT_REPLACE;
      case INSERT_OR_MERGE -> TableTransactionActionType.UPSERT_MERGE;
    };
  }

  private static Mono<?> single(TableAsyncClient client, TableTransactionAction action) {
    TableEntity entity = action.getEntity();
    boolean ifUnchanged = action.getIfUnchanged();
    return switch (action.getActionType()) {
      case CREATE -> client.createEntityWithResponse(entity);
      case UPDATE_REPLACE ->
          client.updateEntityWithResponse(entity, TableEntityUpdateMode.REPLACE, ifUnchanged);
      case UPDATE_MERGE ->
          client.updateEntityWithResponse(entity, TableEntityUpdateMode.MERGE, ifUnchanged);
      case DELETE -> client.deleteEntityWithResponse(entity, ifUnchanged);
      case UPSERT_REPLACE -> client.upsertEntityWithResponse(entity, TableEntityUpdateMode.REPLACE);
      case UPSERT_MERGE -> client.upsertEntityWithResponse(entity, TableEntityUpdateMode.MERGE);
    };
  }
}
