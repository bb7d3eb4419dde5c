package dev.partita.sql.forecast;

import com.google.common.base.Suppliers;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.forecast.statistics.ColumnStatistics;
import dev.partita.sql.forecast.statistics.DistinctCount;
import dev.partita.sql.forecast.statistics.ItemSizes;
import dev.partita.sql.forecast.statistics.KeyStatistics;
import dev.partita.sql.forecast.statistics.TableStatistics;
import dev.partita.store.capacity.Prices;
import dev.partita.store.item.Num;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.Profile;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table at production size: its rows, the values of its columns, and the sizes of its items.
 */
final class ExpectedTable {
  /** For a table of which no row was ever seen. */
  private static final ItemSizes UNSEEN_SIZES = ItemSizes.of(IntStream.of(200));

  private static final int UNSEEN_ROWS_A_VALUE = 10;

  /**
   * Whole numbers count as serial numbers while the greatest is within so many times their count.
   */
  private static final int MOST_SERIAL_GAP = 100;

  final TableStatistics seen;
  final double rows;
  final Limits limits;
  private final Expectations expectations;
  private final Map<String, ColumnStatistics> columns = new HashMap<>();
  private final Map<String, Double> addedBytes = new HashMap<>();

  /** Every read and write of every statement quotes it. */
  private final Supplier<String> rowsInWords = Suppliers.memoize(this::wordRows);

  /** A number of values, and where it comes from. */
  private record Assumed(double values, String basis) {}

  ExpectedTable(TableStatistics seen, Expectations expectations) {
    this.seen = seen;
    this.expectations = expectations;
    this.rows = rowsOf(seen.name());
    this.limits = seen.profile() == Profile.AZURE ? Limits.AZURE : Limits.DYNAMODB;
    seen.columns().forEach(column -> columns.put(column.name(), column));
    seen.columns().forEach(column -> addedBytes.put(column.name(), addedBytes(column)));
  }

  private double rowsOf(String table) {
    return (double) expectations.rows().getOrDefault(table, Expectations.DEFAULT_ROWS);
  }

  String name() {
    return seen.name();
  }

  /** An index or a constraint. For null, or one that has been dropped, the primary key. */
  KeyStatistics key(@Nullable String name) {
    return seen.keys().stream()
        .filter(key -> Objects.equals(key.name(), name))
        .findFirst()
        .orElse(seen.primaryKey());
  }

  double entries(KeyStatistics key) {
    return rows * key.coverage();
  }

  ItemSizes sizes(KeyStatistics key) {
    return Stream.of(key.sizes(), key.isIndex() ? seen.primaryKey().sizes() : UNSEEN_SIZES)
        .filter(sizes -> sizes.mean() > 0)
        .findFirst()
        .orElse(UNSEEN_SIZES);
  }

  /** The mean size of an entry, with the longer serial numbers of a larger table. */
  double meanBytes(KeyStatistics key) {
    return sizes(key).mean()
        + addedBytes.entrySet().stream()
            .filter(column -> holds(key, column.getKey()))
            .mapToDouble(Map.Entry::getValue)
            .sum();
  }

  /**
   * The keys whose entries share the partitions and the throughput of {@code key}, itself included.
   */
  List<KeyStatistics> storedWith(KeyStatistics key) {
    return seen.keys().stream()
        .filter(
            each ->
                each.equals(key)
                    || (key.name() == null && each.kind() == KeyStatistics.Kind.LOCAL_INDEX))
        .toList();
  }

  /** The size of all those entries. */
  double bytes(KeyStatistics key) {
    return storedWith(key).stream().mapToDouble(each -> entries(each) * meanBytes(each)).sum();
  }

  /** The mean price of writing one entry by itself. */
  double writeUnits(KeyStatistics key) {
    return sizes(key).mean(bytes -> Prices.write(Math.round(bytes), false));
  }

  boolean holds(KeyStatistics key, String column) {
    return key.included() == null
        || key.included().contains(column)
        || key.columns().contains(column)
        || seen.primaryKey().columns().contains(column);
  }

  /** Id 7 takes 2 bytes and id 700,007 takes 4, which tells in a table of narrow rows. */
  private double addedBytes(ColumnStatistics column) {
    List<String> name = List.of(column.name());
    double valuesSeen = distinctSeen(name);
    if (column.largest() == 0
        || valuesSeen < 2
        || column.largest() > MOST_SERIAL_GAP * valuesSeen) {
      return 0;
    }
    double largest = column.largest() * Math.max(1, distinct(name) / valuesSeen);
    return column.present() * (serialBytes(largest) - serialBytes((double) column.largest()));
  }

  /**
   * The mean size of the whole numbers up to {@code largest}, by some that are spread over them.
   */
  private static double serialBytes(double largest) {
    int points = 16;
    return IntStream.range(0, points)
        .map(i -> Num.of((long) (largest * (i + 0.5) / points) | 1).size())
        .average()
        .orElseThrow();
  }

  /** The share of rows in which none of the columns is NULL. */
  double present(Collection<String> names) {
    return names.stream()
        .map(columns::get)
        .filter(column -> column != null && column.present() > 0)
        .mapToDouble(ColumnStatistics::present)
        .reduce(1, (a, b) -> a * b);
  }

  /**
   * Whether all rows have the same values there, as in the first part of the key {@code ((0),
   * name)}.
   */
  boolean isConstant(Collection<String> names) {
    return names.stream()
        .map(columns::get)
        .allMatch(column -> column != null && column.listed() == 1);
  }

  boolean isUnique(Collection<String> names) {
    return seen.keys().stream()
        .filter(key -> key.reference() == null && !key.isIndex())
        .anyMatch(key -> names.containsAll(key.columns()));
  }

  /** How many different values the columns have together. At least 1. */
  double distinct(Collection<String> names) {
    return Math.max(1, Math.min(rows * present(names), assume(names).values));
  }

  private Assumed assume(Collection<String> names) {
    if (isUnique(names)) {
      return new Assumed(rows * present(names), "unique");
    }
    for (DistinctCount stated : expectations.distinct().getOrDefault(name(), List.of())) {
      if (stated.isOf(names)) {
        return new Assumed(
            (double) stated.values(),
            stated.values() > rows ? "stated, but for its rows" : "stated");
      }
    }
    for (KeyStatistics key : seen.keys()) {
      if (key.reference() != null && Set.copyOf(key.columns()).equals(Set.copyOf(names))) {
        return new Assumed(
            rowsOf(key.reference().table()), "the rows of " + key.reference().table());
      }
    }
    ColumnStatistics only = names.size() == 1 ? columns.get(names.iterator().next()) : null;
    if (only != null && only.listed() > 0) {
      return new Assumed(only.listed(), "listed");
    }
    double valuesSeen = distinctSeen(names);
    Assumed asSeen =
        valuesSeen > 0
            ? new Assumed(rows * valuesSeen / seen.rows(), "as many rows each as were seen")
            : new Assumed(
                names.size() == 1 ? rows / UNSEEN_ROWS_A_VALUE : rows, "a guess, as none was seen");
    if (names.size() == 1) {
      return asSeen;
    }
    // Several columns have at least the values of any one, and at most every combination.
    double[] each = names.stream().mapToDouble(name -> distinct(List.of(name))).toArray();
    double bounded =
        Math.min(
            Arrays.stream(each).reduce(1, (a, b) -> a * b),
            Math.max(Arrays.stream(each).max().orElse(1), asSeen.values));
    return bounded == asSeen.values && valuesSeen > 0
        ? asSeen
        : new Assumed(bounded, "from the values of each");
  }

  private double distinctSeen(Collection<String> names) {
    // No columns make a constant.
    return names.isEmpty() ? 1 : (double) seen.distinctIn(names);
  }

  /** The entries under one value of a key's first columns. */
  double entriesUnder(KeyStatistics key, List<String> names) {
    return isUnique(names) ? Math.min(1, rows) : entries(key) / distinct(names);
  }

  /** The same in the rows that were seen, or zero. */
  double entriesSeenUnder(KeyStatistics key, List<String> names) {
    double values = distinctSeen(names);
    return values == 0 ? 0 : seen.rows() * key.coverage() / values;
  }

  /**
   * How many different values of the columns are among so many of its rows, drawn at random. Of
   * 1,000 rows with 10 values, 10 rows show about 6.5.
   */
  double distinctAmong(Collection<String> names, double drawn) {
    double values = distinct(names);
    double population = Math.max(1, rows * present(names));
    if (drawn <= 1 || drawn >= population) {
      return Math.min(drawn, values);
    }
    return Math.min(
        drawn, -values * Math.expm1(population / values * Math.log1p(-drawn / population)));
  }

  String describeRows() {
    return rowsInWords.get();
  }

  private String wordRows() {
    return "%s has %s rows (%s) of %s bytes (%s)"
        .formatted(
            name(),
            Amounts.rounded(rows),
            expectations.rows().containsKey(name()) ? "stated" : "the default",
            Amounts.rounded(Math.rint(meanBytes(seen.primaryKey()))),
            seen.primaryKey().sizes().mean() > 0 ? "from those seen" : "a guess, as none was seen");
  }

  String describeValues(Collection<String> names) {
    return "%s.%s has %s values (%s)"
        .formatted(
            name(),
            String.join(",", names),
            Amounts.rounded(Math.rint(distinct(names))),
            assume(names).basis);
  }
}
