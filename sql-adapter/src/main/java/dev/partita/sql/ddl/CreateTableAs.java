package dev.partita.sql.ddl;

import dev.partita.sql.ResultColumn;
import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.write.WritePlan;
import dev.partita.store.item.Num;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;

/** The two halves of CREATE TABLE AS: the query's columns, and its rows. */
final class CreateTableAs {
  private CreateTableAs() {}

  /**
   * What was declared, led by a column for each of the query's if no column was. A query that ends
   * in a table's {@code _extra} makes a schemaless table, so that a copy keeps every attribute.
   */
  static Definition.CreateTable completed(
      DdlDryRun trial, Definition.CreateTable create, SqlNode query) {
    List<ResultColumn> columns = trial.inCurrentSchema().binder().query(query).columns();
    if (create.elements().stream().anyMatch(TableElement.Field.class::isInstance)) {
      return create;
    }
    List<Definition.Option> options = create.options();
    ResultColumn.Origin last = Util.last(columns).origin();
    if (last != null
        && last.column().role() == Column.Role.EXTRA
        && Util.last(columns).label().equalsIgnoreCase(Table.EXTRA)) {
      columns = columns.subList(0, columns.size() - 1);
      options = TableOptions.schemalessByDefault(options);
    }
    return new Definition.CreateTable(
        create.name(),
        create.ifAbsent(),
        Stream.concat(columns.stream().map(CreateTableAs::field), create.elements().stream())
            .toList(),
        options);
  }

  static TableElement field(ResultColumn column) {
    boolean copiesArray = column.origin() != null && column.type().kind() == SqlType.Kind.ARRAY;

    return new TableElement.Field(
        column.label(),
        copiesArray ? column.type() : declarable(column.type()),
        true,
        null,
        null,
        null,
        column.isSampled(),
        null);
  }

  /** An expression may have a type that no CREATE TABLE could write, and so none could restore. */
  private static SqlType declarable(SqlType type) {
    boolean unbounded = type.precision() == SqlType.UNBOUNDED;
    return switch (type.kind()) {
      case NULL -> SqlType.VARCHAR;
      case ANY, ARRAY -> SqlType.JSON;
      case CHAR -> unbounded ? SqlType.VARCHAR : type;
      // A product's scale is the sum of its factors', and may leave no room before the point.
      case DECIMAL ->
          (unbounded ? 2 * type.scale() : type.precision()) > Num.MAX_DIGITS
              ? SqlType.NUMBER
              : unbounded ? SqlType.decimal(Num.MAX_DIGITS, type.scale()) : type;
      case TIME, TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE ->
          new SqlType(type.kind(), type.secondDigits(), 0);
      default -> type;
    };
  }

  static void fill(DdlDryRun trial, String table, SqlNode query) {
    Binder binder = trial.inCurrentSchema().binder();
    Statement.Target target =
        new Statement.Target(List.of(trial.schema().home().name(), table), table);
    new WritePlan(
            new Statement.Insert(null, target, List.of(), query, false, null, List.of()), binder)
        .execute(() -> trial.run(binder));
  }
}
