package dev.partita.sql.ddl;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterators;
import dev.partita.sql.catalog.DeclarationFormat;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Ownership;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.constraint.GuardBuilder;
import dev.partita.sql.exec.Failures;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.txn.RowChange;
import dev.partita.sql.write.mutation.Mutation;
import dev.partita.sql.write.mutation.RowExpander;
import dev.partita.sql.write.sink.AtomicSink;
import dev.partita.sql.write.sink.Rejection;
import dev.partita.sql.write.sink.RowByRowSink;
import dev.partita.store.RemoteCatalog;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import dev.partita.store.item.Text;
import dev.partita.store.limit.Ability;
import dev.partita.store.limit.TableRules;
import dev.partita.store.table.Catalog;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.CloudState;
import dev.partita.store.table.StoredNames;
import dev.partita.store.table.TableDef;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Gives a table another primary key. No store can change a key, so the rows are copied to a new
 * table, which then takes the old one's name. Until then the old one is whole, and can be read.
 *
 * <p>On the embedded store it is one commit. In a cloud account the old table is frozen first, so
 * that no process writes what the copy would miss. A failure thaws it. After a crash it stays
 * frozen, and the same statement starts over.
 */
record TableCopier(StatementContext context, Table old, Table wanted) {
  private static final String COPY = "$copy";

  /** {@code rows} reads the old table, and gives each item with the columns of the new one. */
  void copy(Supplier<Iterator<Item>> rows) {
    checkCopyable();
    String name = old.name() + COPY + UUID.randomUUID().toString().substring(0, 8);
    TableDef whole =
        wanted
            .def()
            .withName(name)
            .withCloud(
                CloudState.OWN.withStoredNames(
                    StoredNames.SAME.withTable(wanted.def().storedName())));
    // With foreign keys it would be a child too, into which other processes' deletes would cascade.
    Table copy =
        Table.of(
            old.schema(),
            whole.withDeclaration(
                DeclarationFormat.write(wanted.declaration().withoutConstraints())));
    TableRules.check(context.store().limits(), new Catalog(Map.of(), Map.of()), wanted.def());
    try {
      freeze(name);
      dropEarlierCopies();
      context.alter(new CatalogChange.CreateTable(copy.def()));
      fill(copy, rows);
      buildGuards(Table.of(old.schema(), whole));
    } catch (RuntimeException | Error e) {
      throw undone(name, Failures.of(e));
    }
    context.alter(
        new CatalogChange.ReplaceTable(
            old.name(), name, whole.declaration(), !wanted.guards().isEmpty()));
  }

  private void checkCopyable() {
    if (!Ownership.isOwn(old, context.store().limits())) {
      throw ErrorCode.DENIED.error(
          "Partita did not create table %s, and a new primary key would replace it with a table that its owner does not know. Copy it with CREATE TABLE AS."
              .formatted(old));
    } else if (old.def().features().stream()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "A new primary key would end the stream of table %s under its readers. Turn it off with SET (stream = false) first, and on again afterwards."
              .formatted(old));
    }
  }

  private void freeze(String successor) {
    RemoteCatalog remote = context.store().remoteCatalog().orElse(null);
    if (remote != null) {
      remote.freeze(old.name(), successor, context.options());
      remote.awaitPropagation(context.options());
      remote.refresh(context.options());
      if (!isFrozenFor(successor, context.options())) {
        throw CatalogChange.overtaken(old.name());
      }
    } else if (!old.def().features().regions().isEmpty()) {
      // Any change of definition first delivers the writes that are on their way between regions.
      context.alter(CatalogChange.UpdateTable.between(old.def(), old.def()));
    }
  }

  private boolean isFrozenFor(String successor, RequestOptions options) {
    TableDef now = context.store().catalog(options).outlines().get(old.name());
    return now != null && successor.equals(now.cloud().frozenFor());
  }

  private void dropEarlierCopies() {
    for (String table :
        List.copyOf(context.store().catalog(context.options()).outlines().keySet())) {
      if (table.matches(Pattern.quote(old.name() + COPY) + "[0-9a-f]{8}")) {
        context.alter(new CatalogChange.DropTable(table));
      }
    }
  }

  private void fill(Table copy, Supplier<Iterator<Item>> rows) {
    Supplier<Iterator<Mutation>> inserts =
        () -> Iterators.transform(rows.get(), row -> insert(copy, row));
    if (context.store().limits().can(Ability.BULK_WRITES)) {
      Rejection rejection = new AtomicSink(context).load(inserts, null);
      if (rejection != null) {
        throw duplicate(rejection.change());
      }
      return;
    }
    RowByRowSink sink = new RowByRowSink(context);
    for (Iterator<Mutation> each = inserts.get(); each.hasNext(); ) {
      Mutation insert = each.next();
      sink.send(
          insert,
          found -> {
            throw duplicate(insert.row());
          });
    }
    sink.flush();
  }

  /** The constraints that the old table kept hold from the first write to the new one. */
  private void buildGuards(Table copy) {
    if (!copy.guards().isEmpty()) {
      // A hosted guard table is listed only once its host is there.
      context.store().remoteCatalog().ifPresent(remote -> remote.refresh(context.options()));
    }
    Schema schema = context.databases().latest().with(copy.def());
    try {
      for (GuardTable guards : copy.guards()) {
        if (!guards.constraint().isBuilding()) {
          new GuardBuilder(context, schema, guards).build();
        }
      }
    } catch (PartitaException e) {
      throw e.code().error(String.valueOf(e.getMessage()).replace(copy.label(), old.label()), e);
    }
  }

  private Mutation insert(Table copy, Item row) {
    Item item =
        row.select(
            name ->
                !old.derivedKeys().attributes().contains(name)
                    && !(old.hasHiddenKey() && old.key().has(name)));
    String first = copy.key().names().get(0);
    if (copy.hasHiddenKey() && item.get(first) != null) {
      throw ErrorCode.BAD_VALUE.error(
          "A row of table %s has an attribute %s, which the hidden key would overwrite. Remove that first."
              .formatted(old, first));
    }
    RowChange change =
        copy.hasHiddenKey()
            ? RowChange.add(
                copy,
                RowChange.Mode.BLIND,
                item.with(first, new Text(UUID.randomUUID().toString())))
            : RowChange.add(copy, RowChange.Mode.INSERT, item);
    return RowExpander.expand(context, change);
  }

  private PartitaException duplicate(RowChange row) {
    return ErrorCode.DUPLICATE_KEY.error(
        "Table %s cannot have the primary key %s: it has several rows with (%s) = %s. Delete or change all but one."
            .formatted(
                old,
                wanted.declaration().keyName(),
                Expr.list(wanted.key().names()),
                Ascii.truncate(row.describeKey(), 200, "...")));
  }

  /** The statement may have failed by running out of time, so this is patient. */
  private PartitaException undone(String copy, PartitaException failure) {
    RequestOptions patient = context.options().withWaitPolicy(WaitPolicy.ENDLESS);
    Store store = context.store();
    try {
      store
          .remoteCatalog()
          .ifPresent(
              remote -> {
                remote.refresh(patient);
                if (isFrozenFor(copy, patient)) {
                  remote.freeze(old.name(), null, patient);
                }
              });
      if (store.catalog(patient).tables().containsKey(copy)) {
        store.alter(new CatalogChange.DropTable(copy), patient);
      }
      return failure;
    } catch (PartitaException e) {
      failure.addSuppressed(e);
      return failure.and(
          "Table %s is whole, but may take no write until this statement is run again."
              .formatted(old));
    }
  }
}
