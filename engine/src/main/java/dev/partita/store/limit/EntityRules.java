package dev.partita.store.limit;

import dev.partita.store.capacity.Consistency;
import dev.partita.store.entity.Entity;
import dev.partita.store.entity.KeyText;
import dev.partita.store.entity.PropertyNames;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.table.HiddenTables;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableDef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Azure Table Storage refuses, and DynamoDB would not. Sizes are those of the stored form. */
public final class EntityRules {
  /** Newer accounts take keys this long, so another program's table may hold them. */
  private static final int LONGEST_FOREIGN_KEY = 1024;

  private EntityRules() {}

  /** Why no entity can have this key value; null if one can. */
  static @Nullable PartitaException keyFault(
      Limits limits, TableDef table, Scalar value, boolean partition) {
    String text = Entity.keyText(table, value);
    long longest =
        table.isVerbatim() ? LONGEST_FOREIGN_KEY : ItemRules.keyBytes(limits, partition) / 2;
    if (text.length() > longest) {
      return ErrorCode.LIMIT.error(
          "%s is %d characters as Azure stores it, and the limit is %d. Use a shorter value, such as a hash of it."
              .formatted(ItemRules.keySubject(table, null, partition), text.length(), longest));
    }
    return KeyText.FORBIDDEN.matchesNoneOf(text)
        ? null
        : ErrorCode.BAD_VALUE.error(
            ItemRules.keySubject(table, null, partition)
                + " holds /, \\, #, ? or a control character, which Azure forbids in a key. Partita encodes those only in tables that it made. Leave them out.");
  }

  static void check(Limits limits, TableDef table, Item item) {
    Entity entity = Entity.of(table, item);
    entity
        .properties()
        .forEach(
            (name, property) -> {
              checkName(limits, table, name);
              if (property.size() > limits.get(Limit.VALUE_BYTES)) {
                throw ErrorCode.LIMIT.error(
                    "Attribute %s of table %s is %d bytes, at two for a character, and the limit is %s. Split it, or keep large values elsewhere."
                        .formatted(
                            PropertyNames.attribute(name),
                            table.name(),
                            property.size(),
                            limits.describeBytes(Limit.VALUE_BYTES)));
              }
            });
    if (entity.properties().size() > limits.get(Limit.ATTRIBUTES)) {
      throw ErrorCode.LIMIT.error(
          "An item of table %s has %d attributes besides its key, and the limit is %d. Keep the rare ones in one JSON column."
              .formatted(table.name(), entity.properties().size(), limits.get(Limit.ATTRIBUTES)));
    }
    ItemRules.checkSize(limits, table.name(), entity.size(), " as Azure stores it");
  }

  private static void checkName(Limits limits, TableDef table, String property) {
    long longest = limits.get(Limit.ATTRIBUTE_NAME_CHARACTERS);
    if (property.length() > longest) {
      throw ErrorCode.LIMIT.error(
          "The attribute name %s of table %s is %d characters as Azure stores it, and the limit is %d. Shorten it."
              .formatted(
                  Text.brief(PropertyNames.attribute(property)),
                  table.name(),
                  property.length(),
                  longest));
    }
  }

  static void check(Limits limits, TableDef table) {
    if (!table.indexes().isEmpty()) {
      IndexDef index = table.indexes().get(0);
      throw lacks(
          "indexes",
          table,
          "Keep a second table whose key is %s, and write each row to both"
              .formatted(String.join(", ", index.key().columns())));
    } else if (table.throughput() != null) {
      throw lacks(
          "capacities", table, "It bills by request: leave out read_capacity and write_capacity");
    } else if (table.features().stream()) {
      throw lacks(
          "streams", table, "Leave out stream, and write each change to a table of your own");
    } else if (table.features().ttl() != null) {
      throw lacks("time to live", table, "Leave out ttl, and delete old rows yourself");
    } else if (!table.features().regions().isEmpty()) {
      throw lacks(
          "global tables", table, "Leave out regions: redundancy is set for the whole account");
    }
    table.types().keySet().stream()
        .filter(name -> !table.key().has(name))
        .forEach(name -> checkName(limits, table, PropertyNames.of(name)));
  }

  private static PartitaException lacks(String feature, TableDef table, String remedy) {
    return ErrorCode.BAD_DEFINITION.error(
        "Azure Table Storage has no %s, which table %s asks for. %s."
            .formatted(feature, table.name(), remedy));
  }

  public static void check(Read read) {
    if (read.consistency() == Consistency.TRANSACTIONAL) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Azure Table Storage has no read transactions, so table %s cannot be read TRANSACTIONAL. Leave out the hint."
              .formatted(read.table()));
    }
  }

  /** Throws unless the writes, whose keys these are, stay in one partition of one table. */
  static void checkGroup(List<Write> writes, List<Key> keys) {
    for (int i = 1; i < writes.size(); i++) {
      if (!(writes.get(i).table().equals(writes.get(0).table())
              || HiddenTables.isHosted(writes.get(i).table()))
          || !keys.get(i).partition().equals(keys.get(0).partition())) {
        throw ErrorCode.LIMIT.error(
            "On Azure a transaction stays in one partition of one table, and this one has %s of table %s and %s of table %s. Split it."
                .formatted(
                    keys.get(0).partition(),
                    writes.get(0).table(),
                    keys.get(i).partition(),
                    writes.get(i).table()));
      }
    }
  }
}
