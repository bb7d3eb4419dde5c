package dev.partita.transfer.definition;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableSet;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.type.Numbers;
import dev.partita.transfer.source.InputFile;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The one place where a DynamoDB table's settings become WITH options. A setting that becomes none
 * is named in a warning.
 */
public record TableSettings(InputFile file, String name, DefinitionNode table) {
  public static final String TTL_OPTION = "ttl";

  private static final String THROUGHPUT = "ProvisionedThroughput";
  private static final String BILLING = "BillingMode";
  private static final String STREAM = "StreamSpecification";
  private static final String TTL = "TimeToLiveSpecification";
  private static final String REPLICAS = "Replicas";
  private static final ImmutableSet<String> REGION = ImmutableSet.of("Region", "RegionName");

  /** The fields that the readers of definitions take, here or elsewhere. */
  private static final ImmutableSet<String> TAKEN =
      ImmutableSet.of(
          "TableName",
          "IndexName",
          "KeySchema",
          "KeyAttributes",
          "AttributeDefinitions",
          "NonKeyAttributes",
          "Projection",
          "LocalSecondaryIndexes",
          "GlobalSecondaryIndexes",
          "TableData",
          "TableFacets",
          STREAM,
          TTL,
          REPLICAS,
          BILLING,
          "BillingModeSummary",
          THROUGHPUT);

  /** What describes a table's state, and sets nothing. */
  private static final ImmutableSet<String> STATE =
      ImmutableSet.of(
          "TableArn",
          "TableId",
          "TableStatus",
          "TableSizeBytes",
          "ItemCount",
          "CreationDateTime",
          "IndexArn",
          "IndexStatus",
          "IndexSizeBytes",
          "Backfilling",
          "LatestStreamArn",
          "LatestStreamLabel",
          "GlobalTableVersion",
          "ReplicaStatus",
          "RestoreSummary",
          "DataAccess");

  List<Definition.Option> ofTable() {
    String owner = "Table " + name;
    List<Definition.Option> options = new ArrayList<>(options(owner, table));
    if (isOn(STREAM)) {
      options.add(new Definition.Option("stream", "true"));
    }
    JsonNode ttl = table.json().path(TTL).path("AttributeName");
    if (isOn(TTL) && ttl.isTextual()) {
      options.add(new Definition.Option(TTL_OPTION, ttl.asText()));
    } else if (isOn(TTL)) {
      leaveOut(owner, "its TTL, whose attribute the file does not give");
    }
    List<String> regions = regions(owner);
    if (!regions.isEmpty()) {
      options.add(new Definition.Option("regions", String.join(",", regions)));
    }
    return options;
  }

  private boolean isOn(String field) {
    return table.json().has(field) && !isOff(table.json().path(field));
  }

  /** Every region gets the table's own settings. */
  private List<String> regions(String owner) {
    List<String> regions = new ArrayList<>();
    for (JsonNode replica : table.json().path(REPLICAS)) {
      Optional<String> region =
          REGION.stream()
              .map(replica::path)
              .filter(JsonNode::isTextual)
              .map(JsonNode::asText)
              .findFirst();
      region.ifPresentOrElse(
          regions::add, () -> leaveOut(owner, "a region whose name the file does not give"));
      for (Map.Entry<String, JsonNode> field : replica.properties()) {
        if (region.isPresent()
            && !REGION.contains(field.getKey())
            && !STATE.contains(field.getKey())
            && !isOff(field.getValue())) {
          leaveOut(owner, "the " + field.getKey() + " of its region " + region.get());
        }
      }
    }
    return regions;
  }

  List<Definition.Option> ofIndex(String indexName, DefinitionNode index) {
    return options("Index " + indexName + " of table " + name, index);
  }

  private List<Definition.Option> options(String owner, DefinitionNode settings) {
    List<Definition.Option> options = capacity(owner, settings);
    for (String field : settings.fields()) {
      JsonNode value = settings.json().path(field);
      if (!TAKEN.contains(field) && !STATE.contains(field) && !isOff(value)) {
        leaveOut(owner, describe(field) + ", which this version of Partita does not have");
      }
    }
    return options;
  }

  private static String describe(String field) {
    return field.equals("ProvisionedCapacitySettings") ? "its auto scaling (" + field + ")" : field;
  }

  private static boolean isOff(JsonNode value) {
    return value.isNull()
        || (value.isContainerNode() && value.isEmpty())
        || value.asText().equalsIgnoreCase("false")
        || value.properties().stream()
            .anyMatch(field -> field.getKey().endsWith("Enabled") && isOff(field.getValue()));
  }

  private List<Definition.Option> capacity(String owner, DefinitionNode settings) {
    DefinitionNode billing =
        table.get(BILLING).isPresent()
            ? table.get(BILLING)
            : table.get("BillingModeSummary").get(BILLING);
    boolean onDemand =
        billing.isPresent()
            && billing.choice("PROVISIONED", "PAY_PER_REQUEST").equals("PAY_PER_REQUEST");
    DefinitionNode throughput = throughput(settings);
    JsonNode read = throughput.json().path("ReadCapacityUnits");
    JsonNode write = throughput.json().path("WriteCapacityUnits");
    // Describing an on-demand table gives zeros.
    if (!throughput.isPresent() || (read.asText().equals("0") && write.asText().equals("0"))) {
      return List.of();
    } else if (onDemand || !read.isValueNode() || !write.isValueNode()) {
      leaveOut(
          owner,
          THROUGHPUT
              + (onDemand
                  ? ", since it is billed on demand"
                  : ", whose value the file does not give"));
      return List.of();
    } else if (!settings.equals(table) && !givesUnits(throughput(table))) {
      leaveOut(owner, THROUGHPUT + ", since its table is made on-demand");
      return List.of();
    }
    return List.of(
        units("read_capacity", throughput.get("ReadCapacityUnits")),
        units("write_capacity", throughput.get("WriteCapacityUnits")));
  }

  /** Workbench keeps it beside the auto scaling settings. */
  private static DefinitionNode throughput(DefinitionNode settings) {
    return settings.get(THROUGHPUT).isPresent()
        ? settings.get(THROUGHPUT)
        : settings.get("ProvisionedCapacitySettings").get(THROUGHPUT);
  }

  private static boolean givesUnits(DefinitionNode throughput) {
    return Stream.of("ReadCapacityUnits", "WriteCapacityUnits")
        .map(throughput.json()::path)
        .allMatch(units -> units.isValueNode() && !units.asText().equals("0"));
  }

  private static Definition.Option units(String option, DefinitionNode units) {
    BigDecimal number = Numbers.parse(units.text());
    if (number == null || number.signum() <= 0 || !Numbers.isWhole(number)) {
      throw units.wrong("Give a whole number from 1.");
    }
    return new Definition.Option(option, units.text());
  }

  private void leaveOut(String owner, String what) {
    file.warn(0, owner + " is imported without " + what + ".");
  }
}
