package dev.partita.server.operation.partiql;

import static dev.partita.server.protocol.ServiceException.validation;

import dev.partita.server.call.ServiceCall;
import dev.partita.server.operation.item.SingleItemOperations;
import dev.partita.server.partiql.KeyEquality;
import dev.partita.server.partiql.PartiqlStatement;
import dev.partita.server.protocol.Arns;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.WireJson;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Value;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.request.Page;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A statement of a request, and its table. */
record StatementRequest(Input input, PartiqlStatement statement, TableDef table) {
  private static final Pattern NAME = Pattern.compile("[\\w.-]{3,255}");

  static List<Value> parameters(Input input) {
    List<Value> values = input.attributeValues("Parameters");
    if (values.stream().anyMatch(value -> ItemRules.isDeeperThan(value, Value.MOST_LEVELS))) {
      throw validation(WireJson.TOO_DEEP);
    }
    return values;
  }

  static PartiqlStatement parse(Input input, List<Value> parameters) {
    return PartiqlStatement.parse(input.requiredText("Statement"), parameters);
  }

  /** Parses a statement that is in no transaction. */
  static PartiqlStatement parseAlone(Input input) {
    PartiqlStatement statement = parse(input, parameters(input));
    if (statement instanceof PartiqlStatement.Exists) {
      throw PartiqlStatement.Exists.outsideTransaction();
    }
    return statement;
  }

  static StatementRequest of(ServiceCall call, Input input, PartiqlStatement statement) {
    String name = statement.source().table();
    String index = statement.source().index();
    // What SQL made may have any name.
    TableDef found = call.findTable(name);
    if ((found == null && !NAME.matcher(Arns.tableName(name)).matches())
        || (index != null
            && !NAME.matcher(index).matches()
            && (found == null || found.index(index).isEmpty()))) {
      throw validation(
          "Table name should be within the length [3, 255] and only contain 'a-z', 'A-Z', '0-9', '-', '_', '.'.");
    } else if (index != null && !(statement instanceof PartiqlStatement.Select)) {
      throw validation("This operation is not supported on an index");
    }
    call.runs(input.requiredText("Statement"));
    return new StatementRequest(input, statement, call.table(name));
  }

  /** The one that a SELECT names, if any. */
  @Nullable IndexDef index() {
    String name = statement.source().index();
    IndexDef index = name == null ? null : table.index(name).orElse(null);
    if (name != null && index == null) {
      throw validation("The table does not have the specified index");
    } else if (index != null && index.isGlobal() && isMultiAttribute(index.key())) {
      throw validation(
          "PartiQL statements cannot be executed on tables with multi-attribute HASH keys or multi-attribute RANGE keys.");
    }
    return index;
  }

  private static boolean isMultiAttribute(KeySchema key) {
    return key.columns().size() > (key.sort() == null ? 1 : 2);
  }

  Consistency consistency() {
    return SingleItemOperations.consistency(input);
  }

  /** The key of a SELECT in a batch or a transaction, which can only be a get. */
  Key keyToGet(String operation) {
    KeyEquality where = index() == null ? KeyEquality.find(table.key(), statement.where()) : null;
    if (where == null || !where.rest().isEmpty()) {
      throw validation(
          "Select statements within "
              + operation
              + " must specify the primary key in the where clause.");
    } else if (!((PartiqlStatement.Select) statement).order().isEmpty()) {
      throw validation("Select statements within " + operation + " cannot have an ORDER BY.");
    }
    return where.key();
  }

  /** An item as a SELECT returns it. */
  Item shown(Item item) {
    return ((PartiqlStatement.Select) statement).project(ServiceCall.visible(table, item));
  }

  /** What such a get returns. */
  @Nullable Item shown(Page page) {
    return page.items().isEmpty() ? null : shown(page.items().get(0));
  }
}
