package dev.partita.transfer.exporter;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.partita.store.item.TypeTag;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/** A stored table's definition as a CloudFormation template. */
final class CloudFormationWriter {
  private CloudFormationWriter() {}

  static String text(TableDef table, boolean asJson) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode template = mapper.createObjectNode().put("AWSTemplateFormatVersion", "2010-09-09");
    boolean global = !table.features().regions().isEmpty();
    addProperties(
        table,
        template
            .putObject("Resources")
            .putObject(table.name().replaceAll("[^A-Za-z0-9]", "") + "Table")
            .put("Type", global ? "AWS::DynamoDB::GlobalTable" : "AWS::DynamoDB::Table")
            .putObject("Properties"),
        global);
    if (asJson) {
      return mapper.writerWithDefaultPrettyPrinter().writeValueAsString(template) + "\n";
    }
    // CloudFormation reads YAML 1.1, where a bare N is "no".
    return new Yaml()
        .dumpAsMap(mapper.convertValue(template, Map.class))
        .replaceAll("(?m)^([ -]*(?:\\w+:)?) ([YyNn])$", "$1 '$2'");
  }

  private static void addProperties(TableDef table, ObjectNode out, boolean global) {
    out.put("TableName", table.name());
    out.put("BillingMode", table.throughput() == null ? "PAY_PER_REQUEST" : "PROVISIONED");
    ArrayNode attributes = out.putArray("AttributeDefinitions");
    for (KeySchema.Attribute each : table.keyAttributes()) {
      attributes
          .addObject()
          .put("AttributeName", each.name())
          .put("AttributeType", TypeTag.of(each.kind()).name());
    }
    addKey(table.key(), out);
    addCapacity(table.throughput(), out, global);
    for (IndexDef index : table.indexes()) {
      ObjectNode entry =
          out.withArrayProperty((index.isGlobal() ? "Global" : "Local") + "SecondaryIndexes")
              .addObject()
              .put("IndexName", index.name());
      addKey(index.key(), entry);
      ObjectNode projection =
          entry.putObject("Projection").put("ProjectionType", index.projectionType(table.key()));
      index
          .nonKeyAttributes(table.key())
          .forEach(name -> projection.withArray("NonKeyAttributes").add(name));
      addCapacity(index.statedThroughput(table.throughput()), entry, global);
    }
    if (table.features().stream() || global) {
      out.putObject("StreamSpecification").put("StreamViewType", "NEW_AND_OLD_IMAGES");
    }
    if (table.features().ttl() != null) {
      out.putObject("TimeToLiveSpecification")
          .put("AttributeName", table.features().ttl())
          .put("Enabled", true);
    }
    for (String region : table.features().regions()) {
      addReplica(table, out.withArrayProperty("Replicas").addObject().put("Region", region));
    }
  }

  private static void addKey(KeySchema key, ObjectNode out) {
    ArrayNode parts = out.putArray("KeySchema");
    for (String name : key.names()) {
      parts.addObject().put("AttributeName", name).put("KeyType", key.keyType(name));
    }
  }

  /** A global table takes its write capacity only as the bounds of auto scaling. */
  private static void addCapacity(@Nullable Throughput units, ObjectNode out, boolean global) {
    if (units != null && global) {
      out.putObject("WriteProvisionedThroughputSettings")
          .putObject("WriteCapacityAutoScalingSettings")
          .put("MinCapacity", units.writeUnits())
          .put("MaxCapacity", units.writeUnits())
          .putObject("TargetTrackingScalingPolicyConfiguration")
          .put("TargetValue", 70);
    } else if (units != null) {
      out.putObject("ProvisionedThroughput")
          .put("ReadCapacityUnits", units.readUnits())
          .put("WriteCapacityUnits", units.writeUnits());
    }
  }

  private static void addReplica(TableDef table, ObjectNode out) {
    String settings = "ReadProvisionedThroughputSettings";
    if (table.throughput() != null) {
      out.putObject(settings).put("ReadCapacityUnits", table.throughput().readUnits());
    }
    for (IndexDef index : table.indexes()) {
      Throughput units = index.statedThroughput(table.throughput());
      if (units != null) {
        out.withArrayProperty("GlobalSecondaryIndexes")
            .addObject()
            .put("IndexName", index.name())
            .putObject(settings)
            .put("ReadCapacityUnits", units.readUnits());
      }
    }
  }
}
