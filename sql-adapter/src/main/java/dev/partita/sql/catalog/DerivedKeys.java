package dev.partita.sql.catalog;

import dev.partita.sql.type.Attributes;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.KeyTuples;
import dev.partita.store.item.Null;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.table.TupleAttribute;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tuples that a table's long keys add to each of its items. With an index on {@code (a, b, c)},
 * setting {@code b} sets the attribute {@code partita_key(b,c)} too, and a NULL in it removes that.
 */
public final class DerivedKeys {
  private final String table;

  /** The columns of each attribute. */
  private final Map<String, List<Column>> tuples = new LinkedHashMap<>();

  private final List<String> announced;

  DerivedKeys(String table, List<Column> columns, List<KeyLayout> keys, List<String> announced) {
    this.table = table;
    this.announced = announced;
    Stream.concat(
            keys.stream()
                .filter(TupleLayout.class::isInstance)
                .flatMap(key -> key.stored().names().stream()),
            announced.stream())
        .filter(TupleAttribute::isOne)
        .forEach(
            attribute ->
                tuples.put(
                    attribute,
                    TupleAttribute.columnsOf(attribute).stream()
                        .map(name -> Table.column(table, columns, name))
                        .toList()));
  }

  public boolean isEmpty() {
    return tuples.isEmpty();
  }

  public Set<String> attributes() {
    return tuples.keySet();
  }

  /** Those that a CREATE INDEX has asked writers to keep, before its index exists. */
  public List<String> announced() {
    return announced;
  }

  /** Whether a change to this attribute may change a tuple. {@code _extra} may be any. */
  public boolean reads(String attribute) {
    return tuples.values().stream()
        .flatMap(List::stream)
        .anyMatch(column -> column.name().equals(attribute) || attribute.equals(Table.EXTRA));
  }

  /** The item with each tuple as its columns make it. */
  public Item addTo(Item row) {
    if (tuples.isEmpty()) {
      return row;
    }
    Item item = row;
    for (Map.Entry<String, List<Column>> each : tuples.entrySet()) {
      Text tuple = tuple(each.getValue(), row);
      if (!Objects.equals(tuple, row.get(each.getKey()))) {
        item = item.with(each.getKey(), tuple);
      }
    }
    return item;
  }

  private @Nullable Text tuple(List<Column> columns, Item row) {
    List<Scalar> values = new ArrayList<>(columns.size());
    for (Column column : columns) {
      Value value = row.get(column.name());
      if (value instanceof Scalar scalar && scalar.kind() == Attributes.keyKind(column.type())) {
        values.add(scalar);
      } else if (value != null && value != Null.NULL) {
        throw ErrorCode.BAD_VALUE.error(
            "Column %s is in a key of table %s, and its value has the wrong type. Give it one of type %s."
                .formatted(column.name(), table, column.type()));
      }
    }
    return values.size() == columns.size() ? KeyTuples.encode(values) : null;
  }

  /**
   * What an edit depends on, beside {@code basis}: every column of each tuple that it touches.
   * Otherwise two writers could each set one column, and leave a tuple that fits neither's row.
   */
  public Set<String> widen(Set<String> basis, Item before, Item after) {
    Set<String> wider = new HashSet<>(basis);
    tuples.forEach(
        (attribute, columns) -> {
          List<String> names = columns.stream().map(Column::name).toList();
          if (differs(attribute, before, after)
              || names.stream().anyMatch(name -> differs(name, before, after))) {
            wider.addAll(names);
          }
        });
    return wider;
  }

  private static boolean differs(String attribute, Item before, Item after) {
    return !Objects.equals(before.get(attribute), after.get(attribute));
  }
}
