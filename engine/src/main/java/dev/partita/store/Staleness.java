package dev.partita.store;

/** Which eventual reads may trail the last commit. It does not change their price. */
public enum Staleness {
  ANY,
  GLOBAL_INDEXES,
  NONE
}
