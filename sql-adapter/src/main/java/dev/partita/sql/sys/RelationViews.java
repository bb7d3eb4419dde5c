package dev.partita.sql.sys;

import dev.partita.sql.advice.ObservedDatabase;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.catalog.Declaration;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Relation;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.PartitaException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of {@code information_schema} about a database's tables, views and columns. */
public final class RelationViews {
  private RelationViews() {}

  static Stream<@Nullable Object[]> tables(ObservedDatabase database) {
    Namespace home = database.schema().home();
    return home.names().stream()
        .map(
            name ->
                new Object[] {
                  null,
                  QualifiedName.of(home.name(), name).schema(),
                  QualifiedName.of(home.name(), name).name(),
                  home.isView(name)
                      ? "VIEW"
                      : home.name().equals(Schema.TEMPORARY) ? "LOCAL TEMPORARY" : "BASE TABLE",
                  yesOrNo(!home.isView(name))
                });
  }

  static Stream<@Nullable Object[]> views(ObservedDatabase database) {
    return database.schema().home().views().stream()
        .map(
            view ->
                new Object[] {
                  null,
                  view.qualifiedName().schema(),
                  view.qualifiedName().name(),
                  view.sql(),
                  "NONE",
                  "NO"
                });
  }

  /** With the enums that CREATE TYPE made, as in H2. */
  static Stream<@Nullable Object[]> domains(ObservedDatabase database) {
    Namespace home = database.schema().home();
    return home.types().stream()
        .map(
            type -> {
              QualifiedName name = QualifiedName.of(home.name(), type.storedName());
              return new Object[] {
                null, name.schema(), name.name(), standardName(type.type()), type.defaultSql()
              };
            });
  }

  /** A table that Partita made needs no request. Another program's is described and sampled. */
  static Stream<@Nullable Object[]> columns(ObservedDatabase database) {
    Namespace home = database.schema().home();
    return home.names().stream()
        .flatMap(
            name ->
                Optional.<Relation>ofNullable(home.outline(name))
                    .or(() -> CatalogBrowsing.attempt(() -> home.find(name)))
                    .stream())
        .flatMap(
            relation -> {
              List<Column> columns =
                  relation instanceof Table table
                      ? table.columns()
                      : columnsOf((View) relation, database.schema());
              return IntStream.range(0, columns.size())
                  .mapToObj(i -> column(relation, columns.get(i), i + 1));
            });
  }

  public static List<Column> columnsOf(View view, Schema schema) {
    try {
      return new Binder(schema)
          .view(view).columns().stream()
              .map(
                  column ->
                      Column.plain(column.label(), column.type()).withNullable(column.nullable()))
              .toList();
    } catch (PartitaException e) {
      // A view whose table is gone has no columns. It must not hide those of every other table.
      if (e.code().sqlState().startsWith("42")) {
        return List.of();
      }
      throw e;
    }
  }

  private static @Nullable Object[] column(Relation relation, Column column, long position) {
    SqlType type = column.type();
    boolean hasLength =
        type.family() == SqlType.Family.TEXT
            || type.family() == SqlType.Family.CASELESS_TEXT
            || type.family() == SqlType.Family.BINARY;
    boolean hasSeconds =
        type.family() == SqlType.Family.TIME
            || (type.family() == SqlType.Family.DATETIME && type.kind() != SqlType.Kind.DATE);
    Declaration numbered = column.isIdentity() ? ((Table) relation).declaration() : null;
    return new Object[] {
      null,
      relation.qualifiedName().schema(),
      relation.qualifiedName().name(),
      column.name(),
      position,
      column.defaultSql(),
      yesOrNo(column.nullable()),
      standardName(type),
      onlyIf(hasLength && type.precision() != SqlType.UNBOUNDED, type.precision()),
      precision(type),
      onlyIf(
          type.family() == SqlType.Family.NUMBER, type.isInteger() || type.isFloating() ? 2 : 10),
      onlyIf(type.isInteger() || type.kind() == SqlType.Kind.DECIMAL, type.scale()),
      onlyIf(hasSeconds, type.secondDigits()),
      yesOrNo(column.isIdentity()),
      numbered == null ? null : column.role() == Column.Role.IDENTITY ? "BY DEFAULT" : "ALWAYS",
      numbered == null ? null : (Long) numbered.identityStart(),
      numbered == null ? null : (Long) numbered.identityStep(),
      column.isGenerated() ? "ALWAYS" : "NEVER",
      column.generatedSql()
    };
  }

  private static String standardName(SqlType type) {
    return switch (type.kind()) {
      case CHAR -> "CHARACTER";
      case VARCHAR -> "CHARACTER VARYING";
      case VARBINARY -> "BINARY VARYING";
      case DECIMAL, NUMBER -> "NUMERIC";
      case DOUBLE -> "DOUBLE PRECISION";
      default -> type.kind().sqlName();
    };
  }

  /** In bits, but for a decimal, as H2 and PostgreSQL give it. */
  private static @Nullable Long precision(SqlType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT -> (Long) (Long.bitCount(type.maxInteger()) + 1L);
      case REAL -> (Long) 24L;
      case DOUBLE -> (Long) 53L;
      default ->
          onlyIf(
              type.kind() == SqlType.Kind.DECIMAL && type.precision() != SqlType.UNBOUNDED,
              type.precision());
    };
  }

  private static @Nullable Long onlyIf(boolean applies, long value) {
    return applies ? value : null;
  }

  static String yesOrNo(boolean answer) {
    return answer ? "YES" : "NO";
  }
}
