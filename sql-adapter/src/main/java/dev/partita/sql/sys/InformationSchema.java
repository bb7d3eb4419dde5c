package dev.partita.sql.sys;

import com.google.common.collect.ImmutableList;
import dev.partita.sql.advice.ObservedDatabase;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.SystemView;
import dev.partita.store.sequence.Sequence;
import dev.partita.store.sequence.SequenceDef;
import java.util.Comparator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The standard's views of the catalog. There are no catalogs, so each column that names one is
 * NULL.
 */
final class InformationSchema {
  private static final String CONSTRAINT =
      "constraint_catalog, constraint_schema, constraint_name, ";
  private static final String TABLE = "table_catalog, table_schema, table_name, ";

  static final ImmutableList<ViewDefinition> VIEWS =
      ImmutableList.of(
          ViewDefinition.of(
              SystemView.INFORMATION_SCHEMA,
              "schemata",
              "catalog_name, schema_name, schema_owner",
              InformationSchema::schemata),
          view("tables", TABLE + "table_type, is_insertable_into", RelationViews::tables),
          view(
              "columns",
              TABLE
                  + "column_name, ordinal_position BIGINT, column_default, is_nullable,"
                  + " data_type, character_maximum_length BIGINT, numeric_precision BIGINT,"
                  + " numeric_precision_radix BIGINT, numeric_scale BIGINT,"
                  + " datetime_precision BIGINT, is_identity, identity_generation,"
                  + " identity_start BIGINT, identity_increment BIGINT, is_generated,"
                  + " generation_expression",
              RelationViews::columns),
          view(
              "views", TABLE + "view_definition, check_option, is_updatable", RelationViews::views),
          view(
              "table_constraints",
              CONSTRAINT + TABLE + "constraint_type, is_deferrable, initially_deferred, enforced",
              ConstraintViews::constraints),
          view(
              "key_column_usage",
              CONSTRAINT
                  + TABLE
                  + "column_name, ordinal_position BIGINT, position_in_unique_constraint BIGINT",
              ConstraintViews::keyColumns),
          view(
              "constraint_column_usage",
              TABLE + "column_name, constraint_catalog, constraint_schema, constraint_name",
              ConstraintViews::usedColumns),
          view(
              "referential_constraints",
              CONSTRAINT
                  + "unique_constraint_catalog, unique_constraint_schema,"
                  + " unique_constraint_name, match_option, update_rule, delete_rule",
              ConstraintViews::references),
          // H2 1.4's, which Liquibase asks of every database that it does not know.
          view(
              "constraints",
              CONSTRAINT + TABLE + "constraint_type, column_list",
              ConstraintViews::keysWithColumns),
          view("check_constraints", CONSTRAINT + "check_clause", ConstraintViews::checks),
          view(
              "domains",
              "domain_catalog, domain_schema, domain_name, data_type, domain_default",
              RelationViews::domains),
          view(
              "sequences",
              "sequence_catalog, sequence_schema, sequence_name, data_type,"
                  + " start_value BIGINT, minimum_value BIGINT, maximum_value BIGINT,"
                  + " increment BIGINT, cycle_option, cache BIGINT",
              InformationSchema::sequences));

  private InformationSchema() {}

  /** One that has the {@code rows} of each database. */
  private static ViewDefinition view(
      String name, String columns, Function<ObservedDatabase, Stream<@Nullable Object[]>> rows) {
    return ViewDefinition.of(
        SystemView.INFORMATION_SCHEMA,
        name,
        columns,
        state -> state.databases().stream().flatMap(rows));
  }

  private static Stream<@Nullable Object[]> schemata(SystemViews.State state) {
    return Stream.concat(
            state.databases().get(0).schema().schemaNames().stream(), SystemView.SCHEMAS.stream())
        .map(name -> new Object[] {null, name, null});
  }

  private static Stream<@Nullable Object[]> sequences(ObservedDatabase database) {
    return database.store().sequences().all(database.options()).stream()
        .map(Sequence::def)
        .sorted(Comparator.comparing(SequenceDef::name))
        .map(
            def ->
                new Object[] {
                  null,
                  QualifiedName.of(database.schema().home().name(), def.name()).schema(),
                  QualifiedName.of(database.schema().home().name(), def.name()).name(),
                  def.type(),
                  def.start(),
                  def.min(),
                  def.max(),
                  def.step(),
                  RelationViews.yesOrNo(def.cycles()),
                  def.cache()
                });
  }
}
