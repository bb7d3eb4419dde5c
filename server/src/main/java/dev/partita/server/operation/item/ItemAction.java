package dev.partita.server.operation.item;

import dev.partita.server.call.ServiceCall;
import dev.partita.server.expression.RequestExpressions;
import dev.partita.server.expression.RequestExpressions.Part;
import dev.partita.server.protocol.Input;
import dev.partita.store.item.Item;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Write;
import dev.partita.store.table.TableDef;
import java.util.function.Supplier;

/**
 * A put, an update, a delete or a condition check, alone or within a larger request. It is parsed
 * before its table is looked for, since the service reports a malformed request first.
 *
 * @param attributes the item of a put, and otherwise the key
 */
record ItemAction(
    Write.Kind kind,
    String tableName,
    Input input,
    Item attributes,
    RequestExpressions expressions) {
  static ItemAction parse(Write.Kind kind, String table, Input input) {
    Supplier<RequestExpressions> expressions =
        kind == Write.Kind.UPDATE
            ? RequestExpressions.inOneStyle(input, Part.UPDATE, Part.CONDITION)
            : RequestExpressions.inOneStyle(input, Part.CONDITION);
    Item attributes = input.object(kind == Write.Kind.PUT ? "Item" : "Key").toItem();
    if (kind == Write.Kind.PUT) {
      ItemRules.checkContents(Limits.DYNAMODB, table, attributes);
    }
    return new ItemAction(kind, table, input, attributes, expressions.get());
  }

  static ItemAction parse(Write.Kind kind, Input input) {
    return parse(kind, input.requiredText("TableName"), input);
  }

  Write toWrite(ServiceCall call, TableDef table) {
    expressions.checkKeysAreWhole(table);
    Condition condition = expressions.condition();
    return switch (kind) {
      case PUT -> call.put(table, attributes, condition);
      case UPDATE ->
          new Write.Update(
              table.name(), ItemRules.keyOf(table, attributes), expressions.edits(), condition);
      case DELETE -> new Write.Delete(table.name(), ItemRules.keyOf(table, attributes), condition);
      case CHECK -> new Write.Check(table.name(), ItemRules.keyOf(table, attributes), condition);
    };
  }
}
