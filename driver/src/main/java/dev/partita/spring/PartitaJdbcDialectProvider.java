package dev.partita.spring;

import dev.partita.jdbc.internal.base.ProductInfo;
import java.util.Optional;
import org.springframework.data.jdbc.core.dialect.DialectResolver.JdbcDialectProvider;
import org.springframework.data.relational.core.dialect.Dialect;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcOperations;

/** The service through which Spring Data JDBC finds {@link PartitaJdbcDialect} by itself. */
public final class PartitaJdbcDialectProvider implements JdbcDialectProvider {
  public PartitaJdbcDialectProvider() {}

  @Override
  public Optional<Dialect> getDialect(JdbcOperations operations) {
    ConnectionCallback<String> product =
        connection -> connection.getMetaData().getDatabaseProductName();
    return ProductInfo.NAME.equals(operations.execute(product))
        ? Optional.of(new PartitaJdbcDialect())
        : Optional.empty();
  }
}
