package dev.partita.sql.catalog;

import static java.util.Objects.requireNonNull;

import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.KeyTuples;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Value;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TupleAttribute;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key with several columns in its partition key or in its sort key, which is then a tuple of
 * them. {@code PRIMARY KEY (w, d, o)} is stored under {@code w} and the tuple {@code (d, o)}.
 */
record TupleLayout(KeySchema stored, List<String> names, int partitionSize) implements KeyLayout {
  TupleLayout(KeySchema stored) {
    this(stored, stored.columns(), TupleAttribute.columnsOf(stored.partition().name()).size());
  }

  @Override
  public boolean has(String column) {
    return names.contains(column);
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
    return find(row, (item, at) -> item.get(names.get(at)) instanceof Scalar value ? value : null);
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
    return new Key(
        pack(values.subList(0, partitionSize)),
        sortSize() == 0 ? null : pack(values.subList(partitionSize, values.size())));
  }

  @Override
  public Item toRow(Key key) {
    return Item.wrap(names.toArray(String[]::new), stored.columnValues(key).toArray(Value[]::new));
  }

  @Override
  public String describe(Key key) {
    return stored.describe(key);
  }

  @Override
  public String describePartition(Scalar partition) {
    return stored.describePartition(partition);
  }

  @Override
  public PartitionRange range(List<Scalar> prefix, KeyRange next) {
    return new PartitionRange(
        pack(prefix.subList(0, partitionSize)),
        sortSize() < 2
            ? next
            : KeyTuples.range(prefix.subList(partitionSize, prefix.size()), next, sortSize()));
  }

  private int sortSize() {
    return names.size() - partitionSize;
  }

  private static Scalar pack(List<Scalar> values) {
    return values.size() == 1 ? values.get(0) : KeyTuples.encode(values);
  }
}
