package dev.partita.flyway;

import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/**
 * The views, tables, sequences and types that Partita created in one schema. Other programs' tables
 * in a cloud account neither keep a first migration from running nor are dropped by {@code clean}.
 */
final class FlywaySchema extends Schema<FlywayDatabase, FlywayTable> {
  FlywaySchema(JdbcTemplate jdbc, FlywayDatabase database, String name) {
    super(jdbc, database, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return database.driver().hasSchema(name);
  }

  @Override
  protected boolean doEmpty() throws SQLException {
    return doAllTables().length == 0
        && database.driver().views(name).isEmpty()
        && sequences().isEmpty()
        && types().isEmpty();
  }

  private List<String> sequences() throws SQLException {
    return jdbcTemplate.queryForStringList(
        "SELECT sequence_name FROM information_schema.sequences WHERE lower(sequence_schema) = lower(?)",
        name);
  }

  private List<String> types() throws SQLException {
    return jdbcTemplate.queryForStringList(
        "SELECT domain_name FROM information_schema.domains WHERE lower(domain_schema) = lower(?)",
        name);
  }

  @Override
  protected void doCreate() throws SQLException {
    jdbcTemplate.execute("CREATE SCHEMA " + this);
  }

  @Override
  protected void doDrop() throws SQLException {
    doClean();
    jdbcTemplate.execute("DROP SCHEMA " + this);
  }

  @Override
  protected void doClean() throws SQLException {
    for (String view : database.driver().views(name)) {
      jdbcTemplate.execute("DROP VIEW IF EXISTS " + database.quote(name, view) + " CASCADE");
    }
    for (FlywayTable table : doAllTables()) {
      table.drop();
    }
    for (String sequence : sequences()) {
      jdbcTemplate.execute("DROP SEQUENCE " + database.quote(name, sequence));
    }
    List<String> types = types().stream().map(type -> database.quote(name, type)).toList();
    if (!types.isEmpty()) {
      jdbcTemplate.execute("DROP TYPE " + String.join(", ", types));
    }
  }

  @Override
  protected FlywayTable[] doAllTables() throws SQLException {
    return database.driver().ownTables(name).stream()
        .map(this::getTable)
        .toArray(FlywayTable[]::new);
  }

  @Override
  public FlywayTable getTable(String table) {
    return new FlywayTable(jdbcTemplate, database, this, table);
  }
}
