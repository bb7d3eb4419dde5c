package dev.partita.store.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.KeyTuples;
import dev.partita.store.item.PrefixRange;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The key attributes of a table or an index. Only a global index may have several in its partition
 * key or its sort key. Their values are then one of {@link KeyTuples} in a {@link Key}, and no item
 * holds that tuple.
 */
public record KeySchema(List<Attribute> partitionAttributes, List<Attribute> sortAttributes) {
  /** The most in a partition key, and in a sort key. */
  public static final int MOST_ATTRIBUTES = 4;

  /** A key attribute and the one kind of value that it may hold. */
  public record Attribute(String name, Scalar.Kind kind) {}

  public KeySchema {
    partitionAttributes = List.copyOf(partitionAttributes);
    sortAttributes = List.copyOf(sortAttributes);
  }

  public KeySchema(Attribute partition, @Nullable Attribute sort) {
    this(List.of(partition), sort == null ? List.of() : List.of(sort));
  }

  public boolean isMultiAttribute() {
    return partitionAttributes.size() > 1 || sortAttributes.size() > 1;
  }

  /** The partition key's attribute, or the first of several. */
  public Attribute partition() {
    return partitionAttributes.get(0);
  }

  /** The sort key's attribute, or the first of several. */
  public @Nullable Attribute sort() {
    return sortAttributes.isEmpty() ? null : sortAttributes.get(0);
  }

  /** The partition key's, then the sort key's. */
  public List<Attribute> attributes() {
    return Stream.concat(partitionAttributes.stream(), sortAttributes.stream()).toList();
  }

  /** As DynamoDB's API has it: HASH for an attribute of the partition key, and otherwise RANGE. */
  public String keyType(String attribute) {
    return has(partitionAttributes, attribute) ? "HASH" : "RANGE";
  }

  /** The names of its {@link #attributes}. */
  public List<String> names() {
    if (isMultiAttribute()) {
      return Lists.transform(attributes(), Attribute::name);
    }
    Attribute sort = sort();
    return sort == null ? List.of(partition().name()) : List.of(partition().name(), sort.name());
  }

  /** The partition key or the sort key whose attributes have these values. */
  public static Scalar pack(List<Scalar> values) {
    return values.size() == 1 ? values.get(0) : KeyTuples.encode(values);
  }

  /** The value of each attribute in a partition key. */
  public List<Scalar> partitionValues(Scalar partition) {
    return values(partitionAttributes, partition);
  }

  private static List<Scalar> values(List<Attribute> attributes, Scalar packed) {
    return attributes.size() > 1 ? KeyTuples.decode((Text) packed) : List.of(packed);
  }

  /** The sort keys that pass a test of their attributes. */
  public KeyRange sortRange(PrefixRange test) {
    return sortAttributes.size() > 1
        ? KeyTuples.range(test.prefix(), test.next(), sortAttributes.size())
        : test.next();
  }

  /** The test that a {@link #sortRange} stands for, unless that is empty. */
  public PrefixRange sortTest(KeyRange range) {
    return sortAttributes.size() > 1 ? KeyTuples.split(range) : new PrefixRange(List.of(), range);
  }

  /** The same, with the columns of a {@link TupleAttribute} in its place. */
  public List<String> columns() {
    return names().stream().flatMap(name -> TupleAttribute.columnsOf(name).stream()).toList();
  }

  public boolean hasTuple() {
    return Iterables.any(names(), TupleAttribute::isOne);
  }

  /** What its attributes are made from, in order. */
  public List<KeyPart> parts() {
    return names().stream().flatMap(name -> TupleAttribute.partsOf(name).stream()).toList();
  }

  /** The values of those columns in a key, or in a partition key alone. */
  public List<Scalar> columnValues(Key key) {
    List<Scalar> values = new ArrayList<>(unpack(partitionAttributes, key.partition()));
    if (sort() != null && key.sort() != null) {
      values.addAll(unpack(sortAttributes, key.sort()));
    }
    return values;
  }

  private static List<Scalar> unpack(List<Attribute> attributes, Scalar value) {
    return isTuple(attributes) && value instanceof Text tuple
        ? KeyTuples.decode(tuple)
        : List.of(value);
  }

  private static boolean isTuple(List<Attribute> attributes) {
    return attributes.size() > 1 || TupleAttribute.isOne(attributes.get(0).name());
  }

  /** Whether a partition key stands for other values than itself. */
  public boolean partitionIsTuple() {
    return isTuple(partitionAttributes);
  }

  /** A key as a message shows it, as in {@code (1, 'ann', 7)}. */
  public String describe(Key key) {
    return columnValues(key).stream()
        .map(Scalar::toString)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  /** The same for a partition key. One value has no parentheses. */
  public String describePartition(Scalar value) {
    return partitionIsTuple() ? describe(new Key(value, null)) : value.toString();
  }

  public boolean has(String attribute) {
    return has(partitionAttributes, attribute) || has(sortAttributes, attribute);
  }

  private static boolean has(List<Attribute> attributes, String name) {
    for (int i = 0; i < attributes.size(); i++) {
      if (attributes.get(i).name().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** The key of {@code item}, or null when it lacks a key attribute, as in a sparse index. */
  public @Nullable Key find(Item item) {
    Scalar first = find(partitionAttributes, item);
    if (first == null) {
      return null;
    }
    if (sortAttributes.isEmpty()) {
      return new Key(first, null);
    }
    Scalar second = find(sortAttributes, item);
    return second == null ? null : new Key(first, second);
  }

  private static @Nullable Scalar find(List<Attribute> attributes, Item item) {
    if (attributes.size() == 1) {
      return item.get(attributes.get(0).name()) instanceof Scalar value ? value : null;
    }
    List<Scalar> values = new ArrayList<>();
    for (Attribute attribute : attributes) {
      if (!(item.get(attribute.name()) instanceof Scalar value)) {
        return null;
      }
      values.add(value);
    }
    return pack(values);
  }

  /** Whether the values of a key that was found by this schema are of its kinds. */
  public boolean fits(Key key) {
    return fits(partitionAttributes, key.partition())
        && (sortAttributes.isEmpty() || fits(sortAttributes, requireNonNull(key.sort())));
  }

  private static boolean fits(List<Attribute> attributes, Scalar packed) {
    return attributes.size() == 1
        ? packed.kind() == attributes.get(0).kind()
        : Lists.transform(values(attributes, packed), Scalar::kind)
            .equals(Lists.transform(attributes, Attribute::kind));
  }

  /** The key of an item that is known to have one. */
  public Key of(Item item) {
    return requireNonNull(find(item));
  }

  /** Adds this to the fields of a stored definition. */
  public void writeTo(Map<String, Value> fields) {
    write(partitionAttributes, "partition", fields);
    write(sortAttributes, "sort", fields);
  }

  private static void write(List<Attribute> attributes, String role, Map<String, Value> fields) {
    for (int i = 0; i < attributes.size(); i++) {
      fields.put(field(role + "Key", i), new Text(attributes.get(i).name()));
      fields.put(field(role + "Kind", i), new Text(attributes.get(i).kind().name()));
    }
  }

  /** As in {@code sortKey}, {@code sortKey2}, {@code sortKey3}. */
  private static String field(String name, int position) {
    return position == 0 ? name : name + (position + 1);
  }

  public static KeySchema readFrom(Map<String, Value> fields) {
    return new KeySchema(read(fields, "partition"), read(fields, "sort"));
  }

  private static List<Attribute> read(Map<String, Value> fields, String role) {
    List<Attribute> attributes = new ArrayList<>();
    for (int i = 0; fields.get(field(role + "Key", i)) instanceof Text name; i++) {
      Text kind = (Text) requireNonNull(fields.get(field(role + "Kind", i)));
      attributes.add(new Attribute(name.value(), Scalar.Kind.valueOf(kind.value())));
    }
    return attributes;
  }

  /** An item that holds only this key. */
  public Item toItem(Key key) {
    if (isMultiAttribute()) {
      return Item.wrap(names().toArray(String[]::new), columnValues(key).toArray(Value[]::new));
    }
    Attribute sort = sort();
    return sort == null
        ? Item.wrap(new String[] {partition().name()}, new Value[] {key.partition()})
        : Item.wrap(
            new String[] {partition().name(), sort.name()},
            new Value[] {key.partition(), key.sort()});
  }
}
