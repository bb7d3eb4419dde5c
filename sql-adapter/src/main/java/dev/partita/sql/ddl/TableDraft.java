package dev.partita.sql.ddl;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.ast.Alteration;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.catalog.CheckConstraint;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Constraint;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.DeclarationFormat;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.IdentitySequence;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UnfinishedAlter;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Scalar;
import dev.partita.store.table.AttributeType;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.Features;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.ReservedAttributes;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's definition while a statement builds or changes it. */
final class TableDraft {
  private static final int MOST_COLUMNS = 4096;

  private final Schema schema;
  private final String name;
  private final List<Column> columns = new ArrayList<>();
  private final List<CheckConstraint> checks = new ArrayList<>();
  private final ConstraintDraft constraints;
  private final Map<String, String> comments = new TreeMap<>();
  private final Map<String, String> ownedSequences = new TreeMap<>();
  private List<String> keyColumns = List.of();
  private int partitionSize = 1;
  private @Nullable Throughput throughput;
  private Features features = Features.NONE;
  private @Nullable UnfinishedAlter unfinished;
  private String keyName;
  private boolean rekeyed;
  private long identityStart = 1;
  private long identityStep = 1;

  private TableDraft(Schema schema, String name) {
    this.schema = schema;
    this.name = name;
    this.keyName = QualifiedName.of(name).name() + "_pkey";
    this.constraints = new ConstraintDraft(schema, name);
  }

  TableDraft(Schema schema, Table table) {
    this(schema, table.name());
    Declaration declared = table.declaration();
    unfinished = table.unfinished();
    columns.addAll(declared.columns());
    checks.addAll(declared.checks());
    constraints.startFrom(declared);
    comments.putAll(declared.comments());
    ownedSequences.putAll(declared.ownedSequences());
    keyColumns = table.key().names();
    partitionSize = table.key().partitionColumns().size();
    throughput = table.def().throughput();
    features = table.def().features();
    keyName = declared.keyName();
    identityStart = declared.identityStart();
    identityStep = declared.identityStep();
  }

  /** The definition that a CREATE TABLE gives. */
  static TableDef create(
      Schema schema, String name, List<TableElement> elements, List<Definition.Option> options) {
    TableDraft draft = new TableDraft(schema, name);
    Set<String> taken = new HashSet<>();
    for (TableElement.Field field : Iterables.filter(elements, TableElement.Field.class)) {
      draft.checkFree(field.name(), !taken.add(field.name()));
      draft.addColumn(field);
    }
    if (draft.columns.isEmpty()) {
      throw ErrorCode.BAD_DEFINITION.error("Table " + name + " has no columns. Declare one.");
    }
    draft.setOptions(options);
    Iterables.filter(elements, TableElement.PrimaryKey.class).forEach(draft::setKey);
    if (draft.keyColumns.isEmpty()) {
      draft.hideKey();
    }
    elements.forEach(draft::addConstraint);
    List<IndexDef> indexes = new ArrayList<>();
    Iterables.filter(elements, TableElement.Index.class)
        .forEach(
            index ->
                indexes.add(draft.keys().index(index, Lists.transform(indexes, IndexDef::name))));
    return draft.shared(
        new TableDef(
            name,
            draft.keys().primary().stored(),
            indexes,
            draft.throughput,
            draft.text(),
            draft.checkedFeatures(),
            draft.types(),
            CloudState.OWN));
  }

  /** A table's definition after a change to its UNIQUEs and foreign keys. */
  static TableDef changing(Schema schema, Table table, Consumer<ConstraintDraft> change) {
    TableDraft draft = new TableDraft(schema, table);
    change.accept(draft.constraints);
    return draft.appliedTo(table);
  }

  /** The table as this would make it, with its key and its indexes. */
  TableDef appliedTo(Table table) {
    return shared(
        new TableDef(
                name,
                rekeyed ? keys().primary().stored() : table.storedKey(),
                table.def().indexes().stream()
                    .map(
                        index -> (rekeyed ? keys().inherit(table, index) : index).under(throughput))
                    .toList(),
                throughput,
                text(),
                checkedFeatures(),
                table.def().types(),
                table.def().cloud())
            .withTypes(types()));
  }

  /** The one object for all equal definitions, by which the later steps find its table at once. */
  private TableDef shared(TableDef def) {
    return schema.tableOf(def).def();
  }

  private Map<String, AttributeType> types() {
    return columns.stream()
        .filter(column -> column.role() != Column.Role.EXTRA)
        .filter(
            column ->
                !column.isSampled()
                    || Attributes.isKeptAsText(column.type())
                    || keyColumns.contains(column.name()))
        .collect(
            ImmutableMap.toImmutableMap(Column::name, column -> Attributes.typeOf(column.type())));
  }

  /** The store would pass over a time to live that is not a number, so such a column is refused. */
  private Features checkedFeatures() {
    if (features.stream() && schema.find(name + SystemView.CHANGES) instanceof Table taken) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "The stream of table %s needs the name of table %s. Drop that first."
              .formatted(name, taken.name()));
    }
    String ttl = features.ttl();
    if (ttl != null) {
      ReservedAttributes.checkNotReserved(ttl);
    }
    Column column = ttl == null ? null : Names.find(visible(), Column::name, ttl);
    if (ttl == null
        || (column == null
            && visible().stream().anyMatch(each -> each.role() == Column.Role.EXTRA))) {
      return features;
    } else if (column == null || Attributes.keyKind(column.type()) != Scalar.Kind.NUMBER) {
      throw ErrorCode.BAD_DEFINITION.error(
          "The ttl of table %s needs a column %s that holds a number of epoch seconds. Declare it as BIGINT, or set ttl = NULL."
              .formatted(name, ttl));
    }
    return new Features(features.stream(), column.name(), features.regions());
  }

  private String text() {
    columns.forEach(column -> ReservedAttributes.checkNotReserved(column.name()));
    Declaration declared =
        new Declaration(
            columns,
            keyName,
            checks,
            constraints.uniques(),
            constraints.foreignKeys(),
            identityStart,
            identityStep,
            comments,
            ownedSequences);
    return unfinished == null
        ? DeclarationFormat.write(declared)
        : DeclarationFormat.write(declared, unfinished);
  }

  private List<Column> visible() {
    List<Column> visible = new ArrayList<>(columns);
    visible.removeIf(column -> column.role() == Column.Role.HIDDEN_KEY);
    return visible;
  }

  private Column column(String columnName) {
    return Table.column(name, visible(), columnName);
  }

  /** Its name must have passed {@link #checkFree}. */
  Column addColumn(TableElement.Field field) {
    if (columns.size() >= MOST_COLUMNS) {
      throw ErrorCode.LIMIT.error(
          "A table may have %d columns. Keep the others in a JSON column, or make it schemaless."
              .formatted(MOST_COLUMNS));
    }
    checkStorable(field.name(), field.type());
    TableElement.Identity identity = field.identity();
    if (identity != null) {
      boolean whole =
          field.type().isInteger()
              || (field.type().kind().valueClass() == BigDecimal.class
                  && field.type().scale() == 0);
      if (!whole
          || field.defaultSql() != null
          || identity.step() == 0
          || columns.stream().anyMatch(Column::isIdentity)) {
        throw ErrorCode.BAD_DEFINITION.error(
            "Column "
                + field.name()
                + " cannot be an identity. A table may have one, of an integer type, with no DEFAULT and an increment other than 0.");
      }
      identityStart = identity.start();
      identityStep = identity.step();
    }
    Column.Role role =
        identity == null
            ? (field.sampled() ? Column.Role.SAMPLED : Column.Role.PLAIN)
            : identity.always() ? Column.Role.IDENTITY_ALWAYS : Column.Role.IDENTITY;
    Column column =
        new Column(
            field.name(),
            field.type(),
            field.nullable() && identity == null,
            storedDefault(field.defaultSql()),
            role,
            field.generatedSql());
    // The undeclared attributes and a hidden key stay last.
    int end = columns.size();
    while (end > 0 && staysLast(columns.get(end - 1))) {
      end--;
    }
    columns.add(end, column);
    setComment(column.name(), field.comment());
    return column;
  }

  private static boolean staysLast(Column column) {
    return column.role() == Column.Role.EXTRA || column.role() == Column.Role.HIDDEN_KEY;
  }

  /** Moves columns that were just added. Items name their attributes, so none need change. */
  void place(List<Column> added, Alteration.Placement placement) {
    if (added.isEmpty()) {
      throw ErrorCode.BAD_DEFINITION.error("FIRST, BEFORE and AFTER place a column. Leave it out.");
    }

    columns.removeAll(added);
    int position = 0;
    if (placement.column() != null) {
      Column beside = column(placement.column());
      // The undeclared attributes stay last.
      position =
          columns.indexOf(beside)
              + (placement.after() && beside.role() != Column.Role.EXTRA ? 1 : 0);
    }
    columns.addAll(position, added);
  }

  @Nullable String storedDefault(@Nullable String written) {
    return written == null ? null : StoredSql.withSequencesQualified(written, schema);
  }

  void checkFree(String columnName) {
    checkFree(columnName, columns.stream().anyMatch(column -> column.name().equals(columnName)));
  }

  private void checkFree(String columnName, boolean isTaken) {
    if (isTaken || columnName.equalsIgnoreCase(Table.EXTRA)) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "The name %s is taken in table %s. Choose another for the column."
              .formatted(columnName, name));
    }
  }

  static void checkStorable(String columnName, SqlType type) {
    if (type.kind() == SqlType.Kind.ARRAY) {
      checkStorable(columnName, type.elementType());
    } else if (type.kind() == SqlType.Kind.INTERVAL) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Column "
              + columnName
              + " cannot be an INTERVAL, which the store lacks. Keep a number of seconds instead.");
    }
  }

  /**
   * Puts {@code changed} in a column's place, or with null drops the column and its constraints.
   */
  void replace(Column column, @Nullable Column changed) {
    String comment = comments.remove(column.name());
    if (changed == null) {
      columns.remove(column);
      ownedSequences.values().removeIf(column.name()::equals);
      constraints.drop(each -> each.columns().contains(column.name()));
      return;
    }
    columns.set(columns.indexOf(column), changed);
    setComment(changed.name(), comment);
    ownedSequences.replaceAll(
        (sequence, owner) -> owner.equals(column.name()) ? changed.name() : owner);
  }

  void rename(Table table, Column column, String newName) {
    replace(column, column.withName(newName));
    if (column.name().equals(features.ttl())) {
      features = new Features(features.stream(), newName, features.regions());
    }
    rewriteExpressions(sql -> ColumnRenamer.in(sql, table, column, newName));
    constraints.renameColumn(column.name(), newName);
  }

  /**
   * How many identities must count as given for the next to be {@code value}, or the first when
   * that is null. A value that the series never reaches becomes its start.
   */
  long restartIdentity(Column column, @Nullable Long value) {
    if (!column.isIdentity()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Column %s of table %s is not an identity. If its DEFAULT uses a sequence, restart that with ALTER SEQUENCE."
              .formatted(column.name(), name));
    } else if (value == null) {
      return 0;
    }
    Casts.convert(value, column.type());
    OptionalLong given = IdentitySequence.countBefore(identityStart, identityStep, value);
    if (given.isPresent()) {
      return given.getAsLong();
    }
    identityStart = value;
    return 0;
  }

  void setComment(String on, @Nullable String text) {
    comments.compute(on, (unused, old) -> text);
  }

  void setOptions(List<Definition.Option> written) {
    TableOptions options = new TableOptions(written, TableOptions.OF_TABLE);
    throughput = options.throughput(throughput);
    features = options.features(features);
    setComment(
        Declaration.TABLE, options.text(TableOptions.COMMENT, comments.get(Declaration.TABLE)));
    boolean was = columns.stream().anyMatch(column -> column.role() == Column.Role.EXTRA);
    if (options.flag(TableOptions.SCHEMALESS, was) == was) {
      return;
    } else if (was) {
      throw DdlRefusals.rebuild(
          "Table " + name + " must stay schemaless, or its undeclared attributes would be hidden.");
    }
    columns.add(
        visible().size(), new Column(Table.EXTRA, SqlType.JSON, true, null, Column.Role.EXTRA));
  }

  private void hideKey() {
    keyColumns = List.of(Names.unused(Table.HIDDEN_KEY, Lists.transform(columns, Column::name)));
    partitionSize = 1;
    columns.add(new Column(keyColumns.get(0), SqlType.UUID, false, null, Column.Role.HIDDEN_KEY));
  }

  /** Puts a primary key in place of the hidden one. */
  void addKey(TableElement.PrimaryKey key) {
    if (!columns.removeIf(column -> column.role() == Column.Role.HIDDEN_KEY)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Table %s already has the primary key (%s). To replace it, write DROP PRIMARY KEY, ADD PRIMARY KEY (...)."
              .formatted(name, Expr.list(keyColumns)));
    }
    keyColumns = List.of();
    keyName = "";
    keyName = constraintName(key.name(), QualifiedName.of(name).name() + "_pkey");
    setKey(key);
    rekeyed = true;
  }

  /** Puts a hidden key in place of the primary key, whose columns stay NOT NULL. */
  void dropKey() {
    hideKey();
    rekeyed = true;
  }

  /** Whether its rows must be copied to a table with another key. */
  boolean isRekeyed() {
    return rekeyed;
  }

  /** False if it has no constraint of that name. */
  boolean renameConstraint(String old, String newName) {
    if (!old.equalsIgnoreCase(newName)) {
      constraintName(newName, newName);
    }
    if (old.equalsIgnoreCase(keyName) && visible().size() == columns.size()) {
      keyName = newName;
      return true;
    }
    boolean isCheck = checks.stream().anyMatch(check -> check.name().equalsIgnoreCase(old));
    checks.replaceAll(
        check ->
            check.name().equalsIgnoreCase(old) ? new CheckConstraint(newName, check.sql()) : check);
    return isCheck || constraints.rename(old, newName);
  }

  /** Takes the table's name out of its CHECKs and generated columns, before that changes. */
  void unqualify(Table table) {
    rewriteExpressions(sql -> ColumnRenamer.withoutQualifiers(sql, table));
  }

  private void rewriteExpressions(UnaryOperator<String> change) {
    columns.replaceAll(
        each ->
            each.generatedSql() == null
                ? each
                : each.generatedAs(change.apply(each.generatedSql())));
    checks.replaceAll(check -> new CheckConstraint(check.name(), change.apply(check.sql())));
  }

  /** Gives a sequence to a column, or with null to none. */
  void setOwner(String sequence, @Nullable String columnName) {
    ownedSequences.compute(
        sequence, (unused, old) -> columnName == null ? null : column(columnName).name());
  }

  private void setKey(TableElement.PrimaryKey key) {
    List<String> names = key.columns().stream().map(each -> column(each).name()).toList();
    // A table may repeat the key that a column of type IDENTITY implies.
    if (!keyColumns.isEmpty() && !keyColumns.equals(names)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Table "
              + name
              + " has two primary keys. For several columns, write PRIMARY KEY (partition_key, sort_key, ...) once.");
    }
    keyColumns = names;
    partitionSize = key.partitionSize();
    keyName = Objects.requireNonNullElse(key.name(), keyName);
    keyColumns.forEach(each -> replace(column(each), column(each).withNullable(false)));
  }

  /** Adds a CHECK, a UNIQUE or a foreign key, and passes over any other element. */
  void addConstraint(TableElement element) {
    if (element instanceof TableElement.Unique unique) {
      constraints.add(unique, keys(), this::constraintName);
    } else if (element instanceof TableElement.Check check) {
      checks.add(
          new CheckConstraint(
              constraintName(check.name(), QualifiedName.of(name).name() + "_check"), check.sql()));
    } else if (element instanceof TableElement.Reference reference) {
      constraints.add(reference, keys(), this::constraintName);
    }
  }

  ConstraintDraft constraints() {
    return constraints;
  }

  /** The primary key's is the first. */
  private List<String> constraintNames() {
    return Stream.of(
            Stream.of(keyName),
            checks.stream().map(CheckConstraint::name),
            constraints.all().map(Constraint::name))
        .flatMap(each -> each)
        .toList();
  }

  /** A hidden key keeps a name free for the primary key, but is no constraint. */
  boolean hasConstraint(@Nullable String given) {
    return constraintNames().stream()
        .skip(visible().size() == columns.size() ? 0 : 1)
        .anyMatch(each -> each.equalsIgnoreCase(given));
  }

  private String constraintName(@Nullable String given, String usual) {
    List<String> taken = constraintNames();
    if (given != null && taken.stream().anyMatch(given::equalsIgnoreCase)) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Table " + name + " already has a constraint " + given + ". Choose another name.");
    }
    return given != null ? given : Names.unused(usual, taken);
  }

  boolean dropConstraint(String constraint) {
    return checks.removeIf(check -> check.name().equalsIgnoreCase(constraint))
        || constraints.drop(each -> each.name().equalsIgnoreCase(constraint));
  }

  /** Fails unless it has such a constraint, and that is enforced. */
  void checkValidatable(String constraint) {
    if (constraints
        .all()
        .anyMatch(
            each ->
                each instanceof ForeignKey
                    && each.enforcement() == null
                    && each.name().equalsIgnoreCase(constraint))) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Foreign key %s of table %s is NOT ENFORCED, so it cannot be validated. Drop it, and add it without that."
              .formatted(constraint, name));
    } else if (Stream.concat(
            checks.stream().map(CheckConstraint::name), constraints.all().map(Constraint::name))
        .noneMatch(constraint::equalsIgnoreCase)) {
      throw noConstraint(name, constraint);
    }
  }

  static PartitaException noConstraint(String table, String constraint) {
    return ErrorCode.NO_SUCH_TABLE.error(
        "Table %s has no constraint %s. SHOW CREATE TABLE lists them."
            .formatted(table, constraint));
  }

  /** Its columns and primary key as they now are. */
  KeyBuilder keys() {
    return new KeyBuilder(name, columns, keyColumns, partitionSize);
  }
}
