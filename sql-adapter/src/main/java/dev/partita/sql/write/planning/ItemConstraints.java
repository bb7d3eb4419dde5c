package dev.partita.sql.write.planning;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Null;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import dev.partita.store.json.DynamoJson;
import dev.partita.store.json.Json;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.LockVersion;
import dev.partita.store.table.ReservedAttributes;
import dev.partita.store.table.TupleAttribute;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds an item that is written without SQL to what its table declares. Nothing is cast and no
 * default is filled in: the item is stored as it was sent, or refused.
 */
public final class ItemConstraints {
  private final Table table;
  private final ZoneId zone;
  private final Map<String, Column> columns = new HashMap<>();

  private final RowConstraints rules;
  private final int slots;
  private final boolean guarded;

  public ItemConstraints(Schema schema, Table table, ZoneId zone) {
    this.table = table;
    this.zone = zone;
    this.guarded = !table.guards().isEmpty() || !schema.home().referencesTo(table).isEmpty();
    table.declaration().columns().stream()
        .filter(column -> column.role() != Column.Role.EXTRA && !column.isSampled())
        .forEach(column -> columns.put(column.name(), column));
    Binder binder = new Binder(schema);
    this.rules = new RowConstraints(table, binder);
    this.slots = binder.slotCount();
  }

  public Table table() {
    return table;
  }

  /** Whether a UNIQUE or a foreign key concerns its rows. One item cannot show that those hold. */
  public boolean isGuarded() {
    return guarded;
  }

  /** An item to put, with any part of its stored key that its columns make. */
  public Item withStoredKey(Item item) {
    Item whole = item;
    for (String name : table.storedKey().names()) {
      if (TupleAttribute.isOne(name) && item.get(name) == null) {
        TupleAttribute.columnsOf(name)
            .forEach(column -> rules.checkPresent(table.column(column), item.get(column)));
        whole = whole.with(name, table.derivedKeys().addTo(item).get(name));
      }
    }
    return whole;
  }

  /** The item to store for {@code after}, with the attributes that Partita keeps in it. */
  public Item checked(@Nullable Item before, Item after) {
    table.checkSettled();
    Map<String, Value> sent =
        Maps.filterEntries(
            after.toMap(),
            each -> before == null || !each.getValue().equals(before.get(each.getKey())));
    sent.forEach(this::checkAttribute);
    Item whole = table.derivedKeys().addTo(after);
    for (String name : Sets.union(sent.keySet(), Set.copyOf(table.storedKey().names()))) {
      if (!Objects.equals(after.get(name), whole.get(name))) {
        throw ErrorCode.BAD_VALUE.error(
            "Attribute %s of table %s is derived from other columns, and must agree with them. %s"
                .formatted(
                    name,
                    table.name(),
                    table.storedKey().has(name)
                        ? "To change a key, delete the item and put a new one."
                        : "Leave it out."));
      }
    }
    columns.values().forEach(column -> rules.checkPresent(column, whole.get(column.name())));
    rules.enforce(rules.checksAffectedBy(Set.of(Table.EXTRA)), newFrame(), whole);
    // A version that started again could let a transaction miss another's commit.
    return before == null || !isHiding()
        ? whole
        : whole.with(LockVersion.ATTRIBUTE, before.get(LockVersion.ATTRIBUTE));
  }

  private boolean isHiding() {
    return table.def().cloud().creator() != CloudState.Creator.OTHER;
  }

  private Frame newFrame() {
    return new Frame(slots, new Object[0]) {
      @Override
      public ZoneId zone() {
        return zone;
      }

      @Override
      public boolean isWrite() {
        return true;
      }
    };
  }

  private void checkAttribute(String name, Value value) {
    Column column = columns.get(name);
    if (column == null) {
      if (!table.derivedKeys().attributes().contains(name)) {
        checkUndeclared(name);
      }
    } else if (column.role() == Column.Role.IDENTITY_ALWAYS) {
      throw ErrorCode.BAD_VALUE.error(
          rules.place(column)
              + " is GENERATED ALWAYS, so it takes no value. Insert the row with SQL.");
    } else if (value != Null.NULL) {
      try {
        checkType(column.type(), value);
      } catch (PartitaException e) {
        throw e.at(rules.place(column));
      }
    }
  }

  private void checkUndeclared(String name) {
    if (isHiding()) {
      ReservedAttributes.checkNotReserved(name);
    }
    if (!table.isSchemaless()) {
      throw ErrorCode.NO_SUCH_COLUMN.error(
          "Table %s has no column %s.%s Add it, or give the table the option schemaless = true."
              .formatted(
                  table.name(),
                  Text.brief(name),
                  Names.didYouMean(name, columns.keySet().stream())));
    }
  }

  /** Another spelling of the same value would not be found by a key, nor sort in its place. */
  private void checkType(SqlType type, Value value) {
    Value stored = Attributes.encode(type, Casts.convert(value, type, zone));
    if (!stored.equals(value)) {
      throw ErrorCode.TYPE_MISMATCH.error(
          "%s is stored as %s, and not as %s. Send that."
              .formatted(type, tagged(stored), tagged(value)));
    }
  }

  private static String tagged(Value value) {
    return Text.brief(Json.write(DynamoJson.encode(value)));
  }
}
