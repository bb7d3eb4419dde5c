package dev.partita.sql.ddl;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.partita.sql.ast.Alteration;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.DeclarationFormat;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UnfinishedAlter;
import dev.partita.sql.exec.Failures;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.write.mutation.RowExpander;
import dev.partita.sql.write.planning.RedoableChange;
import dev.partita.sql.write.planning.RowConstraints;
import dev.partita.sql.write.sink.AtomicSink;
import dev.partita.sql.write.sink.RowByRowSink;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Value;
import dev.partita.store.limit.Ability;
import dev.partita.store.table.AttributeType;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs an ALTER TABLE. Where the store can, the new definition and any rewritten items take effect
 * together. Elsewhere the table is marked until its last item is rewritten, and the same statement
 * finishes what was interrupted.
 */
record TableAlterer(
    StatementContext context, Schema schema, Table table, List<Alteration> alterations) {
  /** A new definition, and what it makes of each item. With no rewrites, none need be read. */
  private record Plan(
      Table altered,
      List<UnaryOperator<Item>> rewrites,
      Map<String, String> oldNames,
      @Nullable Long identitiesGiven,
      boolean rekeyed) {
    TableDef changed() {
      return altered.def();
    }

    List<Column> columns() {
      return altered.declaration().columns();
    }
  }

  /** For the table that has this name in {@code schema}. */
  TableAlterer(
      StatementContext context, Schema schema, List<String> name, List<Alteration> alterations) {
    this(context, schema, schema.table(name), alterations);
  }

  /** Fails if the new definition would be refused. Reads no row, and changes nothing. */
  void checkDefinition() {
    var unused = plan(table.unfinished() != null);
  }

  void run() {
    UnfinishedAlter unfinished = table.unfinished();
    Plan plan = plan(unfinished != null);
    if (unfinished != null && !unfinished.goal().equals(plan.columns())) {
      throw unfinished.refusal(table, "The table cannot be altered otherwise");
    }
    GuardDdl guards = new GuardDdl(context, schema);
    if (!plan.rewrites.isEmpty() || alterations.size() > 1) {
      // A constraint's own scan is not guarded, but that of a rewrite is.
      StatementContext reader = plan.rewrites.isEmpty() ? context.allowingScans() : context;
      guards.rehearse(
          plan.altered,
          () ->
              Iterators.transform(
                  items(reader), item -> plan.altered.derivedKeys().addTo(rewritten(plan, item))));
    }
    guards.change(table.guards(), plan.changed(), () -> apply(plan));
    guards.checkOrSwitch(plan.changed(), alterations);
  }

  private void apply(Plan plan) {
    if (plan.rekeyed) {
      new TableCopier(context, table, plan.altered)
          .copy(() -> Iterators.transform(items(context), item -> rewritten(plan, item)));
    } else if (plan.rewrites.isEmpty()) {
      context.alter(update(plan.changed()));
    } else if (context.store().limits().can(Ability.BULK_WRITES)) {
      rewriteAtOnce(plan);
    } else {
      rewriteOneByOne(plan);
    }
    new OwnedSequences(context)
        .drop(
            Sets.difference(
                table.declaration().ownedSequences().keySet(),
                plan.altered.declaration().ownedSequences().keySet()));
    if (plan.identitiesGiven != null) {
      context.alter(new CatalogChange.RestartIdentity(table.name(), plan.identitiesGiven));
    }
  }

  private Plan plan(boolean resumed) {
    TableDef changed = table.def().withDeclaration(DeclarationFormat.write(table.declaration()));
    DdlDryRun trial = new DdlDryRun(context, schema);
    List<UnaryOperator<Item>> rewrites = new ArrayList<>();
    Map<String, String> oldNames = new HashMap<>();
    Long identitiesGiven = null;
    boolean rekeyed = false;
    for (Alteration alteration : alterations) {
      Table soFar = Table.of(table.schema(), changed);
      AlterStep step = new AlterStep(trial, soFar, resumed);
      AlterStep.Rewrite rewrite = step.take(alteration);
      if (alteration instanceof Alteration.RenameColumn rename) {
        String name = soFar.column(rename.column()).name();
        oldNames.put(rename.newName(), oldNames.getOrDefault(name, name));
      }
      identitiesGiven = step.identitiesGiven() == null ? identitiesGiven : step.identitiesGiven();
      changed = step.result();
      rekeyed |= step.isRekeyed();
      trial = trial.with(changed);
      // Between dropping a key and adding one, the constraints need not hold.
      if (!rekeyed) {
        trial.checkTable(changed);
      }
      if (rewrite != null) {
        rewrites.add(bind(rewrite, trial, changed));
      }
    }
    if (rekeyed) {
      changed = new GuardDdl(context, schema).rekeyed(table, changed);
      trial.with(changed).checkTable(changed);
    }
    trial.checkViews(Set.of(table.name()), "Altering table " + table.name());
    if (!rewrites.isEmpty()) {
      rewrites.add(bind((rules, binder) -> rules::checked, trial, changed));
    }
    return new Plan(
        Table.of(table.schema(), changed), rewrites, oldNames, identitiesGiven, rekeyed);
  }

  private static UnaryOperator<Item> bind(
      AlterStep.Rewrite rewrite, DdlDryRun trial, TableDef def) {
    Binder binder = trial.binder();
    BiFunction<QueryExecution, Item, Item> each =
        rewrite.bind(new RowConstraints(trial.schema().tableOf(def), binder), binder);
    QueryExecution run = trial.run(binder);
    return item -> each.apply(run, item);
  }

  private CatalogChange.UpdateTable update(TableDef wanted) {
    return CatalogChange.UpdateTable.between(table.def(), wanted);
  }

  /** Nobody else writes meanwhile, so the writes need no conditions on what was read. */
  private void rewriteAtOnce(Plan plan) {
    // Nothing is read before the store has let the request in: until then it may itself expire
    // items, or take them from other regions.
    new AtomicSink(context)
        .load(
            () -> Iterators.transform(changes(plan), change -> RowExpander.expand(context, change)),
            update(plan.changed()));
  }

  /** Checks every item before it writes any. It scans again if the changes do not fit in memory. */
  private void rewriteOneByOne(Plan plan) {
    Plan resumed = plan(true);
    RowByRowSink sink = new RowByRowSink(context);
    List<RowChange> held = new ArrayList<>();
    Reservation memory = context.reserve();
    boolean fits = true;
    for (Iterator<RowChange> each = changes(plan); each.hasNext(); ) {
      RowChange change = each.next();
      sink.checked(RowExpander.expand(context, guarded(change)));
      checkRepeatable(resumed, change);
      fits = fits && memory.tryAdd(HeapSize.ofChange(change.result()));
      if (fits) {
        held.add(change);
      }
    }
    if (fits && held.isEmpty()) {
      context.alter(update(plan.changed()));
      return;
    }
    // Meanwhile the items hold the attributes of both definitions.
    Map<String, AttributeType> types = new HashMap<>(plan.changed().types());
    types.putAll(table.def().types());
    String marked =
        DeclarationFormat.write(table.declaration(), new UnfinishedAlter(plan.columns()));
    TableDef meanwhile = table.def().withDeclaration(marked).withTypes(types);
    context.alter(update(meanwhile));
    RedoableChange.Redo redo = ItemRewrites.redo(item -> guarded(change(resumed, item)));
    try {
      (fits ? held.iterator() : changes(plan))
          .forEachRemaining(
              change -> sink.send(RowExpander.expand(context, guarded(change)), redo));
      sink.flush();
      context.alter(CatalogChange.UpdateTable.between(meanwhile, plan.changed()));
    } catch (RuntimeException e) {
      throw Failures.of(e).and(sink.progress() + " Run this ALTER TABLE again to finish it.");
    }
  }

  /** Nothing marks an item as rewritten, so a second rewrite must leave it as it is. */
  private void checkRepeatable(Plan resumed, RowChange change) {
    boolean same;
    try {
      same = rewritten(resumed, change.result()).equals(change.result());
    } catch (PartitaException secondTime) {
      same = false;
    }
    if (!same) {
      throw ErrorCode.BAD_DEFINITION.error(
          "This store rewrites items one by one, and after an interruption could not tell whether row %s of table %s had been. Give each action an ALTER TABLE of its own, or add a new column and fill it with UPDATE."
              .formatted(change.describeKey(), table.name()));
    }
  }

  /** The change, on condition that what it overwrites is still as it was read. */
  private static RowChange guarded(RowChange change) {
    MapDifference<String, Value> difference =
        Maps.difference(requireNonNull(change.before()).toMap(), change.result().toMap());
    return change
        .basedOn(difference.entriesOnlyOnLeft().keySet())
        .basedOn(difference.entriesOnlyOnRight().keySet())
        .basedOn(difference.entriesDiffering().keySet());
  }

  private Iterator<RowChange> changes(Plan plan) {
    return ItemRewrites.needed(items(context), item -> change(plan, item));
  }

  private Iterator<Item> items(StatementContext reader) {
    return ItemRewrites.scan(reader, table, "This ALTER TABLE must read every item.");
  }

  private RowChange change(Plan plan, Item stored) {
    return RowChange.edit(plan.altered, stored, rewritten(plan, stored), Set.of())
        .renaming(plan.oldNames);
  }

  private Item rewritten(Plan plan, Item stored) {
    Item item = stored;
    try {
      for (UnaryOperator<Item> rewrite : plan.rewrites) {
        item = rewrite.apply(item);
      }
    } catch (PartitaException e) {
      String row =
          table.hasHiddenKey()
              ? "one of its rows"
              : "row " + table.key().describe(table.key().of(stored));
      throw e.at("Cannot alter table " + table.name() + " because of " + row);
    }
    return item;
  }
}
