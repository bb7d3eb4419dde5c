package dev.partita.sql.ddl;

import dev.partita.sql.ast.ConstraintOptions;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Constraint;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.Deferral;
import dev.partita.sql.catalog.Enforcement;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.ReferentialAction;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UniqueConstraint;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.TupleAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** The UNIQUEs and foreign keys of a {@link TableDraft}. */
final class ConstraintDraft {
  private final Schema schema;
  private final String table;
  private final List<UniqueConstraint> uniques = new ArrayList<>();
  private final List<ForeignKey> foreignKeys = new ArrayList<>();

  /** Whether the table exists, and so may have rows that a new constraint has yet to see. */
  private boolean exists;

  ConstraintDraft(Schema schema, String table) {
    this.schema = schema;
    this.table = table;
  }

  void startFrom(Declaration declared) {
    exists = true;
    uniques.addAll(declared.uniques());
    foreignKeys.addAll(declared.foreignKeys());
  }

  List<UniqueConstraint> uniques() {
    return uniques;
  }

  List<ForeignKey> foreignKeys() {
    return foreignKeys;
  }

  Stream<Constraint> all() {
    return Stream.concat(uniques.stream(), foreignKeys.stream());
  }

  /** {@code naming} checks a name that was given, or makes one up from the usual one. */
  void add(TableElement.Unique unique, KeyBuilder own, Naming naming) {
    List<KeyPart> parts =
        unique.columns().stream().map(name -> own.resolved(TupleAttribute.partOf(name))).toList();
    columnNames(own, parts.stream().filter(KeyPart::isColumn).map(KeyPart::text).toList());
    List<String> columns = parts.stream().map(TupleAttribute::nameFor).toList();
    // Saying it again finishes an interrupted one, and a nameless repeat would only double the
    // bill.
    if (uniques.stream()
        .anyMatch(
            other ->
                other.columns().equals(columns)
                    && other.deferral() == unique.deferral()
                    && (unique.name() == null
                        || (other.isBuilding() && other.name().equalsIgnoreCase(unique.name()))))) {
      return;
    }
    String name =
        naming.name(
            unique.name(),
            QualifiedName.of(table).name()
                + "_"
                + parts.stream()
                    .filter(part -> !part.isFilter())
                    .map(part -> part.isColumn() ? part.text() : "expr")
                    .collect(Collectors.joining("_"))
                + "_key");
    boolean implied = columns.containsAll(own.keyColumns());
    if (!implied) {
      checkTypes("UNIQUE", own, columns);
    }
    uniques.add(
        new UniqueConstraint(
            name,
            columns,
            unique.isIndex(),
            implied ? null : enforcement(true, name, unique.deferral(), true)));
  }

  void add(TableElement.Reference reference, KeyBuilder own, Naming naming) {
    List<String> path = reference.parent();
    Table found = parent(path);
    KeyBuilder parent = found == null ? own : new TableDraft(schema, found).keys();
    if (found != null && !found.schema().equals(schema.home().name())) {
      throw ErrorCode.BAD_DEFINITION.error(
          "A foreign key of table %s cannot refer to %s, which is in another database. Leave it out."
              .formatted(table, String.join(".", path)));
    } else if (reference.parentColumns().isEmpty()
        && parent.columns().stream().anyMatch(column -> column.role() == Column.Role.HIDDEN_KEY)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Table %s has no primary key for a foreign key to refer to. Name its columns after it."
              .formatted(parent.name()));
    }
    List<String> columns = columnNames(own, reference.columns());
    List<String> parentColumns =
        reference.parentColumns().isEmpty()
            ? parent.keyColumns()
            : columnNames(parent, reference.parentColumns());
    ConstraintOptions options = reference.options();
    if (parentColumns.size() != columns.size()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "FOREIGN KEY (%s) must have a column for each of (%s)."
              .formatted(Expr.list(reference.columns()), Expr.list(parentColumns)));
    } else if (!options.enforced()
        && (options.onDelete() != ReferentialAction.NO_ACTION
            || options.onUpdate() != ReferentialAction.NO_ACTION)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "A foreign key of table %s that is NOT ENFORCED cannot act ON DELETE or ON UPDATE. Leave out one or the other."
              .formatted(table));
    } else if (foreignKeys.stream()
        .anyMatch(
            key ->
                key.isBuilding()
                    && key.columns().equals(columns)
                    && key.parentTable().equals(parent.name())
                    && key.onDelete() == options.onDelete()
                    && key.onUpdate() == options.onUpdate()
                    && key.deferral() == options.deferral()
                    && (reference.name() == null
                        || key.name().equalsIgnoreCase(reference.name())))) {
      return;
    }
    String name =
        naming.name(
            reference.name(),
            QualifiedName.of(table).name() + "_" + reference.columns().get(0) + "_fkey");
    if (options.enforced()) {
      checkTypes("A foreign key", own, columns);
    }
    foreignKeys.add(
        new ForeignKey(
            name,
            columns,
            parent.name(),
            parentColumns,
            options.onDelete(),
            options.onUpdate(),
            options.enforced()
                ? enforcement(false, name, options.deferral(), options.validates())
                : null));
  }

  /** Null for the table itself. As in H2, a bare name is first looked for beside the table. */
  private @Nullable Table parent(List<String> path) {
    String name = Util.last(path);
    String holder =
        path.size() > 1 ? path.get(0) : QualifiedName.of(schema.home().name(), table).schema();
    if (schema.home().equals(schema.database(holder))
        && schema.storedName(holder, name).equalsIgnoreCase(table)) {
      return null;
    }
    return path.size() == 1 && schema.find(List.of(holder, name)) instanceof Table beside
        ? beside
        : schema.table(path);
  }

  /** False if it has none of that name. */
  boolean rename(String old, String name) {
    boolean found = all().anyMatch(each -> each.name().equalsIgnoreCase(old));
    uniques.replaceAll(each -> each.name().equalsIgnoreCase(old) ? each.withName(name) : each);
    foreignKeys.replaceAll(each -> each.name().equalsIgnoreCase(old) ? each.withName(name) : each);
    return found;
  }

  void renameParent(String old, String name) {
    foreignKeys.replaceAll(
        key -> key.parentTable().equals(old) ? key.withParent(name, key.parentColumns()) : key);
  }

  /** Gives a constraint its name. */
  interface Naming {
    String name(@Nullable String given, String usual);
  }

  private static List<String> columnNames(KeyBuilder of, List<String> written) {
    List<Column> visible =
        of.columns().stream().filter(column -> column.role() != Column.Role.HIDDEN_KEY).toList();
    List<String> names =
        written.stream().map(each -> Table.column(of.name(), visible, each).name()).toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "A constraint names a column twice in (%s). Name each once.".formatted(Expr.list(names)));
    }
    return names;
  }

  private void checkTypes(String kind, KeyBuilder own, List<String> columns) {
    for (String name : columns) {
      KeyPart part = TupleAttribute.partOf(name);
      SqlType type = own.typeOf(part);
      if (!GuardValue.takes(type)) {
        throw ErrorCode.BAD_DEFINITION.error(
            "%s cannot hold column %s of table %s, which is %s. Keep the part that matters in a column of its own."
                .formatted(kind, part.text(), table, type));
      }
    }
  }

  private Enforcement enforcement(
      boolean unique, String constraint, Deferral deferral, boolean validates) {
    Stream<String> own =
        all().map(Constraint::enforcement).filter(Objects::nonNull).map(Enforcement::guardTable);
    String name =
        schema
            .home()
            .newGuardTableName(
                GuardTable.usualName(unique, table, constraint), table, own.toList());
    return new Enforcement(
        name,
        deferral,
        !exists
            ? Enforcement.State.READY
            : validates ? Enforcement.State.BUILDING : Enforcement.State.BUILDING_UNCHECKED);
  }

  /** Changes how each enforced constraint is kept. */
  void enforce(BiFunction<Constraint, Enforcement, Enforcement> change) {
    uniques.replaceAll(
        each ->
            each.enforcement() == null ? each : each.with(change.apply(each, each.enforcement())));
    foreignKeys.replaceAll(
        each ->
            each.enforcement() == null ? each : each.with(change.apply(each, each.enforcement())));
  }

  /** Gives some constraints new guard tables, to be built from the rows. */
  void renew(Predicate<Constraint> which) {
    enforce(
        (constraint, kept) ->
            which.test(constraint)
                ? enforcement(
                    constraint instanceof UniqueConstraint,
                    constraint.name(),
                    kept.deferral(),
                    true)
                : kept);
  }

  /** Guard items name rows by their keys, and the key decides which UNIQUEs need any. */
  void rekey(List<String> keyColumns) {
    uniques.replaceAll(
        old ->
            old.with(
                old.columns().containsAll(keyColumns)
                    ? null
                    : enforcement(true, old.name(), old.deferral(), true)));
    enforce(
        (constraint, kept) ->
            constraint instanceof ForeignKey
                ? enforcement(
                    false,
                    constraint.name(),
                    kept.deferral(),
                    kept.state() == Enforcement.State.BUILDING)
                : kept);
  }

  /** Whether there were any to drop. */
  boolean drop(Predicate<Constraint> which) {
    boolean unique = uniques.removeIf(which);
    return foreignKeys.removeIf(which) || unique;
  }

  void renameColumn(String old, String name) {
    UnaryOperator<List<String>> renamed =
        columns -> columns.stream().map(each -> each.equals(old) ? name : each).toList();
    uniques.replaceAll(unique -> unique.withColumns(renamed.apply(unique.columns())));
    foreignKeys.replaceAll(key -> key.withColumns(renamed.apply(key.columns())));
  }
}
