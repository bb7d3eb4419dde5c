package dev.partita.store.embedded.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The write buffer against a {@link TreeMap}, on keys that its {@link KeyPrefixes} find hard. */
class WriteBufferTest {
  private static final Item UNKNOWN = Item.of(Map.of("unknown", Num.of(0)));
  private static final byte[] ALPHABET = {0, 1, 127, -128, -1};

  private final TreeMap<byte[], Optional<Item>> model = new TreeMap<>(Arrays::compareUnsigned);
  private WriteBuffer buffer = WriteBuffer.EMPTY;

  /**
   * Few heads, then long stretches in common, keys that begin with others, and zeros at the end.
   */
  private static byte[] anyKey(Random random, int heads) {
    ByteWriter key = new ByteWriter(32).putInt(1).putInt(random.nextInt(heads));
    for (int parts = random.nextInt(6); parts > 0; parts--) {
      byte letter = ALPHABET[random.nextInt(ALPHABET.length)];
      for (int times = random.nextInt(4) == 0 ? 7 : 1; times > 0; times--) {
        key.put(letter);
      }
    }
    return key.toArray();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 40, 5000})
  void itFindsAndWalksWhatASortedMapDoes(int heads) {
    Random random = new Random(heads);
    for (int step = 0; step < 12_000; step++) {
      byte[] key = anyKey(random, heads);
      assertThat(Optional.ofNullable(buffer.get(key, UNKNOWN)))
          .isEqualTo(model.getOrDefault(key, Optional.of(UNKNOWN)));
      if (step % 100 == 0) {
        checkWalk(
            new KeySpan(key, anyKey(random, heads)), random.nextBoolean(), random.nextBoolean());
      } else if (step % 10 == 1) {
        byte[] end =
            Iterables.get(
                model.tailMap(key).keySet(), random.nextInt(step % 1000 == 1 ? 200 : 3), key);
        buffer = buffer.remove(new KeySpan(key, end));
        model.subMap(key, end).clear();
      } else {
        Item item = random.nextInt(3) == 0 ? null : Item.of(Map.of("step", Num.of(step)));
        buffer = buffer.put(key, item);
        model.put(key, Optional.ofNullable(item));
      }
    }
    assertThat(model).hasSizeGreaterThan(1100); // More than two levels hold.
    checkWalk(KeySpan.ALL, false, true);
    assertThat(buffer.remove(KeySpan.ALL).heapBytes()).isZero();
  }

  private void checkWalk(KeySpan span, boolean descending, boolean showDeleted) {
    EntryCursor cursor = buffer.read(span, descending, showDeleted);
    if (!span.isEmpty()) {
      NavigableMap<byte[], Optional<Item>> inside = model.subMap(span.from, true, span.to, false);
      (descending ? inside.descendingMap() : inside)
          .forEach(
              (key, item) -> {
                if (showDeleted || item.isPresent()) {
                  assertThat(cursor.next() && Arrays.equals(cursor.key(), key)).isTrue();
                  assertThat(cursor.isDeleted() ? null : cursor.item()).isSameAs(item.orElse(null));
                }
              });
    }
    assertThat(cursor.next()).isFalse();
  }
}
