package dev.partita.sql.advice;

import com.google.common.collect.Lists;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.parse.Parser;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The statements that add and remove a global index. */
public final class IndexSql {
  private IndexSql() {}

  /** The partition key of an index that is one range, in the order of its sort key. */
  public static final KeyPart ONE_PARTITION =
      new KeyPart(KeyPart.Kind.EXPRESSION, "0", KeyPart.Nulls.LEFT_OUT);

  /** A name for an index that leads with the column, which {@code table} does not use. */
  public static String freeName(TableDef table, String column) {
    return Names.unused(usualName(table.name(), KeyPart.column(column)), table.indexNames());
  }

  /** The key that CREATE INDEX would make of these parts. One that is derived keeps NULLs. */
  public static KeyLayout layout(Table table, List<KeyPart> parts) {
    KeyLayout own = KeyLayout.multiAttribute(parts, 1, table.columns());
    KeyLayout plain = own != null ? own : KeyLayout.of(parts, 1, table.columns());
    if (!plain.stored().hasTuple()) {
      return plain;
    }
    Stream<KeyPart> sort =
        parts.stream()
            .skip(1)
            .map(
                part ->
                    part.keepsNulls() || (part.isColumn() && !table.column(part.text()).nullable())
                        ? part
                        : part.withNulls(KeyPart.Nulls.LOW));
    return KeyLayout.of(Stream.concat(Stream.of(parts.get(0)), sort).toList(), 1, table.columns());
  }

  /** What an index is called after its table and the first part of its key. */
  public static String usualName(String table, KeyPart first) {
    return QualifiedName.of(table).name()
        + "_by_"
        + (first.isColumn() ? first.text() : "expression");
  }

  public static String create(Table table, IndexDef index) {
    return "CREATE INDEX %s ON %s %s"
        .formatted(Parser.quote(index.name()), nameOf(table), body(table, index));
  }

  /** Its key, projection and capacities, which CREATE INDEX and CREATE TABLE write alike. */
  public static String body(Table table, IndexDef index) {
    List<String> included = index.includedBeside(table.storedKey());
    Throughput throughput = index.throughput();
    KeyLayout key = table.key(index);
    return columns(key)
        + (included == null
            ? ""
            : included.isEmpty() ? " KEYS ONLY" : " INCLUDE (" + names(included) + ")")
        + (throughput == null
            ? ""
            : " WITH (read_capacity = %s, write_capacity = %s)"
                .formatted(throughput.readUnits(), throughput.writeUnits()))
        + (key.filter() == null ? "" : " WHERE " + key.filter());
  }

  /** A key as its definition lists it, as in {@code (customer, id)} or {@code ((a, b), c)}. */
  public static String columns(KeyLayout key) {
    return columns(key.parts(), key.partitionColumns().size());
  }

  /** The same for these parts, of which so many make the partition key. */
  public static String columns(List<KeyPart> key, int size) {
    List<String> parts = key.stream().map(IndexSql::part).toList();
    String partition = String.join(", ", parts.subList(0, size));
    return Stream.concat(
            Stream.of(size == 1 ? partition : "(" + partition + ")"), parts.stream().skip(size))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  /** The parts of a UNIQUE, as in {@code ((lower(email)), shop) WHERE active}. */
  public static String unique(List<KeyPart> parts) {
    KeyPart last = parts.get(parts.size() - 1);
    return parts.stream()
            .filter(part -> !part.isFilter())
            .map(IndexSql::part)
            .collect(Collectors.joining(", ", "(", ")"))
        + (last.isFilter() ? " WHERE " + last.text() : "");
  }

  public static String part(KeyPart part) {
    return (part.isColumn() ? Parser.quote(part.text()) : "(" + part.text() + ")")
        + switch (part.nulls()) {
          case LEFT_OUT -> "";
          case LOW -> " NULLS FIRST";
          case HIGH -> " NULLS LAST";
        };
  }

  static String drop(Table table, IndexDef index) {
    return "DROP INDEX " + Parser.quote(index.name()) + " ON " + nameOf(table);
  }

  private static String nameOf(Table table) {
    return Parser.quoteQualified(table.qualifiedName());
  }

  /** A name in the schema of {@code table}. */
  static String qualified(Table table, String name) {
    return Parser.quoteQualified(new QualifiedName(table.qualifiedName().schema(), name));
  }

  /** Quoted where they must be, and separated by commas. */
  public static String names(List<String> columns) {
    return String.join(", ", Lists.transform(columns, Parser::quote));
  }
}
