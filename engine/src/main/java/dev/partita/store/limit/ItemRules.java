package dev.partita.store.limit;

import static java.util.Objects.requireNonNull;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.error.StoreRule;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.item.TypeTag;
import dev.partita.store.item.Value;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an item and its keys may hold. */
public final class ItemRules {
  private ItemRules() {}

  /** Throws as a put of {@code item} would. */
  public static void check(Limits limits, TableDef table, Item item) {
    checkKeyAttributes(limits, table, null, item);
    for (IndexDef index : table.indexes()) {
      checkKeyAttributes(limits, table, index, item);
    }
    checkAttributes(limits, table.name(), item);
    if (limits.isAzure()) {
      EntityRules.check(limits, table, item);
    } else {
      long size = sizeWithLocalEntries(table, item);
      checkSize(
          limits, table.name(), size, size > item.size() ? " with its local index entries" : "");
    }
  }

  /** The part of {@link #check} that needs no definition, which DynamoDB checks first. */
  public static void checkContents(Limits limits, String table, Item item) {
    checkAttributes(limits, table, item);
    checkSize(limits, table, item.size(), "");
  }

  private static void checkAttributes(Limits limits, String table, Item item) {
    long nameBytes = limits.get(Limit.ATTRIBUTE_NAME_BYTES);
    long levels = limits.get(Limit.NESTING_LEVELS);
    for (int i = 0; i < item.width(); i++) {
      Object bare = item.bareAt(i);
      if (bare == null) {
        continue;
      }
      String name = item.nameAt(i);
      if (name.isEmpty()) {
        throw ErrorCode.BAD_VALUE
            .error("An attribute of table " + table + " has an empty name. Give it one.")
            .breaking(StoreRule.EMPTY_NAME);
      }
      if (bare instanceof Value value && isDeeperThan(value, levels)) {
        throw ErrorCode.LIMIT
            .error(
                "Attribute %s of table %s is nested more than %s levels deep. Flatten it, or store it as text."
                    .formatted(name, table, levels))
            .breaking(StoreRule.NESTING);
      }
      if (item.size() > nameBytes && hasNameLongerThan(name, bare, nameBytes)) {
        throw ErrorCode.LIMIT.error(
            "An attribute name or a map's key in table %s is longer than %s. Shorten it."
                .formatted(table, limits.describeBytes(Limit.ATTRIBUTE_NAME_BYTES)));
      }
    }
  }

  static void checkSize(Limits limits, String table, long size, String counted) {
    if (size > limits.get(Limit.ITEM_BYTES)) {
      throw ErrorCode.LIMIT
          .error(
              "An item of table %s is %d bytes%s, and the limit is %s. Split it into several items, or keep large values elsewhere."
                  .formatted(table, size, counted, limits.describeBytes(Limit.ITEM_BYTES)))
          .breaking(StoreRule.ITEM_SIZE);
    }
  }

  /** Whether a key could hold {@code value}. In DynamoDB, it is neither empty nor too long. */
  public static boolean canBeKey(Limits limits, TableDef table, Scalar value, boolean partition) {
    if (value instanceof Num && !limits.isAzure()) {
      return true; // It takes 1 to 21 bytes.
    }
    int size = value.size();
    return limits.isAzure()
        ? EntityRules.keyFault(limits, table, value, partition) == null
        : size > 0 && size <= keyBytes(limits, partition);
  }

  public static boolean canBeKey(Limits limits, TableDef table, Key key) {
    Scalar sort = key.sort();
    return canBeKey(limits, table, key.partition(), true)
        && (sort == null || canBeKey(limits, table, sort, false));
  }

  /** The key that these attributes give. They must be the table's key attributes and no others. */
  public static Key keyOf(TableDef table, Item attributes) {
    KeySchema schema = table.key();
    Key key = schema.find(attributes);
    if (key == null || !schema.fits(key) || schema.toItem(key).size() != attributes.size()) {
      throw ErrorCode.BAD_VALUE
          .error(
              "The key of table %s is %s. Give those attributes, with their types, and no others."
                  .formatted(table.name(), schema.names()))
          .breaking(StoreRule.KEY_SCHEMA);
    }
    return key;
  }

  /** Throws unless {@code key} could be the key of an item of {@code table}. */
  public static void checkKey(Limits limits, TableDef table, Key key) {
    checkKeyValue(limits, table, null, true, key.partition());
    checkKeyValue(limits, table, null, false, key.sort());
  }

  /** Checks the key attributes of {@code index}, which may be absent, or else of the table. */
  public static void checkKeyAttributes(
      Limits limits, TableDef table, @Nullable IndexDef index, Item item) {
    KeySchema key = index == null ? table.key() : index.key();
    if (index != null && key.isMultiAttribute()) {
      MultiAttributeRules.checkValues(limits, table, index, item);
      return;
    }
    checkKeyValue(limits, table, index, true, item.get(key.partition().name()));
    KeySchema.Attribute sort = key.sort();
    if (sort != null) {
      checkKeyValue(limits, table, index, false, item.get(sort.name()));
    }
  }

  /** Throws unless an item that is already stored can enter a new index, or stay out of it. */
  public static void checkIndexable(Limits limits, TableDef table, IndexDef index, Item item) {
    try {
      checkKeyAttributes(limits, table, index, item);
    } catch (PartitaException e) {
      throw ErrorCode.BAD_VALUE.error(
          "Cannot index the item "
              + table.key().describe(table.key().of(item))
              + ". "
              + e.getMessage(),
          e);
    }
  }

  /**
   * A stored item's entry in an index, if it has one. An item that is older than the index has none
   * if its key there is of the wrong type, empty or too long.
   */
  public static @Nullable Item storedEntry(
      Limits limits, TableDef table, IndexDef index, @Nullable Item item) {
    if (item == null) {
      return null;
    }
    try {
      checkKeyAttributes(limits, table, index, item);
    } catch (PartitaException violation) {
      return null;
    }
    return index.entry(table.key(), item);
  }

  /** What an item counts for in its size limit and its item collection. */
  public static long sizeWithLocalEntries(TableDef table, @Nullable Item item) {
    if (item == null) {
      return 0;
    }
    long size = item.size();
    for (IndexDef index : table.indexes()) {
      Item entry = index.isGlobal() ? null : index.entry(table.key(), item);
      size += entry == null ? 0 : entry.size();
    }
    return size;
  }

  /** Throws if what one partition key holds, in a table with a local index, has grown too large. */
  public static void checkCollection(Limits limits, TableDef table, Scalar partition, long bytes) {
    if (bytes > limits.get(Limit.ITEM_COLLECTION_BYTES)) {
      throw ErrorCode.LIMIT
          .error(
              "The item collection %s of table %s would pass %s, the limit for one partition key in a table with a local index. Spread its items over more keys, or use a global index instead."
                  .formatted(
                      table.key().describePartition(partition),
                      table.name(),
                      limits.describeBytes(Limit.ITEM_COLLECTION_BYTES)))
          .breaking(StoreRule.COLLECTION_SIZE);
    }
  }

  /** Checks one value of the key of {@code index}, or else of the table. */
  static void checkKeyValue(
      Limits limits,
      TableDef table,
      @Nullable IndexDef index,
      boolean partition,
      @Nullable Value value) {
    KeySchema key = index == null ? table.key() : index.key();
    checkKeyValue(limits, table, index, partition, partition ? key.partition() : key.sort(), value);
  }

  /** The same for one of the attributes of its partition key, or else of its sort key. */
  public static void checkKeyValue(
      Limits limits,
      TableDef table,
      @Nullable IndexDef index,
      boolean partition,
      KeySchema.@Nullable Attribute attribute,
      @Nullable Value value) {
    if (value == null && (attribute == null || index != null)) {
      return;
    }
    if (attribute == null) {
      throw ErrorCode.BAD_VALUE
          .error(
              "There is no sort key in " + owner(table, index) + ". Give the partition key alone.")
          .breaking(StoreRule.KEY_SCHEMA);
    }
    Scalar scalar = value instanceof Scalar any && any.kind() == attribute.kind() ? any : null;
    if (scalar != null && canBeKey(limits, table, scalar, partition)) {
      return;
    }
    if (scalar != null && limits.isAzure()) {
      throw requireNonNull(EntityRules.keyFault(limits, table, scalar, partition));
    }
    String subject = keySubject(table, index, partition, attribute.name());
    if (scalar == null || scalar.size() == 0) {
      String fault =
          value == null ? "is missing" : scalar == null ? "has the wrong type" : "is empty";
      PartitaException failure =
          ErrorCode.BAD_VALUE.error(
              subject
                  + " "
                  + fault
                  + ". Give it a "
                  + (attribute.kind() == Scalar.Kind.NUMBER || limits.isAzure() ? "" : "non-empty ")
                  + attribute.kind().name().toLowerCase(Locale.ROOT)
                  + (index == null ? "." : ", or leave it out to keep the item out of the index.")
                  + (scalar != null && index != null && canBeDerived(table, index.key(), partition)
                      ? " An index with NULLS FIRST after its last column takes an empty one."
                      : ""));
      throw withKeyRule(failure, attribute, index, value);
    }
    throw ErrorCode.LIMIT
        .error(
            "%s is %s bytes, and the limit is %s. Use a shorter value, such as a hash of it."
                .formatted(subject, scalar.size(), keyBytes(limits, partition)))
        .breaking(partition ? StoreRule.PARTITION_KEY_SIZE : StoreRule.SORT_KEY_SIZE);
  }

  /** Whether SQL can make the index again with this side of its key as a tuple. */
  private static boolean canBeDerived(TableDef table, KeySchema key, boolean partition) {
    return key.isMultiAttribute()
        && key.sort() != null
        && (!partition || key.partitionAttributes().size() > 1)
        && table.cloud().creator() != CloudState.Creator.OTHER;
  }

  private static PartitaException withKeyRule(
      PartitaException failure,
      KeySchema.Attribute attribute,
      @Nullable IndexDef index,
      @Nullable Value value) {
    String name = attribute.name();
    TypeTag wanted = TypeTag.of(attribute.kind());
    if (value == null) {
      return failure.breaking(StoreRule.KEY_MISSING, name);
    } else if (TypeTag.of(value) != wanted) {
      return index == null
          ? failure.breaking(StoreRule.KEY_TYPE, name, wanted, TypeTag.of(value))
          : failure.breaking(
              StoreRule.INDEX_KEY_TYPE, name, wanted, TypeTag.of(value), index.name());
    }
    String kind = attribute.kind().name().toLowerCase(Locale.ROOT);
    return index == null
        ? failure.breaking(StoreRule.KEY_EMPTY, name, kind)
        : failure.breaking(StoreRule.INDEX_KEY_EMPTY, name, kind, index.name());
  }

  static String keySubject(TableDef table, @Nullable IndexDef index, boolean partition) {
    List<String> names = (index == null ? table.key() : index.key()).names();
    return keySubject(table, index, partition, names.get(partition ? 0 : 1));
  }

  private static String keySubject(
      TableDef table, @Nullable IndexDef index, boolean partition, String attribute) {
    return (partition ? "The partition key " : "The sort key ")
        + attribute
        + " of "
        + owner(table, index);
  }

  static String owner(TableDef table, @Nullable IndexDef index) {
    return index == null
        ? "table " + table.name()
        : "index " + index.name() + " of table " + table.name();
  }

  /** No binary value has more bytes. */
  public static long longestBinary(Limits limits) {
    return Math.min(limits.get(Limit.ITEM_BYTES), limits.get(Limit.VALUE_BYTES));
  }

  /** No text has more characters. Azure stores two bytes for each. */
  public static long longestText(Limits limits) {
    return longestBinary(limits) / (limits.isAzure() ? 2 : 1);
  }

  static long keyBytes(Limits limits, boolean partition) {
    return limits.get(partition ? Limit.PARTITION_KEY_BYTES : Limit.SORT_KEY_BYTES);
  }

  private static boolean hasNameLongerThan(String name, Object value, long bytes) {
    if (Text.sizeOf(name) > bytes) {
      return true;
    } else if (value instanceof ListValue list) {
      return list.elements().stream().anyMatch(each -> hasNameLongerThan("", each, bytes));
    }
    return value instanceof MapValue map
        && map.entries().entrySet().stream()
            .anyMatch(entry -> hasNameLongerThan(entry.getKey(), entry.getValue(), bytes));
  }

  public static boolean isDeeperThan(Value value, long levels) {
    if (levels < 1) {
      return true;
    }
    if (value instanceof ListValue list) {
      return anyDeeperThan(list.elements(), levels - 1);
    }
    return value instanceof MapValue map && anyDeeperThan(map.entries().values(), levels - 1);
  }

  private static boolean anyDeeperThan(Collection<Value> values, long levels) {
    return values.stream().anyMatch(value -> isDeeperThan(value, levels));
  }
}
