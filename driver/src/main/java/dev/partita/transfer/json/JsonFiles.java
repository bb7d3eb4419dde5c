package dev.partita.transfer.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.MapValue;
import dev.partita.transfer.definition.CloudFormation;
import dev.partita.transfer.definition.Serverless;
import dev.partita.transfer.definition.TableDescription;
import dev.partita.transfer.definition.Terraform;
import dev.partita.transfer.source.FileRecord;
import dev.partita.transfer.source.ImportSource;
import dev.partita.transfer.source.InputFile;
import dev.partita.transfer.source.TableDefinition;
import dev.partita.transfer.value.LenientDynamoJson;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the kinds of JSON file apart, by the outline of the first object. */
public final class JsonFiles {
  /** Definitions and models are read whole. */
  static final int DOCUMENT_CHARACTERS = 16 << 20;

  private static final int FIELDS_OUTLINED = 200;

  /**
   * A field of the first object.
   *
   * @param inner the first names that lie in its value, or in the elements of its array
   */
  private record Outline(JsonToken token, Set<String> inner) {
    boolean isRows() {
      return token == JsonToken.START_ARRAY;
    }

    boolean isRequests() {
      return isRows() && (inner.contains(SavedRequest.PUT) || inner.contains("DeleteRequest"));
    }
  }

  private JsonFiles() {}

  public static ImportSource source(InputFile file) throws IOException {
    Map<String, Outline> fields = new LinkedHashMap<>();
    boolean alone = outline(file, fields) && !file.name().isJsonLines();
    if (alone && isDefinition(fields)) {
      return definitions(file, document(file));
    } else if (fields.containsKey(TableDescription.KEY_SCHEMA) && fields.containsKey("TableName")) {
      return describedItems(file);
    }
    for (String name : List.of(TableBatches.REQUEST, TableBatches.REPLY)) {
      Outline wrapper = fields.get(name);
      if (wrapper != null
          && wrapper.token == JsonToken.START_OBJECT
          && (name.equals(TableBatches.REQUEST)
              || fields.keySet().stream().allMatch(JsonFiles::isOfBatchReply))) {
        return batch(file, wrapper.inner, name);
      }
    }
    if (fields.values().stream().anyMatch(Outline::isRequests)
        && fields.values().stream().allMatch(Outline::isRows)) {
      return batch(file, fields.keySet(), null);
    }
    return ImportSource.ofRows(
        file, expected -> new JsonRecords(file, layout(file, fields, alone, expected)));
  }

  private static boolean isOfBatchReply(String field) {
    return field.equals(TableBatches.REPLY)
        || field.equals("UnprocessedKeys")
        || ScanOutput.isAboutThePage(field);
  }

  /** The file's first value. */
  static JsonNode document(InputFile file) throws IOException {
    try (InputFile.Characters text = file.open()) {
      text.allow(DOCUMENT_CHARACTERS);
      return Objects.<JsonNode>requireNonNullElse(
          new ObjectMapper().readTree(JsonRecords.FACTORY.createParser(text)),
          NullNode.getInstance());
    }
  }

  /** What dyno exports: a table's description, and then an item a line. */
  private static ImportSource describedItems(InputFile file) throws IOException {
    TableDefinition table = TableDescription.ofDocument(file, document(file));
    JsonRecords.Layout items =
        new JsonRecords.Layout() {
          @Override
          public boolean isRow(JsonStreamContext container, JsonToken token) {
            return container.inRoot() && container.getCurrentIndex() > 0;
          }

          @Override
          public FileRecord entry(JsonStreamContext container, MapValue json) {
            return FileRecord.item(table.name(), LenientDynamoJson.READER.attributes(json));
          }
        };
    return ImportSource.defining(file, List.of(table), expected -> new JsonRecords(file, items));
  }

  /** Whether the first object is a row, or a page around an array of them. */
  private static JsonRecords.Layout layout(
      InputFile file, Map<String, Outline> fields, boolean alone, Collection<String> expected) {
    Map<String, Outline> content =
        Maps.filterKeys(fields, name -> !ScanOutput.isAboutThePage(name));
    for (Map.Entry<String, Outline> field : content.entrySet()) {
      String name = field.getKey();
      Set<String> inner = field.getValue().inner;
      Set<String> beside = Sets.difference(content.keySet(), Set.of(name));
      // An order has items too, so among other fields the names of the table's columns decide.
      boolean isPage =
          beside.isEmpty()
              ? name.equals(ScanOutput.ITEMS)
                  || (alone && !inner.isEmpty())
                  || (name.equals("value") && fields.containsKey("odata.metadata"))
              : !inner.isEmpty()
                  && (name.equals(SavedRequest.TRANSACTION)
                      || (alone && matches(inner, expected) > matches(fields.keySet(), expected)));
      if (field.getValue().isRows() && isPage) {
        return new ScanOutput(file, name, beside);
      }
    }
    return new JsonRows();
  }

  private static long matches(Set<String> names, Collection<String> expected) {
    return names.stream()
        .filter(name -> expected.stream().anyMatch(name::equalsIgnoreCase))
        .count();
  }

  private static ImportSource batch(InputFile file, Set<String> tables, @Nullable String wrapper) {
    return new ImportSource(
        file,
        List.of(),
        List.copyOf(tables),
        expected -> new JsonRecords(file, new TableBatches(file, wrapper)));
  }

  /** Outlines the first value if it is an object, and says whether it is the file's only one. */
  private static boolean outline(InputFile file, Map<String, Outline> fields) throws IOException {
    try (InputFile.Characters text = file.open();
        JsonParser parser = JsonRecords.FACTORY.createParser(text)) {
      // Spotting a repeated name means keeping every name, and here nothing bounds an object.
      parser.disable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return false;
      }
      while (fields.size() < FIELDS_OUTLINED && parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        Outline outline = new Outline(parser.nextToken(), new LinkedHashSet<>());
        while (parser.getParsingContext().getNestingDepth() > 1) {
          text.allow(InputFile.RECORD_CHARACTERS);
          if (parser.nextToken() == JsonToken.FIELD_NAME
              && outline.inner.size() < FIELDS_OUTLINED
              && parser.getParsingContext().getNestingDepth() == (outline.isRows() ? 3 : 2)) {
            outline.inner.add(parser.currentName());
          }
        }
        fields.put(name, outline);
      }
      return parser.nextToken() == null;
    } catch (StreamConstraintsException | PartitaException e) {
      // Reading it as rows meets the same limit, and knows the line.
      fields.clear();
      return false;
    }
  }

  private static boolean isDefinition(Map<String, Outline> fields) {
    Outline resources = fields.get(CloudFormation.RESOURCES);
    return fields.containsKey(TableDescription.KEY_SCHEMA)
        || fields.containsKey(Terraform.VERSION)
        || (fields.containsKey("format_version")
            && (fields.containsKey("values") || fields.containsKey("planned_values")))
        || (fields.containsKey("service")
            && fields.containsKey("provider")
            && fields.containsKey(Serverless.RESOURCES))
        || (fields.containsKey(Workbench.TABLES) && fields.containsKey("ModelName"))
        || (resources != null && resources.token == JsonToken.START_OBJECT)
        || TableDescription.WRAPPERS.stream()
            .map(fields::get)
            .anyMatch(table -> table != null && table.inner.contains(TableDescription.KEY_SCHEMA));
  }

  /** A document that defines tables, whether it was JSON or YAML. */
  public static ImportSource definitions(InputFile file, JsonNode document) {
    if (document.has(Workbench.TABLES)) {
      return Workbench.source(file, document);
    }
    return ImportSource.defining(file, tables(file, document), null);
  }

  private static List<TableDefinition> tables(InputFile file, JsonNode document) {
    if (document.has(Terraform.VERSION) || document.has("format_version")) {
      return Terraform.tables(file, document);
    } else if (Serverless.isOne(document)) {
      Serverless service =
          new Serverless(
              file,
              document,
              path -> included(new InputFile(path, file.encoding(), file.warnings())));
      return new CloudFormation(file, service.template()).tables();
    }
    return document.has(CloudFormation.RESOURCES)
        ? new CloudFormation(file, document).tables()
        : List.of(TableDescription.ofDocument(file, document));
  }

  private static JsonNode included(InputFile file) {
    return file.attempt(
        () -> file.name().extension().equals("json") ? document(file) : YamlTree.read(file));
  }
}
