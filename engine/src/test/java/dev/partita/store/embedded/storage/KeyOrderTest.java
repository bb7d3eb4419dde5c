package dev.partita.store.embedded.storage;

import static dev.partita.store.Fixtures.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.Generated;
import dev.partita.store.item.Binary;
import dev.partita.store.item.Key;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

/** Stored keys, compared as bytes, are in the order of their values. */
class KeyOrderTest {
  private static final KeySpace SPACE = new KeySpace(20, PartitionOrder.RANGE);

  @Provide
  Arbitrary<List<Scalar>> fourOfAKind() {
    Arbitrary<Scalar> texts =
        Arbitraries.of("\0", "\1", "a", "é", "\uFFFF", "\uD83D\uDE00")
            .list()
            .ofMaxSize(3)
            .map(parts -> new Text(String.join("", parts)));
    Arbitrary<Scalar> binaries =
        Arbitraries.of((byte) 0, (byte) 1, (byte) 127, (byte) -128, (byte) -1)
            .array(byte[].class)
            .ofMaxSize(3)
            .map(Binary::of);
    Arbitrary<Scalar> numbers = Generated.numbers();
    return Arbitraries.oneOf(
        texts.list().ofSize(4), binaries.list().ofSize(4), numbers.list().ofSize(4));
  }

  @Property(seed = "1", tries = 5000)
  void keysKeepTheirOrder(@ForAll("fourOfAKind") List<Scalar> values) {
    Key a = new Key(values.get(0), values.get(1));
    for (Key b :
        List.of(new Key(values.get(2), values.get(3)), new Key(values.get(0), values.get(3)))) {
      assertThat(Integer.signum(Arrays.compareUnsigned(SPACE.key(a), SPACE.key(b))))
          .isEqualTo(Integer.signum(a.compareTo(b)));
    }
  }

  @Property(seed = "2", tries = 5000)
  void aSpanHoldsJustTheIndexEntriesInItsRange(
      @ForAll("fourOfAKind") List<Scalar> values,
      @ForAll boolean withLow,
      @ForAll boolean withHigh) {
    KeySpace hashed = new KeySpace(20, PartitionOrder.HASH);
    KeyRange range = new KeyRange(values.get(1), withLow, values.get(2), withHigh);
    KeySpan span = hashed.partition(values.get(0), range);
    for (Scalar partition : values) {
      for (Scalar sort : values) {
        byte[] key = hashed.key(new Key(partition, sort), new Key(values.get(3), null));
        assertThat(
                Arrays.compareUnsigned(span.from, key) <= 0
                    && Arrays.compareUnsigned(key, span.to) < 0)
            .isEqualTo(partition.equals(values.get(0)) && range.contains(sort));
      }
    }
  }

  /** Whole numbers take a shorter way to their bytes than those with a fraction. */
  @Property(seed = "3", tries = 2000)
  void aWholeNumberHasTheDigitsOfItsFractions(@ForAll @LongRange(min = 1) long whole) {
    byte[] key = SPACE.key(new Key(Num.of(whole), null));
    byte[] fraction = SPACE.key(new Key(Num.of(BigDecimal.valueOf(whole, 30)), null));
    int exponent = KeySpace.HEAD_BYTES + 1;
    fraction[exponent] = (byte) (fraction[exponent] + 30);
    assertThat(key).isEqualTo(fraction);
  }

  @Test
  void neighbouringKeysSpreadEvenlyOverTheHashes() {
    KeySpace hashed = new KeySpace(20, PartitionOrder.HASH);
    int[] counts = new int[8];
    for (int i = 0; i < 8000; i++) {
      counts[(int) (KeySpace.hashOf(hashed.key(new Key(Num.of(i), null))) >>> 29)]++;
    }
    assertThat(IntStream.of(counts)).allMatch(count -> count > 880 && count < 1120);
  }

  /** Stored files depend on these bytes; docs/file-format.md shows the same example. */
  @Test
  void theBytesOfAKeyNeverChange() {
    byte[] key = new KeySpace(16, PartitionOrder.HASH).key(key("ann", 123));
    assertThat(HexFormat.of().formatHex(key)).isEqualTo("000000100f7cfb5a616e6e000103840d1f00");
  }
}
