package dev.partita.server.operation.table;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.call.ServiceOperation;
import dev.partita.server.protocol.Arns;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.server.protocol.Shape;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.TableRules;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.Features;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TableProperties;
import dev.partita.store.table.Throughput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Creating, listing, describing, updating and deleting tables. Each change is complete when its
 * reply is sent, though that shows the status that the service would.
 */
public final class TableOperations {
  private static final int MOST_LISTED = 100;

  public static final ImmutableList<ServiceOperation> ALL =
      ImmutableList.of(
          new ServiceOperation("CreateTable", TableShapes.CREATE, TableOperations::create),
          new ServiceOperation(
              "UpdateTable", TableShapes.UPDATE, call -> description(new TableUpdate(call).run())),
          new ServiceOperation("DeleteTable", TableShapes.ON_TABLE, TableOperations::delete),
          new ServiceOperation(
              "DescribeTable",
              TableShapes.ON_TABLE,
              call ->
                  new Output()
                      .put("Table", new TableDescriber(call, table(call)).describe("ACTIVE"))),
          new ServiceOperation(
              "ListTables",
              Shape.object()
                  .optional("Limit", Shape.number().atLeast(1).atMost(MOST_LISTED))
                  .optional("ExclusiveStartTableName", Shape.name(3)),
              TableOperations::list));

  private TableOperations() {}

  private static Output description(Output table) {
    return new Output().put("TableDescription", table);
  }

  static String tableName(ServiceCall call) {
    String name = call.input().text("TableName");
    if (name == null) {
      throw ServiceException.validation(
          "The parameter 'TableName' is required but was not present in the request");
    }
    return Arns.tableName(name);
  }

  /** The table that a call on its definition names. */
  static TableDef table(ServiceCall call) {
    TableDef table = call.findTable(tableName(call));
    if (table == null) {
      throw ServiceException.notFound("Table: " + tableName(call) + " not found");
    }
    return table;
  }

  private static Output create(ServiceCall call) {
    TableDef table = parse(tableName(call), call.input());
    Output reply = new Output();
    call.define(
        changes -> {
          changes.together(
              () -> {
                changes.create(table);
                changes.configure(table.name(), initial -> properties(call, table, initial));
              });
          reply.putAll(description(new TableDescriber(call, table).describe("CREATING")));
        });
    return reply;
  }

  private static TableDef parse(String name, Input in) {
    Throughput throughput =
        CapacitySettings.ofTable(in, in.is("BillingMode", "PAY_PER_REQUEST"), null);
    KeyDefinitions definitions = new KeyDefinitions(in);
    KeySchema key = definitions.tableKey(in);
    List<IndexDef> indexes = new ArrayList<>();
    for (IndexDef.Kind kind : IndexDef.Kind.values()) {
      String member =
          kind == IndexDef.Kind.LOCAL ? "LocalSecondaryIndexes" : "GlobalSecondaryIndexes";
      if (in.has(member) && in.objects(member).isEmpty()) {
        throw ServiceException.invalidParameter("List of " + member + " is empty");
      }
      in.objects(member).forEach(index -> indexes.add(definitions.index(index, kind)));
    }
    Features features =
        new Features(in.object("StreamSpecification").flag("StreamEnabled"), null, List.of());
    TableDef table =
        new TableDef(name, key, indexes, throughput, "", features, Map.of(), CloudState.FOREIGN);
    TableRules.checkShape(Limits.DYNAMODB, table);
    definitions.checkWellFormed();
    definitions.checkAllUsed(!indexes.isEmpty());
    CapacitySettings.checkProvisioned(table, indexes);
    return table;
  }

  private static TableProperties properties(
      ServiceCall call, TableDef table, TableProperties initial) {
    Input in = call.input();
    TableProperties properties = TableNotes.with(initial, in);
    for (Input owner : Iterables.concat(List.of(in), in.objects("GlobalSecondaryIndexes"))) {
      properties = CapacitySettings.withBounds(properties, owner, table.throughput() == null);
    }
    String policy = in.text("ResourcePolicy");
    return ResourceOperations.withTags(
        policy == null ? properties : ResourceOperations.withPolicy(call, properties, policy),
        in.objects("Tags"));
  }

  private static Output delete(ServiceCall call) {
    TableDef table = table(call);
    Output last = new TableDescriber(call, table).describe("DELETING");
    if (table.declaration().isEmpty()) {
      call.define(changes -> changes.alter(new CatalogChange.DropTable(table.name())));
    } else {
      call.defineInSql(table, name -> "DROP TABLE " + name);
    }
    return description(last);
  }

  private static Output list(ServiceCall call) {
    String start = requireNonNullElse(call.input().text("ExclusiveStartTableName"), "");
    List<String> rest =
        call.tableNames().stream().filter(name -> name.compareTo(start) > 0).toList();
    List<String> page =
        rest.subList(0, (int) Math.min(rest.size(), call.input().number("Limit", MOST_LISTED)));
    return new Output()
        .put("TableNames", page)
        .put("LastEvaluatedTableName", page.size() < rest.size() ? Iterables.getLast(page) : null);
  }
}
