package dev.partita.jdbc.internal.metadata;

import dev.partita.jdbc.internal.value.JdbcType;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.session.Session;
import dev.partita.sql.type.SqlType;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limits;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists schemas, tables, views and their columns. */
final class RelationListings {
  private static final String TABLE = "TABLE";
  private static final String TEMPORARY = "LOCAL TEMPORARY";
  private static final String VIEW = "VIEW";
  private static final String SYSTEM_VIEW = "SYSTEM VIEW";

  private RelationListings() {}

  static ResultSet schemas(List<String> names) {
    MetadataResult listing = new MetadataResult("TABLE_SCHEM TABLE_CATALOG");
    names.forEach(name -> listing.add(name, null));
    return listing.sortedBy("TABLE_SCHEM");
  }

  static ResultSet tableTypes() {
    MetadataResult listing = new MetadataResult("TABLE_TYPE");
    Stream.of(TABLE, TEMPORARY, VIEW, SYSTEM_VIEW).forEach(listing::add);
    return listing.sortedBy("TABLE_TYPE");
  }

  static ResultSet tables(List<CatalogSearch.Listed> relations, String @Nullable [] types) {
    MetadataResult listing =
        new MetadataResult(
            "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION");
    for (CatalogSearch.Listed relation : relations) {
      String type =
          !relation.isView()
              ? relation.name().schema().equals(Schema.TEMPORARY) ? TEMPORARY : TABLE
              : SystemView.isSystemSchema(relation.name().schema()) ? SYSTEM_VIEW : VIEW;
      Table outline = relation.outline();
      if (types == null || Stream.of(types).anyMatch(type::equalsIgnoreCase)) {
        listing.add(
            null,
            relation.name().schema(),
            relation.name().name(),
            type,
            outline != null
                ? remark(outline, Declaration.TABLE, keyRemark(outline))
                : relation.isView()
                    ? null
                    : "Made by another program; its columns come from a sample",
            null,
            null,
            null,
            null,
            null);
      }
    }
    return listing.sortedBy("TABLE_TYPE", "TABLE_SCHEM", "TABLE_NAME");
  }

  /** What COMMENT ON said of the table or a column, or else what its keys do. */
  private static @Nullable String remark(Table table, String subject, @Nullable String ofKeys) {
    return table.declaration().comments().getOrDefault(subject, ofKeys);
  }

  private static String keyRemark(Table table) {
    if (table.hasHiddenKey()) {
      return "No primary key";
    }
    List<String> sort = table.key().sortColumns();
    return "Partition key "
        + String.join(", ", table.key().partitionColumns())
        + (sort.isEmpty() ? "" : ", sort key " + String.join(", ", sort));
  }

  static ResultSet columns(
      CatalogSearch search, @Nullable String tables, @Nullable String pattern) {
    MetadataResult listing =
        new MetadataResult(
            "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:smallint IS_AUTOINCREMENT IS_GENERATEDCOLUMN");
    for (Relation relation : search.matching(tables)) {
      List<Column> columns = columnsOf(search.session(), relation);
      Limits limits = search.session().limits(relation.schema());
      for (Column column : NamePattern.select(columns, Column::name, pattern)) {
        JdbcType type = JdbcType.of(column.type());
        listing.add(
            null,
            relation.qualifiedName().schema(),
            relation.qualifiedName().name(),
            column.name(),
            type.code(),
            type.name(),
            type.precision(limits),
            null,
            hasScale(column.type()) ? type.scale() : null,
            type.isNumber() ? 10 : null,
            column.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls,
            relation instanceof Table table
                ? remark(table, column.name(), keyRemark(table, column))
                : null,
            column.defaultSql(),
            null,
            null,
            octets(column.type(), type.precision(limits), limits),
            columns.indexOf(column) + 1,
            yesOrNo(column.nullable()),
            null,
            null,
            null,
            null,
            yesOrNo(column.isIdentity()),
            yesOrNo(column.isGenerated()));
      }
    }
    return listing.sortedBy("TABLE_SCHEM", "TABLE_NAME", "ORDINAL_POSITION");
  }

  private static List<Column> columnsOf(Session session, Relation relation) {
    if (relation instanceof Table table) {
      return table.columns();
    } else if (relation instanceof SystemView view) {
      return view.columns();
    }
    return session.columns((View) relation);
  }

  private static @Nullable String keyRemark(Table table, Column column) {
    if (table.key().partitionColumns().contains(column.name())) {
      return "Partition key";
    }
    return table.key().has(column.name()) ? "Sort key" : null;
  }

  private static boolean hasScale(SqlType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL, TIME, TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE ->
          true;
      default -> false;
    };
  }

  private static @Nullable Long octets(SqlType type, long length, Limits limits) {
    return switch (type.family()) {
      case TEXT, CASELESS_TEXT -> Math.min(4 * length, ItemRules.longestBinary(limits));
      case BINARY -> length;
      default -> null;
    };
  }

  private static String yesOrNo(boolean answer) {
    return answer ? "YES" : "NO";
  }
}
