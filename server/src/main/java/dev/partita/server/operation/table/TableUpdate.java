package dev.partita.server.operation.table;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.call.TableChanges;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.sql.parse.Parser;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.Features;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableProperties;
import dev.partita.store.table.Throughput;
import dev.partita.store.table.ThroughputBounds;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One UpdateTable. All of it is checked before any of it is done. */
final class TableUpdate {
  private static final ImmutableList<String> CHANGES =
      ImmutableList.of(
          "ProvisionedThroughput",
          "BillingMode",
          "StreamSpecification",
          "GlobalSecondaryIndexUpdates",
          "SSESpecification",
          "TableClass",
          "DeletionProtectionEnabled",
          "OnDemandThroughput",
          "WarmThroughput");

  private final ServiceCall call;
  private final Input in;
  private final List<Input> creations;
  private final List<Input> updates;
  private final List<Input> deletions;
  private boolean deletedInSql;

  /** The table as it is to be, and the change to all of it but its indexes. */
  private record CheckedUpdate(
      CatalogChange.UpdateTable update, TableDef planned, TableProperties properties) {}

  TableUpdate(ServiceCall call) {
    this.call = call;
    this.in = call.input();
    this.creations = actions("Create");
    this.updates = actions("Update");
    this.deletions = actions("Delete");
  }

  private List<Input> actions(String kind) {
    return in.objects("GlobalSecondaryIndexUpdates").stream()
        .filter(each -> each.has(kind))
        .map(each -> each.object(kind))
        .toList();
  }

  private static String nameOf(Input action) {
    return action.requiredText("IndexName");
  }

  /** Returns the table's description. */
  Output run() {
    checkRequest();
    TableDef table = TableOperations.table(call);
    if (!deletions.isEmpty() && !table.declaration().isEmpty()) {
      // SQL takes the index's derived attributes out, and keeps one that a view needs.
      call.define(this::plan);
      call.defineInSql(
          table, name -> "DROP INDEX " + Parser.quote(nameOf(deletions.get(0))) + " ON " + name);
      deletedInSql = true;
    }
    call.define(this::apply);
    return new TableDescriber(call, TableOperations.table(call)).describe("UPDATING");
  }

  private void checkRequest() {
    TableOperations.tableName(call);
    List<Input> actions = ImmutableList.copyOf(Iterables.concat(creations, updates, deletions));
    if (CHANGES.stream().noneMatch(in::has)) {
      throw ServiceException.validation(
          "At least one of ProvisionedThroughput, BillingMode, UpdateStreamEnabled, GlobalSecondaryIndexUpdates or SSESpecification or ReplicaUpdates is required");
    } else if (actions.size() < in.objects("GlobalSecondaryIndexUpdates").size()) {
      throw ServiceException.invalidParameter(
          "One of GlobalSecondaryIndexUpdate.Update, GlobalSecondaryIndexUpdate.Create, GlobalSecondaryIndexUpdate.Delete must not be null");
    }
    Set<String> seen = new HashSet<>();
    for (Input action : actions) {
      if (!seen.add(nameOf(action))) {
        throw ServiceException.invalidParameter(
            "Only one global secondary index update per index is allowed simultaneously. Index: "
                + nameOf(action));
      }
    }
    if (creations.size() + deletions.size() > 1) {
      throw new ServiceException(
          "LimitExceededException",
          "Subscriber limit exceeded: Only 1 online index can be created or deleted simultaneously per table");
    }
  }

  private CheckedUpdate plan(TableChanges changes) {
    TableDef old = TableOperations.table(call);
    String name = old.name();
    CatalogChange.UpdateTable update =
        new CatalogChange.UpdateTable(
            name, false, throughput(old), null, old.declaration(), features(old), null);
    TableDef planned = withIndexes(old, update.applyTo(old));
    changes.check(planned);
    TableProperties properties =
        CapacityHistory.record(properties(planned), old, planned, call.simulation().now());
    changes.check(name, properties);
    return new CheckedUpdate(update, planned, properties);
  }

  private void apply(TableChanges changes) {
    TableDef old = TableOperations.table(call);
    String name = old.name();
    CheckedUpdate checked = plan(changes);
    TableDef planned = checked.planned;
    // First, since only this can still fail: on an item whose attribute cannot be its key.
    for (Input action : creations) {
      changes.alter(
          new CatalogChange.CreateIndex(
              name, planned.requireIndex(nameOf(action)), planned.declaration().isEmpty()));
    }
    changes.together(
        () -> {
          changes.alter(checked.update);
          for (TableDef guards : DeclaredColumns.guardTables(old)) {
            changes.alter(
                new CatalogChange.UpdateTable(
                    guards.name(),
                    false,
                    planned.throughput(),
                    null,
                    guards.declaration(),
                    null,
                    null));
          }
          for (Input action : updates) {
            Throughput units = CapacitySettings.throughput(action);
            if (units != null) {
              changes.provision(name, nameOf(action), units);
            }
          }
          if (!deletedInSql) {
            deletions.forEach(
                action -> changes.alter(new CatalogChange.DropIndex(name, nameOf(action))));
          }
          changes.configure(name, unused -> checked.properties);
        });
  }

  private @Nullable Throughput throughput(TableDef old) {
    Throughput current = old.throughput();
    boolean onDemand =
        in.has("BillingMode") ? in.is("BillingMode", "PAY_PER_REQUEST") : current == null;
    if (!onDemand && current == null && !in.has("ProvisionedThroughput")) {
      throw ServiceException.invalidParameter(
          "ProvisionedThroughput must be specified when BillingMode is PROVISIONED");
    }
    Throughput next = CapacitySettings.ofTable(in, onDemand, current);
    if (next != null
        && next.equals(current)
        && in.has("ProvisionedThroughput")
        && !in.has("GlobalSecondaryIndexUpdates")) {
      throw ServiceException.validation(
          ("The provisioned throughput for the table will not change. The requested value equals the current value. Current ReadCapacityUnits provisioned for the table: %1$d. Requested ReadCapacityUnits: %1$d. "
                  + "Current WriteCapacityUnits provisioned for the table: %2$d. Requested WriteCapacityUnits: %2$d. Refer to the Amazon DynamoDB Developer Guide for current limits and how to request higher limits.")
              .formatted(next.readUnits(), next.writeUnits()));
    } else if (!Objects.equals(next, current) && !creations.isEmpty()) {
      throw ServiceException.validation(
          "You cannot create or delete index while updating table IOPS");
    }
    return next;
  }

  private Features features(TableDef old) {
    Features current = old.features();
    if (!in.has("StreamSpecification")) {
      return current;
    }
    boolean stream = in.object("StreamSpecification").flag("StreamEnabled");
    if (stream == current.stream()) {
      throw ServiceException.validation(
          (stream
                  ? "Table already has an enabled stream: TableName: "
                  : "Table has no stream to disable: TableName: ")
              + old.name());
    }
    return new Features(stream, current.ttl(), current.regions());
  }

  private TableDef withIndexes(TableDef old, TableDef table) {
    Map<String, IndexDef> indexes =
        new LinkedHashMap<>(Maps.uniqueIndex(table.indexes(), IndexDef::name));
    if (!deletedInSql) {
      deletions.forEach(action -> indexes.remove(global(table, action).name()));
    }
    for (Input action : updates) {
      IndexDef index = global(table, action);
      Throughput units = CapacitySettings.throughput(action);
      indexes.put(
          index.name(),
          units == null
              ? index
              : new IndexDef(index.name(), index.kind(), index.key(), index.included(), units));
    }
    if (old.throughput() == null) {
      CapacitySettings.checkProvisioned(table, List.copyOf(indexes.values()));
    }
    for (Input action : creations) {
      if (indexes.containsKey(nameOf(action))) {
        throw ServiceException.validation("Attempting to create an index which already exists");
      }
      KeyDefinitions definitions = new KeyDefinitions(in);
      IndexDef index = definitions.index(action, IndexDef.Kind.GLOBAL);
      definitions.checkWellFormed();
      CapacitySettings.checkProvisioned(table, List.of(index));
      DeclaredColumns.checkIndex(table, index);
      indexes.put(index.name(), index);
    }
    return table.withIndexes(List.copyOf(indexes.values()));
  }

  private static IndexDef global(TableDef table, Input action) {
    return table
        .index(nameOf(action))
        .filter(IndexDef::isGlobal)
        .orElseThrow(
            () ->
                ServiceException.notFound(
                    "Index " + nameOf(action) + " for table " + table.name()));
  }

  private TableProperties properties(TableDef planned) {
    TableProperties next =
        TableNotes.with(call.simulation().tables().properties(planned.name()), in);
    for (Input owner : Iterables.concat(List.of(in), updates, creations)) {
      next = CapacitySettings.withBounds(next, owner, planned.throughput() == null);
    }
    for (Input action : deletions) {
      next = next.withBounds(nameOf(action), ThroughputBounds.NONE);
    }
    return next;
  }
}
