package dev.partita.sql.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import dev.partita.sql.type.KeyForms;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.KeyTuples;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.table.HiddenTables;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The hidden table that holds the items of one constraint. Part of the file format.
 *
 * <p>For {@code UNIQUE (email)} it has a <em>guard</em> for each value, which names the row that
 * has it: {@code {value: 'a@example.com', row: 1}}.
 *
 * <p>For a foreign key it has a partition for each value. In that are a <em>child record</em> for
 * each row with the value, {@code {value: 1, child: 10, row: 10}}, and a <em>counter</em> of those,
 * {@code {value: 1, child: '#', children: 2}}.
 *
 * <p>Values and the keys of rows are written as {@link KeyTuples}. In an item's key, one that is
 * too long is replaced by its digest.
 *
 * <p>On Azure it is {@linkplain HiddenTables hosted}. An item's partition is then that of its row,
 * and its sort key is the value's digest, followed by the child's digest or the counter's sign.
 */
public final class GuardTable {
  public static final String ROW = "row";
  public static final String CHILDREN = "children";
  private static final String VALUE = "value";
  private static final String CHILD = "child";

  private static final String DIGEST = "h";
  private static final int DIGEST_LENGTH = DIGEST.length() + 64;

  /** Sorts before every tuple and digest. */
  private static final Text COUNTER = new Text("#");

  private static final int MOST_NAME_CHARACTERS = 120;
  private static final int MOST_KEY_BYTES = 1000;
  private static final CharMatcher PLAIN =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf("_."));

  private final Table owner;
  private final Constraint constraint;
  private final Table items;
  private final boolean hosted;

  GuardTable(Table owner, Constraint constraint) {
    this.owner = owner;
    this.constraint = constraint;
    String name = requireNonNull(constraint.enforcement()).guardTable();
    this.hosted = HiddenTables.isHosted(name);
    KeySchema key =
        new KeySchema(
            new KeySchema.Attribute(
                VALUE, hosted ? owner.storedKey().partition().kind() : Scalar.Kind.STRING),
            hosted || constraint instanceof ForeignKey
                ? new KeySchema.Attribute(CHILD, Scalar.Kind.STRING)
                : null);
    List<Column> columns =
        key.names().stream().map(each -> Column.plain(each, SqlType.ANY)).toList();
    String declaration = DeclarationFormat.write(new Declaration(columns, ""));
    this.items =
        Table.of(
            owner.schema(),
            new TableDef(name, key, List.of(), owner.def().throughput(), declaration));
  }

  /** Whether the store's table of this name is one, and so is not for SQL or other programs. */
  public static boolean isOne(String storedName) {
    return storedName.startsWith(HiddenTables.PREFIX);
  }

  /**
   * What a new one is called unless that is taken: {@code partita_guard.unique.member.one_email}.
   */
  public static String usualName(boolean unique, String table, String constraint) {
    String name =
        HiddenTables.PREFIX + (unique ? "unique." : "children.") + table + "." + constraint;
    return Ascii.truncate(PLAIN.negate().replaceFrom(name, '_'), MOST_NAME_CHARACTERS, "");
  }

  /** The table whose constraint it keeps. */
  public Table owner() {
    return owner;
  }

  public Constraint constraint() {
    return constraint;
  }

  /** Itself, as a table to read and write. */
  public Table items() {
    return items;
  }

  /** Null if there is no row, or it has a NULL in the constraint and so has no item here. */
  public @Nullable GuardValue valueOf(@Nullable Item row) {
    return GuardValue.of(owner, constraint.columns(), row);
  }

  /** The columns that a row's value is made from. */
  public Set<String> sources() {
    return owner.derivedKeys().sourcesOf(constraint.parts());
  }

  /** The key of the guard of a unique value, or of the counter of a foreign key's. */
  public Key keyOf(GuardValue value) {
    return key(value, constraint instanceof ForeignKey ? COUNTER : null);
  }

  private Key key(GuardValue value, @Nullable Text child) {
    if (!hosted) {
      return new Key(fitted(value.encode()), child);
    }
    // On Azure a constraint has all the partition columns.
    Item row = value.toRow(constraint.columns());
    List<Scalar> partition =
        owner.key().partitionColumns().stream()
            .map(
                name ->
                    requireNonNull(
                        KeyForms.ofStored(
                            owner.column(name).type(), requireNonNull(row.get(name)))))
            .toList();
    return new Key(
        owner.key().range(partition, KeyRange.ALL).partition(),
        new Text(fitted(value.encode()).value() + (child == null ? "" : child.value())));
  }

  /** The guard or the child record of the row with this stored key. */
  public Item itemOf(GuardValue value, Key row) {
    Text tuple =
        KeyTuples.encode(
            row.sort() == null ? List.of(row.partition()) : List.of(row.partition(), row.sort()));
    Key key = constraint instanceof ForeignKey ? key(value, fitted(tuple)) : keyOf(value);
    return items.storedKey().toItem(key).with(ROW, tuple);
  }

  /** The stored key of the row that a guard or a child record stands for. */
  public static Key rowOf(Item item) {
    List<Scalar> key = KeyTuples.decode((Text) requireNonNull(item.get(ROW)));
    return new Key(key.get(0), key.size() > 1 ? key.get(1) : null);
  }

  /** Where the child records of a value are. */
  public PartitionRange childrenOf(GuardValue value) {
    return childrenBeside(keyOf(value));
  }

  /** The same for the value that has this counter. */
  public PartitionRange childrenBeside(Key counter) {
    return new PartitionRange(
        counter.partition(),
        hosted
            ? KeyRange.beginningWith(new Text(valueDigest(counter) + DIGEST))
            : KeyRange.above(COUNTER, false));
  }

  /** The key of the counter that counts a child record. A counter gives its own. */
  public Key counterBeside(Item item) {
    Key key = items.storedKey().of(item);
    return new Key(
        key.partition(), hosted ? new Text(valueDigest(key) + COUNTER.value()) : COUNTER);
  }

  public boolean isCounter(Item item) {
    return constraint instanceof ForeignKey
        && counterBeside(item).equals(items.storedKey().of(item));
  }

  /** The start of a hosted item's sort key. */
  private static String valueDigest(Key key) {
    return Ascii.truncate(((Text) requireNonNull(key.sort())).value(), DIGEST_LENGTH, "");
  }

  /** The value that an item is for, as far as its key tells. */
  public String describeValue(Key key) {
    if (hosted) {
      return "a value in partition " + owner.key().describePartition(key.partition());
    }
    Text value = (Text) key.partition();
    return value.value().startsWith(DIGEST)
        ? "a long value"
        : new GuardValue(List.copyOf(KeyTuples.decode(value))).describe(constraint.columns());
  }

  /** Whether child records sort as their rows do, since no row's key is long enough to digest. */
  public boolean keepsChildrenInKeyOrder() {
    return !hosted
        && !owner.hasHiddenKey()
        && owner.key().names().stream()
                .mapToLong(name -> mostBytes(owner.column(name).type()))
                .sum()
            <= MOST_KEY_BYTES;
  }

  /** At least the size of any value of the type in a tuple. */
  private static long mostBytes(SqlType type) {
    return switch (type.family()) {
      case NUMBER, DATETIME, TIME, BOOLEAN, UUID -> 64;
      case TEXT ->
          type.precision() == SqlType.UNBOUNDED ? Integer.MAX_VALUE : 4L * type.precision() + 8;
      default -> Integer.MAX_VALUE;
    };
  }

  private Text fitted(Text tuple) {
    return !hosted && tuple.size() <= MOST_KEY_BYTES
        ? tuple
        : new Text(DIGEST + Hashing.sha256().hashString(tuple.value(), UTF_8));
  }

  /** As a message names it. */
  @Override
  public String toString() {
    return "%s %s of table %s"
        .formatted(
            constraint instanceof ForeignKey ? "foreign key" : "unique constraint",
            constraint.name(),
            owner.label());
  }
}
