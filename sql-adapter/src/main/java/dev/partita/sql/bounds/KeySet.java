package dev.partita.sql.bounds;

import org.jspecify.annotations.Nullable;

/** The keys that have been seen, of rows or of items, counted against the memory budget. */
public final class KeySet {
  private final RowTable<Boolean> keys;

  public KeySet(Reservation memory) {
    this.keys = new RowTable<>(memory);
  }

  /** Whether the key is new. Fails with 54000 if the budget has no room. */
  public boolean add(@Nullable Object key) {
    return keys.put(key, true);
  }

  public boolean contains(@Nullable Object key) {
    return keys.get(key) != null;
  }

  public void clear() {
    keys.clear();
  }
}
