package dev.partita.sql.advice;

import com.google.common.collect.ImmutableMap;
import dev.partita.sql.call.CallFilter;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import dev.partita.store.table.Throughput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The Query that an SDK's caller should send in place of a wide read.
 *
 * @param table the store's name
 * @param index one that exists. Null for the table itself, or for a new one
 * @param throughput what a new index is given; null on demand
 */
public record CallRewrite(
    String table,
    @Nullable String index,
    List<CallFilter.KeyTerm> key,
    @Nullable Throughput throughput) {
  /** Each call's name and its JSON, with the UpdateTable that makes {@code proposed}, if any. */
  String text(@Nullable ProposedIndex proposed) {
    return proposed == null
        ? query(index)
        : updateTable(proposed.name()) + "; " + query(proposed.name());
  }

  private String updateTable(String name) {
    List<Value> attributes = new ArrayList<>();
    List<Value> schema = new ArrayList<>();
    for (CallFilter.KeyTerm term : key) {
      Text attribute = new Text(term.attribute());
      attributes.add(object("AttributeName", attribute, "AttributeType", new Text(term.type())));
      schema.add(
          object(
              "AttributeName",
              attribute,
              "KeyType",
              new Text(schema.isEmpty() ? "HASH" : "RANGE")));
    }
    Map<String, Value> create = new LinkedHashMap<>();
    create.put("IndexName", new Text(name));
    create.put("KeySchema", new ListValue(schema));
    create.put("Projection", new MapValue(Map.of("ProjectionType", new Text("ALL"))));
    if (throughput != null) {
      create.put(
          "ProvisionedThroughput",
          object(
              "ReadCapacityUnits",
              Num.of(throughput.readUnits()),
              "WriteCapacityUnits",
              Num.of(throughput.writeUnits())));
    }
    Value update = new MapValue(Map.of("Create", new MapValue(create)));
    return "UpdateTable "
        + Json.write(
            new MapValue(
                ImmutableMap.of(
                    "TableName", new Text(table),
                    "AttributeDefinitions", new ListValue(attributes),
                    "GlobalSecondaryIndexUpdates", new ListValue(List.of(update)))));
  }

  private String query(@Nullable String indexName) {
    Map<String, Value> names = new LinkedHashMap<>();
    List<String> tests = new ArrayList<>();
    for (CallFilter.KeyTerm term : key) {
      String placeholder = "k" + (tests.size() + 1);
      names.put("#" + placeholder, new Text(term.attribute()));
      tests.add(term.form().replaceAll("[#:]", "$0" + placeholder));
    }
    Map<String, Value> request = new LinkedHashMap<>();
    request.put("TableName", new Text(table));
    if (indexName != null) {
      request.put("IndexName", new Text(indexName));
    }
    request.put("KeyConditionExpression", new Text(String.join(" AND ", tests)));
    request.put("ExpressionAttributeNames", new MapValue(names));
    return "Query " + Json.write(new MapValue(request));
  }

  private static Value object(String name, Value value, String otherName, Value other) {
    return new MapValue(ImmutableMap.of(name, value, otherName, other));
  }
}
