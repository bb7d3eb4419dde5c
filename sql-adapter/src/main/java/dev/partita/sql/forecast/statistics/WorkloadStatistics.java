package dev.partita.sql.forecast.statistics;

import java.util.List;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that a forecast knows of one database, or of several that have been added together. */
public record WorkloadStatistics(
    List<StatementStatistics> statements, List<TableStatistics> tables) {
  /** Merges the entries that share a name, and sorts them by it. */
  public WorkloadStatistics {
    statements = merged(statements, StatementStatistics::statement, StatementStatistics::plus);
    tables = merged(tables, TableStatistics::name, TableStatistics::plus);
  }

  public static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** One entry for each key, in the order of the keys. */
  public static <T, K extends Comparable<K>> List<T> merged(
      List<T> all, Function<T, K> key, BinaryOperator<T> plus) {
    return List.copyOf(
        all.stream().collect(Collectors.toMap(key, each -> each, plus, TreeMap::new)).values());
  }
}
