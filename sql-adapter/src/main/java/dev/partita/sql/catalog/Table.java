package dev.partita.sql.catalog;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Iterables;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.UnreadableIndex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table: the store's definition and what was declared about it. Equal tables are one object. */
public final class Table implements Relation {
  public static final String HIDDEN_KEY = "_id";
  public static final String EXTRA = "_extra";

  /** Lets plans for one database serve every other with the same definition. */
  private static final LoadingCache<Placed, Table> TABLES =
      CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(Table::new));

  private record Placed(String schema, TableDef def) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Placed that && schema.equals(that.schema) && def.equals(that.def);
    }

    /** These two tell nearly all tables apart, and a string keeps its hash. */
    @Override
    public int hashCode() {
      return 31 * def.name().hashCode() + def.declaration().hashCode();
    }
  }

  private final String schema;
  private final TableDef def;
  private final KeyLayout key;
  private final Map<KeySchema, KeyLayout> indexKeys = new HashMap<>();
  private final DerivedKeys derivedKeys;
  private final Declaration declaration;
  private final List<Column> visible;
  private final Map<String, Column> byExactName = new HashMap<>();
  private final @Nullable UnfinishedAlter unfinished;
  private final boolean sampled;

  /** Made on first use, since each is a table too, and the cache cannot load one within another. */
  private final Supplier<List<GuardTable>> guards = Suppliers.memoize(this::guardTables);

  private Table(Placed placed) {
    this.schema = placed.schema;
    this.def = placed.def;
    DeclarationFormat.Marked stored = DeclarationFormat.readTable(def.declaration());
    Declaration written = stored.declaration();
    this.key = KeyLayout.of(def, null, written.columns());
    def.indexesWhenBuilt()
        .forEach(index -> indexKeys.put(index.key(), KeyLayout.of(def, index, written.columns())));
    this.sampled = stored.sampled();
    this.declaration = written.mapColumns(this::settled);
    this.unfinished = stored.unfinished();
    this.derivedKeys =
        new DerivedKeys(
            def.name(),
            declaration.columns(),
            Stream.concat(Stream.of(key), def.indexesWhenBuilt().stream().map(this::key)).toList(),
            stored.deriving());
    this.visible =
        declaration.columns().stream()
            .filter(column -> column.role() != Column.Role.HIDDEN_KEY)
            .toList();
    visible.forEach(column -> byExactName.putIfAbsent(column.name(), column));
  }

  /**
   * A sampled column's type holds once it is a key, and Azure's time or UUID once it is recorded.
   */
  private Column settled(Column column) {
    return column.isSampled()
            && (isInAnyKey(column.name()) || (!sampled && Attributes.isKeptAsText(column.type())))
        ? column.withType(column.type())
        : column;
  }

  public static Table of(String schema, TableDef def) {
    return TABLES.getUnchecked(new Placed(schema, def));
  }

  @Override
  public String schema() {
    return schema;
  }

  @Override
  public String name() {
    return def.name();
  }

  /** Whether it is private to a session, and kept by the driver alone. */
  public boolean isTemporary() {
    return schema.equals(Schema.TEMPORARY);
  }

  public TableDef def() {
    return def;
  }

  /** The primary key, which may be hidden. */
  public KeyLayout key() {
    return key;
  }

  /** The key of an index, or with no index, the primary key. */
  public KeyLayout key(@Nullable IndexDef index) {
    KeyLayout known = index == null ? key : indexKeys.get(index.key());
    return known != null ? known : KeyLayout.of(def, index, declaration.columns());
  }

  public DerivedKeys derivedKeys() {
    return derivedKeys;
  }

  /** One for each of its constraints that has items. */
  public List<GuardTable> guards() {
    return guards.get();
  }

  /** That of the constraint with exactly this name, which has one. */
  public GuardTable guardsOf(String constraint) {
    return guards().stream()
        .filter(each -> each.constraint().name().equals(constraint))
        .findFirst()
        .orElseThrow();
  }

  private List<GuardTable> guardTables() {
    return declaration.constraints().stream()
        .filter(constraint -> constraint.enforcement() != null)
        .map(constraint -> new GuardTable(this, constraint))
        .toList();
  }

  /** The attributes that address its items in the store. */
  public KeySchema storedKey() {
    return def.key();
  }

  public Declaration declaration() {
    return declaration;
  }

  /** The columns that SQL sees, in order. A hidden key is not one of them. */
  public List<Column> columns() {
    return visible;
  }

  public @Nullable UnfinishedAlter unfinished() {
    return unfinished;
  }

  /** Fails if an unfinished ALTER TABLE is changing the column. */
  public void checkSettled(Column column) {
    if (unfinished != null) {
      unfinished.checkSettled(this, column);
    }
  }

  /** Fails if an unfinished ALTER TABLE is changing any column. */
  public void checkSettled() {
    if (unfinished != null) {
      visible.forEach(this::checkSettled);
    }
  }

  public boolean hasHiddenKey() {
    return visible.size() < declaration.columns().size();
  }

  public boolean isSchemaless() {
    return visible.get(visible.size() - 1).role() == Column.Role.EXTRA;
  }

  /** Whether its columns come from a sample, so that another connection may list others. */
  public boolean isSampled() {
    return sampled;
  }

  /** A schemaless table's {@code _extra}. */
  public Column extra() {
    return visible.get(visible.size() - 1);
  }

  /** Whether a column, the hidden key included, gives exactly this attribute a type. */
  public boolean declares(String attribute) {
    return declaration.columns().stream()
        .anyMatch(column -> column.name().equals(attribute) && !column.isSampled());
  }

  /** Whether the column is in the key of the table or of an index. */
  public boolean isInAnyKey(String column) {
    return key.has(column) || def.indexes().stream().anyMatch(index -> key(index).has(column));
  }

  /**
   * Whether the column can be read from the index alone. A global index that was made without SQL
   * may hold a key's tuple and not its columns. A {@link ConstraintIndex}, which is local, has
   * both.
   */
  public boolean projects(IndexDef index, String column) {
    return index.projects(def.key(), column)
        || (!index.isGlobal() && (key.has(column) || key(index).has(column)));
  }

  /**
   * The column that a statement means by a name. In a sampled table that is the attribute spelled
   * exactly so, whether or not it is listed.
   */
  public Column resolve(String name) {
    if (!sampled) {
      return column(name);
    }
    List<Column> alike =
        visible.stream().filter(column -> column.name().equalsIgnoreCase(name)).toList();
    for (Column column : alike) {
      if (column.name().equals(name)) {
        return column;
      }
    }
    Column declared =
        Names.find(Iterables.filter(alike, column -> !column.isSampled()), Column::name, name);
    if (declared != null) {
      return declared;
    } else if (!alike.isEmpty()) {
      throw ErrorCode.NO_SUCH_COLUMN.error(
          "Table %s has no column %s: the names of another program's attributes keep their case. Write %s, or %s.%s for an attribute that is spelled so."
              .formatted(name(), name, alike.get(0).name(), extra().name(), name));
    }
    return Column.sampled(name, SqlType.JSON);
  }

  public @Nullable Column findColumn(String name) {
    Column exact = byExactName.get(name);
    return exact != null ? exact : Names.find(visible, Column::name, name);
  }

  public Column column(String name) {
    Column exact = byExactName.get(name);
    return exact != null ? exact : column(name(), visible, name);
  }

  /** The one of a table's {@code columns} that has this name. */
  public static Column column(String table, List<Column> columns, String name) {
    Column column = Names.find(columns, Column::name, name);
    if (column == null) {
      throw ErrorCode.NO_SUCH_COLUMN.error(
          "Table %s has no column %s.%s"
              .formatted(table, name, Names.didYouMean(name, columns.stream().map(Column::name))));
    }
    return column;
  }

  /**
   * Whether {@code alias.second}, where the alias is this table's, names a column and not a field
   * of one.
   */
  public boolean qualifies(String alias, String second) {
    return sampled || findColumn(second) != null || findColumn(alias) == null;
  }

  public @Nullable IndexDef findIndex(String name) {
    return Names.find(def.indexes(), IndexDef::name, name);
  }

  public @Nullable UnreadableIndex findUnreadableIndex(String name) {
    return Names.find(def.cloud().unreadableIndexes(), UnreadableIndex::name, name);
  }

  public IndexDef index(String name) {
    IndexDef index = findIndex(name);
    UnreadableIndex unreadable = index == null ? findUnreadableIndex(name) : null;
    if (unreadable != null) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Index %s. Read table %s itself.".formatted(unreadable.explanation(), name()));
    } else if (index == null) {
      throw ErrorCode.NO_SUCH_TABLE.error(
          "Table %s has no index %s.%s"
              .formatted(
                  name(),
                  name,
                  Names.didYouMean(name, def.indexes().stream().map(IndexDef::name))));
    }
    return index;
  }

  @Override
  public String toString() {
    return label();
  }
}
