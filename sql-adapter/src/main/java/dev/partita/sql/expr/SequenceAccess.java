package dev.partita.sql.expr;

/** The sequences of one database, as a session uses them. */
public interface SequenceAccess {
  long next(String name);

  /** The value that this session was last given. */
  long current(String name);

  /** Has the sequence go on after {@code value} if that is {@code used}, and otherwise with it. */
  void set(String name, long value, boolean used);

  boolean exists(String name);

  /** Forgets the current value of a sequence that is gone. */
  void forget(String name);
}
