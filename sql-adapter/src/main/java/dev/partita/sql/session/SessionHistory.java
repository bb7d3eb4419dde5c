package dev.partita.sql.session;

import dev.partita.sql.cost.Cost;
import dev.partita.sql.cost.CostMeter;
import org.jspecify.annotations.Nullable;

/** What a session has run, as the {@code sys} views show it. */
final class SessionHistory {
  private final Database database;
  private @Nullable String lastSql;
  private volatile @Nullable CostMeter lastMeter;

  SessionHistory(Database database) {
    this.database = database;
  }

  /** Makes this the last statement, and adds it to its shape's totals. */
  void add(String sql, String label, CostMeter meter) {
    flush();
    lastSql = sql;
    lastMeter = meter;
    database.count(sql, label, meter);
  }

  /** Adds to the totals what the last statement has consumed since, as its rows were read. */
  void flush() {
    CostMeter last = lastMeter;
    if (last != null) {
      last.flush();
    }
  }

  @Nullable String lastSql() {
    return lastSql;
  }

  @Nullable Cost lastCost() {
    CostMeter last = lastMeter;
    return last == null ? null : last.cost();
  }
}
