package dev.partita.hibernate;

import jakarta.persistence.TemporalType;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.query.sqm.IntervalType;
import org.hibernate.query.sqm.TemporalUnit;
import org.jspecify.annotations.Nullable;

/**
 * Partita's SQL, for Hibernate ORM 6.6. Its methods override those of that version, whose {@code
 * TemporalUnit} is in another package.
 */
@SuppressWarnings({"deprecation", "removal"}) // Hibernate's own signatures name these types.
public class PartitaHibernate6Dialect extends PartitaDialect {
  public PartitaHibernate6Dialect() {}

  public PartitaHibernate6Dialect(DialectResolutionInfo info) {
    super(info);
  }

  public String extractPattern(TemporalUnit unit) {
    return TemporalPatterns.extract(unit.name());
  }

  public String timestampaddPattern(
      TemporalUnit unit, TemporalType type, @Nullable IntervalType interval) {
    return TemporalPatterns.add(interval != null);
  }

  public String timestampdiffPattern(
      @Nullable TemporalUnit unit, TemporalType from, TemporalType to) {
    return TemporalPatterns.difference(unit != null);
  }
}
