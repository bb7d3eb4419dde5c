package dev.partita.sql.catalog;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What SQL knows about a table and the store does not.
 *
 * @param keyName the primary key constraint's name
 * @param identityStart the first value of its identity column
 * @param identityStep the difference between one value and the next
 * @param comments by column, and the table's own under {@link #TABLE}
 */
public record Declaration(
    List<Column> columns,
    String keyName,
    List<CheckConstraint> checks,
    List<ForeignKey> foreignKeys,
    long identityStart,
    long identityStep,
    Map<String, String> comments) {
  /** No column's name is empty. */
  public static final String TABLE = "";

  Declaration mapColumns(UnaryOperator<Column> change) {
    return new Declaration(
        columns.stream().map(change).toList(),
        keyName,
        checks,
        foreignKeys,
        identityStart,
        identityStep,
        comments);
  }
}
