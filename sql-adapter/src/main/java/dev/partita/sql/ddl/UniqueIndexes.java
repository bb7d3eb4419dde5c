package dev.partita.sql.ddl;

import dev.partita.sql.ast.Alteration;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.catalog.Deferral;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.UniqueConstraint;
import dev.partita.sql.exec.StatementContext;
import dev.partita.store.error.ErrorCode;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.calcite.util.Util;

/** CREATE UNIQUE INDEX and its DROP INDEX, which add and drop a UNIQUE of the index's name. */
record UniqueIndexes(StatementContext context, Schema schema) {
  void create(Table table, Definition.CreateIndex create) {
    TableElement.Index index = create.index();
    String name = index.name();
    if (name != null
        && create.ifAbsent()
        && (table.findIndex(name) != null || has(table, name, unique -> !unique.isBuilding()))) {
      return;
    } else if (name != null && table.findIndex(name) != null) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Table %s already has an index %s. Choose another name, or add IF NOT EXISTS."
              .formatted(table, name));

    } else if (!index.options().isEmpty()) {
      throw ErrorCode.BAD_DEFINITION.error(
          "A unique index has the capacities of its table, and takes no options. Leave out WITH.");
    }
    // Its guards lead to whole rows, so it has whatever an INCLUDE names.
    Objects.requireNonNullElse(index.included(), List.<String>of()).forEach(table::column);
    alter(
        table,
        new Alteration.Add(
            List.of(
                new TableElement.Unique(
                    name,
                    TableElement.Unique.columnsFor(index.parts(), index.where()),
                    Deferral.NOT_DEFERRABLE,
                    true)),
            false));
  }

  /** False if the statement names no UNIQUE. An index of the same name is dropped first. */
  boolean drop(Definition.DropIndex drop) {
    String name = Util.last(drop.name());
    Table table = new IndexSearch(schema).tableOf(drop.name(), drop.table(), true);
    if (table == null || !has(table, name, unique -> true) || table.findIndex(name) != null) {
      return false;
    }
    alter(table, new Alteration.DropConstraint(name, false));
    return true;
  }

  private static boolean has(Table table, String name, Predicate<UniqueConstraint> which) {
    return table.declaration().uniques().stream()
        .filter(which)
        .anyMatch(unique -> unique.name().equalsIgnoreCase(name));
  }

  private void alter(Table table, Alteration alteration) {
    new TableAlterer(context, schema, table, List.of(alteration)).run();
  }
}
