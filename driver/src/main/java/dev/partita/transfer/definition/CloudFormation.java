package dev.partita.transfer.definition;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.ImmutableSet;
import dev.partita.store.error.ErrorCode;
import dev.partita.transfer.source.InputFile;
import dev.partita.transfer.source.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The DynamoDB tables of a template, with its parameters at their defaults. */
public record CloudFormation(InputFile file, JsonNode template) {
  public static final String RESOURCES = "Resources";
  private static final String SIMPLE_TABLE = "AWS::Serverless::SimpleTable";
  private static final ImmutableSet<String> TABLE_TYPES =
      ImmutableSet.of("AWS::DynamoDB::Table", "AWS::DynamoDB::GlobalTable", SIMPLE_TABLE);
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]{1,255})}");

  /** As much as CloudFormation lets a parameter hold. */
  private static final int TEXT_CHARACTERS = 4096;

  public List<TableDefinition> tables() {
    List<TableDefinition> tables = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (Map.Entry<String, JsonNode> resource : template.path(RESOURCES).properties()) {
      if (TABLE_TYPES.contains(resource.getValue().path("Type").asText())) {
        tables.add(table(resource.getKey(), resource.getValue()));
      } else if (resource.getKey().equals(DefinitionNode.FAULT)) {
        file.warn(
            0, "The later of two resources of one name is used. " + resource.getValue().asText());
      } else {
        others.add(resource.getKey());
      }
    }
    if (tables.isEmpty()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "The template has no resource of Type "
              + String.join(" or ", TABLE_TYPES)
              + ". Add one.");
    } else if (!others.isEmpty()) {
      file.warn(
          0,
          "These resources are not tables, and were left out: " + String.join(", ", others) + ".");
    }
    return tables;
  }

  private TableDefinition table(String id, JsonNode resource) {
    DefinitionNode properties =
        new DefinitionNode(resolved(resource), RESOURCES + "." + id).checked().get("Properties");
    if (resource.path("Type").asText().equals(SIMPLE_TABLE)) {
      properties = ofSimpleTable(properties);
    }
    DefinitionNode name = properties.get("TableName");
    if (name.json().isContainerNode()) {
      file.warn(
          0, "Only a deployment can work out " + name.path() + ", so the resource's name is used.");
    }
    if (resource.has("Condition")) {
      file.warn(0, "Table " + id + " is imported without testing its Condition.");
    }
    return TableDescription.read(
        file, name.isPresent() && name.json().isValueNode() ? name.text() : id, properties);
  }

  /** SAM's short form has a partition key alone, which by default is the text {@code id}. */
  private static DefinitionNode ofSimpleTable(DefinitionNode simple) {
    DefinitionNode key = simple.get("PrimaryKey");
    String name = key.isPresent() ? key.get("Name").text() : "id";
    String type = key.isPresent() ? key.get("Type").choice("STRING", "NUMBER", "BINARY") : "S";
    ObjectNode table = JsonNodeFactory.instance.objectNode();
    simple.json().forEachEntry(table::set);
    table.remove("PrimaryKey");
    table
        .putArray("AttributeDefinitions")
        .addObject()
        .put("AttributeName", name)
        .put("AttributeType", type.substring(0, 1));
    table
        .putArray(TableDescription.KEY_SCHEMA)
        .addObject()
        .put("AttributeName", name)
        .put("KeyType", "HASH");
    return new DefinitionNode(table, simple.path());
  }

  /** Works out Ref and Fn::Sub where it can. What it cannot stays as it was written. */
  private JsonNode resolved(JsonNode node) {
    if (node.isArray()) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      node.valueStream().map(this::resolved).filter(each -> !each.isNull()).forEach(array::add);
      return array;
    } else if (node.path("Ref").isTextual()) {
      String name = node.path("Ref").asText();
      return name.equals("AWS::NoValue")
          ? NullNode.getInstance()
          : Objects.requireNonNullElse(defaultOf(name), node);
    } else if (node.path("Fn::Sub").isTextual()) {
      String text = node.path("Fn::Sub").asText();
      return text.length() <= TEXT_CHARACTERS
              && VARIABLE.matcher(text).results().allMatch(each -> defaultOf(each.group(1)) != null)
          ? new TextNode(
              VARIABLE
                  .matcher(text)
                  .replaceAll(
                      each ->
                          Matcher.quoteReplacement(
                              requireNonNull(defaultOf(each.group(1))).asText())))
          : node;
    } else if (node.isObject()) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      node.forEachEntry((name, value) -> object.set(name, resolved(value)));
      return object;
    }
    // A variable of the Serverless Framework that is left is as unknown as one of Fn::Sub.
    return node.asText().contains("${")
        ? JsonNodeFactory.instance.objectNode().set("Fn::Sub", node)
        : node;
  }

  private @Nullable JsonNode defaultOf(String parameter) {
    JsonNode value = template.path("Parameters").path(parameter).path("Default");
    return value.isValueNode() && value.asText().length() <= TEXT_CHARACTERS ? value : null;
  }
}
