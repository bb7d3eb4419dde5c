package dev.partita.sql.sys;

import dev.partita.sql.cost.StatementTotals;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The summed cost of each statement shape in one database. */
public final class StatementLog {
  /** Shapes past this many are summed together, so that the log cannot grow without end. */
  static final int MOST_SHAPES = 10_000;

  private static final String OTHERS = "(other statements)";

  private final Map<String, StatementTotals> totals = new ConcurrentHashMap<>();

  public StatementTotals of(String shape) {
    StatementTotals known = totals.get(shape);
    return known != null
        ? known
        : totals.computeIfAbsent(
            totals.size() < MOST_SHAPES ? shape : OTHERS, unused -> new StatementTotals());
  }

  public Map<String, StatementTotals> all() {
    return new TreeMap<>(totals);
  }
}
