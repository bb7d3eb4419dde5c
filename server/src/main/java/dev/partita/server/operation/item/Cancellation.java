package dev.partita.server.operation.item;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.protocol.ErrorWording;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.server.protocol.ThrottlingErrors;
import dev.partita.store.error.PartitaException;
import dev.partita.store.error.StoreRule;
import dev.partita.store.error.Throttling;
import dev.partita.store.error.Violation;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult.Rejected;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** A transaction's {@code TransactionCanceledException}, with a reason for each of its actions. */
public final class Cancellation {
  /** What the service finds only once a transaction is under way, and so reports as a reason. */
  private static final ImmutableSet<StoreRule> FOUND_LATE =
      Sets.immutableEnumSet(
          StoreRule.KEY_SCHEMA,
          StoreRule.KEY_MISSING,
          StoreRule.KEY_TYPE,
          StoreRule.INDEX_KEY_TYPE,
          StoreRule.UPDATED_ITEM_SIZE,
          StoreRule.PATH_WITHOUT_PARENT,
          StoreRule.OPERAND_MISSING,
          StoreRule.OPERAND_TYPE,
          StoreRule.NUMBER_OVERFLOW,
          StoreRule.NUMBER_UNDERFLOW,
          StoreRule.NUMBER_DIGITS,
          StoreRule.COLLECTION_SIZE);

  private final ServiceCall call;
  private final List<String> tables;
  private final Map<Integer, ServiceException> failures = new HashMap<>();

  /** {@code tables} has each action's table. */
  public Cancellation(ServiceCall call, List<TableDef> tables) {
    this.call = call;
    this.tables = Lists.transform(tables, TableDef::name);
  }

  /** Sends the writes, and throws if any is rejected. {@code failure} words each that is. */
  public void commit(List<Write> writes, BiFunction<Integer, Rejected, ServiceException> failure) {
    String token = call.input().text("ClientRequestToken");
    if (call.write(new WriteRequest.Transaction(writes, token)) instanceof Rejected first) {
      for (Rejected each : Iterables.concat(List.of(first), first.later())) {
        int action = (int) each.position();
        failed(action, failure.apply(action, each));
      }
      throw error();
    }
  }

  public void failed(int action, ServiceException failure) {
    failures.put(action, failure);
  }

  /** What to throw for a failure of the store: a cancellation if the service makes it one. */
  public RuntimeException of(PartitaException failure) {
    Violation violation = failure.violation();
    if (violation == null) {
      return failure;
    } else if (violation.rule() == StoreRule.REPEATED_KEY) {
      return ServiceException.validation(
          "Transaction request cannot include multiple operations on one item");
    } else if (violation.rule() == StoreRule.THROUGHPUT) {
      Throttling cause = (Throttling) violation.facts().get(0);
      // A guard table's shortage is laid to the first action.
      int action =
          failure.action() >= 0 ? failure.action() : Math.max(0, tables.indexOf(cause.table()));
      String type =
          cause.onDemand() ? "ThrottlingException" : "ProvisionedThroughputExceededException";
      failed(action, new ServiceException(type, ThrottlingErrors.message(cause)));
    } else if (failure.action() >= 0 && FOUND_LATE.contains(violation.rule())) {
      failed(failure.action(), ErrorWording.of(failure, call.region()));
    } else {
      return failure;
    }
    return error();
  }

  public ServiceException error() {
    List<String> codes = new ArrayList<>();
    List<Output> reasons = new ArrayList<>();
    for (int action = 0; action < tables.size(); action++) {
      ServiceException failure = failures.get(action);
      codes.add(failure == null ? "None" : failure.code());
      reasons.add(failure == null ? new Output().put("Code", "None") : failure.reason());
    }
    return new ServiceException(
            "TransactionCanceledException",
            "Transaction cancelled, please refer cancellation reasons for specific reasons "
                + codes)
        .with("CancellationReasons", reasons);
  }
}
