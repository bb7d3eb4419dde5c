package dev.partita.server.operation.partiql;

import static dev.partita.server.protocol.ServiceException.validation;

import com.google.common.collect.Lists;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.operation.item.ItemReplies;
import dev.partita.server.partiql.KeyEquality;
import dev.partita.server.partiql.PartiqlStatement;
import dev.partita.server.protocol.ServiceException;
import dev.partita.store.expression.DocumentProjection;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Path;
import dev.partita.store.item.Value;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement other than a SELECT, as the one write that it comes to. */
record StatementWrite(StatementRequest request, Write write) {
  private static final String DUPLICATE = "Duplicate primary key exists in table";

  static StatementWrite of(ServiceCall call, StatementRequest request) {
    TableDef table = request.table();
    Condition exists = new Condition.Exists(Path.of(table.key().partition().name()));
    return new StatementWrite(
        request,
        request.statement() instanceof PartiqlStatement.Insert insert
            ? put(call, table, insert.item(), new Condition.Not(exists))
            : keyed(table, request.statement(), exists));
  }

  private static Write put(ServiceCall call, TableDef table, Item item, Condition absent) {
    Write.Put put = call.put(table, item, absent);
    for (KeySchema.Attribute attribute : table.key().attributes()) {
      Value value = put.item().get(attribute.name());
      if (value == null) {
        throw validation("Key attribute should be present in the item: Key " + attribute.name());
      }
      KeyEquality.keyValue(attribute, value);
    }
    return put;
  }

  private static Write keyed(TableDef table, PartiqlStatement statement, Condition exists) {
    KeyEquality where = KeyEquality.find(table.key(), statement.where());
    if (statement instanceof PartiqlStatement.Exists && (where == null || where.rest().isEmpty())) {
      throw validation("EXISTS() must contain a single item read with additional condition");
    } else if (where == null) {
      throw validation("Where clause does not contain a mandatory equality on all key attributes");
    } else if (statement instanceof PartiqlStatement.Delete) {
      // To delete an absent item succeeds, whatever the condition.
      return new Write.Delete(
          table.name(),
          where.key(),
          where.rest().isEmpty()
              ? Condition.ALWAYS
              : new Condition.Any(
                  List.of(new Condition.Not(exists), new Condition.All(where.rest()))));
    }
    Condition condition =
        new Condition.All(Stream.concat(Stream.of(exists), where.rest().stream()).toList());
    return statement instanceof PartiqlStatement.Update update
        ? new Write.Update(table.name(), where.key(), update.edits(), condition)
        : new Write.Check(table.name(), where.key(), condition);
  }

  Key key() {
    return write.key(request.table().key());
  }

  /** Makes the write by itself, and gives what its RETURNING asks for, if that is anything. */
  @Nullable Item run(ServiceCall call) {
    WriteResult result = call.write(new WriteRequest.Single(write, true));
    if (result instanceof WriteResult.Rejected rejected) {
      throw failure(rejected);
    }
    PartiqlStatement.Returning returning = request.statement().returning();
    WriteResult.Applied applied = (WriteResult.Applied) result;
    Item image = returning == null ? null : returning.old() ? applied.replaced() : applied.item();
    if (returning == null || image == null) {
      return null;
    }
    Item shown = ServiceCall.visible(request.table(), image);
    if (!returning.all() && write instanceof Write.Update update) {
      // Unlike UpdateItem, it shows the element that has taken the place of a removed one.
      shown = DocumentProjection.of(Lists.transform(update.edits(), Edit::path)).applyTo(shown);
    }
    return shown.size() == 0 ? null : shown;
  }

  ServiceException failure(WriteResult.Rejected rejected) {
    return write instanceof Write.Put
        ? new ServiceException("DuplicateItemException", DUPLICATE)
            .with("Item", ItemReplies.found(request.input(), request.table(), rejected))
        : ItemReplies.conditionFailed(request.input(), request.table(), rejected);
  }
}
