package dev.partita.sql.ddl;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import dev.partita.sql.catalog.DeclarationFormat;
import dev.partita.sql.catalog.Ownership;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UnfinishedAlter;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.write.mutation.Mutation;
import dev.partita.sql.write.mutation.RowExpander;
import dev.partita.sql.write.planning.RedoableChange;
import dev.partita.sql.write.sink.AtomicSink;
import dev.partita.sql.write.sink.RowByRowSink;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.TableRules;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.TupleAttribute;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Gives stored items the tuples that a new index is keyed by, and takes those of a dropped one
 * away. The table's declaration announces the tuples first, so that writers keep them. Then the
 * items are filled, and only then is the index made, so that it is never read with rows missing.
 */
record TupleBackfill(StatementContext context, Schema schema) {
  TupleBackfill {
    // The store's own filling of an index is no scan to the guard either.
    context = context.allowingScans();
  }

  void announce(Table table, IndexDef index) {
    List<String> tuples = newTuples(table, index);
    if (tuples.isEmpty()) {
      return;
    }
    UnfinishedAlter unfinished = table.unfinished();
    if (unfinished != null) {
      throw unfinished.refusal(table, "The index cannot be made");
    } else if (!Ownership.isOwn(table, context.store().limits())) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Index %s needs the attribute %s in each item, which the program that owns table %s would not write. Give the index one or two columns that hold text, numbers or binary, and no WHERE."
              .formatted(index.name(), tuples.get(0), table.name()));
    } else if (!table.def().features().regions().isEmpty()) {
      throw DdlRefusals.rebuild(
          "Table %s has regions, whose writes on their way would miss index %s. Such a table declares an index that needs an attribute of its own in its CREATE TABLE."
              .formatted(table.name(), index.name()));
    }
    // What the store would refuse, such as one index too many, must not cost a rewrite first.
    TableRules.check(
        context.store().limits(), new Catalog(Map.of(), Map.of()), withIndex(table.def(), index));
    TableDef marked =
        new TableDraft(schema, table)
            .appliedTo(table)
            .withDeclaration(DeclarationFormat.writeDeriving(table.declaration(), tuples));
    context.alter(CatalogChange.UpdateTable.between(table.def(), marked));
  }

  private static TableDef withIndex(TableDef table, IndexDef index) {
    return table.withIndexes(Stream.concat(table.indexes().stream(), Stream.of(index)).toList());
  }

  /** Those of the index that no key of the table has yet. */
  private static List<String> newTuples(Table table, IndexDef index) {
    return index.key().names().stream()
        .filter(name -> TupleAttribute.isOne(name) && !table.def().isInAnyKey(name))
        .toList();
  }

  /** Follows {@link #announce}. If it fails, the items are left as they were where it can. */
  void createIndex(Table table, IndexDef index) {
    List<String> tuples = newTuples(table, index);
    if (!table.derivedKeys().announced().containsAll(tuples)) {
      throw CatalogChange.overtaken(table.name());
    }
    TableDef indexed = withIndex(table.def(), index);
    try {
      if (!tuples.isEmpty()) {
        context.awaitOtherProcesses();
        rewrite(table, schema.tableOf(indexed), Set.of());
      }
      context.alter(new CatalogChange.CreateIndex(table.name(), index));
    } catch (PartitaException e) {
      try {
        // A service goes on building an index that was only not waited for.
        removeUnused(
            table,
            requireNonNull(context.store().catalog(context.options()).tables().get(table.name())));
      } catch (PartitaException too) {
        e.addSuppressed(too);
      }
      throw e;
    }
    withoutAnnouncement(schema.tableOf(indexed));
  }

  /** Removes the tuples that {@code before} had, and that no key of {@code now} needs. */
  void removeUnused(Table before, TableDef now) {
    if (before.derivedKeys().isEmpty()) {
      return;
    }
    Table table = withoutAnnouncement(schema.tableOf(now));
    Set<String> unused =
        Sets.difference(before.derivedKeys().attributes(), table.derivedKeys().attributes());
    if (!unused.isEmpty()) {
      rewrite(table, table, unused);
    }
  }

  private Table withoutAnnouncement(Table table) {
    if (table.derivedKeys().announced().isEmpty()) {
      return table;
    }
    TableDef plain = table.def().withDeclaration(DeclarationFormat.write(table.declaration()));
    context.alter(CatalogChange.UpdateTable.between(table.def(), plain));
    return schema.tableOf(plain);
  }

  /** Makes each item of {@code stored} what {@code wanted} would write, less some attributes. */
  private void rewrite(Table stored, Table wanted, Set<String> removed) {
    Function<Item, RowChange> change = item -> change(wanted, item, removed);
    String reason = "An index with an attribute of its own rewrites every item.";
    Supplier<Iterator<Mutation>> mutations =
        () ->
            Iterators.transform(
                ItemRewrites.needed(ItemRewrites.scan(context, stored, reason), change),
                each -> RowExpander.expand(context, each));
    if (context.store().limits().can(Ability.BULK_WRITES)) {
      new AtomicSink(context).load(mutations, null);
      return;
    }
    RowByRowSink sink = new RowByRowSink(context);
    RedoableChange.Redo redo = ItemRewrites.redo(change);
    mutations.get().forEachRemaining(each -> sink.send(each, redo));
    sink.flush();
  }

  private RowChange change(Table table, Item item, Set<String> removed) {
    try {
      RowChange change =
          RowChange.edit(table, item, item.select(name -> !removed.contains(name)), Set.of());
      ItemRules.check(context.store().limits(), table.def(), change.result());
      return change;
    } catch (PartitaException e) {
      throw e.at("Cannot index row " + table.key().describe(table.storedKey().of(item)));
    }
  }
}
