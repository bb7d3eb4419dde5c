package dev.partita.store.dynamodb;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.remote.Backoff;
import dev.partita.store.remote.CloudService;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexUpdate;
import software.amazon.awssdk.services.dynamodb.model.IndexStatus;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughput;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;
import software.amazon.awssdk.services.dynamodb.model.UpdateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.VectorIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.VectorIndexUpdate;

/** Makes, changes and drops one table. Each method returns what waits for the change to end. */
final class DynamoDdl {
  /** A name may be refused as taken though no table of that name can be seen. */
  private static final int MOST_CREATIONS = 5;

  private static final Duration STALE = Duration.ofSeconds(30);

  private final RetryingClient client;
  private final String table;
  private final String tableName;
  private final WaitPolicy waitPolicy;
  private final TableDescriptions descriptions;

  DynamoDdl(RetryingClient client, String table, WaitPolicy waitPolicy) {
    this.client = client;
    this.table = table;
    this.tableName = DynamoService.NAMES.of(table);
    this.waitPolicy = waitPolicy;
    this.descriptions = new TableDescriptions(client, waitPolicy);
  }

  CloudService.Creation create(TableDef def) {
    return create(def, MOST_CREATIONS);
  }

  private CloudService.Creation create(TableDef def, int attempts) {
    refuseRegions(List.of(), def);
    CreateTableRequest request = TableParameters.table(def);
    TableDescription made;
    try {
      made = send("CreateTable", sdk -> sdk.createTable(request)).tableDescription();
    } catch (PartitaException e) {
      if (e.code() != ErrorCode.ALREADY_EXISTS) {
        throw explained(e, def.indexes());
      }
      // Another process may be making the table, or dropping it.
      if (await(now -> now.map(TableDescriptions::isUsable).orElse(true)).isEmpty()) {
        if (attempts == 1) {
          throw e;
        }
        return create(def, attempts - 1);
      }
      client.noteNew(table);
      throw CatalogChange.taken(table);
    }
    client.noteNew(table);
    Runnable ready =
        () -> {
          awaitMade(
              Optional::of,
              now ->
                  TableDescriptions.isUsable(now)
                      && now.globalSecondaryIndexes().stream()
                          .allMatch(IndexDescriptions::isFilled));
          client.noteNew(table);
          if (def.features().stream() && made.streamSpecification() == null) {
            throw ignored("the stream", "Leave the stream option out.");
          }
          if (def.features().ttl() != null) {
            setTtl(def.features().ttl(), true);
          }
        };
    return new CloudService.Creation(made.tableId(), ready);
  }

  Runnable drop() {
    String id =
        send("DeleteTable", sdk -> sdk.deleteTable(request -> request.tableName(tableName)))
            .tableDescription()
            .tableId();
    client.noteDropped(table);
    return () -> await(now -> now.filter(found -> Objects.equals(found.tableId(), id)).isEmpty());
  }

  Runnable change(TableDef before, TableDef after) {
    refuseRegions(before.features().regions(), after);
    for (IndexDef index : after.indexes()) {
      if (before.index(index.name()).isEmpty()) {
        return addIndex(after, index);
      }
    }
    for (String index : before.indexNames()) {
      if (!after.indexNames().contains(index)) {
        return dropIndex(DynamoService.NAMES.of(index));
      }
    }
    String oldTtl = before.features().ttl();
    String ttl = after.features().ttl();
    refuseMove(oldTtl, ttl);
    // One request may change either of these, but not both.
    boolean stream = after.features().stream();
    if (stream != before.features().stream()) {
      update(request -> request.streamSpecification(TableParameters.stream(stream)));
      awaitUpdate();
    }
    Runnable ready = () -> {};
    if (!Objects.equals(before.throughput(), after.throughput())) {
      provision(after);
      ready = this::awaitUpdate;
    }
    if (Objects.equals(oldTtl, ttl)) {
      return ready;
    }
    // This goes last, or a statement that failed could leave items expiring with no record of it.
    ready.run();
    setTtl(ttl != null ? ttl : requireNonNull(oldTtl), ttl != null);
    return () -> {};
  }

  private Runnable addIndex(TableDef def, IndexDef index) {
    String name = DynamoService.NAMES.of(index.name());
    if (index(descriptions.get(table), name).isPresent()) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Table %s already has an index %s. Choose another name.".formatted(table, index.name()));
    }
    TableDescription changed;
    try {
      changed =
          update(
              request ->
                  request
                      .attributeDefinitions(TableParameters.attributes(def))
                      .globalSecondaryIndexUpdates(TableParameters.addition(def, index)));
    } catch (PartitaException e) {
      throw explained(e, List.of(index));
    }
    if (index(changed, name).isEmpty()) {
      throw ignored("the new index", "Declare it in CREATE TABLE.");
    }
    return () -> awaitIndex(name);
  }

  /** The keys have passed the service's rules, so a server that refuses one is a stand-in. */
  private static PartitaException explained(PartitaException failure, List<IndexDef> indexes) {
    return indexes.stream()
        .filter(index -> index.key().isMultiAttribute())
        .filter(index -> Ascii.toLowerCase(failure.getMessage()).contains("keyschema"))
        .findFirst()
        .map(
            index ->
                ErrorCode.NOT_SUPPORTED.error(
                    "This server lacks DynamoDB's multi-attribute keys, which index %s needs. Write NULLS FIRST after a column of its sort key, and Partita derives a key instead."
                        .formatted(index.name()),
                    failure))
        .orElse(failure);
  }

  void awaitIndex(String name) {
    awaitMade(now -> index(now, name), IndexDescriptions::isFilled);
  }

  private Runnable dropIndex(String name) {
    // The service will not drop a new index until it has begun to fill it.
    TableDescription found =
        await(now -> now.flatMap(one -> index(one, name)).filter(DynamoDdl::isAllocating).isEmpty())
            .orElseGet(() -> descriptions.get(table));
    if (status(found, name) != IndexStatus.DELETING) {
      TableDescription changed =
          update(
              request -> {
                if (vectorIndex(found, name).isPresent()) {
                  request.vectorIndexUpdates(
                      VectorIndexUpdate.builder().delete(drop -> drop.indexName(name)).build());
                } else {
                  request.globalSecondaryIndexUpdates(
                      GlobalSecondaryIndexUpdate.builder()
                          .delete(drop -> drop.indexName(name))
                          .build());
                }
              });
      if (status(changed, name) == IndexStatus.ACTIVE) {
        throw ignored("the dropping of an index", "Copy the items to a table without it.");
      }
    }
    return () -> await(now -> now.map(one -> status(one, name)).isEmpty());
  }

  private static boolean isAllocating(GlobalSecondaryIndexDescription index) {
    return index.indexStatus() == IndexStatus.CREATING && !Boolean.TRUE.equals(index.backfilling());
  }

  /** That of a global or a vector index, or null if there is none. */
  private static @Nullable IndexStatus status(TableDescription table, String name) {
    return index(table, name)
        .map(GlobalSecondaryIndexDescription::indexStatus)
        .or(() -> vectorIndex(table, name).map(VectorIndexDescription::indexStatus))
        .orElse(null);
  }

  private static Optional<VectorIndexDescription> vectorIndex(TableDescription table, String name) {
    return table.vectorIndexes().stream()
        .filter(index -> index.indexName().equals(name))
        .findFirst();
  }

  private void provision(TableDef def) {
    TableDescription now = descriptions.get(table);
    Throughput old = TableDescriptions.throughput(now, now.provisionedThroughput());
    if (Objects.equals(old, def.throughput())) {
      return;
    }
    ProvisionedThroughput units = TableParameters.units(def.throughput());
    // A table cannot leave on-demand without capacities for every global index.
    List<GlobalSecondaryIndexUpdate> indexes =
        now.globalSecondaryIndexes().stream()
            .map(
                index ->
                    GlobalSecondaryIndexUpdate.builder()
                        .update(
                            one -> one.indexName(index.indexName()).provisionedThroughput(units))
                        .build())
            .toList();
    update(
        request ->
            request
                .billingMode(old == null || units == null ? TableParameters.billing(def) : null)
                .provisionedThroughput(units)
                .globalSecondaryIndexUpdates(old == null && !indexes.isEmpty() ? indexes : null));
  }

  private void refuseMove(@Nullable String before, @Nullable String after) {
    if (before != null && after != null && !before.equals(after)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "DynamoDB cannot move the ttl of table %s from %s to %s in one step. Turn it off, and set it again an hour later."
              .formatted(table, before, after));
    }
  }

  private void setTtl(String attribute, boolean on) {
    try {
      send(
          "UpdateTimeToLive",
          sdk ->
              sdk.updateTimeToLive(
                  request ->
                      request
                          .tableName(tableName)
                          .timeToLiveSpecification(
                              ttl -> ttl.attributeName(attribute).enabled(on))));
    } catch (PartitaException e) {
      if (e.code() == ErrorCode.NO_SUCH_TABLE && descriptions.find(table) != null) {
        throw ErrorCode.CONFLICT.error(
            "DynamoDB is not ready to change the ttl of table " + table + ". Try again.");
      }
      // The service refuses to turn on what is on, or off what is off.
      if (e.code() != ErrorCode.BAD_DEFINITION
          || !Objects.equals(
              descriptions.ttl(table, RetryingClient.Persistence.USUAL), on ? attribute : null)) {
        throw e;
      }
    }
  }

  private void refuseRegions(List<String> present, TableDef def) {
    if (!Set.copyOf(def.features().regions()).equals(Set.copyOf(present))) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Partita does not set the regions of a DynamoDB table. Leave that option out of table "
              + table
              + ", and add its replicas with Amazon's tools.");
    }
  }

  /** A stand-in may answer that all is well, and do nothing. */
  private PartitaException ignored(String what, String remedy) {
    return ErrorCode.NOT_SUPPORTED.error(
        "This DynamoDB server ignored %s of table %s. %s".formatted(what, table, remedy));
  }

  /** Waits until {@code done} holds of the table's description, which is empty if there is none. */
  private Optional<TableDescription> await(Predicate<Optional<TableDescription>> done) {
    for (Backoff backoff = new Backoff(waitPolicy); ; backoff.pause()) {
      Optional<TableDescription> now = Optional.ofNullable(descriptions.find(table));
      if (done.test(now)) {
        return now;
      }
    }
  }

  /** Descriptions are eventually consistent, so what was just made may be missing for a while. */
  private <T> void awaitMade(Function<TableDescription, Optional<T>> part, Predicate<T> ready) {
    long deadline = System.nanoTime() + STALE.toNanos();
    Predicate<Optional<T>> over =
        made -> made.map(ready::test).orElse(System.nanoTime() > deadline);
    if (await(now -> over.test(now.flatMap(part))).flatMap(part).isEmpty()) {
      throw ErrorCode.CONFLICT.error(
          "Another process dropped what was being made of table " + table + ". Run this again.");
    }
  }

  private void awaitUpdate() {
    await(now -> now.filter(found -> found.tableStatus() == TableStatus.UPDATING).isEmpty());
  }

  private static Optional<GlobalSecondaryIndexDescription> index(
      TableDescription table, String name) {
    return table.globalSecondaryIndexes().stream()
        .filter(index -> index.indexName().equals(name))
        .findFirst();
  }

  private TableDescription update(Consumer<UpdateTableRequest.Builder> change) {
    UpdateTableRequest request =
        UpdateTableRequest.builder().tableName(tableName).applyMutation(change).build();
    return send("UpdateTable", sdk -> sdk.updateTable(request)).tableDescription();
  }

  private <T> T send(String action, Function<DynamoDbClient, T> request) {
    return client.send(
        DynamoOperation.on(table, action, DynamoOperation.Effect.DEFINITION), waitPolicy, request);
  }
}
