package dev.partita.store.embedded.storage;

import dev.partita.store.item.Item;

/** Walks entries in key order. It starts before the first, and lasts as long as its snapshot. */
public abstract class EntryCursor {
  EntryCursor() {}

  /** Moves to the next entry, if there is one. */
  public abstract boolean next();

  public abstract byte[] key();

  public abstract Item item();

  /** The item's size, which may be had without decoding it. */
  public int itemSize() {
    return item().size();
  }

  /**
   * Whether the entry is a tombstone, the mark of a deletion. Only storage's own cursors stop on
   * those.
   */
  abstract boolean isDeleted();

  void copyTo(BlockWriter target) {
    target.add(key(), isDeleted() ? null : item());
  }
}
