package dev.partita.sql.catalog;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.type.KeyForms;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.KeyTuples;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Value;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TupleAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * A key whose partition key or sort key is a tuple: of several columns, of an expression, or of a
 * column that the store cannot key by as it is. {@code PRIMARY KEY (w, d, o)} is stored under
 * {@code w} and the tuple {@code (d, o)}.
 *
 * @param converted the types of the columns whose {@link KeyForms} are not their stored values
 */
record TupleLayout(
    KeySchema stored,
    List<KeyPart> parts,
    List<String> names,
    int partitionSize,
    Map<String, SqlType> converted)
    implements KeyLayout {
  static TupleLayout of(KeySchema stored, List<Column> columns) {
    List<KeyPart> parts = stored.parts().stream().filter(part -> !part.isFilter()).toList();
    List<String> names = stored.columns();
    return new TupleLayout(
        stored,
        parts,
        names,
        TupleAttribute.columnsOf(stored.partition().name()).size(),
        columns.stream()
            .filter(column -> names.contains(column.name()) && KeyForms.isConverted(column.type()))
            .collect(Collectors.toMap(Column::name, Column::type)));
  }

  @Override
  public boolean has(String column) {
    int at = names.indexOf(column);
    return at >= 0 && parts.get(at).isColumn();
  }

  @Override
  public @Nullable String filter() {
    KeyPart last = Util.last(stored.parts());
    return last.isFilter() ? last.text() : null;
  }

  @Override
  public List<String> partitionColumns() {
    return names.subList(0, partitionSize);
  }

  @Override
  public Key of(Item row) {
    return requireNonNull(find(row));
  }

  @Override
  public @Nullable Key find(Item row) {
    return find(row, (item, at) -> formIn(item, names.get(at)));
  }

  private @Nullable Scalar formIn(Item row, String column) {
    Value value = row.get(column);
    SqlType type = converted.get(column);
    if (type != null && value != null) {
      return KeyForms.ofStored(type, value);
    }
    return value instanceof Scalar scalar ? scalar : null;
  }

  @Override
  public <R> @Nullable Key find(R row, ColumnReader<R> reader) {
    List<Scalar> values = new ArrayList<>(names.size());
    for (int i = 0; i < names.size(); i++) {
      Scalar value = reader.read(row, i);
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    KeySchema.Attribute sort = stored.sort();
    return new Key(
        pack(stored.partition(), values.subList(0, partitionSize)),
        sort == null ? null : pack(sort, values.subList(partitionSize, values.size())));
  }

  @Override
  public Item toRow(Key key) {
    return Item.wrap(names.toArray(String[]::new), values(key).toArray(Value[]::new));
  }

  private List<Value> values(Key key) {
    List<Value> values = new ArrayList<>();
    for (Scalar form : stored.columnValues(key)) {
      SqlType type = converted.get(names.get(values.size()));
      values.add(type == null ? form : KeyForms.toStored(type, form));
    }
    return values;
  }

  @Override
  public String describe(Key key) {
    return values(key).stream().map(Value::toString).collect(Collectors.joining(", ", "(", ")"));
  }

  @Override
  public String describePartition(Scalar partition) {
    Key key = new Key(partition, null);
    return partitionSize == 1 ? values(key).get(0).toString() : describe(key);
  }

  @Override
  public PartitionRange range(List<Scalar> prefix, KeyRange next) {
    Scalar partition = pack(stored.partition(), prefix.subList(0, partitionSize));
    KeySchema.Attribute sort = stored.sort();
    if (sort == null || !TupleAttribute.isOne(sort.name())) {
      return new PartitionRange(partition, next);
    }
    List<Scalar> before = prefix.subList(partitionSize, prefix.size());
    KeyRange range = KeyTuples.range(before, next, names.size() - partitionSize);
    boolean passesNulls =
        next.low() != null && parts.get(prefix.size()).nulls() == KeyPart.Nulls.HIGH;
    return new PartitionRange(
        partition, passesNulls ? range.intersect(KeyTuples.belowHighNull(before)) : range);
  }

  private static Scalar pack(KeySchema.Attribute attribute, List<Scalar> values) {
    return TupleAttribute.isOne(attribute.name()) ? KeyTuples.encode(values) : values.get(0);
  }
}
