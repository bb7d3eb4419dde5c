package dev.partita.sql.ddl;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.advice.IndexSql;
import dev.partita.sql.advice.LookupTableAdvice;
import dev.partita.sql.ast.Alteration;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.DeclarationFormat;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.constraint.Truncation;
import dev.partita.sql.cost.Warning;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.parse.Parser;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.limit.Ability;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeyPart;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.UnreadableIndex;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Runs a statement that changes the catalog of its schema's home. */
public final class DdlExecutor {
  private final StatementContext context;
  private final Schema schema;
  private final DdlDryRun trial;

  public DdlExecutor(StatementContext context, Schema schema) {
    this.context = context;
    this.schema = schema;
    this.trial = new DdlDryRun(context, schema);
  }

  public void run(Definition definition) {
    if (definition instanceof Definition.CreateTable create) {
      createTable(create);
    } else if (definition instanceof Definition.CreateIndex create && create.unique()) {
      new UniqueIndexes(context, schema).create(schema.table(create.table()), create);
    } else if (definition instanceof Definition.CreateIndex create) {
      createIndex(schema.table(create.table()), create);
    } else if (definition instanceof Definition.CreateView create) {
      createView(create);
    } else if (definition instanceof Definition.Drop drop) {
      drop(drop);
    } else if (definition instanceof Definition.DropIndex drop) {
      if (!new UniqueIndexes(context, schema).drop(drop)) {
        dropIndex(drop);
      }
    } else if (definition instanceof Definition.CreateSequence create) {
      new SequenceDdl(context, schema).create(create);
    } else if (definition instanceof Definition.AlterSequence alter) {
      new SequenceDdl(context, schema).alter(alter);
    } else if (definition instanceof Definition.DropSequence drop) {
      new SequenceDdl(context, schema).drop(drop);
    } else if (definition instanceof Definition.CreateType create) {
      new TypeDdl(context, schema).create(create);
    } else if (definition instanceof Definition.AddLabel add) {
      new TypeDdl(context, schema).addLabel(add);
    } else if (definition instanceof Definition.DropType drop) {
      new TypeDdl(context, schema).drop(drop);
    } else if (definition instanceof Definition.Rename rename) {
      new Renamer(context, schema).run(rename);
    } else if (definition instanceof Definition.CreateSchema create) {
      new SchemaDdl(context, schema).create(create);
    } else if (definition instanceof Definition.RenameSchema rename) {
      new SchemaDdl(context, schema).rename(rename);
    } else if (definition instanceof Definition.DropSchema drop) {
      new SchemaDdl(context, schema).drop(drop);
    } else if (definition instanceof Definition.DropAll) {
      schema
          .home()
          .views()
          .forEach(view -> context.alter(new CatalogChange.SetView(view.name(), null)));
      schema.home().tableNames().forEach(this::dropTable);
      schema.home().guardTableNames().forEach(this::dropTable);
      new SequenceDdl(context, schema).dropAll();
      new TypeDdl(context, schema).dropAll();
      new SchemaDdl(context, schema).dropAll();
    } else if (definition instanceof Definition.Truncate truncate) {
      Truncation truncation =
          new Truncation(
              context,
              schema,
              truncate.tables().stream().map(schema::table).toList(),
              truncate.cascade());
      truncation.tables().forEach(table -> DropGuard.check(context, table, "delete all its rows"));
      truncation.run(truncate.restartsIdentity());
      if (truncate.restartsIdentity()) {
        truncation.tables().forEach(new OwnedSequences(context)::restart);
      }
    } else if (definition instanceof Definition.AlterTable alter
        && !(alter.ifExists() && schema.find(alter.table()) == null)) {
      List<Alteration> alterations = new TypedColumns(schema).inAlterations(alter.alterations());
      Schema now = DependentKeys.drop(context, schema, alter.table(), alterations);
      new TableAlterer(context, now, alter.table(), alterations).run();
    }
  }

  private void dropTable(String name) {
    context.alter(new CatalogChange.DropTable(name));
  }

  /**
   * Whether the name is free. Names that differ only in case are one, so that scripts can be rerun.
   */
  private boolean isFree(String name, boolean mayBeTaken) {
    if (GuardTable.isOne(name)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Names such as %s are kept for the hidden tables of constraints. Choose another."
              .formatted(name));
    }
    Relation taken = schema.find(name);
    if (taken != null && !mayBeTaken) {
      throw ErrorCode.ALREADY_EXISTS.error(
          (taken instanceof View ? "View " : "Table ")
              + taken.name()
              + " already exists. Drop it first, or add IF NOT EXISTS.");
    }
    return taken == null;
  }

  private void createTable(Definition.CreateTable create) {
    String name = schema.newName(create.name());
    if (!isFree(name, create.ifAbsent())) {
      if (schema.find(name) instanceof Table existing) {
        keepTtl(existing, create.options());
      }
      return;
    }
    SqlNode query = create.query();
    Definition.CreateTable declared = LikeClauses.expanded(create, schema.asInQueries());
    Definition.CreateTable whole =
        query == null ? declared : CreateTableAs.completed(trial, declared, query);
    TableDef table =
        TableDraft.create(
            schema, name, new TypedColumns(schema).inElements(whole.elements()), whole.options());
    trial.with(table).checkTable(table);
    new GuardDdl(context, schema).createTable(table);
    if (query != null && create.withData()) {
      try {
        CreateTableAs.fill(trial.with(table), name, query);
      } catch (RuntimeException | Error e) {
        throw CreateRollback.created(context, List.of(name), e);
      }
    }
    if (schema.tableOf(table).hasHiddenKey() && !schema.tableOf(table).isTemporary()) {
      context
          .meter()
          .warn(
              Warning.Kind.HIDDEN_KEY,
              "Table "
                  + name
                  + " has no primary key, so it was given a hidden one, and no read can name that to avoid a scan. Declare PRIMARY KEY (partition_key [, sort_key]).");
    }
  }

  /**
   * For a CREATE TABLE IF NOT EXISTS that finds its table. It finishes an interrupted one, but
   * starts no expiry of rows that were stored without it.
   */
  private void keepTtl(Table table, List<Definition.Option> options) {
    if (table.def().cloud().ttlPending()) {
      context.alter(new CatalogChange.SettleTtl(table.name()));
    }
    String asked = new TableOptions(options, TableOptions.OF_TABLE).text(TableOptions.TTL, null);
    if (asked != null && !asked.equalsIgnoreCase(table.def().features().ttl())) {
      context
          .meter()
          .warn(
              Warning.Kind.TTL_NOT_SET,
              "Table %1$s already exists, and its rows do not expire by %2$s. If they should, run ALTER TABLE %1$s SET (ttl = %3$s)."
                  .formatted(table, asked, Parser.quoteText(asked)));
    }
  }

  /** Whether the index is keyed by an attribute that SQL must add to the items. */
  public boolean needsTuples(Definition.CreateIndex create) {
    IndexDef wanted = newIndex(schema.table(create.table()), create);
    return wanted != null && wanted.key().hasTuple();
  }

  /** The first step of such an index, while nobody writes. {@link #run} does the rest. */
  public void announce(Definition.CreateIndex create) {
    Table table = schema.table(create.table());
    IndexDef wanted = newIndex(table, create);
    if (wanted != null) {
      new TupleBackfill(context, schema).announce(table, wanted);
    }
  }

  private void createIndex(Table table, Definition.CreateIndex create) {
    String given = create.index().name();
    UnreadableIndex unreadable = given == null ? null : table.findUnreadableIndex(given);
    IndexDef wanted = newIndex(table, create);
    if (unreadable != null) {
      meetUnreadable(table, unreadable, create.ifAbsent());
    } else if (wanted != null && wanted.key().hasTuple()) {
      new TupleBackfill(context, schema).createIndex(table, wanted);
    } else if (wanted != null) {
      context.alter(new CatalogChange.CreateIndex(table.name(), wanted));
    }
  }

  /** Null if the statement meets an index of its name, and so makes none. */
  private @Nullable IndexDef newIndex(Table table, Definition.CreateIndex create) {
    TableElement.Index index = create.index();
    String given = index.name();
    if (given != null
        && (table.findUnreadableIndex(given) != null
            || (create.ifAbsent() && table.findIndex(given) != null))) {
      return null;
    }
    IndexDef wanted = new TableDraft(schema, table).keys().index(index, table.def().indexNames());
    if (!context.store().limits().can(Ability.INDEXES)) {
      throw ErrorCode.BAD_DEFINITION.error(
          "Azure Table Storage has no indexes. Keep "
              + LookupTableAdvice.describe(
                  table,
                  wanted.key().parts().stream()
                      .filter(KeyPart::isColumn)
                      .map(KeyPart::text)
                      .toList()));
    }
    return wanted;
  }

  /** For a CREATE INDEX whose name is that of an index which cannot be read. */
  private void meetUnreadable(Table table, UnreadableIndex index, boolean ifAbsent) {
    String remedy =
        switch (index.reason()) {
          case BUILDING -> "CREATE INDEX IF NOT EXISTS waits for it.";
          case DROPPING -> "DROP INDEX waits until its name is free.";
          case VECTOR -> "Choose another name.";
        };
    if (!ifAbsent || index.reason() == UnreadableIndex.Reason.DROPPING) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Table %s already has an index of that name: %s. %s"
              .formatted(table, index.explanation(), remedy));
    } else if (index.reason() == UnreadableIndex.Reason.BUILDING) {
      context.alter(new CatalogChange.AwaitIndex(table.name(), index.name()));
    }
  }

  private void createView(Definition.CreateView create) {
    String name = schema.newName(create.name());
    if (!context.hints().isEmpty()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "View "
              + name
              + " cannot keep a hint, which holds for one statement. Put it in the queries that read the view.");
    }
    View replaced = create.replace() && schema.find(name) instanceof View old ? old : null;
    if (replaced == null && !isFree(name, create.ifAbsent())) {
      return;
    }
    String sql =
        create.columns().isEmpty()
            ? create.sql()
            : "SELECT * FROM (%s) AS %s (%s)"
                .formatted(
                    create.sql(),
                    Parser.quote(Util.last(create.name())),
                    IndexSql.names(create.columns()));
    Binder binder = trial.binder();
    List<String> columns = binder.query(Parser.query(sql)).labels();
    String home = schema.home().name();
    if (!home.equals(Schema.TEMPORARY)
        && binder.lookups().mentions().stream()
            .anyMatch(each -> each.relation().schema().equals(Schema.TEMPORARY))) {
      throw ErrorCode.BAD_DEFINITION.error(
          "View "
              + name
              + " would outlive the temporary table that it reads. Use a WITH in the query instead.");
    } else if (!home.equals(Schema.NAME) && binder.lookups().hasQualified()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "View %1$s.%2$s is kept in the database %1$s, which does not know this connection's schemas. Name its tables without a schema, or create the view in public."
              .formatted(home, name));
    }
    if (Set.copyOf(columns).size() < columns.size()) {
      throw ErrorCode.AMBIGUOUS_NAME.error(
          "View %s has two columns of one name among %s. Give each its own with AS."
              .formatted(name, Expr.list(columns)));
    }
    View view =
        new View(
            home,
            replaced == null ? name : replaced.name(),
            columns,
            StoredSql.ofView(sql, binder.lookups().mentions(), schema));
    if (replaced != null && trial.hasRead(binder, Set.of(view.name()))) {
      throw ErrorCode.BAD_DEFINITION.error(
          "View "
              + name
              + " would read itself. Use WITH RECURSIVE in it, or give it another name.");
    } else if (replaced != null) {
      trial.with(view).checkViews(Set.of(view.name()), "Replacing view " + name);
    }
    context.alter(new CatalogChange.SetView(view.name(), DeclarationFormat.write(view)));
  }

  private void drop(Definition.Drop drop) {
    Set<String> owned = new LinkedHashSet<>();
    Set<String> names = new LinkedHashSet<>();
    for (List<String> name : drop.names()) {
      Relation relation = schema.find(name);
      if (relation == null && !drop.ifExists()) {
        throw schema.missing(name);
      } else if (relation != null
          && !(drop.view() ? relation instanceof View : relation instanceof Table)) {
        throw ErrorCode.NO_SUCH_TABLE.error(
            "%s is not a %s that can be dropped. Use DROP TABLE for tables and DROP VIEW for views."
                .formatted(relation.name(), drop.view() ? "view" : "table"));
      } else if (relation != null) {
        if (relation instanceof Table table) {
          DropGuard.check(context, table, "drop it");
          owned.addAll(table.declaration().ownedSequences().keySet());
        }
        names.add(relation.name());
      }
    }
    List<View> dependents = trial.viewsOn(names);
    for (View view : dependents) {
      boolean beside = view.schema().equals(schema.home().name());
      if (!beside || !drop.cascade()) {
        throw ErrorCode.BAD_DEFINITION.error(
            "View %s reads %s. Drop it first%s."
                .formatted(view.label(), Expr.list(names), beside ? ", or add CASCADE" : ""));
      }
    }
    dependents.forEach(view -> context.alter(new CatalogChange.SetView(view.name(), null)));
    if (drop.view()) {
      names.forEach(name -> context.alter(new CatalogChange.SetView(name, null)));
    } else {
      new GuardDdl(context, schema).dropTables(names, drop.cascade());
      new OwnedSequences(context).drop(owned);
    }
  }

  private void dropIndex(Definition.DropIndex drop) {
    String name = Util.last(drop.name());
    Table table = new IndexSearch(schema).tableOf(drop.name(), drop.table(), false);
    if (table == null && !drop.ifExists()) {
      throw IndexSearch.missing(name);
    } else if (table != null) {
      String index = requireNonNull(IndexSearch.exactName(table.def(), name));
      DropGuard.check(context, table, "drop its index " + index);
      trial
          .with(table.def().withoutIndex(index))
          .checkViews(Set.of(table.name()), "Dropping index " + name);
      context.alter(new CatalogChange.DropIndex(table.name(), index));
      new TupleBackfill(context, schema).removeUnused(table, table.def().withoutIndex(index));
    }
  }
}
