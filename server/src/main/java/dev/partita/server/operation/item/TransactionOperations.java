package dev.partita.server.operation.item;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.call.ServiceOperation;
import dev.partita.server.expression.RequestExpressions;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.server.protocol.Shape;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.WriteRules;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** TransactGetItems and TransactWriteItems. */
public final class TransactionOperations {
  private static final String ACTIONS = "TransactItems";
  private static final long MOST_ACTIONS = Limits.DYNAMODB.get(Limit.TRANSACTION_ITEMS);
  private static final ImmutableMap<String, Write.Kind> KINDS =
      ImmutableMap.of(
          "ConditionCheck",
          Write.Kind.CHECK,
          "Put",
          Write.Kind.PUT,
          "Delete",
          Write.Kind.DELETE,
          "Update",
          Write.Kind.UPDATE);

  private static final Shape ACTION =
      Shape.object()
          .required("TableName", Shape.name(1))
          .optional("ReturnValuesOnConditionCheckFailure", ItemShapes.ON_FAILURE);
  private static final Shape KEYED = ACTION.required("Key", Shape.object());
  private static final Shape WRITE =
      Shape.object()
          .optional("ConditionCheck", KEYED.required("ConditionExpression", Shape.text()))
          .optional("Put", ACTION.required("Item", Shape.object()))
          .optional("Delete", KEYED)
          .optional("Update", KEYED.required("UpdateExpression", Shape.text()));

  public static final ImmutableList<ServiceOperation> ALL =
      ImmutableList.of(
          new ServiceOperation(
              "TransactGetItems",
              ItemShapes.ON_TABLES.required(
                  ACTIONS,
                  Shape.listOf(Shape.object().required("Get", KEYED)).length(1, MOST_ACTIONS)),
              TransactionOperations::get),
          new ServiceOperation(
              "TransactWriteItems",
              ItemShapes.ON_TABLES
                  .required(ACTIONS, Shape.listOf(WRITE).length(1, MOST_ACTIONS))
                  .optional("ReturnItemCollectionMetrics", ItemShapes.METRICS)
                  .optional("ClientRequestToken", ItemShapes.TOKEN),
              TransactionOperations::write));

  private TransactionOperations() {}

  private static Output get(ServiceCall call) {
    List<Input> gets =
        Lists.transform(call.input().objects(ACTIONS), action -> action.object("Get"));
    List<Item> keys = gets.stream().map(get -> get.object("Key").toItem()).toList();
    List<RequestExpressions> expressions =
        gets.stream()
            .map(get -> RequestExpressions.parse(get, RequestExpressions.Part.PROJECTION))
            .toList();
    List<TableDef> tables =
        gets.stream().map(get -> call.table(get.requiredText("TableName"))).toList();
    List<Output> responses = new ArrayList<>();
    for (Page page : read(call, tables, keys)) {
      int i = responses.size();
      responses.add(ItemReplies.got(tables.get(i), expressions.get(i), page));
    }
    return new Output()
        .put("Responses", responses)
        .put("ConsumedCapacity", ItemReplies.capacities(call, true));
  }

  /** Gets each key of its table in one read transaction. */
  public static List<Page> read(ServiceCall call, List<TableDef> tables, List<Item> keys) {
    try {
      Set<Read> seen = new HashSet<>();
      List<Read> gets =
          forEachAction(
              tables.size(),
              i -> {
                Read.Get get =
                    new Read.Get(
                        tables.get(i).name(),
                        ItemRules.keyOf(tables.get(i), keys.get(i)),
                        Consistency.TRANSACTIONAL);
                if (!seen.add(get)) {
                  throw WriteRules.repeatedKey("A read transaction", tables.get(i), get.key());
                }
                return get;
              });
      List<Page> pages =
          call.atOneMoment(() -> forEachAction(gets.size(), i -> call.read(gets.get(i))));
      WriteRules.checkTransactionBytes(
          call.limits(), pages.stream().mapToLong(Page::bytesRead).sum());
      return pages;
    } catch (PartitaException e) {
      throw new Cancellation(call, tables).of(e);
    }
  }

  private static Output write(ServiceCall call) {
    List<ItemAction> actions =
        call.input().objects(ACTIONS).stream().map(TransactionOperations::parse).toList();
    List<TableDef> tables = actions.stream().map(action -> call.table(action.tableName())).toList();
    Cancellation cancellation = new Cancellation(call, tables);
    try {
      List<Write> writes =
          forEachAction(actions.size(), i -> actions.get(i).toWrite(call, tables.get(i)));
      cancellation.commit(
          writes,
          (i, each) -> ItemReplies.conditionFailed(actions.get(i).input(), tables.get(i), each));
      return new Output()
          .put("ConsumedCapacity", ItemReplies.capacities(call, true))
          .put("ItemCollectionMetrics", ItemReplies.collections(call, writes));
    } catch (PartitaException e) {
      throw cancellation.of(e);
    }
  }

  private static ItemAction parse(Input action) {
    List<String> given = KINDS.keySet().stream().filter(action::has).toList();
    if (given.size() != 1) {
      throw ServiceException.validation(
          "TransactItems can only contain one of Check, Put, Update or Delete");
    }
    return ItemAction.parse(requireNonNull(KINDS.get(given.get(0))), action.object(given.get(0)));
  }

  private static <T> List<T> forEachAction(int count, Function<Integer, T> step) {
    List<T> results = new ArrayList<>();
    try {
      while (results.size() < count) {
        results.add(step.apply(results.size()));
      }
    } catch (PartitaException e) {
      throw e.inAction(results.size());
    }
    return results;
  }
}
