package dev.partita.hibernate;

import dev.partita.jdbc.internal.base.ProductInfo;
import org.hibernate.Version;
import org.hibernate.dialect.Dialect;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolver;
import org.jspecify.annotations.Nullable;

/** The service through which Hibernate finds {@link PartitaDialect} by itself. */
public final class PartitaDialectResolver implements DialectResolver {
  private static final long serialVersionUID = 1;

  public PartitaDialectResolver() {}

  @Override
  public @Nullable Dialect resolveDialect(DialectResolutionInfo info) {
    if (!ProductInfo.NAME.equals(info.getDatabaseName())) {
      return null;
    }
    return Version.getVersionString().startsWith("6.")
        ? new PartitaHibernate6Dialect(info)
        : new PartitaDialect(info);
  }
}
