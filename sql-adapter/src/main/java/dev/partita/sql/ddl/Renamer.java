package dev.partita.sql.ddl;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import dev.partita.sql.ast.Alteration;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.bind.CatalogLookups;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.DeclarationFormat;
import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.exec.StatementContext;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.sequence.SequenceDef;
import dev.partita.store.table.CatalogChange;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Gives a table, a view, an index or a sequence another name, or another schema of its database. No
 * item moves. The foreign keys, views and defaults that name it are rewritten to follow.
 */
record Renamer(StatementContext context, Schema schema) {
  void run(Definition.Rename rename) {
    Definition.Rename.Kind kind = rename.kind();
    boolean any = kind == Definition.Rename.Kind.TABLE;
    Relation relation =
        any || kind == Definition.Rename.Kind.VIEW ? schema.find(rename.name()) : null;
    if (relation instanceof View || (any && relation instanceof Table)) {
      String newName = newName(relation.name(), rename);
      String holder = QualifiedName.of(newName).schema();
      List<Sequence> following = ownedElsewhere(relation, holder);
      move(relation, newName);
      for (Sequence each : following) {
        new Renamer(context, context.databases().latest())
            .move(each, movedTo(holder, each.def().name()));
      }
      awaitOtherProcesses();
    } else if (relation != null) {
      throw ErrorCode.NO_SUCH_TABLE.error(
          "%s is not a %s that can be renamed."
              .formatted(relation.label(), Ascii.toLowerCase(kind.name())));
    } else if (!((any || kind == Definition.Rename.Kind.SEQUENCE) && renameSequence(rename))
        && !((any || kind == Definition.Rename.Kind.INDEX) && renameIndex(rename))
        && !rename.ifExists()) {
      throw switch (kind) {
        case TABLE, VIEW -> schema.missing(rename.name());
        case SEQUENCE -> SequenceDef.missing(String.join(".", rename.name()));
        case INDEX -> IndexSearch.missing(Util.last(rename.name()));
      };
    }
  }

  /** The sequences that follow a table into another schema. Fails if one could not. */
  private List<Sequence> ownedElsewhere(Relation relation, String holder) {
    SequenceDdl all = new SequenceDdl(context, schema);
    List<Sequence> found = new ArrayList<>();
    if (relation instanceof Table table
        && !QualifiedName.of(table.name()).schema().equals(holder)) {
      for (String name : table.declaration().ownedSequences().keySet()) {
        Sequence owned = all.find(name);
        String moved = movedTo(holder, name);
        if (owned != null && !moved.equals(name)) {
          if (all.find(moved) != null) {
            throw taken(moved);
          }
          found.add(owned);
        }
      }
    }
    return found;
  }

  /** The name in the store that something has once it is in another schema. */
  static String movedTo(String holder, String stored) {
    return new QualifiedName(holder, QualifiedName.of(stored).name()).stored();
  }

  /** Once this returns, no process takes an old name for what it was, so it is free for reuse. */
  void awaitOtherProcesses() {
    patient().awaitOtherProcesses();
  }

  /** What has begun is not cancelled half-way. */
  private StatementContext patient() {
    return context.on(context.store(), context.options().withWaitPolicy(WaitPolicy.ENDLESS));
  }

  private String newName(String stored, Definition.Rename rename) {
    QualifiedName old = QualifiedName.of(schema.home().name(), stored);
    String holder = requireNonNullElse(rename.schema(), old.schema());
    Namespace database = schema.database(holder);
    if (database != null && !database.equals(schema.home())) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "%s cannot move to %s, which is a separate database. Copy it with CREATE TABLE AS."
              .formatted(old, holder));
    }
    String name = schema.newName(List.of(holder, requireNonNullElse(rename.newName(), old.name())));
    if (name.equals(stored) && rename.newName() != null) {
      throw taken(name);
    }
    return name;
  }

  private PartitaException taken(String stored) {
    return ErrorCode.ALREADY_EXISTS.error(
        Names.label(schema.home().name(), stored)
            + " already exists. Drop it first, or choose another name.");
  }

  /** Moves a table or a view to a name in the store. */
  void move(Relation old, String newName) {
    if (newName.equals(old.name())) {
      return;
    } else if (schema.without(old).find(newName) != null || GuardTable.isOne(newName)) {
      throw taken(newName);
    }
    List<CatalogChange> changes = new ArrayList<>();
    Schema after = schema.without(old);
    if (old instanceof View view) {
      View moved = new View(view.schema(), newName, view.columns(), view.sql());
      changes.add(new CatalogChange.SetView(newName, DeclarationFormat.write(moved)));
      after = after.with(moved);
    } else {
      Table table = (Table) old;
      TableDraft draft = new TableDraft(schema, table);
      draft.unqualify(table);
      draft.constraints().renameParent(table.name(), newName);
      TableDef moved = draft.appliedTo(table).withName(newName);
      after = after.with(moved);
      new DdlDryRun(context, after).checkTable(moved);
      List<CatalogChange.UpdateTable> declarations = repointedChildren(table, newName);
      if (!table.declaration().equals(after.tableOf(moved).declaration())) {
        declarations.add(CatalogChange.UpdateTable.between(table.def(), moved));
      }
      changes.add(new CatalogChange.RenameTable(table.name(), newName, declarations));
    }
    String own = old.qualifiedName().name();
    List<View> views =
        rewrittenViews(
            own,
            (view, mention) -> {
              Relation named = mention.relation();
              boolean isStream =
                  named instanceof SystemView stream && old.name().equals(stream.streamOf());
              return named.schema().equals(old.schema())
                      && (isStream || named.name().equals(old.name()))
                  ? parts(
                      view,
                      isStream ? newName + SystemView.CHANGES : newName,
                      mention.index() == null ? null : mention.index().name())
                  : null;
            });
    changes.addAll(checked(views, after, Set.of(old.name(), newName), "Renaming " + old.label()));
    if (old instanceof View) {
      changes.add(new CatalogChange.SetView(old.name(), null));
    }
    changes.forEach(patient()::alter);
    context.databases().integrity(old.schema()).rename(old.name(), newName);
  }

  private List<CatalogChange.UpdateTable> repointedChildren(Table parent, String newName) {
    List<CatalogChange.UpdateTable> changes = new ArrayList<>();
    for (Table outline : schema.home().childrenOf(parent.name())) {
      if (!outline.name().equals(parent.name())) {
        Table child = schema.table(outline.path());
        TableDef changed =
            TableDraft.changing(schema, child, draft -> draft.renameParent(parent.name(), newName));
        changes.add(CatalogChange.UpdateTable.between(child.def(), changed));
      }
    }
    return changes;
  }

  /** How a view names a relation. Public is spelled out if a WITH could have the bare name. */
  private static List<String> parts(View view, String stored, @Nullable String index) {
    QualifiedName name = QualifiedName.of(stored);
    boolean bare =
        name.schema().equals(Schema.NAME) && StoredSql.mentionsOf(name.name(), view.sql()) == 0;
    return Stream.concat(name.parts().stream().skip(bare ? 1 : 0), Stream.ofNullable(index))
        .toList();
  }

  /** Those whose text changes, among the views that may name {@code word}. */
  private List<View> rewrittenViews(
      String word, BiFunction<View, CatalogLookups.Mention, @Nullable List<String>> change) {
    DdlDryRun trial = new DdlDryRun(context, schema);
    List<View> changed = new ArrayList<>();
    for (View view : schema.home().viewsThatMayName(word)) {
      Binder binder = trial.bound(view);
      if (binder != null) {
        List<CatalogLookups.Mention> own =
            binder.lookups().mentions().stream().filter(each -> view.equals(each.view())).toList();
        String sql =
            StoredSql.withRelations(view.sql(), own, mention -> change.apply(view, mention));
        if (!sql.equals(view.sql())) {
          changed.add(new View(view.schema(), view.name(), view.columns(), sql));
        }
      }
    }
    return changed;
  }

  /** The changes that store these views, once it is known that every view can still be read. */
  private List<CatalogChange> checked(
      List<View> views, Schema renamed, Set<String> changed, String deed) {
    Schema after = renamed;
    for (View view : views) {
      after = after.with(view);
    }
    new DdlDryRun(context, after, schema).checkViews(changed, deed);
    return views.stream()
        .<CatalogChange>map(
            view -> new CatalogChange.SetView(view.name(), DeclarationFormat.write(view)))
        .toList();
  }

  private boolean renameSequence(Definition.Rename rename) {
    SequenceDdl sequences = new SequenceDdl(context, schema);
    Sequence found = sequences.find(sequences.nameOf(rename.name()));
    if (found != null) {
      move(found, newName(found.def().name(), rename));
      awaitOtherProcesses();
    }
    return found != null;
  }

  void move(Sequence old, String newName) {
    UnaryOperator<String> repoint =
        sql -> StoredSql.withSequenceRenamed(sql, old.def().name(), newName);
    new SequenceDdl(patient(), schema).move(old, newName);
    for (Table outline : schema.home().outlines()) {
      List<Alteration> defaults = new ArrayList<>();
      for (Column column : outline.columns()) {
        String sql = column.defaultSql();
        if (sql != null && !repoint.apply(sql).equals(sql)) {
          defaults.add(new Alteration.SetDefault(column.name(), repoint.apply(sql)));
        }
      }
      if (!defaults.isEmpty()) {
        new TableAlterer(
                patient(), schema.in(schema.home().name()), schema.table(outline.path()), defaults)
            .run();
      }
    }
    for (View view : schema.home().views()) {
      View changed =
          new View(view.schema(), view.name(), view.columns(), repoint.apply(view.sql()));
      if (!changed.equals(view)) {
        patient().alter(new CatalogChange.SetView(view.name(), DeclarationFormat.write(changed)));
      }
    }
    OwnedSequences owners = new OwnedSequences(patient());
    owners.setOwner(newName, owners.setOwner(old.def().name(), List.of()));
  }

  /** As in PostgreSQL, a primary key or a UNIQUE is an index of its name too. */
  private boolean renameIndex(Definition.Rename rename) {
    String name = Util.last(rename.name());
    Table table = new IndexSearch(schema).tableOf(rename.name(), null, true);
    String newName = rename.newName();
    if (table == null) {
      return false;
    } else if (newName == null
        || (rename.schema() != null
            && !rename.schema().equalsIgnoreCase(table.qualifiedName().schema()))) {
      throw ErrorCode.BAD_DEFINITION.error(
          "An index is in its table's schema. Move the table instead.");
    } else if (IndexSearch.exactName(table.def(), name) == null) {
      new TableAlterer(
              context, schema, table, List.of(new Alteration.RenameConstraint(name, newName)))
          .run();
      return true;
    }
    String index = table.index(name).name();
    if (table.def().withoutIndex(index).indexNames().stream().anyMatch(newName::equalsIgnoreCase)
        || IndexSearch.hasKeyCalled(table, newName)) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Table %s already has an index %s. Choose another name.".formatted(table, newName));
    }
    CatalogChange.RenameIndex change = new CatalogChange.RenameIndex(table.name(), index, newName);
    List<View> views =
        rewrittenViews(
            index,
            (view, mention) ->
                mention.relation().equals(table)
                        && mention.index() != null
                        && mention.index().name().equals(index)
                    ? parts(view, table.name(), newName)
                    : null);
    List<CatalogChange> following =
        checked(
            views,
            schema.with(change.applyTo(table.def())),
            Set.of(table.name()),
            "Renaming index " + index);
    context.alter(change);
    following.forEach(patient()::alter);
    return true;
  }
}
