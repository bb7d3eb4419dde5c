package org.hibernate.query.sqm;

/**
 * Stands in for Hibernate 6's enum, which version 7 has in another package, so that {@code
 * PartitaHibernate6Dialect} compiles against version 7. It is left out of the jars.
 */
public enum TemporalUnit {}
