package dev.partita.sql.expr;

import org.jspecify.annotations.Nullable;

/**
 * Stands in a slot where an item holds more than an SQL value can say: a stored NULL is not an
 * absent attribute, for one. It is a class so that the test for it, which every column of every row
 * meets, is one comparison.
 */
public abstract sealed class Placeholder permits Misfit, StoredNull, ExtraAttributes {
  /** What an expression reads. */
  abstract @Nullable Object value();

  /** What a result shows, where the column is selected as it is. */
  @Nullable Object shown() {
    return null;
  }

  /** What an expression reads of a slot's content. */
  static @Nullable Object value(@Nullable Object held) {
    return held instanceof Placeholder placeholder ? placeholder.value() : held;
  }

  /** What a result shows of a slot's content. */
  public static @Nullable Object shown(@Nullable Object held) {
    return held instanceof Placeholder placeholder ? placeholder.shown() : held;
  }
}
