package dev.partita.flyway;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.sql.catalog.Namespace;
import dev.partita.sql.catalog.Ownership;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.catalog.View;
import dev.partita.sql.session.Session;
import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/**
 * The views, tables and sequences that Partita created in one schema. Other programs' tables in a
 * cloud account neither keep a first migration from running nor are dropped by {@code clean}.
 */
final class FlywaySchema extends Schema<FlywayDatabase, FlywayTable> {
  private final Runnable confirmLock;

  FlywaySchema(JdbcTemplate jdbc, FlywayDatabase database, String name, Runnable confirmLock) {
    super(jdbc, database, name);
    this.confirmLock = confirmLock;
  }

  /** As it is now, with what other processes have made. */
  Namespace namespace() throws SQLException {
    Session session = database.session();
    return SqlErrors.call(
        () -> {
          session.refresh(name);
          return session.schema().in(name).home();
        });
  }

  @Override
  protected boolean doExists() throws SQLException {
    Session session = database.session();
    return SqlErrors.call(() -> session.schema().namespace(name) != null);
  }

  @Override
  protected boolean doEmpty() throws SQLException {
    return doAllTables().length == 0 && namespace().views().isEmpty() && sequences().isEmpty();
  }

  private List<String> sequences() throws SQLException {
    return jdbcTemplate.queryForStringList(
        "SELECT sequence_name FROM information_schema.sequences WHERE lower(sequence_schema) = lower(?)",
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
    for (View view : namespace().views()) {
      jdbcTemplate.execute("DROP VIEW IF EXISTS " + database.quote(name, view.name()) + " CASCADE");
    }
    for (FlywayTable table : doAllTables()) {
      table.drop();
    }
    for (String sequence : sequences()) {
      jdbcTemplate.execute("DROP SEQUENCE " + database.quote(name, sequence));
    }
  }

  @Override
  protected FlywayTable[] doAllTables() throws SQLException {
    Session session = database.session();
    Namespace namespace = namespace();
    return SqlErrors.call(
        () ->
            namespace.outlines().stream()
                .filter(
                    outline ->
                        namespace.find(outline.name()) instanceof Table table
                            && Ownership.isOwn(table, session.limits(name)))
                .map(table -> getTable(table.name()))
                .toArray(FlywayTable[]::new));
  }

  @Override
  public FlywayTable getTable(String table) {
    return new FlywayTable(jdbcTemplate, database, this, table, confirmLock);
  }
}
