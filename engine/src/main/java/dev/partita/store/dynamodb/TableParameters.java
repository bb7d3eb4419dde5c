package dev.partita.store.dynamodb;

import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexUpdate;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.LocalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.Projection;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughput;
import software.amazon.awssdk.services.dynamodb.model.StreamSpecification;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;

/** Definitions in the service's terms. */
final class TableParameters {
  private TableParameters() {}

  static CreateTableRequest table(TableDef table) {
    List<LocalSecondaryIndex> locals = new ArrayList<>();
    List<GlobalSecondaryIndex> globals = new ArrayList<>();
    for (IndexDef index : table.indexes()) {
      if (index.isGlobal()) {
        globals.add(
            GlobalSecondaryIndex.builder()
                .indexName(DynamoService.NAMES.of(index.name()))
                .keySchema(key(index.key()))
                .projection(projection(table, index))
                .provisionedThroughput(units(index.statedThroughput(table.throughput())))
                .build());
      } else {
        locals.add(
            LocalSecondaryIndex.builder()
                .indexName(DynamoService.NAMES.of(index.name()))
                .keySchema(key(index.key()))
                .projection(projection(table, index))
                .build());
      }
    }
    return CreateTableRequest.builder()
        .tableName(DynamoService.NAMES.of(table.name()))
        .attributeDefinitions(attributes(table))
        .keySchema(key(table.key()))
        .localSecondaryIndexes(locals.isEmpty() ? null : locals)
        .globalSecondaryIndexes(globals.isEmpty() ? null : globals)
        .billingMode(billing(table))
        .provisionedThroughput(units(table.throughput()))
        .streamSpecification(table.features().stream() ? stream(true) : null)
        .build();
  }

  static GlobalSecondaryIndexUpdate addition(TableDef table, IndexDef index) {
    return GlobalSecondaryIndexUpdate.builder()
        .create(
            create ->
                create
                    .indexName(DynamoService.NAMES.of(index.name()))
                    .keySchema(key(index.key()))
                    .projection(projection(table, index))
                    .provisionedThroughput(units(index.statedThroughput(table.throughput()))))
        .build();
  }

  /** The types of the key attributes of a table and its indexes. */
  static List<AttributeDefinition> attributes(TableDef table) {
    return table.keyAttributes().stream()
        .map(
            attribute ->
                AttributeDefinition.builder()
                    .attributeName(attribute.name())
                    .attributeType(AttributeValues.KEY_TYPES.get(attribute.kind()))
                    .build())
        .toList();
  }

  static BillingMode billing(TableDef table) {
    return table.throughput() == null ? BillingMode.PAY_PER_REQUEST : BillingMode.PROVISIONED;
  }

  static @Nullable ProvisionedThroughput units(@Nullable Throughput throughput) {
    return throughput == null
        ? null
        : ProvisionedThroughput.builder()
            .readCapacityUnits(throughput.readUnits())
            .writeCapacityUnits(throughput.writeUnits())
            .build();
  }

  static StreamSpecification stream(boolean on) {
    return StreamSpecification.builder()
        .streamEnabled(on)
        .streamViewType(on ? StreamViewType.NEW_AND_OLD_IMAGES : null)
        .build();
  }

  private static List<KeySchemaElement> key(KeySchema key) {
    return key.names().stream()
        .map(
            name ->
                KeySchemaElement.builder().attributeName(name).keyType(key.keyType(name)).build())
        .toList();
  }

  private static Projection projection(TableDef table, IndexDef index) {
    List<String> included = index.nonKeyAttributes(table.key()).stream().distinct().toList();
    return Projection.builder()
        .projectionType(index.projectionType(table.key()))
        .nonKeyAttributes(included.isEmpty() ? null : included)
        .build();
  }
}
