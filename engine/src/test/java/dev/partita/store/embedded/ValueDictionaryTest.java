package dev.partita.store.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ValueDictionaryTest {
  private static Item item(int number) {
    return Item.of(
        Map.of(
            "day",
            new Text("day " + number % 7),
            "id",
            Num.of(number),
            "name",
            new Text("n" + number % 5000)));
  }

  private static List<Item> shared(long heapBytes) {
    ValueDictionary dictionary = new ValueDictionary(heapBytes);
    return IntStream.range(0, 7000).mapToObj(i -> dictionary.share(item(i), "id")).toList();
  }

  @Test
  void valuesThatRepeatAreHeldOnceAndCountedOnce() {
    List<Item> items = shared(1L << 30);
    Item last = items.get(6999);
    assertThat(items).isEqualTo(IntStream.range(0, 7000).mapToObj(i -> item(i)).toList());
    assertThat(last.bare("day", 0)).isSameAs(items.get(6992).bare("day", 0));
    assertThat(last.ownHeapBytes()).isLessThan(item(6999).ownHeapBytes());
    assertThat(last.heapBytes()).isEqualTo(item(6999).heapBytes());
  }

  @Test
  void anAttributeWithManyValuesIsGivenUp() {
    List<Item> items = shared(1L << 30);
    assertThat(items.get(6999).bare("name", 0))
        .isEqualTo(items.get(1999).bare("name", 0))
        .isNotSameAs(items.get(1999).bare("name", 0));
  }

  @Test
  void aPartitionKeyStaysWithItsItem() {
    ValueDictionary dictionary = new ValueDictionary(1L << 30);
    List<Item> items =
        IntStream.range(0, 7000).mapToObj(i -> dictionary.share(item(i), "day")).toList();
    assertThat(items.get(6999).bare("day", 0)).isNotSameAs(items.get(6992).bare("day", 0));
  }

  @Test
  void oneWithNoRoomSharesNothing() {
    List<Item> items = shared(0);
    assertThat(items.get(6999).bare("day", 0)).isNotSameAs(items.get(6992).bare("day", 0));
  }

  @Test
  void whatIsMadeFromASharedItemCountsInFull() {
    Item alias = item(1).alias();
    assertThat(alias.ownHeapBytes()).isLessThan(item(1).ownHeapBytes() / 2);
    assertThat(alias.with("id", Num.of(1)).ownHeapBytes()).isEqualTo(item(1).ownHeapBytes());
  }
}
