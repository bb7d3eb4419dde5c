package dev.partita.sql.session;

import com.google.common.collect.ImmutableList;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.Rows;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.sys.ListedIndex;
import dev.partita.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of DESCRIBE and SHOW INDEXES. */
final class RelationDescription {
  static final ImmutableList<ResultColumn> OF_COLUMNS =
      ImmutableList.of(
          text("column_name", false),
          text("data_type", false),
          new ResultColumn("nullable", SqlType.BOOLEAN, false, null),
          text("key", true),
          text("column_default", true),
          text("comment", true));

  static final ImmutableList<ResultColumn> OF_INDEXES =
      ImmutableList.of(
          text("index_name", false),
          text("kind", false),
          text("partition_key", false),
          text("sort_key", true),
          text("projection", false));

  private RelationDescription() {}

  private static ResultColumn text(String label, boolean nullable) {
    return new ResultColumn(label, SqlType.VARCHAR, nullable, null);
  }

  static Rows columns(Schema schema, List<String> name) {
    Relation relation = schema.find(name);
    Stream<@Nullable Object[]> rows;
    if (relation instanceof View view) {
      rows =
          new Binder(schema)
              .view(view).columns().stream()
                  .map(column -> row(column.label(), column.type(), column.nullable()));
    } else if (relation instanceof SystemView view) {
      rows =
          view.columns().stream()
              .map(column -> row(column.name(), column.type(), column.nullable()));
    } else {
      Table table = schema.table(name);
      rows = table.columns().stream().map(column -> row(table, column));
    }
    return Rows.of(OF_COLUMNS, rows.toList());
  }

  private static @Nullable Object[] row(String name, SqlType type, boolean nullable) {
    return new @Nullable Object[] {name, type.toString(), nullable, null, null, null};
  }

  private static @Nullable Object[] row(Table table, Column column) {
    String name = column.name();
    return new @Nullable Object[] {
      name,
      column.type().toString(),
      column.nullable(),
      table.key().partitionColumns().contains(name)
          ? "partition"
          : table.key().sortColumns().contains(name) ? "sort" : null,
      column.isIdentity() ? "IDENTITY" : column.defaultSql(),
      column.isSampled() ? "Seen in a sample" : table.declaration().comments().get(name)
    };
  }

  /** The primary key first. */
  static Rows indexes(Schema schema, List<String> name) {
    Table table = schema.table(name);
    List<@Nullable Object[]> rows = new ArrayList<>();
    if (!table.hasHiddenKey()) {
      rows.add(
          row(
              new ListedIndex(
                  table.declaration().keyName(),
                  "PRIMARY KEY",
                  table.key().partitionColumns(),
                  table.key().sortColumns(),
                  null)));
    }
    ListedIndex.all(table.def()).forEach(index -> rows.add(row(index)));
    return Rows.of(OF_INDEXES, rows);
  }

  private static @Nullable Object[] row(ListedIndex index) {
    return new @Nullable Object[] {
      index.name(), index.kind(), index.partitionKeyText(), index.sortKeyText(), index.projection()
    };
  }
}
