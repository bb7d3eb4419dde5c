package dev.partita.sql.ddl;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.partita.sql.access.RowDecoder;
import dev.partita.sql.ast.Alteration;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Constraint;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardValue;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UniqueConstraint;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Placeholder;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.EnumLabels;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.write.planning.RowConstraints;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Null;
import dev.partita.store.item.Value;
import dev.partita.store.limit.Ability;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.UnreadableIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One action of an ALTER TABLE, on the table as the earlier ones have left it. */
final class AlterStep {
  private final DdlDryRun trial;
  private final Table table;
  private final TableDraft draft;
  private final boolean resumed;
  private @Nullable Long identitiesGiven;

  /** What the action makes of each stored item. It binds what it needs, and then runs. */
  interface Rewrite {
    BiFunction<QueryExecution, Item, Item> bind(RowConstraints rules, Binder binder);
  }

  /** For an action that every item must be checked against. That also fills generated columns. */
  private static final Rewrite CHECK_ONLY = (rules, binder) -> (run, item) -> item;

  /** {@code resumed} says whether the action may already have rewritten some of the items. */
  AlterStep(DdlDryRun trial, Table table, boolean resumed) {
    this.resumed = resumed;
    this.trial = trial;
    this.table = table;
    this.draft = new TableDraft(trial.schema(), table);
  }

  /** The definition, once {@link #take} has changed it. */
  TableDef result() {
    return draft.appliedTo(table);
  }

  /** Where a RESTART puts the identity counter. Null after any other action. */
  @Nullable Long identitiesGiven() {
    return identitiesGiven;
  }

  /** Null when the stored items need not be read. */
  @Nullable Rewrite take(Alteration alteration) {
    if (alteration instanceof Alteration.Add add) {
      return add(add);
    } else if (alteration instanceof Alteration.DropColumn drop) {
      return drop.ifExists() && table.findColumn(drop.column()) == null
          ? null
          : drop(movable(drop.column(), "dropped"));
    } else if (alteration instanceof Alteration.RenameColumn rename) {
      return rename(movable(rename.column(), "renamed"), rename.newName());
    } else if (alteration instanceof Alteration.SetType set) {
      return retype(declared(set.column()), set.type(), set.usingSql());
    } else if (alteration instanceof Alteration.SetNullable set) {
      return setNullable(declared(set.column()), set.nullable());
    } else if (alteration instanceof Alteration.SetDefault set) {
      setDefault(declared(set.column()), set.sql());
    } else if (alteration instanceof Alteration.Restart restart) {
      identitiesGiven = draft.restartIdentity(declared(restart.column()), restart.value());
    } else if (alteration instanceof Alteration.DropPrimaryKey
        || (alteration instanceof Alteration.DropConstraint named && isKeyName(named.name()))) {
      return dropKey();
    } else if (alteration instanceof Alteration.RenameConstraint rename) {
      if (!draft.renameConstraint(rename.name(), rename.newName())) {
        throw TableDraft.noConstraint(table.label(), rename.name());
      }
    } else if (alteration instanceof Alteration.DropConstraint drop) {
      if (!draft.dropConstraint(drop.name()) && !drop.ifExists()) {
        throw TableDraft.noConstraint(table.label(), drop.name());
      }
    } else if (alteration instanceof Alteration.ValidateConstraint validate) {
      draft.checkValidatable(validate.name());
    } else if (alteration instanceof Alteration.SetTableIntegrity) {
      return null;
    } else if (alteration instanceof Alteration.SetComment set) {
      draft.setComment(
          set.column() == null ? Declaration.TABLE : declared(set.column()).name(), set.text());
    } else if (alteration instanceof Alteration.SetOptions set) {
      draft.setOptions(set.options());
      String ttl = result().features().ttl();
      if (ttl != null && !ttl.equals(table.def().features().ttl())) {
        guard("have its rows expire by " + ttl);
      }
    }
    return null;
  }

  boolean isRekeyed() {
    return draft.isRekeyed();
  }

  private boolean isKeyName(String name) {
    return !table.hasHiddenKey() && name.equalsIgnoreCase(table.declaration().keyName());
  }

  private Rewrite dropKey() {
    if (table.hasHiddenKey()) {
      throw ErrorCode.NO_SUCH_TABLE.error("Table " + table + " has no primary key to drop.");
    }
    draft.dropKey();
    return CHECK_ONLY;
  }

  /** An identity has no default to drop. Liquibase drops one with SET DEFAULT NULL. */
  private void setDefault(Column column, @Nullable String sql) {
    if (!column.isIdentity()) {
      draft.replace(
          column,
          new Column(
              column.name(),
              column.type(),
              column.nullable(),
              draft.storedDefault(sql),
              column.role(),
              column.generatedSql()));
    } else if (!givesNull(sql)) {
      throw DdlRefusals.rebuild(
          "Column " + column.name() + " is an identity, so it cannot have a DEFAULT.");
    }
  }

  private static boolean givesNull(@Nullable String defaultSql) {
    return defaultSql == null || defaultSql.equalsIgnoreCase("NULL");
  }

  private @Nullable Rewrite setNullable(Column column, boolean nullable) {
    if (nullable && (column.isIdentity() || table.key().has(column.name()))) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Column " + column.name() + " is a key or an identity, so it stays NOT NULL.");
    }
    draft.replace(column, column.withNullable(nullable));
    return column.nullable() && !nullable ? CHECK_ONLY : null;
  }

  private @Nullable Rewrite add(Alteration.Add add) {
    if (add.ifAbsent()
        && add.elements().get(0) instanceof TableElement.Named constraint
        && add.elements().size() == 1
        && draft.hasConstraint(constraint.name())) {
      return null;
    }

    List<Column> added = new ArrayList<>();
    for (TableElement element : add.elements()) {
      if (element instanceof TableElement.Like) {
        throw ErrorCode.BAD_DEFINITION.error("LIKE is for CREATE TABLE. Name the columns to add.");
      } else if (element instanceof TableElement.Index) {
        throw ErrorCode.BAD_DEFINITION.error(
            "The store adds an index only by itself. Use CREATE INDEX.");
      } else if (element instanceof TableElement.Field field) {
        Column there = table.findColumn(field.name());
        if (there != null
            && add.ifAbsent()
            && Iterables.size(Iterables.filter(add.elements(), TableElement.Field.class)) == 1) {
          return null;
        }
        draft.checkFree(there == null ? field.name() : there.name());
        added.add(draft.addColumn(field));
      }
    }
    if (add.placement() != null) {
      draft.place(added, add.placement());
    }
    Iterables.filter(add.elements(), TableElement.PrimaryKey.class).forEach(draft::addKey);
    add.elements().forEach(draft::addConstraint);
    List<Column> filled =
        added.stream()
            .filter(column -> column.isIdentity() || !givesNull(column.defaultSql()))
            .toList();
    String ttl = table.def().features().ttl();
    if (filled.stream().anyMatch(column -> column.name().equals(ttl))) {
      guard("have its rows expire by " + ttl);
    }
    if (!filled.isEmpty()) {
      return fill(filled);
    }
    return draft.isRekeyed()
            || added.stream().anyMatch(column -> !column.nullable() || column.isGenerated())
            || add.elements().stream().anyMatch(TableElement.Check.class::isInstance)
        ? CHECK_ONLY
        : null;
  }

  /** An undeclared attribute of a new column's name keeps its value. */
  private static Rewrite fill(List<Column> columns) {
    return (rules, binder) -> {
      Map<Column, Expr> defaults = Maps.toMap(columns, column -> rules.defaultOf(column, binder));
      return (run, before) -> {
        Item item = before;
        for (Map.Entry<Column, Expr> each : defaults.entrySet()) {
          String name = each.getKey().name();
          if (item.get(name) == null) {
            item = item.with(name, rules.stored(each.getKey(), each.getValue(), run));
          }
        }
        return item;
      };
    };
  }

  private Rewrite drop(Column column) {
    if (table.columns().size() == (table.isSchemaless() ? 2 : 1)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Column %s is the only one of table %s. Drop the table instead."
              .formatted(column.name(), table.name()));
    }
    GeneratedColumns.checkNoneReads(table, column, "dropped");
    guard("remove " + column.name() + " from every row");
    // As in PostgreSQL, the constraints on a column go with it.
    new RowConstraints(table, trial.binder())
        .checksOn(column)
        .forEach(check -> draft.dropConstraint(check.name()));
    draft.replace(column, null);
    return (rules, binder) -> (run, item) -> item.with(column.name(), null);
  }

  private Rewrite rename(Column column, String name) {
    Column other = table.findColumn(name);
    draft.checkFree(other == null || other.equals(column) ? name : other.name());
    guard("rename " + column.name() + " in every row");
    draft.rename(table, column, name);
    return (rules, binder) ->
        (run, item) -> {
          if (resumed && item.get(column.name()) == null) {
            return item;
          } else if (item.get(name) != null) {
            throw ErrorCode.BAD_VALUE.error(
                "It already has an attribute "
                    + name
                    + ", which would be lost. Remove that first.");
          }
          return item.with(name, item.get(column.name())).with(column.name(), null);
        };
  }

  private @Nullable Rewrite retype(Column column, SqlType type, @Nullable String usingSql) {
    TableDraft.checkStorable(column.name(), type);
    Column changed = column.withType(type);
    draft.replace(column, changed);
    SqlType old = column.type();
    if (!GuardValue.takes(type)
        && table.guards().stream()
            .anyMatch(guards -> guards.constraint().columns().contains(column.name()))) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Column %s is in a constraint, which cannot hold %s. Drop that first."
              .formatted(column.name(), type));
    }
    boolean longer =
        old.family() == type.family()
            && (old.family() == SqlType.Family.TEXT
                || old.family() == SqlType.Family.CASELESS_TEXT
                || old.family() == SqlType.Family.BINARY)
            && (type.precision() == SqlType.UNBOUNDED
                || (old.precision() != SqlType.UNBOUNDED && old.precision() <= type.precision()));
    EnumLabels had = old.innermost().labels();
    EnumLabels has = type.innermost().labels();
    // An item has the label, and only a key has its position.
    boolean moreLabels =
        had != null
            && has != null
            && old.withInnermost(type.innermost()).equals(type)
            && (has.extend(had)
                || (has.all().containsAll(had.all())
                    && !isKey(column)
                    && !table.derivedKeys().reads(column.name())));
    boolean holdsAll =
        longer
            || moreLabels
            || old.equals(type)
            || (old.isInteger() && type.isInteger() && old.maxInteger() <= type.maxInteger());
    UsingClause using = usingSql == null ? null : UsingClause.bind(trial, table, usingSql);
    if (holdsAll && (using == null || using.onlyCasts(changed))) {
      return null;
    } else if (using != null && column.isGenerated()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Column " + column.name() + " is generated, so USING cannot set it. Leave that out.");
    } else if (column.isIdentity() || isKey(column)) {
      throw DdlRefusals.rebuild(
          "Column "
              + column.name()
              + " is a key or an identity, so its type can only be made longer.");
    }
    GeneratedColumns.checkNoneReads(table, column, "given another type");
    guard("rewrite the values of " + column.name());
    renewGuardsOn(column);
    if (using != null) {
      return (rules, binder) ->
          (run, item) ->
              resumed && isConverted(column, item) ? item : using.apply(rules, changed, item);
    }

    int position = table.columns().indexOf(column);
    return (rules, binder) ->
        (run, item) -> {
          Object value = RowDecoder.column(table, position, item);
          return value instanceof Placeholder
              ? item
              : item.with(column.name(), rules.stored(changed, new Constant(value, old), run));
        };
  }

  /** Whether an item has a value that the column's old type could not have stored. */
  private static boolean isConverted(Column old, Item item) {
    Value stored = item.get(old.name());
    return stored != null && stored != Null.NULL && Attributes.decode(old.type(), stored) == null;
  }

  /**
   * The values of a column are about to be rewritten, and the guard items made from them must be
   * too.
   */
  private void renewGuardsOn(Column column) {
    Predicate<Constraint> affected = constraint -> constraint.columns().contains(column.name());
    boolean atomic = trial.context().store().limits().can(Ability.BULK_WRITES);
    Stream.concat(
            trial.schema().referencesTo(table).stream()
                .filter(
                    guards ->
                        ((ForeignKey) guards.constraint()).parentColumns().contains(column.name())),
            table.guards().stream().filter(guards -> !atomic && affected.test(guards.constraint())))
        .findFirst()
        .ifPresent(
            guards -> {
              throw ErrorCode.BAD_DEFINITION.error(
                  "The type of column %s can only be made longer while %s depends on it. Drop that constraint first, and add it again after."
                      .formatted(column.name(), guards));
            });
    draft.constraints().renew(affected);
  }

  private void guard(String deed) {
    DropGuard.check(trial.context(), table, deed);
  }

  private Column declared(String name) {
    Column column = table.column(name);
    if (column.role() == Column.Role.EXTRA) {
      throw ErrorCode.BAD_DEFINITION.error(
          Table.EXTRA + " is part of being schemaless, and cannot be altered.");
    }
    return column;
  }

  private boolean isKey(Column column) {
    return table.isInAnyKey(column.name())
        || uniqueReading(column).isPresent()
        || table.def().indexes().stream().anyMatch(index -> isKeyedBy(index, column))
        || table.def().cloud().unreadableIndexes().stream()
            .anyMatch(index -> index.keyNames().contains(column.name()));
  }

  /** A UNIQUE with the column in an expression or in its WHERE. */
  private Optional<UniqueConstraint> uniqueReading(Column column) {
    return table.declaration().uniques().stream()
        .filter(
            unique ->
                table
                    .derivedKeys()
                    .sourcesOf(unique.parts().stream().filter(part -> !part.isColumn()).toList())
                    .contains(column.name()))
        .findFirst();
  }

  private boolean isKeyedBy(IndexDef index, Column column) {
    return table.derivedKeys().sourcesOf(index.key()).contains(column.name());
  }

  private Column movable(String name, String fate) {
    Column column = declared(name);
    String problem = "Column " + column.name() + " cannot be " + fate + ": ";
    if (table.key().has(column.name())) {
      throw ErrorCode.BAD_DEFINITION.error(
          problem
              + "it is in the primary key. Write DROP PRIMARY KEY before this action and ADD PRIMARY KEY (...) after it, in one ALTER TABLE, which copies the rows to a new table.");
    }
    Optional<UniqueConstraint> unique = uniqueReading(column);
    if (unique.isPresent()) {
      throw namedBy(problem, unique.get().name(), true);
    }
    for (IndexDef index : table.def().indexes()) {
      if (isKeyedBy(index, column)
          || (index.included() != null && index.included().contains(column.name()))) {
        throw namedBy(problem, index.name(), index.isGlobal());
      }
    }
    for (UnreadableIndex index : table.def().cloud().unreadableIndexes()) {
      if (index.keyNames().contains(column.name())
          || (index.included() != null && index.included().contains(column.name()))) {
        throw namedBy(problem, index.name(), true);
      }
    }
    for (Table child : trial.schema().home().childrenOf(table.name())) {
      for (ForeignKey key : child.declaration().foreignKeys()) {
        if (key.parentTable().equals(table.name()) && key.parentColumns().contains(column.name())) {
          throw ErrorCode.BAD_DEFINITION.error(
              "%sforeign key %s of table %s refers to it. Drop that constraint first."
                  .formatted(problem, key.name(), child.name()));
        }
      }
    }
    return column;
  }

  private static PartitaException namedBy(String problem, String index, boolean canBeDropped) {
    String named = problem + "index " + index + " names it.";
    return canBeDropped
        ? ErrorCode.BAD_DEFINITION.error(named + " Drop the index first.")
        : DdlRefusals.rebuild(named);
  }
}
