package dev.partita.store.item;

import org.jspecify.annotations.Nullable;

/** An attribute's value. Immutable. */
public sealed interface Value permits Scalar, Bool, Null, ListValue, MapValue, SetValue {
  /** How deep maps and lists may nest in a stored item. */
  int MOST_LEVELS = 32;

  /** The bytes that the store counts for this value. */
  int size();

  /** Stricter than equality: documents must list their fields in one order, which a reader sees. */
  default boolean isSameAs(@Nullable Value other) {
    return equals(other);
  }
}
