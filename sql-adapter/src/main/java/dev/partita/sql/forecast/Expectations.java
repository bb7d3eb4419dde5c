package dev.partita.sql.forecast;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.forecast.statistics.ColumnStatistics;
import dev.partita.sql.forecast.statistics.DistinctCount;
import dev.partita.sql.forecast.statistics.TableStatistics;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.limit.Profile;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a user says of production. A bad one fails with an error that names it.
 *
 * @param rate statements a second, or null for {@link #DEFAULT_RATE}
 * @param rows by table
 * @param distinct by table
 * @param prices those that replace the list prices, on every service
 */
public record Expectations(
    @Nullable Double rate,
    Map<String, Long> rows,
    Map<String, List<DistinctCount>> distinct,
    Map<Price, Double> prices) {
  public static final Expectations NONE = new Expectations(null, Map.of(), Map.of(), Map.of());
  public static final long DEFAULT_ROWS = 1_000_000;
  public static final double DEFAULT_RATE = 100;

  /** More than any store holds or serves, and small enough that no product of them overflows. */
  private static final double MOST = 1e15;

  public Expectations {
    rows = ImmutableMap.copyOf(rows);
    distinct = ImmutableMap.copyOf(distinct);
    prices = ImmutableMap.copyOf(prices);
  }

  public Expectations withRate(BigDecimal statementsASecond) {
    return new Expectations(amount(statementsASecond, "The expected rate"), rows, distinct, prices);
  }

  public Expectations withRows(String table, BigDecimal count) {
    return new Expectations(
        rate,
        with(rows, table, whole(count, 0, "The expected rows of " + table)),
        distinct,
        prices);
  }

  /** {@code columns} is one name, or several with commas between. */
  public Expectations withDistinct(String table, String columns, BigDecimal count) {
    return withDistinct(
        table,
        new DistinctCount(
            columnsIn(columns),
            whole(count, 1, "The expected values of " + table + "." + columns)));
  }

  /** The names in a list. A comma in parentheses is part of an index's expression. */
  public static List<String> columnsIn(String list) {
    return Splitter.onPattern(",(?![^()]*\\))").trimResults().splitToList(list);
  }

  private Expectations withDistinct(String table, DistinctCount count) {
    List<DistinctCount> counts = new ArrayList<>(distinct.getOrDefault(table, List.of()));
    counts.removeIf(each -> each.isOf(count.columns()));
    counts.add(count);
    return new Expectations(rate, rows, with(distinct, table, List.copyOf(counts)), prices);
  }

  public Expectations withPrice(String name, BigDecimal amount) {
    return new Expectations(
        rate, rows, distinct, with(prices, Price.named(name), amount(amount, "The price " + name)));
  }

  /** These, with {@code later} in place of any that speak of the same thing. Resolve both first. */
  public Expectations and(Expectations later) {
    Expectations both =
        new Expectations(
            later.rate != null ? later.rate : rate,
            overlaid(rows, later.rows),
            distinct,
            overlaid(prices, later.prices));
    for (Map.Entry<String, List<DistinctCount>> table : later.distinct.entrySet()) {
      for (DistinctCount count : table.getValue()) {
        both = both.withDistinct(table.getKey(), count);
      }
    }
    return both;
  }

  /** These, with each name spelled as its table or column is. Fails if there is no such thing. */
  public Expectations resolved(List<TableStatistics> tables) {
    Map<String, Long> exactRows = new LinkedHashMap<>();
    rows.forEach((name, count) -> exactRows.put(table(tables, name).name(), count));
    Expectations exact = new Expectations(rate, exactRows, Map.of(), prices);
    for (Map.Entry<String, List<DistinctCount>> entry : distinct.entrySet()) {
      TableStatistics table = table(tables, entry.getKey());
      for (DistinctCount count : entry.getValue()) {
        List<String> columns =
            count.columns().stream().map(name -> column(table, name)).distinct().toList();
        exact = exact.withDistinct(table.name(), new DistinctCount(columns, count.values()));
      }
    }
    return exact;
  }

  /**
   * The same for a file's, where one mistake must spoil no other: it keeps those that name tables
   * and columns among {@code tables}, and tells {@code unknown} of each of the rest.
   */
  public Expectations known(List<TableStatistics> tables, Consumer<String> unknown) {
    List<Expectations> each = new ArrayList<>();
    rows.forEach(
        (table, count) ->
            each.add(new Expectations(null, Map.of(table, count), Map.of(), Map.of())));
    distinct.forEach(
        (table, counts) -> counts.forEach(count -> each.add(NONE.withDistinct(table, count))));
    Expectations known = new Expectations(rate, Map.of(), Map.of(), prices);
    for (Expectations one : each) {
      try {
        known = known.and(one.resolved(tables));
      } catch (PartitaException e) {
        unknown.accept(String.valueOf(e.getMessage()));
      }
    }
    return known;
  }

  public double statementsASecond() {
    return rate == null ? DEFAULT_RATE : rate;
  }

  public double price(Price price, Profile profile) {
    return prices.getOrDefault(price, price.listed(profile));
  }

  private static TableStatistics table(List<TableStatistics> tables, String name) {
    TableStatistics table = Names.find(tables, TableStatistics::name, name);
    if (table == null) {
      throw ErrorCode.NO_SUCH_TABLE.error(
          "An expectation names table %s, and there is no such table.%s"
              .formatted(name, Names.didYouMean(name, tables.stream().map(TableStatistics::name))));
    }
    return table;
  }

  private static String column(TableStatistics table, String name) {
    ColumnStatistics column = Names.find(table.columns(), ColumnStatistics::name, name);
    if (column == null) {
      throw ErrorCode.NO_SUCH_COLUMN.error(
          "An expectation names column '%s' of table %s, and there is no such column.%s"
              .formatted(
                  name,
                  table.name(),
                  Names.didYouMean(name, table.columns().stream().map(ColumnStatistics::name))));
    }
    return column.name();
  }

  private static double amount(BigDecimal given, String subject) {
    if (given.signum() < 0 || given.doubleValue() > MOST) {
      throw ErrorCode.BAD_VALUE.error(
          subject + " cannot be " + given + ". Give a number from 0 to 10^15.");
    }
    return given.doubleValue();
  }

  private static long whole(BigDecimal given, int least, String subject) {
    if (given.doubleValue() < least
        || given.doubleValue() > MOST
        || given.stripTrailingZeros().scale() > 0) {
      throw ErrorCode.BAD_VALUE.error(
          subject + " cannot be " + given + ". Give a whole number from " + least + " to 10^15.");
    }
    return given.longValue();
  }

  private static <K, V> Map<K, V> with(Map<K, V> map, K key, V value) {
    return overlaid(map, Map.of(key, value));
  }

  private static <K, V> Map<K, V> overlaid(Map<K, V> earlier, Map<K, V> later) {
    return ImmutableMap.<K, V>builder().putAll(earlier).putAll(later).buildKeepingLast();
  }
}
