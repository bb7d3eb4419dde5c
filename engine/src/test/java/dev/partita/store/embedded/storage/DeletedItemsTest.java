package dev.partita.store.embedded.storage;

import static dev.partita.store.Fixtures.item;
import static dev.partita.store.Fixtures.key;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.partita.store.item.Item;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Text;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads over long stretches of deleted items, which no merge has yet removed. */
class DeletedItemsTest {
  private static final KeySpace SPACE = new KeySpace(20, PartitionOrder.HASH);
  private static final KeySpan QUEUE = SPACE.partition(new Text("q"), KeyRange.ALL);

  /** The waste that starts a merge is a share of the file size, so none starts here. */
  private final Storage<String> storage =
      Storage.inMemory(new StorageSettings(PartitionOrder.HASH, 1 << 26, 1 << 30), "");

  @AfterEach
  void close() {
    storage.close();
  }

  private static byte[] stored(int number) {
    return SPACE.key(key("q", number));
  }

  private void fill(int count) {
    storage.write(
        false,
        commit -> {
          IntStream.range(0, count).forEach(i -> commit.set(stored(i), item("n", i)));
          return commit.flush();
        });
  }

  /** Allocation stands for work: each entry that is stepped over has its key copied. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void takingTheLastItemsOfAQueueCostsAboutWhatTakingTheFirstDid(boolean descending) {
    fill(8000);
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] allocated = new long[8];
    for (int taken = 0; taken < 8000; taken++) {
      long before = thread.getCurrentThreadAllocatedBytes();
      int number = descending ? 7999 - taken : taken;
      try (Snapshot<String> snapshot = storage.snapshot()) {
        EntryCursor cursor = snapshot.contents().read(QUEUE, descending);
        assertThat(cursor.next() ? cursor.item() : null).isEqualTo(item("n", number));
      }
      allocated[taken / 1000] += thread.getCurrentThreadAllocatedBytes() - before;
      storage.write(false, commit -> commit.set(stored(number), null));
      if (taken == 3000) {
        storage.write(false, Commit::flush);
      }
    }
    // The second run doubles it. Stepping over every mark would make it fifteen times as much.
    assertThat(allocated[7]).isLessThan(4 * allocated[0]);
  }

  @Test
  void jumpsMissNothingInOldSnapshotsNewOnesOrACommitThatIsDiscarded() {
    record Seen(Snapshot<String> snapshot, NavigableMap<Integer, Item> model) {}
    Random random = new Random(5);
    fill(3000);
    NavigableMap<Integer, Item> model = new TreeMap<>();
    IntStream.range(0, 3000).forEach(i -> model.put(i, item("n", i)));
    List<Seen> seen = new ArrayList<>();
    for (int round = 0; round < 250; round++) {
      int from = random.nextInt(3000);
      Item item = random.nextInt(3) == 0 ? item("round", round) : null;
      int to = from + 1 + random.nextInt(item == null ? 200 : 3);
      boolean kept = random.nextInt(4) > 0;
      NavigableMap<Integer, Item> changed = kept ? model : new TreeMap<>(model);
      storage.write(
          false,
          commit -> {
            for (int i = from; i < to; i++) {
              commit.set(stored(i), item);
              changed.compute(i, (number, old) -> item);
            }
            compare(commit.contents(), changed, random);
            if (!kept) {
              commit.discard();
            }
            return true;
          });
      if (round % 100 == 99) {
        storage.write(false, Commit::flush);
      }
      seen.add(new Seen(storage.snapshot(), new TreeMap<>(model)));
      for (Seen each : List.of(seen.get(round), seen.get(random.nextInt(seen.size())))) {
        compare(each.snapshot.contents(), each.model, random);
      }
    }
  }

  private static void compare(Contents contents, NavigableMap<Integer, Item> model, Random random) {
    int from = random.nextInt(3000);
    int to = from + 2 + random.nextInt(2000);
    boolean descending = random.nextBoolean();
    List<Item> items = new ArrayList<>();
    for (EntryCursor cursor = contents.read(new KeySpan(stored(from), stored(to)), descending);
        cursor.next(); ) {
      items.add(cursor.item());
    }
    NavigableMap<Integer, Item> part = model.subMap(from, true, to, false);
    assertThat(items).isEqualTo(List.copyOf((descending ? part.descendingMap() : part).values()));
  }
}
