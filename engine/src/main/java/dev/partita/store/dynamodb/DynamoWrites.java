package dev.partita.store.dynamodb;

import static dev.partita.store.dynamodb.ReportedCapacity.BY_INDEX;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.expression.Conditions;
import dev.partita.store.item.Item;
import dev.partita.store.item.Path;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.WriteRules;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemResponse;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;

/** Sends write requests, and works out what a rejected one met and cost. */
final class DynamoWrites {
  private static final int MOST_RACES = 5;
  private static final String TRANSACTION = "TransactWriteItems";

  /** The service bounds a batch's JSON. A tenth is left for table names and the keys of deletes. */
  private static final long BATCH_ITEMS_WIRE_BYTES =
      Limits.DYNAMODB.get(Limit.BATCH_BYTES) * 9 / 10;

  private final RetryingClient client;

  private final boolean isAmazon;

  /** The operations whose false conditions have come with an item. Not every stand-in sends it. */
  private final Set<String> returningFound = ConcurrentHashMap.newKeySet();

  DynamoWrites(RetryingClient client) {
    this.client = client;
    this.isAmazon = client.isAmazon();
  }

  WriteResult write(
      Function<String, TableDef> tables, WriteRequest request, WaitPolicy waitPolicy) {
    Function<Write, WriteParameters> prepare =
        write -> new WriteParameters(tables.apply(write.table()), write);
    return switch (request.kind()) {
      case SINGLE -> {
        WriteParameters action = prepare.apply(((WriteRequest.Single) request).write());
        yield settled(List.of(action), () -> sendAlone(action, waitPolicy));
      }
      case BATCH ->
          sendBatch(
              ((WriteRequest.Batch) request).writes().stream().map(prepare).toList(), waitPolicy);
      case TRANSACTION -> {
        WriteRequest.Transaction transaction = (WriteRequest.Transaction) request;
        List<WriteParameters> actions = transaction.writes().stream().map(prepare).toList();
        yield settled(actions, () -> sendTransaction(actions, transaction.token(), waitPolicy));
      }
      case BULK -> throw WriteRules.noBulkWrites();
    };
  }

  /** Where the item found took a read of its own, it may since have come to meet the condition. */
  private static WriteResult settled(List<WriteParameters> actions, Supplier<WriteResult> attempt) {
    Capacity lost = Capacity.NONE;
    for (int races = 0; races < MOST_RACES; races++) {
      WriteResult result = attempt.get();
      Capacity used = lost.plus(result.used());
      if (result instanceof WriteResult.Applied applied) {
        return new WriteResult.Applied(applied.item(), List.of(), used);
      }
      WriteResult.Rejected rejected = (WriteResult.Rejected) result;
      if (!actions.get((int) rejected.position()).write.condition().holds(rejected.found())) {
        return new WriteResult.Rejected(rejected.position(), rejected.found(), used);
      }
      lost = used;
    }
    throw ErrorCode.CONFLICT.error(
        "DynamoDB kept rejecting a write whose condition holds for the item that it returns."
            + " Run it again, unless the server is a stand-in that cannot compare documents.");
  }

  private WriteResult sendAlone(WriteParameters action, WaitPolicy waitPolicy) {
    try {
      DynamoOperation call =
          call(action.operation(), List.of(action), DynamoOperation.Effect.WRITE);
      WriteParameters.Reply reply = client.send(call, waitPolicy, action::sendAlone);
      Item item = AttributeValues.find(reply.item());
      return new WriteResult.Applied(
          item,
          List.of(),
          ReportedCapacity.ofWrite(
              Stream.ofNullable(reply.billed()).toList(),
              List.of(action),
              action.price(item, action.stored(), false)));
    } catch (ConditionalCheckFailedException e) {
      return rejected(0, action, e.item(), false, Capacity.NONE, waitPolicy);
    }
  }

  /** Those that one request has no room for come back as unprocessed. */
  private WriteResult sendBatch(List<WriteParameters> all, WaitPolicy waitPolicy) {
    List<WriteParameters> actions = all.subList(0, fitting(all));
    var requests =
        actions.stream()
            .collect(
                Collectors.groupingBy(
                    action -> action.tableName,
                    Collectors.mapping(WriteParameters::inBatch, Collectors.toList())));
    BatchWriteItemResponse reply =
        client.sendBatch(
            call("BatchWriteItem", actions, DynamoOperation.Effect.OVERWRITE),
            waitPolicy,
            sdk ->
                sdk.batchWriteItem(
                    batch -> batch.requestItems(requests).returnConsumedCapacity(BY_INDEX)),
            answer -> answer.unprocessedItems().values().stream().mapToInt(List::size).sum(),
            actions.size());
    Map<Boolean, List<WriteParameters>> left =
        actions.stream().collect(Collectors.partitioningBy(action -> isLeft(action, reply)));
    return new WriteResult.Applied(
        null,
        Stream.concat(requireNonNull(left.get(true)).stream(), all.stream().skip(actions.size()))
            .map(action -> action.write)
            .toList(),
        ReportedCapacity.ofWrite(
            reply.consumedCapacity(), actions, price(requireNonNull(left.get(false)), false)));
  }

  /** How many of the first actions go in one request. */
  private static int fitting(List<WriteParameters> actions) {
    long bytes = 0;
    for (int count = 0; count < actions.size(); count++) {
      Item item = actions.get(count).stored();
      bytes += item == null ? 0 : AttributeValues.wireBytes(item.toMap());
      if (bytes > BATCH_ITEMS_WIRE_BYTES) {
        return Math.max(1, count);
      }
    }
    return actions.size();
  }

  private static boolean isLeft(WriteParameters action, BatchWriteItemResponse reply) {
    return reply.unprocessedItems().getOrDefault(action.tableName, List.of()).stream()
        .map(
            left ->
                left.putRequest() != null ? left.putRequest().item() : left.deleteRequest().key())
        .map(item -> AttributeValues.item(Maps.filterKeys(item, action.table.key()::has)))
        .anyMatch(key -> action.table.key().of(key).equals(action.key));
  }

  private WriteResult sendTransaction(
      List<WriteParameters> actions, @Nullable String token, WaitPolicy waitPolicy) {
    TransactWriteItemsRequest request =
        TransactWriteItemsRequest.builder()
            .transactItems(actions.stream().map(WriteParameters::inTransaction).toList())
            .clientRequestToken(token != null ? token : UUID.randomUUID().toString())
            .returnConsumedCapacity(BY_INDEX)
            .build();
    try {
      TransactWriteItemsResponse reply =
          client.send(
              call(TRANSACTION, actions, DynamoOperation.Effect.WRITE_ONCE),
              waitPolicy,
              sdk -> sdk.transactWriteItems(request));
      return new WriteResult.Applied(
          null,
          List.of(),
          ReportedCapacity.ofWrite(reply.consumedCapacity(), actions, price(actions, true)));
    } catch (TransactionCanceledException e) {
      int first = Iterables.indexOf(e.cancellationReasons(), DynamoErrors::isFalseCondition);
      WriteParameters failed = actions.get(first);
      Capacity others = price(actions.stream().filter(action -> action != failed).toList(), true);
      return rejected(
          first, failed, e.cancellationReasons().get(first).item(), true, others, waitPolicy);
    }
  }

  /** The service reports no capacity for a false condition, so it is worked out. */
  private WriteResult rejected(
      int position,
      WriteParameters action,
      Map<String, AttributeValue> returned,
      boolean transactional,
      Capacity others,
      WaitPolicy waitPolicy) {
    Item found = AttributeValues.find(returned);
    Capacity reading = Capacity.NONE;
    String operation = transactional ? TRANSACTION : action.operation();
    if (found != null) {
      returningFound.add(operation);
    } else if (!isKnownAbsent(action, isAmazon || returningFound.contains(operation))) {
      Read get = new Read.Get(action.table.name(), action.key, Consistency.STRONG);
      Page page = new DynamoReads(client, action.table, get, waitPolicy).page();
      found = page.item();
      reading = page.used();
    }
    Capacity writing =
        new Capacity.Builder().add(others).add(action.price(found, null, transactional)).build(1);
    return new WriteResult.Rejected(position, found, reading.plus(writing));
  }

  /** Whether a false condition that came with no item must have met none. */
  private static boolean isKnownAbsent(WriteParameters action, boolean wouldHaveCome) {
    Condition condition = action.write.condition();
    KeySchema key = action.table.key();
    boolean anyItemPasses =
        Conditions.paths(condition).stream().map(Path::attribute).allMatch(key::has)
            && condition.holds(key.toItem(action.key));
    return !condition.holds(null) && (wouldHaveCome || anyItemPasses);
  }

  /** The least that these cost, since the items that they meet are unknown. */
  private static Capacity price(List<WriteParameters> actions, boolean transactional) {
    return actions.stream()
        .map(one -> one.price(null, one.stored(), transactional))
        .reduce(Capacity.NONE, Capacity::plus);
  }

  private static DynamoOperation call(
      String operation, List<WriteParameters> actions, DynamoOperation.Effect effect) {
    return new DynamoOperation(
        operation, actions.stream().map(action -> action.table.name()).distinct().toList(), effect);
  }
}
