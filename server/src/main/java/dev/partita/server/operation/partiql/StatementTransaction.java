package dev.partita.server.operation.partiql;

import static dev.partita.server.protocol.ServiceException.validation;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.operation.item.Cancellation;
import dev.partita.server.operation.item.ItemReplies;
import dev.partita.server.operation.item.TransactionOperations;
import dev.partita.server.partiql.PartiqlStatement;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Value;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** ExecuteTransaction: gets that see one moment, or writes that are made all or none. */
record StatementTransaction(ServiceCall call) {
  Output run() {
    List<Input> inputs = call.input().objects("TransactStatements");
    List<List<Value>> parameters = inputs.stream().map(StatementRequest::parameters).toList();
    List<PartiqlStatement> statements =
        validated(inputs.size(), i -> parse(inputs.get(i), parameters.get(i)));
    long reads = statements.stream().filter(PartiqlStatement.Select.class::isInstance).count();
    if (reads > 0 && reads < statements.size()) {
      throw validation(
          "ExecuteTransaction API does not support both read and write operations in the same request.");
    }
    List<StatementRequest> requests =
        validated(inputs.size(), i -> StatementRequest.of(call, inputs.get(i), statements.get(i)));
    return new Output()
        .put("Responses", reads > 0 ? read(requests) : write(requests))
        .put("ConsumedCapacity", ItemReplies.capacities(call, true));
  }

  private static PartiqlStatement parse(Input input, List<Value> parameters) {
    PartiqlStatement statement = StatementRequest.parse(input, parameters);
    if (statement.returning() != null) {
      throw validation("RETURNING clause is not supported in ExecuteTransaction.");
    } else if (statement instanceof PartiqlStatement.Select && statement.source().index() != null) {
      throw validation("Reads on indices are not supported within transactions.");
    }
    return statement;
  }

  private List<Output> read(List<StatementRequest> requests) {
    List<TableDef> tables = Lists.transform(requests, StatementRequest::table);
    List<Item> keys =
        validated(
            requests.size(),
            i -> tables.get(i).key().toItem(requests.get(i).keyToGet(call.operation())));
    return Streams.zip(
            requests.stream(),
            TransactionOperations.read(call, tables, keys).stream(),
            (request, page) -> new Output().put("Item", request.shown(page)))
        .toList();
  }

  private List<Output> write(List<StatementRequest> requests) {
    Cancellation cancellation =
        new Cancellation(call, Lists.transform(requests, StatementRequest::table));
    try {
      List<StatementWrite> writes = new ArrayList<>();
      for (int i = 0; i < requests.size(); i++) {
        try {
          writes.add(StatementWrite.of(call, requests.get(i)));
        } catch (ServiceException e) {
          if (requests.get(i).statement() instanceof PartiqlStatement.Exists) {
            throw invalid(i, e);
          }
          cancellation.failed(i, e);
        }
      }
      if (writes.size() < requests.size()) {
        throw cancellation.error();
      }
      cancellation.commit(
          writes.stream().map(StatementWrite::write).toList(),
          (i, each) -> writes.get(i).failure(each));
      return List.of();
    } catch (PartitaException e) {
      throw cancellation.of(e);
    }
  }

  /** Runs a step for each statement, and says in which one a fault lies. */
  private static <T> List<T> validated(int count, IntFunction<T> step) {
    List<T> results = new ArrayList<>();
    try {
      while (results.size() < count) {
        results.add(step.apply(results.size()));
      }
    } catch (ServiceException e) {
      throw invalid(results.size(), e);
    }
    return results;
  }

  private static ServiceException invalid(int statement, ServiceException fault) {
    return fault.type().equals("ValidationException")
        ? validation(
            "Validation failed in TransactStatements[" + statement + "]: " + fault.getMessage())
        : fault;
  }
}
