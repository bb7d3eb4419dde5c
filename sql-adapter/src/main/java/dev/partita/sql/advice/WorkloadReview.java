package dev.partita.sql.advice;

import dev.partita.sql.catalog.CatalogBrowsing;
import dev.partita.sql.cost.StatementTotals;
import dev.partita.sql.setting.ReadMode;
import dev.partita.store.Simulation;
import dev.partita.store.limit.Profile;
import dev.partita.store.simulation.UsageHistory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a database has done since it was opened, and what it should do otherwise.
 *
 * @param statements by shape
 * @param histories by table, of those whose store shows its partitions
 * @param isSimulated whether every store does, so that all throttling is known
 * @param profiles whose rules the stores keep, and so whose units they count
 */
public record WorkloadReview(
    Map<String, StatementTotals> statements,
    Map<String, UsageHistory> histories,
    boolean isSimulated,
    Set<Profile> profiles,
    List<Advice> advice) {
  public static WorkloadReview of(
      List<ObservedDatabase> databases,
      Map<String, StatementTotals> statements,
      ReadMode consistency) {
    Map<String, UsageHistory> histories = new LinkedHashMap<>();
    for (ObservedDatabase database : databases) {
      Simulation simulation = database.store().simulation().orElse(null);
      if (simulation != null) {
        for (String table : database.tableNames()) {
          CatalogBrowsing.attempt(() -> simulation.history(table))
              .ifPresent(history -> histories.put(database.label(table), history));
        }
      }
    }
    return new WorkloadReview(
        statements,
        histories,
        databases.stream().allMatch(ObservedDatabase::isSimulated),
        databases.stream()
            .map(database -> database.store().limits().profile())
            .collect(Collectors.toSet()),
        Advisor.advise(databases, consistency));
  }
}
