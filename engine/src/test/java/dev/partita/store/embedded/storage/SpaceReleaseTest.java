package dev.partita.store.embedded.storage;

import static dev.partita.store.Fixtures.key;
import static dev.partita.store.Fixtures.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is replaced, deleted or dropped stops taking room. */
class SpaceReleaseTest {
  private static final KeySpace SPACE = new KeySpace(20, PartitionOrder.HASH);

  private static void set(Storage<String> storage, int number, Item item) {
    storage.write(false, commit -> commit.set(SPACE.key(key("p" + number % 7, number)), item));
  }

  private static long bufferBytes(Storage<String> storage) {
    try (Snapshot<String> snapshot = storage.snapshot()) {
      return snapshot.contents().buffer.heapBytes();
    }
  }

  @Test
  void churnLeavesNothingInTheBuffer() {
    Storage<String> storage = Storage.inMemory(StorageSettings.forMemory(), "");
    Item item = sized(100, "pk", "p");
    for (int i = 0; i < 50_000; i++) {
      set(storage, i, item);
      set(storage, i, item.with("v", Num.of(i)));
      set(storage, i - 100, null);
    }
    assertThat(bufferBytes(storage)).isBetween(100 * 100L, 100 * 400L);
    storage.write(false, commit -> drop(commit));
    assertThat(bufferBytes(storage)).isZero();
  }

  @Test
  void writersMergeWhereNoThreadCanStart() {
    ThreadLocal<Boolean> refusing =
        new InheritableThreadLocal<>() {
          @Override
          protected Boolean childValue(Boolean parent) {
            throw new SecurityException("no threads");
          }
        };
    Storage<String> storage =
        Storage.inMemory(new StorageSettings(PartitionOrder.HASH, 1 << 12, 1 << 16), "");
    refusing.set(true);
    try {
      IntStream.range(0, 200).forEach(i -> set(storage, i % 20, sized(1000, "n", i)));
    } finally {
      refusing.remove();
    }
    try (Snapshot<String> last = storage.snapshot()) {
      assertThat(last.contents().get(SPACE.key(key("p5", 19)))).isEqualTo(sized(1000, "n", 199));
      assertThat(last.contents().runs.list).hasSizeBetween(1, 12);
    }
  }

  private static boolean drop(Commit<String> commit) {
    commit.drop(SPACE.id());
    return true;
  }

  @ParameterizedTest
  @ValueSource(strings = {"update", "delete", "drop"})
  void filesShrinkToTheLiveData(String how, @TempDir java.nio.file.Path dir) {
    Storage<String> storage =
        Storage.open(
            LocalDisk.at(dir),
            new StorageSettings(PartitionOrder.HASH, 1 << 19, 1 << 19),
            (contents, order) -> "");
    int rounds = how.equals("update") ? 6 : 1;
    for (int i = 0; i < 3000 * rounds; i++) {
      set(storage, i % 3000, sized(1000, "n", i));
    }
    if (how.equals("delete")) {
      IntStream.range(0, 3000).forEach(i -> set(storage, i, null));
    } else if (how.equals("drop")) {
      storage.write(false, SpaceReleaseTest::drop);
    }
    storage.awaitMerges(Duration.ofMinutes(1));
    storage.close();
    assertThat(Stream.of(dir.toFile().listFiles()).mapToLong(java.io.File::length).sum())
        .isLessThan(how.equals("update") ? 2 * 3000 * 1000 : 300_000);
  }
}
