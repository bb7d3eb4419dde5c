package dev.partita.spring;

import org.springframework.data.jdbc.core.dialect.JdbcDialect;
import org.springframework.data.relational.core.dialect.AbstractDialect;
import org.springframework.data.relational.core.dialect.AnsiDialect;
import org.springframework.data.relational.core.dialect.LimitClause;
import org.springframework.data.relational.core.dialect.LockClause;

/** Partita's SQL, for Spring Data JDBC. */
public class PartitaJdbcDialect extends AbstractDialect implements JdbcDialect {
  public PartitaJdbcDialect() {}

  @Override
  public LimitClause limit() {
    return AnsiDialect.INSTANCE.limit();
  }

  @Override
  public LockClause lock() {
    return AnsiDialect.INSTANCE.lock();
  }
}
