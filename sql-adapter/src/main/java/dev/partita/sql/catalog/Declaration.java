package dev.partita.sql.catalog;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What SQL knows about a table and the store does not.
 *
 * @param keyName the primary key constraint's name
 * @param identityStart the first value of its identity column
 * @param identityStep the difference between one value and the next
 * @param comments by column, and the table's own under {@link #TABLE}
 * @param ownedSequences the column that each of these sequences is OWNED BY, by their stored names
 */
public record Declaration(
    List<Column> columns,
    String keyName,
    List<CheckConstraint> checks,
    List<UniqueConstraint> uniques,
    List<ForeignKey> foreignKeys,
    long identityStart,
    long identityStep,
    Map<String, String> comments,
    Map<String, String> ownedSequences) {
  /** No column's name is empty. */
  public static final String TABLE = "";

  /** One with nothing but columns and a key. */
  public Declaration(List<Column> columns, String keyName) {
    this(columns, keyName, List.of(), List.of(), List.of(), 1, 1, Map.of(), Map.of());
  }

  /** The first UNIQUE that a foreign key to just these columns can rely on, or null. */
  public @Nullable UniqueConstraint referable(List<String> parentColumns) {
    for (UniqueConstraint unique : uniques) {
      if (unique.isOn(parentColumns) && unique.deferral() == Deferral.NOT_DEFERRABLE) {
        return unique;
      }
    }
    return null;
  }

  /** Its UNIQUEs, then its foreign keys. */
  public List<Constraint> constraints() {
    return Stream.<Constraint>concat(uniques.stream(), foreignKeys.stream()).toList();
  }

  public Declaration withoutConstraints() {
    return new Declaration(
        columns,
        keyName,
        checks,
        List.of(),
        List.of(),
        identityStart,
        identityStep,
        comments,
        Map.of());
  }

  Declaration mapColumns(UnaryOperator<Column> change) {
    return new Declaration(
        columns.stream().map(change).toList(),
        keyName,
        checks,
        uniques,
        foreignKeys,
        identityStart,
        identityStep,
        comments,
        ownedSequences);
  }

  /** The identity's value for the store's count, which starts at 1. */
  public long identityAt(long count) {
    return Math.addExact(identityStart, Math.multiplyExact(count - 1, identityStep));
  }
}
