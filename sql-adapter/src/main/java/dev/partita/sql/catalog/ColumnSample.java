package dev.partita.sql.catalog;

import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.Null;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.Value;
import dev.partita.store.table.AttributeType;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.ReservedAttributes;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that some items of a table suggest, for a table that another program made.
 *
 * @param attributes the widest type of each one's kind, by name
 */
public record ColumnSample(SortedMap<String, SqlType> attributes) {
  public static final int MOST_ITEMS = 100;
  private static final int MOST_COLUMNS = 200;

  /**
   * Keeps the commonest attributes. The others, like any that it missed, show in {@code _extra}.
   */
  public static ColumnSample of(List<Item> items, Map<String, AttributeType> known) {
    Multiset<String> uses = TreeMultiset.create();
    Map<String, SqlType> types = new HashMap<>();
    for (Item item : items) {
      // A table that was restored from a backup of one of ours has lock versions.
      ReservedAttributes.hidden(item)
          .forEach(
              (name, value) -> {
                uses.add(name);
                if (value != Null.NULL) {
                  types.merge(name, typeOf(value), (a, b) -> a.equals(b) ? a : SqlType.JSON);
                }
              });
    }
    SortedMap<String, SqlType> kept = new TreeMap<>();
    Multisets.copyHighestCountFirst(uses).elementSet().stream()
        .filter(ColumnSample::isListable)
        .limit(MOST_COLUMNS)
        .forEach(
            name ->
                kept.put(name, refined(types.getOrDefault(name, SqlType.JSON), known.get(name))));
    return new ColumnSample(kept);
  }

  /** Whether {@link #with} would change nothing. */
  public boolean covers(Item item) {
    for (int i = 0; i < item.width(); i++) {
      if (widened(attributes, item.nameAt(i), item.valueAt(i)) != null) {
        return false;
      }
    }
    return true;
  }

  /** This sample and one more item. */
  public ColumnSample with(Item item) {
    SortedMap<String, SqlType> wider = new TreeMap<>(attributes);
    item.forEach(
        (name, value) -> {
          SqlType type = widened(wider, name, value);
          if (type != null) {
            wider.put(name, type);
          }
        });
    return new ColumnSample(wider);
  }

  /** The type that a value gives its attribute, or null if that stays as it is listed. */
  private static @Nullable SqlType widened(
      Map<String, SqlType> listed, String name, @Nullable Value value) {
    if (value == null || value == Null.NULL) {
      return null;
    }
    SqlType known = listed.get(name);
    if (known == null) {
      return listed.size() < MOST_COLUMNS && isListable(name) ? typeOf(value) : null;
    }
    return known.equals(typeOf(value)) || known.equals(SqlType.JSON) ? null : SqlType.JSON;
  }

  private static boolean isListable(String name) {
    return !name.isEmpty()
        && !name.equalsIgnoreCase(Table.EXTRA)
        && !ReservedAttributes.includes(name);
  }

  private static SqlType typeOf(Value value) {
    if (value instanceof Scalar scalar) {
      return typeOf(scalar.kind());
    } else if (value instanceof SetValue set) {
      return SqlType.setOf(set.kind());
    }
    return value instanceof Bool ? SqlType.BOOLEAN : SqlType.JSON;
  }

  private static SqlType typeOf(Scalar.Kind kind) {
    return switch (kind) {
      case STRING -> SqlType.VARCHAR;
      case NUMBER -> SqlType.NUMBER;
      case BINARY -> SqlType.VARBINARY;
    };
  }

  /** A schemaless table of the keys, the index keys, and then these attributes. */
  public Declaration declare(TableDef table) {
    Map<String, SqlType> types = new LinkedHashMap<>();
    Stream.concat(
            Stream.of(table.key()),
            table.indexes().stream()
                .sorted(Comparator.comparing(IndexDef::name))
                .map(IndexDef::key))
        .flatMap(key -> key.attributes().stream())
        .forEach(key -> types.putIfAbsent(key.name(), typeOf(key.kind())));

    List<Column> columns = new ArrayList<>();
    types.forEach(
        (name, type) -> columns.add(Column.plain(name, type).withNullable(!table.key().has(name))));
    attributes.forEach(
        (name, type) -> {
          if (!types.containsKey(name)) {
            columns.add(Column.sampled(name, type));
          }
        });
    String extra = Names.unused(Table.EXTRA, List.copyOf(types.keySet()));
    columns.add(new Column(extra, SqlType.JSON, true, null, Column.Role.EXTRA));
    return new Declaration(columns, table.name() + "_pkey");
  }

  /** A service with types of its own may know that some text is a time or a UUID. */
  private static SqlType refined(SqlType type, @Nullable AttributeType known) {
    if (known == null || !type.equals(SqlType.VARCHAR)) {
      return type;
    }
    return switch (known.kind()) {
      case INSTANT -> new SqlType(SqlType.Kind.TIMESTAMP_WITH_TIME_ZONE, known.secondDigits(), 0);
      case UUID -> SqlType.UUID;
      default -> type;
    };
  }
}
