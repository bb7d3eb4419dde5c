package dev.partita.sql.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partita.sql.cost.Access;
import dev.partita.sql.forecast.statistics.ColumnStatistics;
import dev.partita.sql.forecast.statistics.Counter;
import dev.partita.sql.forecast.statistics.Counts;
import dev.partita.sql.forecast.statistics.DistinctCount;
import dev.partita.sql.forecast.statistics.ItemSizes;
import dev.partita.sql.forecast.statistics.KeyStatistics;
import dev.partita.sql.forecast.statistics.PlanStatistics;
import dev.partita.sql.forecast.statistics.PlanStep;
import dev.partita.sql.forecast.statistics.ReadTarget;
import dev.partita.sql.forecast.statistics.RunSettings;
import dev.partita.sql.forecast.statistics.StatementStatistics;
import dev.partita.sql.forecast.statistics.TableStatistics;
import dev.partita.sql.forecast.statistics.WorkloadStatistics;
import dev.partita.sql.setting.ScanPolicy;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.limit.Profile;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Forecasts from statistics alone, with no database and no SQL plan, as of an SDK's requests. */
class ForecastTest {
  private static final RunSettings SETTINGS =
      new RunSettings(ScanPolicy.ALLOW, 0, 0, Consistency.STRONG, RunSettings.Atomicity.NONE);

  /** Items of 1 KB, two under each key. */
  private static TableStatistics orders(long rows) {
    return new TableStatistics(
        "Orders",
        Profile.DYNAMODB,
        rows,
        1,
        List.of(
            new ColumnStatistics("customer", 1, 12, 0, 0), new ColumnStatistics("id", 1, 6, 0, 0)),
        List.of(
            new KeyStatistics(
                null,
                KeyStatistics.Kind.PRIMARY,
                List.of("customer"),
                List.of("id"),
                null,
                1,
                ItemSizes.of(IntStream.of(1024)),
                null,
                null)),
        List.of(new DistinctCount(List.of("customer"), rows / 2)));
  }

  private static WorkloadStatistics queries(long calls, long limit, long rows) {
    ReadTarget target =
        new ReadTarget(
            "Orders", null, Access.QUERY, List.of("customer"), List.of(ReadTarget.Trait.ONE_KEY));
    PlanStep read =
        new PlanStep(1, PlanStep.Kind.READ, target, List.of(), List.of(), List.of(), List.of());
    PlanStep root =
        new PlanStep(0, PlanStep.Kind.OUTPUT, null, List.of(), List.of(), List.of(read), List.of());
    Counts runs =
        new Counts(
            Map.of(
                Counter.OPENS,
                (double) calls,
                Counter.PASSES,
                limit > 0 ? (double) calls : 0.0,
                Counter.ROWS,
                (double) limit * calls));
    PlanStatistics plan =
        new PlanStatistics(
            root,
            null,
            SETTINGS,
            List.of(runs, new Counts(Map.of())),
            List.of(),
            List.of(),
            List.of());
    return new WorkloadStatistics(
        List.of(new StatementStatistics("Query Orders", calls, calls, List.of(plan))),
        List.of(orders(rows)));
  }

  private static Expectations withCustomers(WorkloadStatistics workload, long customers) {
    return Expectations.NONE
        .withDistinct("orders", "CUSTOMER", BigDecimal.valueOf(customers))
        .resolved(workload.tables());
  }

  @Test
  void theSameStatisticsServeAnyExpectations() {
    WorkloadStatistics workload = queries(5, 0, 10);
    assertThat(
            Stream.of(500_000, 2_500, 100)
                .map(
                    customers ->
                        Forecast.of(workload, withCustomers(workload, customers))
                            .statements()
                            .get(0)
                            .readUnits()))
        .containsExactly(1.0, 100.0, 2500.0);
  }

  private static WorkloadStatistics sum(WorkloadStatistics... parts) {
    return new WorkloadStatistics(
        Stream.of(parts).flatMap(part -> part.statements().stream()).toList(),
        Stream.of(parts).flatMap(part -> part.tables().stream()).toList());
  }

  @Test
  void workloadsAddUpInEitherOrder() {
    WorkloadStatistics whole = queries(1, 0, 10);
    WorkloadStatistics limited = queries(3, 8, 40);
    WorkloadStatistics both = sum(whole, limited);
    assertThat(both).isEqualTo(sum(limited, whole)).isEqualTo(sum(both));
    assertThat(both.tables()).containsExactly(orders(40));
    StatementForecast query = Forecast.of(both, withCustomers(both, 2_500)).statements().get(0);
    assertThat(query.readUnits()).isEqualTo((100 + 3 * 2) / 4.0);
    assertThat(query.growth()).isEqualTo(Growth.KEY);
  }

  @Test
  void aLaterExpectationWins() {
    Expectations earlier =
        Expectations.NONE
            .withRate(BigDecimal.ONE)
            .withRows("Orders", BigDecimal.ONE)
            .withDistinct("Orders", "customer, id", BigDecimal.ONE);
    Expectations later =
        Expectations.NONE
            .withRows("Orders", BigDecimal.TEN)
            .withDistinct("Orders", "id,customer", BigDecimal.TEN);
    assertThat(earlier.and(later)).isEqualTo(later.withRate(BigDecimal.ONE));
  }

  @Test
  void anExpectationOfNothingKnownIsNamed() {
    List<TableStatistics> tables = List.of(orders(10));
    assertThatThrownBy(() -> Expectations.NONE.withRows("order", BigDecimal.ONE).resolved(tables))
        .hasMessageContainingAll("table order,", "Orders");
    assertThatThrownBy(
            () ->
                Expectations.NONE
                    .withDistinct("orders", "custmer", BigDecimal.ONE)
                    .resolved(tables))
        .hasMessageContainingAll("custmer", "customer");
  }
}
