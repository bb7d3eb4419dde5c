package dev.partita.sql.advice;

import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.parse.Parser;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What does an index's work in a store that has none. */
public final class LookupTableAdvice {
  private LookupTableAdvice() {}

  static String name(Table table, List<String> key) {
    return table.name() + "_by_" + String.join("_", key);
  }

  /** The definition of a table that finds the keys of {@code table} by the columns {@code key}. */
  static String create(Table table, List<String> key) {
    List<String> names = names(table, key);
    List<String> columns = new ArrayList<>();
    for (String name : names) {
      Column column = Table.column(table.name(), table.declaration().columns(), name);
      columns.add(Parser.quote(name) + " " + column.type());
    }
    List<String> primary = names;
    if (names.size() > 2) {
      primary = List.of(names.get(0), Names.unused("sort_key", names));
      columns.add(Parser.quote(primary.get(1)) + " VARCHAR");
    }
    return "CREATE TABLE %s (%s, PRIMARY KEY (%s))"
        .formatted(
            IndexSql.qualified(table, name(table, key)),
            String.join(", ", columns),
            IndexSql.names(primary));
  }

  /** A sentence on how to keep that table. */
  static String upkeep(Table table, List<String> key) {
    List<String> names = names(table, key);
    return "Write each row to it too"
        + (names.size() > 2
            ? ", joining " + IndexSql.names(names.subList(1, names.size())) + " into its sort key"
            : "")
        + ": no transaction can hold both tables.";
  }

  /** Both, to follow the word "keep". */
  public static String describe(Table table, List<String> key) {
    return "a second table: " + create(table, key) + "; " + upkeep(table, key);
  }

  private static List<String> names(Table table, List<String> key) {
    return Stream.concat(key.stream(), table.key().names().stream()).distinct().toList();
  }
}
