package dev.partita.sql.ddl;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.partita.sql.ast.Alteration;
import dev.partita.sql.catalog.Constraint;
import dev.partita.sql.catalog.Enforcement;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UniqueConstraint;
import dev.partita.sql.constraint.ConstraintRehearsal;
import dev.partita.sql.constraint.GuardBuilder;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.txn.Breach;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Ability;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.HiddenTables;
import dev.partita.store.table.StoredNames;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Makes, fills and drops guard tables as the constraints of a table come and go. A new constraint
 * is first declared as being built, so that writers keep its items. Once every process has seen
 * that, the older rows are checked and given theirs, and only then is it ready.
 */
record GuardDdl(StatementContext context, Schema schema) {
  void createTable(TableDef def) {
    Table table = schema.tableOf(def);
    // Other processes may go on deleting parents for a while, unaware of the new children.
    TableDef first =
        context.store().remoteCatalog().isEmpty() || table.guards().isEmpty()
            ? def
            : restated(
                table,
                constraint ->
                    constraint instanceof ForeignKey key && !key.parentTable().equals(table.name()),
                Enforcement.State.BUILDING);
    change(List.of(), first, () -> context.alter(new CatalogChange.CreateTable(first)));
    context.databases().integrity(table.schema()).set(table.name(), true);
  }

  /**
   * Fails if the {@code rows} that a table is about to have would violate its new constraints. A
   * statement that changes more than constraints calls it, where that could not be taken back.
   */
  void rehearse(Table altered, Supplier<Iterator<Item>> rows) {
    Predicate<GuardTable> isNew =
        guards ->
            requireNonNull(guards.constraint().enforcement()).state() == Enforcement.State.BUILDING;
    if (isAtomic() || altered.guards().stream().noneMatch(isNew)) {
      return;
    }
    Schema after = schema.with(altered.def());
    for (GuardTable guards : altered.guards()) {
      after = after.with(guards.items().def());
    }
    ConstraintRehearsal rehearsal =
        new ConstraintRehearsal(
            context, after, isNew, table -> !table.name().equals(altered.name()));
    rows.get().forEachRemaining(row -> rehearsal.note(altered, row, false, false));
    BiConsumer<Table, Item> check = rehearsal.secondReading();
    if (check != null) {
      rows.get().forEachRemaining(row -> check.accept(altered, row));
    }
  }

  /**
   * A definition with a new primary key, and with the new guard tables which that needs. The
   * UNIQUEs, and the foreign keys that {@code before} kept, are ready, since {@link TableCopier}
   * fills theirs.
   */
  TableDef rekeyed(Table before, TableDef def) {
    // On Azure a guard table names the table that hosts it, so the copy needs its stored name now.
    boolean hosts =
        !context.store().limits().can(Ability.CROSS_PARTITION)
            && !schema.tableOf(def).declaration().constraints().isEmpty();
    String stored = hosts ? def.name() + UUID.randomUUID().toString().substring(0, 4) : def.name();
    Table table = schema.tableOf(def.withStoredNames(StoredNames.SAME.withTable(stored)));
    return TableDraft.changing(
        schema.with(table.def()),
        table,
        draft -> {
          draft.rekey(table.key().names());
          draft.enforce(
              (constraint, kept) ->
                  constraint instanceof UniqueConstraint || wasKept(before, table, constraint)
                      ? kept.in(Enforcement.State.READY)
                      : kept);
        });
  }

  /** Whether the rows are known to meet a constraint: it is not new, nor on values that change. */
  private static boolean wasKept(Table before, Table now, Constraint constraint) {
    return before.declaration().constraints().stream()
            .anyMatch(old -> !old.isBuilding() && old.name().equals(constraint.name()))
        && now.declaration().constraints().stream()
            .anyMatch(planned -> !planned.isBuilding() && planned.name().equals(constraint.name()));
  }

  /** Takes a table that had the {@code old} guards to a definition, which {@code apply} stores. */
  void change(List<GuardTable> old, TableDef def, Runnable apply) {
    Table table = schema.tableOf(def);
    Map<String, GuardTable> before = Maps.uniqueIndex(old, guards -> guards.items().name());
    List<String> made = new ArrayList<>();
    try {
      for (GuardTable guards : table.guards()) {
        TableDef wanted = guards.items().def();
        GuardTable was = before.get(wanted.name());
        if (was == null) {
          context.alter(new CatalogChange.CreateTable(wanted));
          made.add(wanted.name());
        } else if (!Objects.equals(was.items().def().throughput(), wanted.throughput())) {
          context.alter(CatalogChange.UpdateTable.between(was.items().def(), wanted));
        }
      }
      apply.run();
    } catch (PartitaException e) {
      throw undone(e, () -> dropUnused(table.name(), made));
    }
    Set<String> dropped = Sets.difference(before.keySet(), Set.copyOf(guardTablesOf(table)));
    List<GuardTable> building =
        table.guards().stream().filter(guards -> guards.constraint().isBuilding()).toList();
    if (!dropped.isEmpty() || !building.isEmpty()) {
      context.awaitOtherProcesses();
      dropped.forEach(this::drop);
    }
    if (!building.isEmpty()) {
      build(table, building);
    }
  }

  private void build(Table table, List<GuardTable> building) {
    try {
      // A foreign key may refer to one of the new UNIQUEs, which come first.
      building.forEach(
          guards -> new GuardBuilder(context, schema.with(table.def()), guards).build());
    } catch (PartitaException e) {
      String names =
          Expr.list(building.stream().map(guards -> guards.constraint().name()).toList());
      if (!Breach.isOne(e)) {
        throw isAtomic()
            ? e
            : e.and(
                "New writes keep %s already, but older rows are still unchecked. ALTER TABLE %s VALIDATE CONSTRAINT finishes that, and DROP CONSTRAINT takes it back."
                    .formatted(names, table));
      }
      throw undone(
          e.at("Cannot add " + names), () -> dropConstraints(table, Constraint::isBuilding));
    }
    update(table, restated(table, Constraint::isBuilding, Enforcement.State.READY));
  }

  /** Where the statement is one commit, its failure takes everything back by itself. */
  private PartitaException undone(PartitaException failure, Runnable undo) {
    try {
      if (!isAtomic()) {
        undo.run();
      }
      return failure;
    } catch (PartitaException too) {
      return failure.and("Taking the change back failed too: " + too.getMessage());
    }
  }

  private boolean isAtomic() {
    return context.store().limits().can(Ability.BULK_WRITES);
  }

  /** A change that failed while it was waited for may have been made all the same. */
  private void dropUnused(String table, List<String> guardTables) {
    Set<String> used = Set.copyOf(guardTablesOf(context, table));
    guardTables.stream().filter(name -> !used.contains(name)).forEach(this::drop);
  }

  /** The names of those that a table has in the store by now. */
  static List<String> guardTablesOf(StatementContext context, String table) {
    TableDef def =
        context
            .store()
            .catalog(context.options().withWaitPolicy(WaitPolicy.ENDLESS))
            .outlines()
            .get(table);
    return def == null || def.declaration().isEmpty()
        ? List.of()
        : guardTablesOf(Table.of(Schema.NAME, def));
  }

  private static List<String> guardTablesOf(Table table) {
    return table.guards().stream().map(guards -> guards.items().name()).toList();
  }

  private TableDef restated(Table table, Predicate<Constraint> which, Enforcement.State state) {
    return TableDraft.changing(
        schema,
        table,
        draft -> draft.enforce((each, kept) -> which.test(each) ? kept.in(state) : kept));
  }

  private void dropConstraints(Table table, Predicate<Constraint> which) {
    TableDef without = TableDraft.changing(schema, table, draft -> draft.drop(which));
    change(table.guards(), without, () -> update(table, without));
  }

  private void update(Table table, TableDef changed) {
    context.alter(CatalogChange.UpdateTable.between(table.def(), changed));
  }

  /** A hosted guard table may have gone with its host. */
  private void drop(String table) {
    if (!HiddenTables.isHosted(table)
        || context.store().catalog(context.options()).tables().containsKey(table)) {
      context.alter(new CatalogChange.DropTable(table));
    }
  }

  /**
   * Drops tables with their guard tables. Other tables lose their foreign keys to them, which for
   * one that is enforced takes CASCADE.
   */
  void dropTables(Collection<String> names, boolean cascade) {
    Set<String> parents = Set.copyOf(names);
    List<Table> children =
        names.stream()
            .flatMap(parent -> schema.home().childrenOf(parent).stream())
            .filter(outline -> !parents.contains(outline.name()))
            .distinct()
            .sorted(Comparator.comparing(Table::name))
            .map(outline -> schema.table(outline.path()))
            .toList();
    for (Table child : children) {
      for (GuardTable guards : child.guards()) {
        if (!cascade
            && guards.constraint() instanceof ForeignKey key
            && parents.contains(key.parentTable())) {
          throw ErrorCode.BAD_DEFINITION.error(
              "The %s refers to table %s. Drop that table or that constraint first, or add CASCADE."
                  .formatted(guards, key.parentTable()));
        }
      }
    }
    for (Table child : children) {
      dropConstraints(
          child, each -> each instanceof ForeignKey key && parents.contains(key.parentTable()));
    }
    // Children go first, so that an interruption leaves none without its parent table.
    Traverser<String> referring =
        Traverser.forGraph(
            name ->
                Stream.ofNullable(schema.home().outline(name))
                    .flatMap(parent -> schema.referencesTo(parent).stream())
                    .map(guards -> guards.owner().name())
                    .filter(parents::contains)
                    .toList());
    for (String name : referring.depthFirstPostOrder(names)) {
      List<String> guardTables = guardTablesOf(context, name);
      drop(name);
      guardTables.stream().filter(schema.home().guardTableNames()::contains).forEach(this::drop);
    }
  }

  /**
   * Carries out the alterations that change no definition, once the others have made {@code def}.
   */
  void checkOrSwitch(TableDef def, List<Alteration> alterations) {
    Table table = schema.tableOf(def);
    Schema now = schema.with(def);
    for (Alteration alteration : alterations) {
      if (alteration instanceof Alteration.ValidateConstraint validate) {
        validate(
            now,
            table.guards().stream()
                .filter(guards -> guards.constraint().name().equalsIgnoreCase(validate.name())));
      } else if (alteration instanceof Alteration.SetTableIntegrity set) {
        if (set.validates()) {
          validate(
              now,
              Stream.concat(table.guards().stream(), now.referencesTo(table).stream()).distinct());
        }
        context.databases().integrity(table.schema()).set(table.name(), set.on());
      }
    }
  }

  private void validate(Schema now, Stream<GuardTable> constraints) {
    constraints
        .filter(guards -> guards.constraint() instanceof ForeignKey)
        .forEach(guards -> new GuardBuilder(context, now, guards).validate());
  }
}
