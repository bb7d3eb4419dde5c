package dev.partita.sql;

import dev.partita.sql.catalog.Column;
import dev.partita.sql.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a result.
 *
 * @param origin the table column that it shows unchanged, if it does
 */
public record ResultColumn(String label, SqlType type, boolean nullable, @Nullable Origin origin) {
  /** Whether its type is only what a sample suggested, so that a value may be of another. */
  public boolean isSampled() {
    return origin != null && origin.column().isSampled();
  }

  /** A column of a table or a system view. */
  public record Origin(String schema, String table, Column column) {}
}
