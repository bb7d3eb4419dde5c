package dev.partita.sql;

/**
 * One statement of a script, as a session has split it off, ready to be run any number of times.
 */
public interface Command {
  /** Its text, without the closing semicolon. */
  String sql();

  /** The line of the script on which it starts, from 1. */
  int line();

  /** How many {@code ?} it has. */
  int parameterCount();
}
