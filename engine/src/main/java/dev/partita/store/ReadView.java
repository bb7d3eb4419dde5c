package dev.partita.store;

import dev.partita.store.table.Catalog;

/**
 * One moment of a database. Reads that name it all see the same commits, whatever is written
 * meanwhile. It keeps replaced items and files alive, so it must be closed.
 */
public interface ReadView extends AutoCloseable {
  /** The definitions at that moment. */
  Catalog catalog();

  /** Says that its reader is still at work, so that the store does not take it for abandoned. */
  void keepAlive();

  /** Safe to call again, and while another thread reads. */
  @Override
  void close();
}
