package dev.partita.transfer.source;

import dev.partita.store.item.Value;
import dev.partita.transfer.value.FileValue;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row as its file has it.
 *
 * @param table the one that the file names for it
 * @param fields null where the file says NULL
 * @param isItem see {@link dev.partita.sql.load.ImportRow#isItem}
 */
public record FileRecord(
    @Nullable String table, Map<String, @Nullable FileValue> fields, boolean isItem) {
  public static FileRecord item(@Nullable String table, Map<String, Value> attributes) {
    Map<String, @Nullable FileValue> fields = new LinkedHashMap<>();
    attributes.forEach((name, value) -> fields.put(name, FileValue.Typed.of(value)));
    return new FileRecord(table, fields, true);
  }
}
