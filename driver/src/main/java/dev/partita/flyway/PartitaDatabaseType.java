package dev.partita.flyway;

import dev.partita.database.DatabaseUrl;
import dev.partita.jdbc.PartitaDriver;
import dev.partita.jdbc.internal.base.ProductInfo;
import java.sql.Connection;
import java.sql.Types;
import java.util.List;
import java.util.regex.Pattern;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;

/** The service through which Flyway recognises Partita's URLs and connections. */
public final class PartitaDatabaseType extends BaseDatabaseType {
  /** How many characters Flyway's parser looks ahead, which is enough for a comment's opening. */
  private static final int PEEK_DEPTH = 2;

  /**
   * All of a URL's properties. Flyway's own pattern would hide a SAS token only up to its first &.
   */
  private static final Pattern CREDENTIALS = Pattern.compile(";(.*)", Pattern.DOTALL);

  public PartitaDatabaseType() {}

  @Override
  public String getName() {
    return ProductInfo.NAME;
  }

  @Override
  public int getNullType() {
    return Types.NULL;
  }

  @Override
  public boolean handlesJDBCUrl(String url) {
    return DatabaseUrl.isPartita(url);
  }

  @Override
  public Pattern getJDBCCredentialsPattern() {
    return CREDENTIALS;
  }

  @Override
  public List<Pattern> getJDBCCredentialsPatterns() {
    return List.of(CREDENTIALS);
  }

  @Override
  public String getDriverClass(String url, ClassLoader loader) {
    return PartitaDriver.class.getName();
  }

  @Override
  public boolean handlesDatabaseProductNameAndVersion(
      String name, String version, Connection connection) {
    return name.startsWith(ProductInfo.NAME);
  }

  @Override
  public Database<?> createDatabase(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    return new FlywayDatabase(configuration, connections, interceptor);
  }

  @Override
  public Parser createParser(
      Configuration configuration, ResourceProvider resources, ParsingContext context) {
    return new Parser(configuration, context, PEEK_DEPTH) {};
  }
}
