package dev.partita.store;

/** What happens to a request that passes the throughput. Its units are counted in every case. */
public enum Throttle {
  OFF,
  WAIT,
  FAIL
}
