package dev.partita.store.embedded;

import static dev.partita.store.Fixtures.PK_SK;
import static dev.partita.store.Fixtures.assertFails;
import static dev.partita.store.Fixtures.global;
import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.items;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.load;
import static dev.partita.store.Fixtures.pages;
import static dev.partita.store.Fixtures.scan;
import static dev.partita.store.Fixtures.table;
import static dev.partita.store.RequestOptions.DEFAULTS;
import static dev.partita.store.embedded.Databases.memory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Store;
import dev.partita.store.capacity.Consistency;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Item;
import dev.partita.store.item.Path;
import dev.partita.store.limit.Limits;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Page;
import dev.partita.store.request.Read;
import dev.partita.store.request.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parts of a read that narrow it: a scan's segment, a filter and a list of attributes. */
class SegmentsAndSelectionsTest {
  private final Store store = memory(table(PK_SK, global("g", null)));

  /** Three items under each of 200 partition keys. Every other one has {@code g}. */
  @BeforeEach
  void fill() {
    load(
        store,
        IntStream.range(0, 600)
            .mapToObj(
                i ->
                    i % 2 == 0
                        ? item("pk", "p" + i / 3, "sk", i, "g", "g" + i)
                        : item("pk", "p" + i / 3, "sk", i)));
  }

  private static Read segment(String index, int number, int count, Item after) {
    return new Read.Scan(
        "t", index, 7, after, Consistency.EVENTUAL, Selection.ALL, new Read.Segment(number, count));
  }

  @ParameterizedTest
  @CsvSource({",1", ",2", ",7", ",1000", "g,3", "g,8"})
  void theSegmentsInTurnAreTheWholeScan(String index, int count) {
    List<Item> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int number = i;
      List<Item> part = items(pages(store, after -> segment(index, number, count, after)));
      assertThat(part).hasSizeLessThan(20 + 900 / count);
      all.addAll(part);
    }
    assertThat(all).hasSize(index == null ? 600 : 300).isEqualTo(scan(store, index));
  }

  @ParameterizedTest
  @CsvSource({"-1,4", "4,4", "0,0", "0,1000001"})
  void aSegmentMustBeOneOfItsCount(int number, int count) {
    assertFails(
        () -> store.read(segment(null, number, count, null), DEFAULTS),
        ErrorCode.BAD_VALUE,
        "no segment");
  }

  @Test
  void aContinuationBelongsToItsSegment() {
    Item after = store.read(segment(null, 1, 3, null), DEFAULTS).resumeAfter();
    assertFails(
        () -> store.read(segment(null, 0, 3, after), DEFAULTS),
        ErrorCode.BAD_VALUE,
        "continuation");
    assertFails(
        () -> store.read(segment(null, 2, 3, after), DEFAULTS),
        ErrorCode.BAD_VALUE,
        "continuation");
  }

  @Test
  void azureRefusesSegments() {
    Store azure = memory(Limits.EMBEDDED_AZURE, table(PK_SK));
    assertFails(
        () -> azure.read(segment(null, 0, 2, null), DEFAULTS), ErrorCode.NOT_SUPPORTED, "segments");
  }

  @Test
  void aSelectionSavesTransferButNoCapacity() {
    Selection some = new Selection(new Condition.Exists(Path.of("g")), Set.of("pk", "sk"));
    Page whole = store.read(new Read.Scan("t", null, 100, null, Consistency.STRONG), DEFAULTS);
    Page page =
        store.read(
            new Read.Scan("t", null, 100, null, Consistency.STRONG, some, Read.Segment.WHOLE),
            DEFAULTS);

    assertThat(page.items())
        .hasSizeBetween(1, 99)
        .isEqualTo(
            whole.items().stream()
                .filter(item -> item.get("g") != null)
                .map(item -> item.select(PK_SK::has))
                .toList());
    assertThat(page.itemsRead()).isEqualTo(100);
    assertThat(page.resumeAfter()).isEqualTo(whole.resumeAfter());
    assertThat(page.used()).isEqualTo(whole.used());
    assertThat(
            store.read(new Read.Get("t", key("p0", 0), Consistency.STRONG, some), DEFAULTS).items())
        .containsExactly(item("pk", "p0", "sk", 0));
  }
}
