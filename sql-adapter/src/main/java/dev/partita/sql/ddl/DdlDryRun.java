package dev.partita.sql.ddl;

import dev.partita.sql.bind.Binder;
import dev.partita.sql.bind.CatalogLookups;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.exec.StatementContext;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.function.SequenceFunctions;
import dev.partita.sql.parse.Hint;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.plan.Planner;
import dev.partita.sql.write.planning.RowConstraints;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.sequence.SequenceDef;
import dev.partita.store.table.TableDef;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tries a change on a copy of the catalog, to find what it would break before it is made. */
record DdlDryRun(StatementContext context, Schema schema, Schema before) {
  DdlDryRun(StatementContext context, Schema schema) {
    this(context, schema, schema);
  }

  /** The same, with bare names meaning what they do in the session's queries. */
  DdlDryRun inCurrentSchema() {
    return new DdlDryRun(context, schema.asInQueries(), before);
  }

  DdlDryRun with(TableDef table) {
    return new DdlDryRun(context, schema.with(table), before);
  }

  DdlDryRun with(View view) {
    return new DdlDryRun(context, schema.with(view), before);
  }

  Binder binder() {
    return new Binder(
        schema,
        new Planner(context.settings().consistency(), context.hints().contains(Hint.ALLOW_STALE)));
  }

  /** A run for what {@code binder} has bound so far. */
  QueryExecution run(Binder binder) {
    return new QueryExecution(context, binder.slotCount(), new Object[0]);
  }

  /** Fails unless the table's CHECKs can be bound and its defaults suit their columns' types. */
  void checkTable(TableDef def) {
    Table table = schema.tableOf(def);
    new ConstraintRules(schema.home(), context.store().limits()).check(table);
    GeneratedColumns.check(table);
    Binder binder = binder();
    RowConstraints rules = new RowConstraints(table, binder);
    for (Column column : table.columns()) {
      if (column.defaultSql() != null) {
        Expr value = rules.defaultOf(column, binder);
        if (!Subplan.in(List.of(value)).isEmpty()) {
          throw ErrorCode.BAD_DEFINITION.error(
              "The DEFAULT of column "
                  + column.name()
                  + " has a subquery. Give the value in each INSERT instead.");
        }
        if (SequenceFunctions.areUsedIn(value)) {
          // Trying it would use a value up.
          checkSequences(table, column);
          continue;
        }
        try {
          rules.stored(column, value, run(binder));
        } catch (PartitaException e) {
          // As in H2 and PostgreSQL, one that is too long fails only the write that uses it.
          if (e.code() != ErrorCode.TOO_LONG) {
            throw e;
          }
        }
      }
    }
  }

  /** Only a new DEFAULT is checked, so that one whose sequence is gone can still be dropped. */
  private void checkSequences(Table table, Column column) {
    Table old = before.home().outline(table.name());
    if (old != null && old.columns().contains(column)) {
      return;
    }
    for (QualifiedName used : sequencesOf(column)) {
      if (!table.isTemporary() && !schema.home().equals(schema.database(used.schema()))) {
        throw ErrorCode.BAD_DEFINITION.error(
            "The DEFAULT of column %s cannot use a sequence of the schema %s. Create one beside the table, and name it without a schema."
                .formatted(column.name(), used.schema()));
      } else if (!context.databases().sequences(used.schema()).exists(used.name())) {
        throw SequenceDef.missing(used.name());
      }
    }
  }

  /** The sequences that the DEFAULT of a column in the schema's home names. */
  List<QualifiedName> sequencesOf(Column column) {
    if (column.defaultSql() == null) {
      return List.of();
    }
    Binder binder = binder();
    Expr value = binder.values(List.of(Parser.expression(column.defaultSql()))).get(0);
    return SequenceFunctions.namedIn(value, schema.home().name(), run(binder));
  }

  /** Fails unless every view that could be read still can, after a change to these relations. */
  void checkViews(Set<String> changed, String change) {
    for (View view : viewsThatMayRead(changed)) {
      try {
        binder().view(view);
      } catch (PartitaException e) {
        if (new DdlDryRun(context, before).bound(view) == null) {
          continue;
        }
        throw ErrorCode.BAD_DEFINITION.error(
            "%s would break view %s, so drop or replace that first. %s"
                .formatted(change, view.label(), e.getMessage()),
            e);
      }
    }
  }

  /**
   * Binding is slow, so it is kept for the views whose text may name one of these, or one found.
   */
  private Set<View> viewsThatMayRead(Set<String> names) {
    Set<View> found = new LinkedHashSet<>();
    for (Deque<String> sought = new ArrayDeque<>(names); !sought.isEmpty(); ) {
      String bareName = QualifiedName.of(sought.remove()).name();
      for (Namespace database : schema.namespaces()) {
        for (View view : database.viewsThatMayName(bareName)) {
          if (found.add(view)) {
            sought.add(view.name());
          }
        }
      }
    }
    return found;
  }

  /** Null if it is broken: another program dropped its table, or a database is not attached. */
  @Nullable Binder bound(View view) {
    Binder binder = binder();
    try {
      binder.view(view);
      return binder;
    } catch (PartitaException e) {
      if (e.code().sqlState().startsWith("42")) {
        return null;
      }
      throw e;
    }
  }

  /** The other views that read any of these tables or views, directly or not. */
  List<View> viewsOn(Set<String> names) {
    return viewsThatMayRead(names).stream()
        .filter(view -> !isAmong(view, names) && hasRead(bound(view), names))
        .toList();
  }

  /** Whether what {@code binder} has bound reads any of these tables or views. */
  boolean hasRead(@Nullable Binder binder, Set<String> names) {
    return binder != null
        && binder.lookups().answers().stream()
            .map(CatalogLookups.Answer::relation)
            .anyMatch(relation -> relation != null && isAmong(relation, names));
  }

  private boolean isAmong(Relation relation, Set<String> names) {
    String name = relation instanceof SystemView view ? view.streamOf() : relation.name();
    return relation.schema().equals(schema.home().name()) && name != null && names.contains(name);
  }
}
