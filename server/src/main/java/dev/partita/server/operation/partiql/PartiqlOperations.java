package dev.partita.server.operation.partiql;

import static dev.partita.server.protocol.ServiceException.validation;

import com.google.common.collect.ImmutableList;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.call.ServiceOperation;
import dev.partita.server.operation.item.ItemReplies;
import dev.partita.server.operation.item.ItemShapes;
import dev.partita.server.partiql.PartiqlStatement;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.Shape;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import java.util.stream.Stream;

/** The three operations that take PartiQL. */
public final class PartiqlOperations {
  private static final int MOST_CHARACTERS = 8192;
  private static final int MOST_IN_BATCH = 25;
  private static final int MOST_TOKEN_CHARACTERS = 32768;

  private static final Shape STATEMENT =
      Shape.object()
          .required("Statement", Shape.text().length(1, MOST_CHARACTERS))
          .optional("Parameters", Shape.listOf(Shape.object()).length(1, MOST_CHARACTERS))
          .optional("ReturnValuesOnConditionCheckFailure", ItemShapes.ON_FAILURE);

  public static final ImmutableList<ServiceOperation> ALL =
      ImmutableList.of(
          new ServiceOperation(
              "ExecuteStatement",
              STATEMENT
                  .optional("ReturnConsumedCapacity", ItemShapes.CAPACITY)
                  .optional("NextToken", Shape.text().length(1, MOST_TOKEN_CHARACTERS))
                  .optional("Limit", Shape.number().atLeast(1)),
              PartiqlOperations::execute),
          new ServiceOperation(
              "BatchExecuteStatement",
              ItemShapes.ON_TABLES.required(
                  "Statements", Shape.listOf(STATEMENT).length(1, MOST_IN_BATCH)),
              call -> new StatementBatch(call).run()),
          new ServiceOperation(
              "ExecuteTransaction",
              ItemShapes.ON_TABLES
                  .required(
                      "TransactStatements",
                      Shape.listOf(STATEMENT)
                          .length(1, Limits.DYNAMODB.get(Limit.TRANSACTION_ITEMS)))
                  .optional("ClientRequestToken", ItemShapes.TOKEN),
              call -> new StatementTransaction(call).run()));

  private PartiqlOperations() {}

  private static Output execute(ServiceCall call) {
    Input input = call.input();
    StatementRequest request = StatementRequest.of(call, input, StatementRequest.parseAlone(input));
    Output reply;
    if (request.statement() instanceof PartiqlStatement.Select) {
      reply = new SelectPage(call, request).read();
    } else if (input.has("NextToken")) {
      throw validation("NextToken is only valid on a SELECT statement");
    } else {
      Item returned = StatementWrite.of(call, request).run(call);
      reply = new Output().put("Items", Stream.ofNullable(returned).toList());
    }
    return reply.put("ConsumedCapacity", ItemReplies.capacity(call, request.table()));
  }
}
