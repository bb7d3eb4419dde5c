package dev.partita.store.dynamodb;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.remote.Backoff;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.Features;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableStats;
import dev.partita.store.table.Throughput;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.BillingModeSummary;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.ListTablesRequest;
import software.amazon.awssdk.services.dynamodb.model.ListTablesResponse;
import software.amazon.awssdk.services.dynamodb.model.LocalSecondaryIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.MultiRegionConsistency;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughputDescription;
import software.amazon.awssdk.services.dynamodb.model.ReplicaDescription;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;
import software.amazon.awssdk.services.dynamodb.model.TimeToLiveDescription;
import software.amazon.awssdk.services.dynamodb.model.TimeToLiveStatus;
import software.amazon.awssdk.services.dynamodb.model.VectorIndexDescription;

/** What the service says of its tables, as definitions. */
record TableDescriptions(RetryingClient client, WaitPolicy waitPolicy) {
  private static final Duration LONGEST_CREATION = Duration.ofMinutes(5);

  List<String> list() {
    List<String> names = new ArrayList<>();
    String last = null;
    do {
      ListTablesRequest request = ListTablesRequest.builder().exclusiveStartTableName(last).build();
      ListTablesResponse reply =
          client.send(DynamoService.LISTING, waitPolicy, sdk -> sdk.listTables(request));
      names.addAll(reply.tableNames());
      last = reply.lastEvaluatedTableName();
    } while (last != null);
    return names;
  }

  /** Whatever its status, or null if there is no such table. */
  @Nullable TableDescription find(String table) {
    return client
        .send(
            DynamoOperation.on(table, "DescribeTable", DynamoOperation.Effect.READ),
            waitPolicy,
            sdk -> {
              try {
                return Optional.of(
                    sdk.describeTable(request -> request.tableName(DynamoService.NAMES.of(table)))
                        .table());
              } catch (ResourceNotFoundException e) {
                return Optional.<TableDescription>empty();
              }
            })
        .orElse(null);
  }

  TableDescription get(String table) {
    TableDescription found = find(table);
    if (found == null) {
      throw ErrorCode.NO_SUCH_TABLE.error("Table " + table + " has been dropped.");
    }
    return found;
  }

  /** Null too for a table that is being dropped. */
  @Nullable TableDef definition(String table, @Nullable TableDef recorded) {
    TableDescription found = findOnceMade(table);
    if (found == null || !isUsable(found)) {
      return null;
    }
    KeySchema key = IndexDescriptions.key(found, found.keySchema());
    TableDef declared = recorded != null && recorded.key().equals(key) ? recorded : null;
    CloudState cloud =
        declared != null && isSame(declared, found) ? declared.cloud() : CloudState.FOREIGN;
    boolean stream =
        found.streamSpecification() != null && found.streamSpecification().streamEnabled();
    String ttl = declared == null ? null : declared.features().ttl();
    if (!cloud.ttlPending()) {
      ttl = ttlOr(table, ttl);
    }
    client.noteConsistency(table, found.multiRegionConsistency() == MultiRegionConsistency.STRONG);
    IndexDescriptions indexes =
        new IndexDescriptions(found, declared == null ? List.of() : declared.indexes());
    return new TableDef(
        table,
        key,
        indexes.readable(),
        throughput(found, found.provisionedThroughput()),
        declared == null ? "" : declared.declaration(),
        new Features(stream, ttl, regions(found)),
        declared == null ? Map.of() : declared.types(),
        cloud.withUnreadable(indexes.unreadable()));
  }

  /** Those of a global table, this one first. The service may leave it out of the replicas. */
  private List<String> regions(TableDescription table) {
    List<String> all =
        Stream.concat(
                Stream.of(client.region()),
                table.replicas().stream().map(ReplicaDescription::regionName).sorted())
            .distinct()
            .toList();
    return all.size() == 1 ? List.of() : all;
  }

  /** False if the table that Partita created has given way to another with the same keys. */
  private static boolean isSame(TableDef declared, TableDescription found) {
    String id = declared.cloud().createdId();
    return id == null || id.equals(found.tableId());
  }

  /** Waits for a new table, but not for a restore or an import, which may take hours. */
  private @Nullable TableDescription findOnceMade(String table) {
    for (Backoff backoff = new Backoff(waitPolicy); ; backoff.pause()) {
      TableDescription found = find(table);
      if (found == null ? !client.isNew(table) : found.tableStatus() != TableStatus.CREATING) {
        return found;
      } else if (found != null && isSlowToMake(found)) {
        throw ErrorCode.NO_SUCH_TABLE.error(
            "Table "
                + table
                + " is still being created, as by a restore or an import. Try again once DynamoDB shows it as ACTIVE.");
      } else if (found != null) {
        client.noteNew(table);
      }
    }
  }

  private static boolean isSlowToMake(TableDescription table) {
    return table.restoreSummary() != null
        || (table.creationDateTime() != null
            && table.creationDateTime().plus(LONGEST_CREATION).isBefore(Instant.now()));
  }

  /** The service refreshes these about every six hours, and does not show its partitions. */
  TableStats stats(TableDef table) {
    TableDescription found = get(table.name());
    Map<String, TableStats.Size> sizes = new HashMap<>();
    for (LocalSecondaryIndexDescription index : found.localSecondaryIndexes()) {
      sizes.put(index.indexName(), size(index.itemCount(), index.indexSizeBytes()));
    }
    for (GlobalSecondaryIndexDescription index : found.globalSecondaryIndexes()) {
      sizes.put(index.indexName(), size(index.itemCount(), index.indexSizeBytes()));
    }
    for (VectorIndexDescription index : found.vectorIndexes()) {
      sizes.put(index.indexName(), size(index.itemCount(), index.indexSizeBytes()));
    }
    return new TableStats(
        size(found.itemCount(), found.tableSizeBytes()),
        0,
        Maps.toMap(
            table.indexNames(),
            name -> sizes.getOrDefault(DynamoService.NAMES.of(name), size(null, null))));
  }

  private static TableStats.Size size(@Nullable Long items, @Nullable Long bytes) {
    return new TableStats.Size(requireNonNullElse(items, 0L), requireNonNullElse(bytes, 0L));
  }

  /**
   * Reading a table does not depend on this, so the record serves if the service will not say. It
   * answers only some ten of these requests a second.
   */
  private @Nullable String ttlOr(String table, @Nullable String recorded) {
    try {
      return ttl(table, RetryingClient.Persistence.OPTIONAL);
    } catch (PartitaException e) {
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      return recorded;
    }
  }

  /** The attribute by which its items expire, if they do. */
  @Nullable String ttl(String table, RetryingClient.Persistence bounds) {
    TimeToLiveDescription ttl =
        client
            .send(
                DynamoOperation.on(table, "DescribeTimeToLive", DynamoOperation.Effect.READ),
                bounds,
                waitPolicy,
                sdk ->
                    sdk.describeTimeToLive(
                        request -> request.tableName(DynamoService.NAMES.of(table))))
            .timeToLiveDescription();
    TimeToLiveStatus status = ttl.timeToLiveStatus();
    return status == TimeToLiveStatus.ENABLED || status == TimeToLiveStatus.ENABLING
        ? ttl.attributeName()
        : null;
  }

  static boolean isUsable(TableDescription table) {
    return table.tableStatus() != TableStatus.CREATING
        && table.tableStatus() != TableStatus.DELETING;
  }

  static @Nullable Throughput throughput(
      TableDescription table, @Nullable ProvisionedThroughputDescription units) {
    BillingModeSummary billing = table.billingModeSummary();
    return units == null
            || (billing != null && billing.billingMode() == BillingMode.PAY_PER_REQUEST)
        ? null
        : new Throughput(units.readCapacityUnits(), units.writeCapacityUnits());
  }
}
