package dev.partita.sql.forecast.statistics;

import dev.partita.store.limit.Profile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * A table's definition, and what its rows were seen to be like.
 *
 * @param rows how many it was seen to hold
 * @param regions how many copies it has: 1 unless it is a global table
 * @param keys the primary key, and then its indexes and constraints
 * @param distinct how many values those rows had, for each column and each prefix of a key
 */
public record TableStatistics(
    String name,
    Profile profile,
    long rows,
    int regions,
    List<ColumnStatistics> columns,
    List<KeyStatistics> keys,
    List<DistinctCount> distinct) {
  public TableStatistics {
    columns = List.copyOf(columns);
    keys = List.copyOf(keys);
    distinct = List.copyOf(distinct);
  }

  /** How many values these columns were seen to have, or zero. */
  public long distinctIn(Collection<String> names) {
    return distinct.stream()
        .filter(count -> count.isOf(names))
        .mapToLong(DistinctCount::values)
        .findFirst()
        .orElse(0);
  }

  public KeyStatistics primaryKey() {
    return keys.get(0);
  }

  /**
   * Tests load the same rows again and again, so counts are not added: the fuller table stands for
   * both. It gains the indexes that only the other has.
   */
  public TableStatistics plus(TableStatistics other) {
    int order =
        Comparator.comparingLong(TableStatistics::rows)
            .thenComparing(TableStatistics::toString)
            .compare(this, other);
    TableStatistics fuller = order >= 0 ? this : other;
    List<KeyStatistics> all = new ArrayList<>(fuller.keys);
    for (KeyStatistics key : (order >= 0 ? other : this).keys) {
      if (all.stream().noneMatch(each -> Objects.equals(each.name(), key.name()))) {
        all.add(key);
      }
    }
    return new TableStatistics(
        name, fuller.profile, fuller.rows, fuller.regions, fuller.columns, all, fuller.distinct);
  }
}
