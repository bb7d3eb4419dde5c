package dev.partita.server.operation.item;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.call.ServiceOperation;
import dev.partita.server.expression.RequestExpressions;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.server.protocol.Shape;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.error.StoreRule;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Value;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.ReadRules;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * BatchGetItem and BatchWriteItem. A batch that is throttled is sent again item by item, and what
 * does not get through then is returned as unprocessed. It fails only if nothing gets through.
 */
public final class BatchOperations {
  private static final String REQUESTS = "RequestItems";
  private static final long MOST_KEYS = Limits.DYNAMODB.get(Limit.BATCH_GET_KEYS);
  private static final long MOST_WRITES = Limits.DYNAMODB.get(Limit.BATCH_WRITE_ITEMS);

  private static final Shape GETS =
      Shape.object()
          .required("Keys", Shape.listOf(Shape.object()).length(1, MOST_KEYS).terse())
          .optional("AttributesToGet", ItemShapes.ATTRIBUTES_TO_GET);
  private static final Shape WRITE =
      Shape.object()
          .optional("PutRequest", Shape.object().required("Item", Shape.object()))
          .optional("DeleteRequest", Shape.object().required("Key", Shape.object()));

  public static final ImmutableList<ServiceOperation> ALL =
      ImmutableList.of(
          new ServiceOperation(
              "BatchGetItem",
              ItemShapes.ON_TABLES.optional(REQUESTS, Shape.mapOf(GETS)),
              BatchOperations::get),
          new ServiceOperation(
              "BatchWriteItem",
              ItemShapes.ON_TABLES
                  .optional("ReturnItemCollectionMetrics", ItemShapes.METRICS)
                  .optional(REQUESTS, Shape.mapOf(Shape.listOf(WRITE)).valueLength(1, MOST_WRITES)),
              BatchOperations::write));

  /** One table's part of a batch get, under the name or the ARN that the caller gave. */
  private record Gets(
      String label, Input request, TableDef table, RequestExpressions expressions, List<Key> keys) {
    Read.BatchGet of(List<Key> some) {
      return new Read.BatchGet(
          table.name(), some, SingleItemOperations.consistency(request), Selection.ALL);
    }
  }

  /** One write of a batch, and the request that asked for it. */
  private record Entry(Input request, ItemAction action) {}

  private final ServiceCall call;
  private @Nullable PartitaException throttling;
  private long bytesRead;

  private BatchOperations(ServiceCall call) {
    this.call = call;
  }

  /** The request's items by table, of which {@code count} tells how many a table has. */
  private static Input requests(
      ServiceCall call, long most, BiFunction<Input, String, Integer> count) {
    Input requests = call.input().object(REQUESTS);
    if (requests.members().isEmpty()) {
      throw ServiceException.validation(
          "The requestItems parameter is required for " + call.operation());
    } else if (requests.members().keySet().stream()
            .mapToInt(table -> count.apply(requests, table))
            .sum()
        > most) {
      throw ServiceException.validation(
          "Too many items requested for the " + call.operation() + " call");
    }
    return requests;
  }

  private static Output get(ServiceCall call) {
    Input requests =
        requests(call, MOST_KEYS, (all, table) -> all.object(table).objects("Keys").size());
    List<Gets> parts =
        requests.members().keySet().stream()
            .map(label -> parseGets(call, label, requests.object(label)))
            .toList();
    BatchOperations batch = new BatchOperations(call);
    Output responses = new Output();
    Output unprocessed = new Output();
    for (Gets part : parts) {
      List<Item> items = new ArrayList<>();
      List<Key> left = new ArrayList<>();
      batch.read(part, part.keys, items, left);
      responses.put(
          part.label,
          Lists.transform(
              items, item -> part.expressions.projected(ServiceCall.visible(part.table, item))));
      if (!left.isEmpty()) {
        Output again = new Output();
        part.request.members().forEach(again::put);
        unprocessed.put(
            part.label, again.put("Keys", Lists.transform(left, part.table.key()::toItem)));
      }
    }
    batch.failIfNothingGotThrough();
    return new Output()
        .put("Responses", responses)
        .put("UnprocessedKeys", unprocessed)
        .put("ConsumedCapacity", ItemReplies.capacities(call, false));
  }

  private static Gets parseGets(ServiceCall call, String label, Input request) {
    RequestExpressions expressions =
        RequestExpressions.parse(request, RequestExpressions.Part.PROJECTION);
    List<Item> keys = request.objects("Keys").stream().map(Input::toItem).toList();
    TableDef table = call.table(label);
    expressions.checkKeysAreWhole(table);
    Gets gets =
        new Gets(
            label,
            request,
            table,
            expressions,
            keys.stream().map(key -> ItemRules.keyOf(table, key)).toList());
    ReadRules.check(call.limits(), table, gets.of(gets.keys));
    return gets;
  }

  private void read(Gets part, List<Key> keys, List<Item> items, List<Key> left) {
    Page page =
        bytesRead >= call.limits().get(Limit.BATCH_BYTES)
            ? null
            : unlessThrottled(() -> call.read(part.of(keys)));
    if (page != null) {
      items.addAll(page.items());
      left.addAll(page.unprocessed());
      bytesRead += page.bytesRead();
    } else if (keys.size() == 1) {
      left.addAll(keys);
    } else {
      keys.forEach(key -> read(part, List.of(key), items, left));
    }
  }

  private static Output write(ServiceCall call) {
    Input requests = requests(call, MOST_WRITES, (all, table) -> all.objects(table).size());
    List<Entry> entries = new ArrayList<>();
    for (String label : requests.members().keySet()) {
      requests
          .objects(label)
          .forEach(request -> entries.add(new Entry(request, parseWrite(label, request))));
    }
    BatchOperations batch = new BatchOperations(call);
    List<Write> made = new ArrayList<>();
    Map<String, List<Value>> left = new LinkedHashMap<>();
    batch.write(entries, made, left);
    batch.failIfNothingGotThrough();
    Output unprocessed = new Output();
    left.forEach(unprocessed::put);
    return new Output()
        .put("UnprocessedItems", unprocessed)
        .put("ConsumedCapacity", ItemReplies.capacities(call, false))
        .put("ItemCollectionMetrics", ItemReplies.collections(call, made));
  }

  private static ItemAction parseWrite(String table, Input request) {
    boolean puts = request.has("PutRequest");
    if (puts == request.has("DeleteRequest")) {
      throw ServiceException.validation(
          "Supplied AttributeValue has more than one datatypes set, must contain exactly one of the supported datatypes");
    }
    return ItemAction.parse(
        puts ? Write.Kind.PUT : Write.Kind.DELETE,
        table,
        request.object(puts ? "PutRequest" : "DeleteRequest"));
  }

  private void write(List<Entry> entries, List<Write> made, Map<String, List<Value>> left) {
    List<Write> writes =
        entries.stream()
            .map(entry -> entry.action.toWrite(call, call.table(entry.action.tableName())))
            .toList();
    if (send(writes)) {
      made.addAll(writes);
    } else if (entries.size() == 1) {
      left.computeIfAbsent(entries.get(0).action.tableName(), label -> new ArrayList<>())
          .add(new MapValue(entries.get(0).request.members()));
    } else {
      entries.forEach(entry -> write(List.of(entry), made, left));
    }
  }

  /** False if the writes are left unprocessed. */
  private boolean send(List<Write> writes) {
    try {
      return unlessThrottled(() -> call.write(new WriteRequest.Batch(writes))) != null;
    } catch (PartitaException e) {
      if (throttling != null && e.code() == ErrorCode.CHECK) {
        // Others may be stored by now, and this one may only lack its parent. Sent again, it tells.
        return false;
      }
      // In a batch, the service words any fault in an item's key as it does for a key alone.
      throw e.breaks(StoreRule.KEY_MISSING) || e.breaks(StoreRule.KEY_TYPE)
          ? e.breaking(StoreRule.KEY_SCHEMA)
          : e;
    }
  }

  private <T> @Nullable T unlessThrottled(Supplier<T> request) {
    try {
      return request.get();
    } catch (PartitaException e) {
      if (!e.breaks(StoreRule.THROUGHPUT)) {
        throw e;
      }
      throttling = e;
      return null;
    }
  }

  private void failIfNothingGotThrough() {
    if (throttling != null && call.used().requests() == 0) {
      throw throttling;
    }
  }
}
