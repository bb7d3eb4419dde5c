package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.BY_TOTALS;
import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.delete;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.items;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.pages;
import static dev.partita.store.Fixtures.put;
import static dev.partita.store.Fixtures.send;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.Fixtures.totals;
import static dev.partita.store.Fixtures.withTable;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.partita.store.Fixtures;
import dev.partita.store.NetworkTimeout;
import dev.partita.store.RequestOptions;
import dev.partita.store.Staleness;
import dev.partita.store.Store;
import dev.partita.store.Throttle;
import dev.partita.store.WaitPolicy;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.limit.Limit;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import dev.partita.store.request.Write;
import dev.partita.store.request.WriteRequest;
import dev.partita.store.request.WriteResult;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class AzureProfileTest {
  private final ManualClock clock = new ManualClock();

  private Store store(Limits limits) {
    return withTable(
        EmbeddedDatabase.inMemory(Databases.withClock(clock).with(limits))
            .connect(new StoreOptions(false, null)),
        table(PK_SK));
  }

  private static WriteResult fill(Store store, String partition, int count, Object value) {
    return store.write(
        new WriteRequest.Batch(
            IntStream.range(0, count)
                .mapToObj(i -> put(item("pk", partition, "sk", i, "v", value)))
                .toList()),
        DEFAULTS);
  }

  private static Read.Query descending(int limit, @Nullable Item after) {
    return new Read.Query(
        "t",
        null,
        new Text("a"),
        KeyRange.ALL,
        true,
        false,
        limit,
        after,
        Consistency.STRONG,
        Selection.ALL);
  }

  private static long requests(List<Page> pages) {
    return pages.stream().mapToLong(page -> page.used().requests()).sum();
  }

  @Test
  void aDescendingQueryReadsItsRangeAtMostTwice() {
    Store store = store(Limits.EMBEDDED_AZURE.with(Limit.PAGE_ITEMS, 10));
    fill(store, "a", 95, 0);
    List<Item> expected = Lists.reverse(Fixtures.scan(store, null));
    List<Page> pages = pages(store, after -> descending(Read.NO_LIMIT, after));
    assertThat(items(pages)).hasSize(95).isEqualTo(expected);
    assertThat(pages).allMatch(page -> page.itemsRead() <= 10);
    assertThat(requests(pages)).isEqualTo(10 + 9);
    for (int limit : new int[] {1, 5, 7}) {
      assertThat(items(pages(store, after -> descending(limit, after)))).isEqualTo(expected);
    }
    Item token = expected.get(40).select(PK_SK::has);
    assertThat(items(pages(store, after -> descending(7, after == null ? token : after))))
        .isEqualTo(expected.subList(41, 95));
  }

  @Test
  void aDescendingQueryGoesOnPastPagesThatHaveBeenDeleted() {
    Store store = store(Limits.EMBEDDED_AZURE.with(Limit.PAGE_ITEMS, 10));
    fill(store, "a", 45, 0);
    Item top = pages(store, after -> descending(Read.NO_LIMIT, after)).get(4).resumeAfter();
    IntStream.range(12, 40).forEach(i -> send(store, delete(key("a", i))));
    assertThat(items(pages(store, after -> descending(Read.NO_LIMIT, after == null ? top : after))))
        .extracting(item -> item.get("sk"))
        .hasSize(12)
        .startsWith(Num.of(11), Num.of(10), Num.of(9));
  }

  @Test
  void aBatchIsOneRequestForEachPartitionAndEach4Megabytes() {
    Store store = store(Limits.EMBEDDED_AZURE);
    assertThat(fill(store, "a", 100, "x".repeat(30_000)).used())
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(totals(0, 1, 1));
    String wide = "語".repeat(30_000);
    assertThat(fill(store, "a", 100, wide).used())
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(totals(0, 3, 3));
    List<Write> writes =
        IntStream.range(0, 50).mapToObj(i -> put(item("pk", "b", "sk", i, "v", wide))).toList();
    assertFails(() -> store.write(Fixtures.transaction(writes), DEFAULTS), ErrorCode.LIMIT, "4 MB");
    List<Write> spread = List.of(put(item("pk", "a", "sk", 1)), put(item("pk", "b", "sk", 1)));
    assertThat(store.write(new WriteRequest.Batch(spread), DEFAULTS).used())
        .usingRecursiveComparison(BY_TOTALS)
        .isEqualTo(totals(0, 2, 2));
    assertFails(
        () -> store.write(Fixtures.transaction(spread), DEFAULTS),
        ErrorCode.LIMIT,
        "one partition");
  }

  @Test
  void anEntityHolds252PropertiesAndAMegabyte() {
    Store store = store(Limits.EMBEDDED_AZURE);
    Item wide = item("pk", "a", "sk", 1);
    Item large = wide;
    for (int i = 0; i < 252; i++) {
      wide = wide.with("p" + i, Bool.TRUE);
      large = i < 15 ? large.with("p" + i, new Text("x".repeat(32_768))) : large;
    }
    for (Item most : List.of(wide, large)) {
      send(store, put(most));
      assertFails(
          () -> send(store, put(most.with("more", new Text("x".repeat(32_768))))),
          ErrorCode.LIMIT,
          most.equals(wide) ? "252" : "1 MB");
    }
  }

  @Test
  void aTransactionsTokenIsRefused() {
    WriteRequest request =
        new WriteRequest.Transaction(List.of(put(item("pk", "a", "sk", 1))), "token");
    assertFails(
        () -> store(Limits.EMBEDDED_AZURE).write(request, DEFAULTS),
        ErrorCode.NOT_SUPPORTED,
        "token");
  }

  @Test
  void eachPartitionKeyAndTheAccountHaveARate() {
    Store store =
        new StoreWithOptions(
            store(Limits.EMBEDDED_AZURE.with(Limit.ACCOUNT_ITEMS_A_SECOND, 2200)),
            new RequestOptions(
                WaitPolicy.ENDLESS, NetworkTimeout.NONE, Throttle.FAIL, Staleness.ANY, null, null));
    IntStream.range(0, 19).forEach(i -> fill(store, "a", 100, i));
    store.read(descending(1, null), DEFAULTS);
    assertFails(() -> fill(store, "a", 1, 0), ErrorCode.THROTTLED, "'a'", "2000 items a second");
    fill(store, "b", 100, 0);
    fill(store, "c", 100, 0);
    assertFails(() -> fill(store, "d", 1, 0), ErrorCode.THROTTLED, "account", "2200");
    store.simulation().orElseThrow().advanceClock(Duration.ofSeconds(1), RequestOptions.DEFAULTS);
    assertThat(fill(store, "a", 100, 0)).isInstanceOf(WriteResult.Applied.class);
  }
}
