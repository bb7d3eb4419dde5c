package dev.partita.sql.bind;

import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.Table;
import dev.partita.store.table.IndexDef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One use of a table, an index or a system view in a query.
 *
 * @param columns the columns that can be named through it
 */
record TableUse(
    Relation relation,
    @Nullable IndexDef index,
    List<Column> columns,
    String alias,
    boolean forWrite) {
  static TableUse of(Table table, @Nullable IndexDef index, String alias, boolean forWrite) {
    return new TableUse(
        table,
        index,
        table.columns().stream()
            .filter(column -> index == null || table.projects(index, column.name()))
            .toList(),
        alias,
        forWrite);
  }
}
