package dev.partita.flyway;

import java.sql.SQLException;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** A table that Flyway drops, or keeps its history in. */
final class FlywayTable extends Table<FlywayDatabase, FlywaySchema> {
  FlywayTable(JdbcTemplate jdbc, FlywayDatabase database, FlywaySchema schema, String name) {
    super(jdbc, database, schema, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return database.driver().hasRelation(schema.getName(), name);
  }

  /** Flyway calls this just before it records a migration, which only the lock's holder may do. */
  @Override
  protected void doLock() {
    database.getMainConnection().confirmLock();
  }

  @Override
  protected void doDrop() throws SQLException {
    jdbcTemplate.execute("DROP TABLE " + this + " CASCADE");
  }
}
