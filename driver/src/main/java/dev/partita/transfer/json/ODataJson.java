package dev.partita.transfer.json;

import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Null;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.Json;
import dev.partita.transfer.source.FileRecord;
import dev.partita.transfer.value.EdmTypes;
import dev.partita.transfer.value.FileValue;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An entity as Azure Tables sends it. What JSON lacks is text with an annotation beside it: {@code
 * {"big": "100", "big@odata.type": "Edm.Int64"}}.
 */
final class ODataJson {
  private static final String TYPE_SUFFIX = "@odata.type";
  private static final Pattern METADATA =
      Pattern.compile("odata\\.(metadata|type|id|etag|editLink|count|nextLink)");

  private ODataJson() {}

  /** Whether the name describes an entity or a reply, and is none of its data. */
  static boolean isMetadata(String name) {
    return name.startsWith("odata.") && METADATA.matcher(name).matches();
  }

  static boolean isEntity(Map<String, Value> json) {
    return json.entrySet().stream()
        .anyMatch(
            field -> isMetadata(field.getKey()) || isAnnotation(field.getKey(), field.getValue()));
  }

  private static boolean isAnnotation(String name, @Nullable Value value) {
    return name.endsWith(TYPE_SUFFIX)
        && !name.equals(TYPE_SUFFIX)
        && value instanceof Text type
        && type.value().startsWith("Edm.");
  }

  static FileRecord entity(Map<String, Value> json) {
    Map<String, @Nullable FileValue> fields = new LinkedHashMap<>();
    json.forEach(
        (name, value) -> {
          if (!isMetadata(name) && !isAnnotation(name, value)) {
            try {
              fields.put(
                  name,
                  value == Null.NULL ? null : property(name, value, json.get(name + TYPE_SUFFIX)));
            } catch (PartitaException e) {
              throw e.at("Column " + name);
            }
          }
        });
    return new FileRecord(null, fields, false);
  }

  private static FileValue property(String name, Value value, @Nullable Value annotation) {
    String text = value instanceof Text string ? string.value() : Json.write(value);
    return annotation instanceof Text type && isAnnotation(name + TYPE_SUFFIX, type)
        ? EdmTypes.read(text, EdmTypes.named(type.value()))
        : EdmTypes.orTimestamp(name, text, JsonRows.field(value));
  }
}
