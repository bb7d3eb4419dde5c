package dev.partita.store.pace;

import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Iterators;
import com.google.common.reflect.Reflection;
import dev.partita.store.RequestOptions;
import dev.partita.store.Store;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Capacity;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.capacity.Prices;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Against a scripted service, on a clock that moves only when the pacer sleeps. */
class PacedStoreTest {
  private static final Write PUT =
      new Write.Put("t", Item.of(Map.of("id", Num.of(1))), Condition.ALWAYS);

  private final PacerTest.FakeTimer timer = new PacerTest.FakeTimer();
  private final List<Double> pages = new ArrayList<>();
  private Consumer<WaitPolicy> beforeWrite = waitPolicy -> {};
  private final PacedStore store =
      new PacedStore(
          Reflection.newProxy(
              Store.class,
              (proxy, method, arguments) ->
                  switch (method.getName()) {
                    case "limits" -> Limits.DYNAMODB;
                    case "read" -> page((Read.Scan) arguments[0]);
                    case "write" ->
                        write((WriteRequest) arguments[0], (RequestOptions) arguments[1]);
                    default -> Optional.empty();
                  }),
          timer);

  /** Of an endless table, whose items have 100 bytes. */
  private Page page(Read.Scan scan) {
    int items = Math.min(scan.limit(), 10_000);
    double units = Prices.read(items * 100L, Consistency.STRONG);
    pages.add(units);
    return new Page(
        List.of(),
        Item.of(Map.of("id", Num.of(1))),
        List.of(),
        items,
        0,
        Capacity.ofRead("t", null, units, 0));
  }

  /** Each write costs a unit for the table and two for an index. */
  private WriteResult write(WriteRequest request, RequestOptions options) {
    beforeWrite.accept(options.waitPolicy());
    int writes = request instanceof WriteRequest.Bulk bulk ? Iterators.size(bulk.writes()) : 1;
    return new WriteResult.Applied(
        null,
        List.of(),
        new Capacity.Builder()
            .add("t", null, Capacity.Kind.WRITE, writes, 0)
            .add("t", "i", Capacity.Kind.WRITE, 2 * writes, 0)
            .build(1));
  }

  private double secondsFor(int writes) {
    double start = timer.seconds();
    for (int i = 0; i < writes; i++) {
      store.write(new WriteRequest.Single(PUT, false), DEFAULTS);
    }
    return timer.seconds() - start;
  }

  @Test
  void writesPayForTheirIndexesAndNothingWaitsWithoutARate() {
    assertThat(secondsFor(100)).isZero();
    store.setRates(Double.POSITIVE_INFINITY, 30);
    assertThat(secondsFor(100)).isCloseTo(10, withinPercentage(2));
    store.write(
        new WriteRequest.Bulk(Collections.nCopies(100, PUT).iterator(), false, null), DEFAULTS);
    secondsFor(1);
    assertThat(timer.seconds()).isCloseTo(20, withinPercentage(2));
  }

  /** A default method that it inherited would hide the store's own. */
  @Test
  void itPassesOnEveryMethodOfAStore() {
    assertThat(PacedStore.class.getMethods())
        .filteredOn(method -> method.getDeclaringClass() == Store.class)
        .extracting(Method::getName)
        .containsExactly("catalog");
  }

  @Test
  void aScanTakesSmallPagesAtItsRate() {
    store.setRates(100, Double.POSITIVE_INFINITY);
    while (timer.seconds() < 20) {
      store.read(new Read.Scan("t", null, Read.NO_LIMIT, null, Consistency.STRONG), DEFAULTS);
    }
    assertThat(pages).allMatch(units -> units <= 26);
    assertThat(pages.stream().mapToDouble(units -> units).sum())
        .isCloseTo(2000, withinPercentage(3));
  }

  @Test
  void throttlingSlowsItUntilItRecovers() {
    store.setRates(Double.POSITIVE_INFINITY, 300);
    beforeWrite = WaitPolicy::throttled;
    assertThat(secondsFor(100)).isGreaterThan(10);
    beforeWrite = waitPolicy -> {};
    secondsFor(2000);
    assertThat(secondsFor(100)).isCloseTo(1, withinPercentage(2));
  }

  @Test
  void itOutlastsTheRetriesOfAServiceButNotForEver() {
    store.setRates(Double.POSITIVE_INFINITY, 300);
    AtomicInteger refusals = new AtomicInteger(3);
    beforeWrite =
        waitPolicy -> {
          if (refusals.getAndDecrement() > 0) {
            throw ErrorCode.THROTTLED.error("Busy.");
          }
        };
    secondsFor(1);
    refusals.set(100);
    assertThatThrownBy(() -> secondsFor(1)).hasMessage("Busy.");
  }
}
