package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.get;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.sized;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.partita.store.Fixtures;
import dev.partita.store.Throttle;
import dev.partita.store.WaitPolicy;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.simulation.PartitionStats;
import dev.partita.store.simulation.Usage;
import dev.partita.store.table.Features;
import dev.partita.store.table.TableDef;
import dev.partita.store.table.Throughput;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThroughputTest {
  private static Item row(int i) {
    return item("pk", "k" + i);
  }

  @Test
  void fiveMinutesOfBurstAreSavedAndNoMore() {
    Lab lab = Lab.of(Lab.provisioned(2, 1)).failing();
    lab.advance(600);
    assertThat(Lab.untilThrottled(999, i -> lab.write(row(i)))).isEqualTo(300);
    assertThat(get(lab.store(), key("k300"))).isNull();
    assertThat(Lab.untilThrottled(999, i -> get(lab.store(), key("k" + i)))).isEqualTo(599);
    lab.advance(5);
    assertThat(Lab.untilThrottled(999, i -> lab.write(row(i)))).isEqualTo(5);
    assertThat(lab.usage()).isEqualTo(new Usage(600, 305, 3));
  }

  @Test
  void burstDoesNotLiftThePartitionsCeiling() {
    Lab lab = Lab.of(Lab.provisioned(10_000, 10_000)).failing();
    lab.advance(600);
    lab.spend("hot", 1000);
    assertFails(
        () -> lab.spend("hot", 1),
        ErrorCode.THROTTLED,
        "table t",
        "1000 write units",
        "partition keys");
    assertThat(Lab.untilThrottled(999, i -> get(lab.store(), key("hot")))).isEqualTo(3000 / 25);
    lab.spend("cold", 1000);
  }

  @Test
  void withThrottlingOffNothingIsRefusedOrOwed() {
    Lab lab = Lab.of(Lab.provisioned(1, 1));
    lab.spend("a", 5000);
    lab.advance(2);
    assertThat(Lab.untilThrottled(9, i -> lab.failing().write(row(i)))).isEqualTo(2);
  }

  @Test
  void aRequestLargerThanTheBurstPassesWhenItIsFullAndLeavesADebt() {
    Lab lab = Lab.of(Lab.provisioned(1, 1)).failing();
    Item large = sized(400 * 1024, "pk", "a");
    assertFails(() -> lab.write(large), ErrorCode.THROTTLED, "Raise write_capacity");
    lab.advance(300);
    lab.write(large);
    lab.advance(100);
    assertFails(() -> lab.write(row(1)), ErrorCode.THROTTLED);
    lab.advance(1);
    lab.write(row(1));
  }

  @Test
  void aThrottledRequestOfManyWritesLeavesNothingAndCostsNothing() {
    Lab lab =
        Lab.of(
                Lab.provisioned(100, 10, global("g", null))
                    .withFeatures(new Features(true, null, List.of())))
            .failing();
    List<Write> writes =
        IntStream.range(0, 20).mapToObj(i -> put(item("pk", "k" + i, "g", "x"))).toList();
    assertFails(
        () -> lab.store().write(new WriteRequest.Batch(writes), DEFAULTS),
        ErrorCode.THROTTLED,
        "Nothing was written");
    assertFails(
        () -> lab.store().write(new WriteRequest.Transaction(writes, "token"), DEFAULTS),
        ErrorCode.THROTTLED);
    lab.advance(600);
    assertFails(
        () -> load(lab.store(), IntStream.range(0, 1001).mapToObj(ThroughputTest::row)),
        ErrorCode.THROTTLED);
    assertThat(lab.usage()).isEqualTo(new Usage(0, 0, 3));
    assertThat(lab.partitions()).allMatch(each -> each.size().items() == 0);
    assertThat(lab.changes()).isEmpty();
    lab.store().write(new WriteRequest.Transaction(writes, "token"), DEFAULTS);
    assertThat(lab.changes()).hasSize(20);
  }

  @Test
  void aGlobalIndexShortOfCapacityHoldsBackOnlyTheWritesThatReachIt() {
    Lab lab = Lab.of(Lab.provisioned(100, 100, Lab.provisionedIndex(1, 2))).failing();
    assertThat(Lab.untilThrottled(9, i -> lab.write(item("pk", "k" + i, "g", "x")))).isEqualTo(2);
    assertFails(() -> lab.write(item("pk", "k", "g", "x")), ErrorCode.THROTTLED, "global index g");
    lab.write(row(9));
    assertThat(lab.partitions())
        .extracting(PartitionStats::index, PartitionStats::usage)
        .containsExactly(tuple(null, new Usage(0, 3, 0)), tuple("g", new Usage(0, 2, 2)));
  }

  @ParameterizedTest
  @CsvSource({"0, 400", "600, 100"})
  void adaptiveCapacityLendsAHotPartitionTheTablesThroughput(int delay, int atFirst) {
    Lab lab =
        Lab.of(
                Databases.withLag(Lab.manual(), Lab.lag(0, 0, 0, 0, delay)),
                Lab.provisioned(9000, 400))
            .failing();
    assertThat(lab.partitions()).hasSize(4);
    for (int second = 0; second < 603; second++) {
      assertThat(Lab.untilThrottled(99, i -> lab.spend("hot", 100)) * 100)
          .as("second %d", second)
          .isEqualTo(second < delay ? atFirst : delay == 0 ? 400 : 1000);
      lab.advance(1);
    }
  }

  @Test
  void anOnDemandTableTakesTwiceAPeakThatIsHalfAnHourOld() {
    Lab lab = Lab.of(table(PK));
    IntConsumer request = i -> lab.failing().spend("k" + i, 1);
    load(lab.store(), IntStream.range(0, 3500).mapToObj(ThroughputTest::row));
    lab.advance(1799);
    assertThat(Lab.untilThrottled(3500, request)).isEqualTo(3500);
    assertThat(lab.partitions()).hasSize(4);
    lab.advance(1);
    assertThat(Lab.untilThrottled(9000, request)).isEqualTo(7000);
    assertThat(lab.partitions()).hasSize(8);
  }

  @Test
  void raisedCapacityHelpsAtOnce() {
    Lab lab = Lab.of(Lab.provisioned(1, 1)).failing();
    lab.write(row(0));
    lab.store().alter(Fixtures.updateTable("t", new Throughput(1, 50), ""), DEFAULTS);
    assertThat(Lab.untilThrottled(99, i -> lab.write(row(i)))).isEqualTo(50);
  }

  @Test
  void quotasCanBeRaisedOrCountATableWithItsIndexes() {
    Limits raised =
        Limits.EMBEDDED
            .with(Limit.TABLE_WRITE_UNITS, 100_000)
            .with(Limit.ACCOUNT_WRITE_UNITS, 100_000);
    assertThat(Lab.of(Lab.manual().with(raised), Lab.provisioned(1, 90_000)).partitions())
        .hasSize(91);
    TableDef both = Lab.provisioned(1, 30_000, Lab.provisionedIndex(1, 30_000));
    assertThat(Lab.of(both).partitions()).hasSize(62);
    assertFails(
        () ->
            Lab.of(
                Lab.manual().with(Limits.EMBEDDED.with(Limit.COMBINED_WRITE_UNITS, 40_000)), both),
        ErrorCode.LIMIT,
        "together",
        "60000");
  }

  @Test
  void onTheManualClockAWaitIsCountedButNotSlept() {
    List<Duration> waits = new ArrayList<>();
    Lab lab = Lab.of(Lab.provisioned(1, 2)).throttled(Throttle.WAIT, waits::add);
    Instant start = lab.simulation().now();
    IntStream.range(0, 4).forEach(i -> lab.write(row(i)));
    load(lab.store(), IntStream.range(4, 104).mapToObj(ThroughputTest::row));
    assertThat(waits)
        .containsExactly(Duration.ofMillis(500), Duration.ofMillis(500), Duration.ofSeconds(50));
    assertThat(lab.usage()).isEqualTo(new Usage(0, 104, 3));
    assertThat(lab.simulation().now()).isEqualTo(start);
  }

  @Test
  void onTheSystemClockAWaitLastsUntilTheCapacityIsThere() {
    long start = System.currentTimeMillis();
    Lab lab =
        Lab.of(DatabaseOptions.DEFAULTS, Lab.provisioned(1, 500))
            .throttled(Throttle.WAIT, WaitPolicy.ENDLESS);
    lab.spend("a", 600);
    assertThat(System.currentTimeMillis() - start).isGreaterThanOrEqualTo(199);
    assertThat(lab.usage().writeUnits()).isEqualTo(600);
  }

  @Test
  void aWaitHoldsUpNobodyAndCanBeEnded() {
    Lab lab = Lab.of(DatabaseOptions.DEFAULTS, Lab.provisioned(1, 1));
    Lab waiting =
        lab.throttled(
            Throttle.WAIT,
            skipped -> {
              CompletableFuture.runAsync(() -> lab.write(row(1)))
                  .orTimeout(20, TimeUnit.SECONDS)
                  .join();
              throw ErrorCode.CANCELLED.error("enough");
            });
    assertFails(() -> waiting.spend("a", 100), ErrorCode.CANCELLED, "enough");
    assertThat(scan(lab.store(), null)).containsExactly(row(1));
    assertFails(
        () -> lab.throttled(Throttle.WAIT, skipped -> lab.close()).spend("a", 100),
        ErrorCode.CLOSED);
  }

  @Test
  void onlyAManualClockMovesAndOnlyForward() {
    assertFails(
        () -> Lab.of(DatabaseOptions.DEFAULTS, table(PK)).advance(1),
        ErrorCode.BAD_VALUE,
        "clock=manual");
    assertFails(() -> Lab.of(table(PK)).advance(-1), ErrorCode.BAD_VALUE, "forward");
    assertFails(() -> Lab.of(table(PK)).advance(Long.MAX_VALUE), ErrorCode.BAD_VALUE, "9999");
  }
}
