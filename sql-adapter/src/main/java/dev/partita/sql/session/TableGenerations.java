package dev.partita.sql.session;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Counts the statements that drop or truncate tables, which definitions alone do not show. One
 * thread changes it at a time, and any may ask.
 */
final class TableGenerations {
  private static final long UNDER_WAY = Long.MAX_VALUE;

  /**
   * {@code last} has the count at which each table was emptied, for those that the latest such
   * statement found. Any other name counts as emptied by that statement, so dropped names can be
   * forgotten.
   */
  private record State(long count, Map<String, Long> last) {
    long lastOf(String table) {
      return last.getOrDefault(table, count);
    }
  }

  private volatile State state = new State(0, new ConcurrentHashMap<>());

  long count() {
    return state.count;
  }

  /** Whether the table was dropped or truncated after {@link #count} gave {@code count}. */
  boolean wasEmptiedSince(String table, long count) {
    return state.lastOf(table) > count;
  }

  /** Until the statement ends, no query can tell on which side of it a page was read. */
  void begin(String table) {
    state.last.put(table, UNDER_WAY);
  }

  /** Ends a statement that began with these tables in the database. */
  void end(Set<String> tables) {
    State old = state;
    if (old.last.containsValue(UNDER_WAY)) {
      State next = new State(old.count + 1, new ConcurrentHashMap<>());
      tables.forEach(table -> next.last.put(table, Math.min(old.lastOf(table), next.count)));
      state = next;
    }
  }
}
