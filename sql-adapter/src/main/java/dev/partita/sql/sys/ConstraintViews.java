package dev.partita.sql.sys;

import dev.partita.sql.advice.ObservedDatabase;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.catalog.CandidateKey;
import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.catalog.CheckConstraint;
import dev.partita.sql.catalog.Deferral;
import dev.partita.sql.catalog.ForeignKey;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.write.planning.RowConstraints;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of {@code information_schema} about a database's constraints. */
final class ConstraintViews {
  /**
   * A constraint of any kind.
   *
   * @param key its columns, unless it is a CHECK
   */
  private record Listed(
      Table table,
      String name,
      String kind,
      List<String> key,
      Deferral deferral,
      @Nullable ForeignKey reference) {
    static Listed of(Table table, CandidateKey key) {
      String kind = key.isPrimary() ? "PRIMARY KEY" : "UNIQUE";
      return new Listed(table, key.name(), kind, key.columns(), key.deferral(), null);
    }

    static Listed of(Table table, ForeignKey key) {
      return new Listed(table, key.name(), "FOREIGN KEY", key.columns(), key.deferral(), key);
    }

    static Listed of(Table table, CheckConstraint check) {
      return new Listed(table, check.name(), "CHECK", List.of(), Deferral.NOT_DEFERRABLE, null);
    }

    /** A row that starts with its own full name and then its table's. */
    @Nullable Object[] row(@Nullable Object... rest) {
      QualifiedName owner = table.qualifiedName();
      @Nullable Object[] names = {null, owner.schema(), name, null, owner.schema(), owner.name()};
      return Stream.concat(Arrays.stream(names), Arrays.stream(rest)).toArray();
    }
  }

  private ConstraintViews() {}

  /** Another program's table has a primary key too, but must be described to show it. */
  private static Stream<Table> tables(ObservedDatabase database) {
    Namespace home = database.schema().home();
    return home.tableNames().stream()
        .flatMap(
            name ->
                Optional.ofNullable(home.outline(name))
                    .or(() -> CatalogBrowsing.attempt(() -> (Table) home.find(name)))
                    .stream());
  }

  private static Stream<Listed> keys(Table table) {
    return Stream.concat(
        CandidateKey.of(table).stream().map(key -> Listed.of(table, key)),
        table.declaration().foreignKeys().stream().map(key -> Listed.of(table, key)));
  }

  static Stream<@Nullable Object[]> constraints(ObservedDatabase database) {
    return tables(database)
        .flatMap(
            table ->
                Stream.concat(
                    keys(table),
                    table.declaration().checks().stream().map(check -> Listed.of(table, check))))
        .map(
            each ->
                each.row(
                    each.kind,
                    RelationViews.yesOrNo(each.deferral != Deferral.NOT_DEFERRABLE),
                    RelationViews.yesOrNo(each.deferral == Deferral.INITIALLY_DEFERRED),
                    RelationViews.yesOrNo(
                        each.reference == null || each.reference.enforcement() != null)));
  }

  static Stream<@Nullable Object[]> keysWithColumns(ObservedDatabase database) {
    return tables(database)
        .flatMap(ConstraintViews::keys)
        .map(each -> each.row(each.kind, String.join(",", each.key)));
  }

  static Stream<@Nullable Object[]> keyColumns(ObservedDatabase database) {
    return tables(database)
        .flatMap(ConstraintViews::keys)
        .flatMap(
            each ->
                IntStream.range(0, each.key.size()).mapToObj(i -> keyColumn(database, each, i)));
  }

  private static @Nullable Object[] keyColumn(ObservedDatabase database, Listed listed, int at) {
    ForeignKey reference = listed.reference;
    CandidateKey parent = reference == null ? null : referredTo(database, reference);
    Long inParent =
        reference == null || parent == null
            ? null
            : (Long) (parent.columns().indexOf(reference.parentColumns().get(at)) + 1L);
    return listed.row(listed.key.get(at), at + 1L, inParent);
  }

  /** Null if the columns that a foreign key refers to are not unique. */
  private static @Nullable CandidateKey referredTo(ObservedDatabase database, ForeignKey key) {
    return CatalogBrowsing.attempt(() -> database.schema().home().find(key.parentTable()))
                .orElse(null)
            instanceof Table parent
        ? CandidateKey.on(parent, key.parentColumns()).orElse(null)
        : null;
  }

  /** As in PostgreSQL, the columns that a foreign key uses are its parent's. */
  static Stream<@Nullable Object[]> usedColumns(ObservedDatabase database) {
    return tables(database)
        .flatMap(
            table -> {
              RowConstraints rules = new RowConstraints(table, new Binder(database.schema()));
              return Stream.concat(
                  keys(table)
                      .flatMap(
                          each ->
                              each.reference == null
                                  ? each.key.stream()
                                      .map(column -> used(table, table.name(), column, each.name))
                                  : usedInParent(table, each.reference)),
                  table.columns().stream()
                      .flatMap(
                          column ->
                              rules.checksOn(column).stream()
                                  .map(
                                      check ->
                                          used(table, table.name(), column.name(), check.name()))));
            });
  }

  private static Stream<@Nullable Object[]> usedInParent(Table table, ForeignKey key) {
    return key.parentColumns().stream()
        .map(column -> used(table, key.parentTable(), column, key.name()));
  }

  private static @Nullable Object[] used(
      Table owner, String table, String column, String constraint) {
    QualifiedName name = QualifiedName.of(owner.schema(), table);
    return new Object[] {
      null, name.schema(), name.name(), column, null, owner.qualifiedName().schema(), constraint
    };
  }

  static Stream<@Nullable Object[]> references(ObservedDatabase database) {
    Namespace home = database.schema().home();
    return home.outlines().stream()
        .flatMap(
            table ->
                table.declaration().foreignKeys().stream()
                    .map(
                        key -> {
                          CandidateKey parent = referredTo(database, key);
                          return new Object[] {
                            null,
                            table.qualifiedName().schema(),
                            key.name(),
                            null,
                            parent == null
                                ? null
                                : QualifiedName.of(table.schema(), key.parentTable()).schema(),
                            parent == null ? null : parent.name(),
                            "NONE",
                            key.onUpdate().sql(),
                            key.onDelete().sql()
                          };
                        }));
  }

  static Stream<@Nullable Object[]> checks(ObservedDatabase database) {
    Namespace home = database.schema().home();
    return home.outlines().stream()
        .flatMap(
            table ->
                table.declaration().checks().stream()
                    .map(
                        check ->
                            new Object[] {
                              null, table.qualifiedName().schema(), check.name(), check.sql()
                            }));
  }
}
