package dev.partita.sql.catalog;

/** A CHECK constraint, with its condition as SQL text. */
public record CheckConstraint(String name, String sql) {}
