package dev.partita.sql.ddl;

import dev.partita.sql.ast.Definition;
import dev.partita.sql.ast.TableElement;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.parse.ScriptPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the other table's columns in place of each LIKE of a CREATE TABLE, by PostgreSQL's rules.
 */
final class LikeClauses {
  private LikeClauses() {}

  static Definition.CreateTable expanded(Definition.CreateTable create, Schema schema) {
    List<TableElement> elements = new ArrayList<>();
    List<Definition.Option> options = create.options();
    for (TableElement element : create.elements()) {
      if (!(element instanceof TableElement.Like like)) {
        elements.add(element);
      } else if (schema.find(like.table()) instanceof View view) {
        elements.addAll(columnsOf(view, schema));
      } else {
        Table source = schema.table(like.table());
        var whole =
            (Definition.CreateTable) Parser.statement(DdlPrinter.of(source), ScriptPosition.START);
        for (TableElement each : whole.elements()) {
          Stream.ofNullable(copy(each, source, like.included())).forEach(elements::add);
        }
        if (source.isSchemaless()) {
          options = TableOptions.schemalessByDefault(options);
        }
      }
    }
    return new Definition.CreateTable(
        create.name(), create.ifAbsent(), elements, options, create.query(), create.withData());
  }

  private static List<TableElement> columnsOf(View view, Schema schema) {
    return new Binder(schema).view(view).columns().stream().map(CreateTableAs::field).toList();
  }

  /** Null for what is not included, and for a foreign key, which never is. Keys get new names. */
  private static @Nullable TableElement copy(
      TableElement element, Table source, Set<TableElement.Like.Part> included) {
    if (element instanceof TableElement.Field field) {
      Column column = source.column(field.name());
      String defaultSql =
          included.contains(TableElement.Like.Part.DEFAULTS) ? field.defaultSql() : null;
      return new TableElement.Field(
          field.name(),
          field.type(),
          column.nullable(),
          defaultSql == null ? null : StoredSql.withPublicSpelledOut(defaultSql),
          included.contains(TableElement.Like.Part.IDENTITY) ? field.identity() : null,
          included.contains(TableElement.Like.Part.COMMENTS) ? field.comment() : null,
          column.isSampled(),
          included.contains(TableElement.Like.Part.GENERATED) && field.generatedSql() != null
              ? ColumnRenamer.withoutQualifiers(field.generatedSql(), source)
              : null);
    } else if (element instanceof TableElement.Check check) {
      return included.contains(TableElement.Like.Part.CONSTRAINTS)
          ? new TableElement.Check(
              check.name(), ColumnRenamer.withoutQualifiers(check.sql(), source))
          : null;
    } else if (!included.contains(TableElement.Like.Part.INDEXES)) {
      return null;
    } else if (element instanceof TableElement.PrimaryKey key) {
      return new TableElement.PrimaryKey(null, key.columns(), key.partitionSize());
    } else if (element instanceof TableElement.Unique unique) {
      return new TableElement.Unique(null, unique.columns(), unique.deferral(), unique.isIndex());
    } else if (element instanceof TableElement.Index index) {
      return new TableElement.Index(
          null,
          index.local(),
          index.parts(),
          index.partitionSize(),
          index.included(),
          List.of(),
          index.where());
    }
    return null;
  }
}
