package dev.partita.server.operation.item;

import dev.partita.server.call.ServiceCall;
import dev.partita.server.expression.RequestExpressions;
import dev.partita.server.protocol.Input;
import dev.partita.server.protocol.Output;
import dev.partita.server.protocol.ServiceException;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.item.Item;
import dev.partita.store.item.Scalar;
import dev.partita.store.request.Page;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteResult;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableDef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parts of a reply that several operations on items share. */
public final class ItemReplies {
  private static final long GB = 1L << 30;

  private ItemReplies() {}

  /** The reply to a get, which has no {@code Item} if it found none. */
  static Output got(TableDef table, RequestExpressions expressions, Page page) {
    return page.items().isEmpty()
        ? new Output()
        : new Output()
            .put("Item", expressions.projected(ServiceCall.visible(table, page.items().get(0))));
  }

  /** The {@code ConsumedCapacity} of a call on one table, or null if it is not wanted. */
  public static @Nullable Output capacity(ServiceCall call, TableDef table) {
    return wantsCapacity(call) ? capacity(call, table, false) : null;
  }

  /**
   * That of a call on several tables.
   *
   * @param byKind whether to tell reads from writes, as the service does for a transaction
   */
  public static @Nullable List<Output> capacities(ServiceCall call, boolean byKind) {
    return !wantsCapacity(call)
        ? null
        : call.used().lines().stream()
            .map(line -> call.findTable(line.table()))
            .filter(Objects::nonNull)
            .distinct()
            .map(table -> capacity(call, table, byKind))
            .toList();
  }

  private static boolean wantsCapacity(ServiceCall call) {
    return call.input().has("ReturnConsumedCapacity")
        && !call.input().is("ReturnConsumedCapacity", "NONE");
  }

  private static Output capacity(ServiceCall call, TableDef table, boolean byKind) {
    // The service reports what one region consumed.
    List<Capacity.Line> lines =
        call.used().lines().stream()
            .filter(
                line ->
                    line.table().equals(table.name())
                        && line.kind() != Capacity.Kind.REPLICATED_WRITE)
            .toList();
    Output total = new Output().put("TableName", table.name()).putAll(units(lines, byKind));
    if (call.input().is("ReturnConsumedCapacity", "INDEXES")) {
      Output locals = new Output();
      Output globals = new Output();
      for (IndexDef index : table.indexes()) {
        List<Capacity.Line> own = linesOf(lines, index.name());
        (index.isGlobal() ? globals : locals)
            .put(index.name(), own.isEmpty() ? null : units(own, byKind));
      }
      total
          .put("Table", units(linesOf(lines, null), byKind))
          .put("LocalSecondaryIndexes", locals.orNull())
          .put("GlobalSecondaryIndexes", globals.orNull());
    }
    return total;
  }

  private static List<Capacity.Line> linesOf(List<Capacity.Line> lines, @Nullable String index) {
    return lines.stream().filter(line -> Objects.equals(line.index(), index)).toList();
  }

  private static Output units(List<Capacity.Line> lines, boolean byKind) {
    double units = lines.stream().mapToDouble(Capacity.Line::units).sum();
    double reads =
        lines.stream()
            .filter(line -> line.kind() == Capacity.Kind.READ)
            .mapToDouble(Capacity.Line::units)
            .sum();
    return new Output()
        .put("CapacityUnits", units)
        .put("ReadCapacityUnits", byKind && reads > 0 ? reads : null)
        .put("WriteCapacityUnits", byKind && units > reads ? units - reads : null);
  }

  /** The size of a write's item collection, or null if that is not wanted or the table has none. */
  static @Nullable Output collection(ServiceCall call, TableDef table, Write write) {
    if (!call.input().is("ReturnItemCollectionMetrics", "SIZE")
        || table.indexes().stream().allMatch(IndexDef::isGlobal)) {
      return null;
    }
    Scalar partition = write.key(table.key()).partition();
    long whole = call.simulation().tables().collectionBytes(table.name(), partition) / GB;
    return new Output()
        .put("ItemCollectionKey", Item.of(Map.of(table.key().partition().name(), partition)))
        .put("SizeEstimateRangeGB", List.of((double) whole, whole + 1.0));
  }

  /** The same for several writes, by table and once for each collection. */
  static @Nullable Output collections(ServiceCall call, List<Write> writes) {
    if (!call.input().is("ReturnItemCollectionMetrics", "SIZE")) {
      return null;
    }
    Map<String, Map<Scalar, Output>> byTable = new LinkedHashMap<>();
    for (Write write : writes) {
      TableDef table = call.table(write.table());
      Output size = write instanceof Write.Check ? null : collection(call, table, write);
      if (size != null) {
        byTable
            .computeIfAbsent(table.name(), name -> new LinkedHashMap<>())
            .put(write.key(table.key()).partition(), size);
      }
    }
    Output all = new Output();
    byTable.forEach((table, sizes) -> all.put(table, List.copyOf(sizes.values())));
    return all.orNull();
  }

  public static ServiceException conditionFailed(
      Input request, TableDef table, WriteResult.Rejected rejected) {
    return new ServiceException("ConditionalCheckFailedException", "The conditional request failed")
        .with("Item", found(request, table, rejected));
  }

  /** The item that a false condition met, if {@code request} asks for it. */
  public static @Nullable Item found(Input request, TableDef table, WriteResult.Rejected rejected) {
    Item found = rejected.found();
    return found != null && request.is("ReturnValuesOnConditionCheckFailure", "ALL_OLD")
        ? ServiceCall.visible(table, found)
        : null;
  }
}
