package dev.partita.sql.write.planning;

import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.ExtraAttributes;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Value;
import dev.partita.store.table.ReservedAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a new row of a schemaless table holds beside its listed columns.
 *
 * @param unlisted columns that the statement names and the table's sample missed
 * @param operands the value of {@code _extra}, and then one for each of {@code unlisted}
 * @param named every column that the statement gives a value
 */
record ExtraCell(List<Column> unlisted, List<Expr> operands, Set<String> named) implements Expr {
  /** {@code values} are those of the {@code named} columns, and null for DEFAULT. */
  static ExtraCell of(Table table, Expr extra, List<Column> named, List<@Nullable Expr> values) {
    List<Column> unlisted = new ArrayList<>();
    List<Expr> operands = new ArrayList<>(List.of(extra));
    for (int i = 0; i < values.size(); i++) {
      Expr value = values.get(i);
      if (value != null && named.get(i).isSampled() && !table.columns().contains(named.get(i))) {
        unlisted.add(named.get(i));
        operands.add(value);
      }
    }
    return new ExtraCell(
        unlisted,
        operands,
        named.stream()
            .filter(column -> column.role() != Column.Role.EXTRA)
            .map(Column::name)
            .collect(Collectors.toSet()));
  }

  /** Whether it is another item's {@code _extra}, as in {@code INSERT ... SELECT *}. */
  boolean copiesItem(Frame frame) {
    return operands.get(0) instanceof ColumnRef column
        && frame.slots[column.slot()] instanceof ExtraAttributes;
  }

  Item addTo(Item columns, RowConstraints rules, Frame frame) {
    Item item = columns;
    for (int i = 0; i < unlisted.size(); i++) {
      item =
          item.with(
              unlisted.get(i).name(), rules.stored(unlisted.get(i), operands.get(i + 1), frame));
    }
    Table table = rules.table();
    Value extra = rules.stored(table.extra(), operands.get(0), frame);
    if (extra instanceof MapValue fields && copiesItem(frame)) {
      // A copied attribute gives way to a column that is named, and a default to the attribute.
      Map<String, Value> copied = new LinkedHashMap<>(fields.entries());
      copied.keySet().removeAll(named);
      return merge(table, item.select(name -> !copied.containsKey(name)), new MapValue(copied));
    }
    return extra == null ? item : merge(table, item, extra);
  }

  /** The item with the fields of a value of {@code _extra} as attributes. */
  static Item merge(Table table, Item item, Value extra) {
    if (!(extra instanceof MapValue fields)) {
      throw ErrorCode.BAD_VALUE.error(
          "%s of table %s must be a JSON object, whose fields become attributes."
              .formatted(Table.EXTRA, table.name()));
    }
    Map<String, Value> attributes = item.toMap();
    fields
        .entries()
        .forEach(
            (name, value) -> {
              ReservedAttributes.checkNotReserved(name);
              Value own = attributes.put(name, value);
              if (table.key().has(name)) {
                throw ErrorCode.BAD_VALUE.error(
                    "Attribute %s is in the key of table %s. Give it as its column, not in %s."
                        .formatted(name, table.name(), Table.EXTRA));
              } else if (own != null && !own.equals(value)) {
                throw ErrorCode.BAD_VALUE.error(
                    "Attribute %s of table %s is given both as a column and in %s. Give it once."
                        .formatted(name, table.name(), Table.EXTRA));
              }
            });
    return Item.of(attributes).from(item.origin());
  }

  @Override
  public SqlType type() {
    return SqlType.JSON;
  }

  @Override
  public @Nullable Object eval(Frame frame) {
    return operands.get(0).eval(frame);
  }

  @Override
  public Expr with(List<Expr> changed) {
    return new ExtraCell(unlisted, changed, named);
  }
}
