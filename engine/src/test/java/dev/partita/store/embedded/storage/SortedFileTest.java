package dev.partita.store.embedded.storage;

import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.item.Value;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The MapDB calls that storage relies on, against a {@link TreeMap}, over many pages. */
class SortedFileTest {
  private final FileStore fileStore = new FileStore(null, 0, 1);

  private static byte[] keyOf(int number) {
    return new KeySpace(20, PartitionOrder.RANGE).key(key("p", number));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 17, 400})
  void floorHigherAndLowerAgreeWithATreeMap(int blocks) {
    Random random = new Random(blocks);
    NavigableSet<Integer> model = new TreeSet<>();
    SortedFileWriter writer = new SortedFileWriter(SortedFileWriter.pageBytesFor(16_000));
    for (int number = 0; number < 2 * blocks; number += 2) {
      BlockWriter block = new BlockWriter(16);
      block.add(keyOf(number), sized(20 + random.nextInt(15_000), "n", number));
      writer.add(List.of(keyOf(number)), block.finish(), block.weight());
      model.add(number);
    }
    SortedFile file = writer.finish(fileStore);
    for (int probe = -1; probe <= 2 * blocks; probe++) {
      assertThat(numberIn(file.blockFor(keyOf(probe)))).isEqualTo(model.floor(Math.max(0, probe)));
      assertThat(numberIn(file.blockAbove(keyOf(probe)))).isEqualTo(model.higher(probe));
      assertThat(numberIn(file.blockBelow(keyOf(probe)))).isEqualTo(model.lower(probe));
    }
  }

  /** The lengths are those that the first release wrote. A block of deletions ends in zeros. */
  @ParameterizedTest
  @CsvSource({"1, 125", "2, 184", "5000, 304779"})
  void theTableEndsWithItsLastBlock(int blocks, int tableBytes) {
    SortedFileWriter writer = new SortedFileWriter(SortedFileWriter.pageBytesFor(100));
    for (int number = 0; number < blocks; number++) {
      BlockWriter block = new BlockWriter(16);
      block.add(keyOf(number), null);
      writer.add(List.of(keyOf(number)), block.finish(), block.weight());
    }
    SortedFile file = writer.finish(fileStore);

    assertThat(file.summary.tableBytes()).isEqualTo(tableBytes);
    assertThat(file.blockFor(keyOf(blocks)).key(0)).isEqualTo(keyOf(blocks - 1));
  }

  private static Integer numberIn(Block block) {
    return block == null ? null : (int) ((Num) block.item(0).get("n")).longValue();
  }

  @Test
  void theFilterPassesEveryKeyAndFewOthers() {
    WriteBuffer buffer = WriteBuffer.EMPTY;
    for (int number = 0; number < 20_000; number += 2) {
      buffer = buffer.put(keyOf(number), item("n", number));
    }
    try (SortedRunWriter writer = new SortedRunWriter(fileStore, 100_000)) {
      for (EntryCursor cursor = buffer.read(KeySpan.ALL, false, true); cursor.next(); ) {
        writer.add(cursor);
      }
      SortedRuns runs = writer.finish();
      assertThat(runs.files()).hasSizeGreaterThan(1);
      assertThat(IntStream.range(0, 10_000)).allMatch(half -> runs.mayHold(keyOf(2 * half)));
      assertThat(
              IntStream.range(0, 10_000).filter(half -> runs.mayHold(keyOf(2 * half + 1))).count())
          .isLessThan(150);
    }
  }

  @Test
  void decodedItemsKeepTheirPositionsAndShareTheirNames() {
    BlockWriter writer = new BlockWriter(16);
    writer.add(
        keyOf(1),
        Item.wrap(new String[] {"z", "gap", "a"}, new Value[] {Num.of(1), null, Bool.TRUE}));
    byte[] bytes = writer.finish();
    Item item = new Block(bytes).item(0);
    assertThat(item.valueAt(1)).isNull();
    assertThat(item.valueAt(2)).isEqualTo(Bool.TRUE);
    assertThat(item.nameAt(1))
        .isSameAs(new Block(bytes.clone()).item(0).nameAt(1))
        .isEqualTo("gap");
  }
}
