package dev.partita.transfer.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import dev.partita.store.error.PartitaException;
import dev.partita.transfer.definition.CloudFormation;
import dev.partita.transfer.definition.TableDescription;
import dev.partita.transfer.source.ImportSource;
import dev.partita.transfer.source.InputFile;
import dev.partita.transfer.source.RecordReader;
import dev.partita.transfer.source.TableDefinition;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
      return isRows() && (inner.contains(BatchWrite.PUT) || inner.contains(BatchWrite.DELETE));
    }
  }

  private JsonFiles() {}

  public static ImportSource source(InputFile file) throws IOException {
    Map<String, Outline> fields = new LinkedHashMap<>();
    boolean alone = outline(file, fields) && !file.name().isJsonLines();
    if (alone && isDefinition(fields)) {
      try (InputFile.Characters text = file.open()) {
        text.allow(DOCUMENT_CHARACTERS);
        return definitions(
            file, new ObjectMapper().readTree(JsonRecords.FACTORY.createParser(text)));
      }
    }
    Outline wrapper = fields.get(BatchWrite.WRAPPER);
    if (wrapper != null && wrapper.token == JsonToken.START_OBJECT) {
      return batch(file, wrapper.inner, true);
    } else if (fields.values().stream().anyMatch(Outline::isRequests)
        && fields.values().stream().allMatch(Outline::isRows)) {
      return batch(file, fields.keySet(), false);
    }
    Map<String, Outline> content =
        Maps.filterKeys(fields, name -> !ScanOutput.isAboutThePage(name));
    if (content.size() == 1) {
      Map.Entry<String, Outline> only = content.entrySet().iterator().next();
      if (only.getValue().isRows()
          && (only.getKey().equals(ScanOutput.ITEMS)
              || (alone && !only.getValue().inner.isEmpty())
              || (only.getKey().equals("value") && fields.containsKey("odata.metadata")))) {
        return ImportSource.ofRows(
            file, expected -> new JsonRecords(file, new ScanOutput(file, only.getKey())));
      }
    }
    return ImportSource.ofRows(file, expected -> new JsonRecords(file, new JsonRows()));
  }

  private static ImportSource batch(InputFile file, Set<String> tables, boolean wrapped) {
    return new ImportSource(
        file,
        List.of(),
        List.copyOf(tables),
        expected -> new JsonRecords(file, new BatchWrite(wrapped)));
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
    List<TableDefinition> tables =
        document.has(CloudFormation.RESOURCES)
            ? new CloudFormation(file, document).tables()
            : List.of(TableDescription.ofDocument(file, document));
    return ImportSource.defining(file, tables, expected -> RecordReader.none());
  }
}
