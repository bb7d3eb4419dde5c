package dev.partita.server.operation.item;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import dev.partita.server.call.ServiceCall;
import dev.partita.server.call.ServiceOperation;
import dev.partita.server.expression.RequestExpressions;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.server.protocol.Shape;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.expression.DocumentProjection;
import dev.partita.store.item.Item;
import dev.partita.store.item.Path;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** GetItem, PutItem, UpdateItem and DeleteItem. */
public final class SingleItemOperations {
  private static final Shape KEYED_WRITE = ItemShapes.WRITE.required("Key", Shape.object());

  public static final ImmutableList<ServiceOperation> ALL =
      ImmutableList.of(
          new ServiceOperation(
              "GetItem",
              ItemShapes.BILLED
                  .optional("AttributesToGet", ItemShapes.ATTRIBUTES_TO_GET)
                  .required("Key", Shape.object()),
              SingleItemOperations::get),
          new ServiceOperation(
              "PutItem",
              ItemShapes.WRITE.required("Item", Shape.object()),
              call -> write(call, Write.Kind.PUT)),
          new ServiceOperation(
              "UpdateItem",
              KEYED_WRITE.optional(
                  "AttributeUpdates",
                  Shape.mapOf(
                          Shape.object().optional("Action", Shape.oneOf("ADD", "DELETE", "PUT")))
                      .length(0, ItemShapes.MOST_LEGACY_NAMES)),
              call -> write(call, Write.Kind.UPDATE)),
          new ServiceOperation("DeleteItem", KEYED_WRITE, call -> write(call, Write.Kind.DELETE)));

  private SingleItemOperations() {}

  public static Consistency consistency(Input request) {
    return request.flag("ConsistentRead") ? Consistency.STRONG : Consistency.EVENTUAL;
  }

  private static Output get(ServiceCall call) {
    Input in = call.input();

    Supplier<RequestExpressions> parser =
        RequestExpressions.inOneStyle(in, RequestExpressions.Part.PROJECTION);
    Item key = in.object("Key").toItem();
    RequestExpressions expressions = parser.get();
    TableDef table = call.table(in.requiredText("TableName"));
    expressions.checkKeysAreWhole(table);
    Page page = call.read(new Read.Get(table.name(), ItemRules.keyOf(table, key), consistency(in)));
    return ItemReplies.got(table, expressions, page)
        .put("ConsumedCapacity", ItemReplies.capacity(call, table));
  }

  private static Output write(ServiceCall call, Write.Kind kind) {
    String returnValues = requireNonNullElse(call.input().text("ReturnValues"), "NONE");
    if (kind != Write.Kind.UPDATE && !List.of("NONE", "ALL_OLD").contains(returnValues)) {
      throw ServiceException.validation("ReturnValues can only be ALL_OLD or NONE");
    }
    ItemAction action = ItemAction.parse(kind, call.input());
    TableDef table = call.table(action.tableName());
    Write write = action.toWrite(call, table);
    boolean legacy = call.input().has("AttributeUpdates") || call.input().has("Expected");
    WriteResult result = call.write(new WriteRequest.Single(write, true, legacy));
    if (result instanceof WriteResult.Rejected rejected) {
      throw ItemReplies.conditionFailed(call.input(), table, rejected);
    }
    return new Output()
        .put(
            "Attributes",
            returned(
                returnValues, table, action.expressions().edits(), (WriteResult.Applied) result))
        .put("ConsumedCapacity", ItemReplies.capacity(call, table))
        .put("ItemCollectionMetrics", ItemReplies.collection(call, table, write));
  }

  /** What {@code returnValues}, such as {@code UPDATED_OLD}, asks for; null if that is nothing. */
  private static @Nullable Item returned(
      String returnValues, TableDef table, List<Edit> edits, WriteResult.Applied applied) {
    boolean old = returnValues.endsWith("OLD");
    Item image = old ? applied.replaced() : applied.item();
    if (image == null || returnValues.equals("NONE")) {
      return null;
    }
    Item shown = ServiceCall.visible(table, image);
    if (returnValues.startsWith("UPDATED")) {
      // Where a list has lost an element, another now stands, which was not updated.
      List<Path> paths =
          edits.stream()
              .filter(edit -> old || !(edit instanceof Edit.Remove))
              .map(Edit::path)
              .toList();
      shown = DocumentProjection.of(paths).applyTo(shown);
    }
    return shown.size() == 0 ? null : shown;
  }
}
