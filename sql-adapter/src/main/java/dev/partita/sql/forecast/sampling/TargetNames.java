package dev.partita.sql.forecast.sampling;

import dev.partita.sql.catalog.GuardTable;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.forecast.statistics.Consumption;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What SQL calls the store's tables. A constraint's hidden table goes by the constraint's name. */
final class TargetNames {
  private final Map<List<String>, Table> tables = new HashMap<>();
  private final Map<List<String>, GuardTable> guards = new HashMap<>();

  TargetNames(Collection<Table> known) {
    for (Table table : known) {
      tables.put(List.of(table.schema(), table.name()), table);
      table
          .guards()
          .forEach(guard -> guards.put(List.of(table.schema(), guard.items().name()), guard));
    }
  }

  /** Some amounts under SQL's names, or null if they were those of a constraint that is gone. */
  @Nullable Consumption named(PlanCounts.StoredTarget target, double items, double units) {
    List<String> name = List.of(target.schema(), target.table());
    Table table = tables.get(name);
    GuardTable guard = guards.get(name);
    if (guard != null) {
      return new Consumption(guard.owner().label(), guard.constraint().name(), items, units);
    }
    return table == null ? null : new Consumption(table.label(), target.index(), items, units);
  }
}
