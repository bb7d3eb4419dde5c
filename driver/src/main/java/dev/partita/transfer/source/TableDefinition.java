package dev.partita.transfer.source;

import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.type.SqlType;
import java.util.List;
import java.util.Map;

/**
 * A table as a file defines it.
 *
 * @param attributes the types that it states; those of keys are binding
 */
public record TableDefinition(
    String name,
    List<String> key,
    Map<String, SqlType> attributes,
    List<TableElement.Index> indexes,
    List<Definition.Option> options) {
  public boolean isKey(String attribute) {
    return key.contains(attribute)
        || indexes.stream().anyMatch(index -> index.columns().contains(attribute));
  }
}
