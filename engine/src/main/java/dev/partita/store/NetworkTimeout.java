package dev.partita.store;

/** Limits how long one call to a service may take, with all its retries. */
@FunctionalInterface
public interface NetworkTimeout {
  NetworkTimeout NONE = waitPolicy -> waitPolicy;

  /** For a call that begins now: {@code waitPolicy}, cut short by the time-out. */
  WaitPolicy fromNow(WaitPolicy waitPolicy);
}
