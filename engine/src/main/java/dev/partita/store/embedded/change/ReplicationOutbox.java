package dev.partita.store.embedded.change;

import static java.util.Objects.requireNonNull;

import dev.partita.store.embedded.storage.Commit;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The writes to global tables that other regions have yet to get, in the order that they were made.
 * So a write loses to any that its receiver still has waiting here for the same key, and no item
 * needs to carry a time.
 */
public final class ReplicationOutbox {
  private static final StoredQueue QUEUE = new StoredQueue(new KeySpace(6, PartitionOrder.RANGE));

  /** By table, region and key, the number of the last write that is waiting. */
  private static final KeySpace LATEST = new KeySpace(7, PartitionOrder.RANGE);

  private static final String[] FIELDS = {"at", "table", "region", "partition", "sort", "item"};
  private static final String[] NUMBER = {"number"};

  /** What one region made of an item: null if it deleted it. */
  public record Letter(long at, String table, String region, Key key, @Nullable Item item) {}

  private ReplicationOutbox() {}

  public static void post(Commit<?> commit, Letter letter) {
    @Nullable Value[] values = {
      Num.of(letter.at),
      new Text(letter.table),
      new Text(letter.region),
      letter.key.partition(),
      letter.key.sort(),
      RecordFields.of(letter.item)
    };
    QUEUE.append(commit, Item.wrap(FIELDS, values));
    long number = QUEUE.last(commit.contents());
    commit.set(latestKey(letter, letter.region), Item.wrap(NUMBER, new Value[] {Num.of(number)}));
  }

  /** Takes the letters from the front while their times are {@code due}; returns the next time. */
  public static OptionalLong drain(Commit<?> commit, LongPredicate due, Consumer<Letter> deliver) {
    while (true) {
      StoredQueue.Entry first = QUEUE.after(commit.contents(), 0);
      if (first == null) {
        return OptionalLong.empty();
      }
      Item record = first.item();
      long at = RecordFields.number(record, "at");
      if (!due.test(at)) {
        return OptionalLong.of(at);
      }
      Letter letter =
          new Letter(
              at,
              RecordFields.text(record, "table"),
              RecordFields.text(record, "region"),
              RecordFields.key(record),
              RecordFields.item(record, "item"));
      QUEUE.removeFirst(commit, first);
      byte[] latest = latestKey(letter, letter.region);
      if (RecordFields.number(requireNonNull(commit.contents().get(latest)), "number")
          == first.number()) {
        commit.set(latest, null);
      }
      deliver.accept(letter);
    }
  }

  /** Whether {@code region} has written the same item since a letter that is being delivered. */
  public static boolean isOvertaken(Commit<?> commit, Letter letter, String region) {
    return commit.contents().get(latestKey(letter, region)) != null;
  }

  private static byte[] latestKey(Letter letter, String region) {
    return LATEST.key(new Key(new Text(letter.table), new Text(region)), letter.key);
  }
}
