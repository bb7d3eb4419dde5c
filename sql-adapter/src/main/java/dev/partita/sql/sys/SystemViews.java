package dev.partita.sql.sys;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.partita.sql.advice.ObservedDatabase;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.cost.Cost;
import dev.partita.sql.cost.StatementTotals;
import dev.partita.sql.setting.Settings;
import dev.partita.sql.txn.TransactionLimit;
import dev.partita.store.Store;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code sys} views: their columns, and their rows as one connection sees them. */
public final class SystemViews {
  /**
   * What the rows are made from.
   *
   * @param store that of the current schema
   */
  public record State(
      List<ObservedDatabase> databases,
      Store store,
      Settings settings,
      StatementLog log,
      @Nullable String lastSql,
      @Nullable Cost lastCost) {}

  private static final String COST =
      "statement, access, index_name, read_units NUMBER, write_units NUMBER,"
          + " items_read BIGINT, items_returned BIGINT, bytes_read BIGINT, requests BIGINT";

  private static final ImmutableList<ViewDefinition> OF_SYS =
      ImmutableList.of(
          view("last_statement", COST, SystemViews::lastStatement),
          view("statements", COST + ", calls BIGINT", SystemViews::statements),
          view(
              "tables",
              "table_name, item_count BIGINT, size_bytes BIGINT, partition_count BIGINT,"
                  + " read_capacity BIGINT, write_capacity BIGINT",
              TableViews::tables),
          view(
              "indexes",
              "table_name, index_name, kind, item_count BIGINT, size_bytes BIGINT,"
                  + " partition_key, sort_key, projection",
              TableViews::indexes),
          view(
              "constraints",
              "table_name, constraint_name, kind, item_count BIGINT, size_bytes BIGINT,"
                  + " read_units NUMBER, write_units NUMBER",
              ConstraintCosts::rows),
          view(
              "partitions",
              "table_name, index_name, partition_id BIGINT, node, item_count BIGINT,"
                  + " size_bytes BIGINT, read_capacity NUMBER, write_capacity NUMBER,"
                  + " read_units NUMBER, write_units NUMBER, throttled BIGINT, first_hash BIGINT,"
                  + " last_hash BIGINT",
              ProductionViews::partitions),
          view(
              "hot_keys",
              "table_name, partition_key, read_units NUMBER, write_units NUMBER, index_name,"
                  + " partition_id BIGINT",
              ProductionViews::hotKeys),
          view(
              "advice",
              "table_name, problem, remedy, rewrite, monthly_saving NUMBER, kind, statements",
              ForecastViews::advice),
          view(
              "forecast",
              "statement, access, growth, read_units NUMBER, write_units NUMBER,"
                  + " refused BOOLEAN, monthly_cost NUMBER, call_rate NUMBER, throttled BOOLEAN,"
                  + " several_moments BOOLEAN, problem, assumptions",
              ForecastViews::statements),
          view(
              "forecast_tables",
              "table_name, index_name, item_count BIGINT, size_bytes BIGINT,"
                  + " partition_count BIGINT, read_rate NUMBER, write_rate NUMBER,"
                  + " on_demand_cost NUMBER, provisioned_cost NUMBER, storage_cost NUMBER,"
                  + " throttled BOOLEAN, problem, assumptions",
              ForecastViews::tables),
          view("prices", "name, price NUMBER, source", ForecastViews::prices),
          view("limits", "name, value BIGINT", SystemViews::limits));

  private static final ImmutableMap<List<String>, ViewDefinition> BY_PATH =
      Maps.uniqueIndex(
          Iterables.concat(OF_SYS, InformationSchema.VIEWS), each -> each.view().path());

  public static final List<SystemView> ALL =
      BY_PATH.values().stream().map(ViewDefinition::view).toList();

  private SystemViews() {}

  public static Iterator<@Nullable Object[]> rows(SystemView view, State state) {
    return requireNonNull(BY_PATH.get(view.path())).rows(state);
  }

  private static ViewDefinition view(String name, String columns, ViewDefinition.Source rows) {
    return ViewDefinition.of(SystemView.SCHEMA, name, columns, rows);
  }

  private static Stream<@Nullable Object[]> lastStatement(State state) {
    return Stream.ofNullable(state.lastCost).map(cost -> cost(state.lastSql, cost).toArray());
  }

  private static Stream<@Nullable Object> cost(@Nullable String statement, Cost cost) {
    return Stream.of(
        statement,
        Objects.toString(cost.access(), null),
        cost.indexName(),
        new BigDecimal(Amounts.units(cost.readUnits())),
        new BigDecimal(Amounts.units(cost.writeUnits())),
        cost.itemsRead(),
        cost.itemsReturned(),
        cost.bytesRead(),
        cost.requests());
  }

  private static Stream<@Nullable Object[]> statements(State state) {
    return state.log.all().entrySet().stream()
        .map(
            entry -> {
              StatementTotals.Sum sum = entry.getValue().sum();
              return Stream.concat(cost(entry.getKey(), sum.cost()), Stream.of(sum.calls()))
                  .toArray();
            });
  }

  /** A limit that {@code maxTransactionItems} has lifted shows as NULL. */
  private static Stream<@Nullable Object[]> limits(State state) {
    TransactionLimit transaction = TransactionLimit.of(state.settings, state.store.limits());
    Limits limits =
        state
            .store
            .limits()
            .with(Limit.TRANSACTION_ITEMS, transaction.items())
            .with(Limit.TRANSACTION_BYTES, transaction.bytes());
    return limits.values().entrySet().stream()
        .map(
            entry ->
                new Object[] {
                  entry.getKey().name().toLowerCase(Locale.ROOT),
                  entry.getValue() == Long.MAX_VALUE ? null : entry.getValue()
                });
  }
}
