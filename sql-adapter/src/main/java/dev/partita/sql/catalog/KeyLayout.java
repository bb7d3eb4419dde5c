package dev.partita.sql.catalog;

import com.google.common.collect.Lists;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.KeyForms;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TupleAttribute;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the columns of a primary key or of an index become the store's partition key and sort key.
 * With {@code PRIMARY KEY (customer, id)}, the condition {@code customer = 'ann' AND id > 100} is
 * the sort keys above 100 in partition {@code 'ann'}.
 *
 * <p>Stored keys sort as their columns do, from the first to the last. A column's value is given in
 * the form that {@link KeyForms} makes of it.
 */
public sealed interface KeyLayout permits KeyLayout.Plain, MultiAttributeLayout, TupleLayout {
  int MOST_COLUMNS = 16;

  /** The layout of an index of {@code table}, or with no index, that of its primary key. */
  static KeyLayout of(TableDef table, @Nullable IndexDef index, List<Column> columns) {
    KeySchema stored = index == null ? table.key() : index.key();
    // Without its declaration a table has no columns to make tuples of, and is keyed as it is
    // stored.
    boolean declared =
        !table.types().isEmpty()
            && stored.parts().stream()
                .filter(KeyPart::isColumn)
                .map(KeyPart::text)
                .allMatch(table::decidesType);
    return declared ? of(stored, columns) : plain(stored);
  }

  /**
   * The layout for a new key of a table with these {@code columns}. Its parts all have types that a
   * key can hold, and any filter is the last.
   */
  static KeyLayout of(List<KeyPart> parts, int partitionSize, List<Column> columns) {
    boolean sorted = parts.size() > partitionSize && !parts.get(partitionSize).isFilter();
    return of(
        sorted
            ? new KeySchema(
                attribute(parts.subList(0, partitionSize), columns),
                attribute(parts.subList(partitionSize, parts.size()), columns))
            : new KeySchema(attribute(parts, columns), null),
        columns);
  }

  /**
   * The store's own multi-attribute key for a global index with these parts, or null if it needs
   * none or must be derived. Such a key leaves out a row with a NULL, which only a schemaless
   * table's index may do for a column of its sort key. It also refuses an empty text, which a plain
   * {@code (a, b, c)} of a relational schema must take.
   */
  static @Nullable KeyLayout multiAttribute(
      List<KeyPart> parts, int partitionSize, List<Column> columns) {
    List<KeySchema.Attribute> attributes =
        Lists.transform(parts, part -> attribute(List.of(part), columns));
    KeySchema key =
        new KeySchema(
            attributes.subList(0, partitionSize), attributes.subList(partitionSize, parts.size()));
    List<String> sort = Lists.transform(key.sortAttributes(), KeySchema.Attribute::name);
    boolean dropsRows =
        columns.stream().anyMatch(column -> column.nullable() && sort.contains(column.name()));
    boolean refusesRows =
        partitionSize == 1
            && columns.stream().anyMatch(each -> mayBeEmpty(each) && sort.contains(each.name()));
    boolean schemaless = columns.stream().anyMatch(column -> column.role() == Column.Role.EXTRA);
    return key.isMultiAttribute()
            && !key.hasTuple()
            && Math.max(partitionSize, sort.size()) <= KeySchema.MOST_ATTRIBUTES
            && (schemaless || !(dropsRows || refusesRows))
        ? new MultiAttributeLayout(key)
        : null;
  }

  private static boolean mayBeEmpty(Column column) {
    SqlType.Family family = column.type().family();
    return family == SqlType.Family.TEXT || family == SqlType.Family.BINARY;
  }

  private static KeyLayout of(KeySchema stored, List<Column> columns) {
    return stored.hasTuple() && !stored.isMultiAttribute()
        ? TupleLayout.of(stored, columns)
        : plain(stored);
  }

  private static KeyLayout plain(KeySchema stored) {
    return stored.isMultiAttribute() ? new MultiAttributeLayout(stored) : new Plain(stored);
  }

  private static KeySchema.Attribute attribute(List<KeyPart> parts, List<Column> columns) {
    KeyPart first = parts.get(0);
    if (parts.size() == 1 && first.isColumn() && !first.keepsNulls()) {
      for (Column column : columns) {
        Scalar.Kind kind =
            column.name().equals(first.text()) ? Attributes.keyKind(column.type()) : null;
        if (kind != null) {
          return new KeySchema.Attribute(column.name(), kind);
        }
      }
    }
    return new KeySchema.Attribute(TupleAttribute.nameFor(parts), Scalar.Kind.STRING);
  }

  /** The attributes that the store keys by. They are for addressing items, and not for SQL. */
  KeySchema stored();

  /** The names of its columns, in the key's order. An expression has its text for a name. */
  default List<String> names() {
    return stored().names();
  }

  /** The same, with the kind of each. */
  default List<KeyPart> parts() {
    return Lists.transform(names(), KeyPart::column);
  }

  /** The WHERE of a partial index, or null. */
  default @Nullable String filter() {
    return null;
  }

  default boolean has(String column) {
    return stored().has(column);
  }

  /** The leading columns, each of which needs a value to find a partition. */
  default List<String> partitionColumns() {
    return names().subList(0, 1);
  }

  /** The other columns, which order the rows of a partition. */
  default List<String> sortColumns() {
    return names().subList(partitionColumns().size(), names().size());
  }

  /** The stored key of a row that has a value in each of the columns. */
  default Key of(Item row) {
    return stored().of(row);
  }

  /** The stored key of a row, or null when it lacks one of the columns and so is in no index. */
  default @Nullable Key find(Item row) {
    return stored().find(row);
  }

  /** The same for values that are not in an item, such as a statement's arguments. */
  <R> @Nullable Key find(R row, ColumnReader<R> reader);

  /** A row of only the key's columns, with the values that {@code key} was made from. */
  default Item toRow(Key key) {
    return stored().toItem(key);
  }

  /** The columns' values as a message shows them, as in {@code ('ann', 7)}. */
  default String describe(Key key) {
    return key.toString();
  }

  /** The same for the partition columns alone. One value has no parentheses. */
  default String describePartition(Scalar partition) {
    return partition.toString();
  }

  /**
   * Where the rows are stored whose first columns equal {@code prefix} and whose next column is in
   * {@code next}. One value for every column gives one stored key.
   *
   * @param prefix has every partition column, and never the last sort column
   * @param next everything, if no column follows the prefix
   */
  PartitionRange range(List<Scalar> prefix, KeyRange next);

  /** Gives the value of the key column at a position, or null when there is none. */
  interface ColumnReader<R> {
    @Nullable Scalar read(R row, int position);
  }

  /** One column, which is the partition key, or two, of which the second is the sort key. */
  record Plain(KeySchema stored) implements KeyLayout {
    @Override
    public <R> @Nullable Key find(R row, ColumnReader<R> reader) {
      Scalar partition = reader.read(row, 0);
      boolean sorted = stored.sort() != null;
      Scalar sort = sorted ? reader.read(row, 1) : null;
      return partition == null || (sorted && sort == null) ? null : new Key(partition, sort);
    }

    @Override
    public PartitionRange range(List<Scalar> prefix, KeyRange next) {
      return new PartitionRange(prefix.get(0), next);
    }
  }
}
