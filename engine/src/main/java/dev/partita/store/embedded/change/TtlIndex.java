package dev.partita.store.embedded.change;

import dev.partita.store.embedded.storage.Commit;
import dev.partita.store.embedded.storage.KeySpace;
import dev.partita.store.embedded.storage.PartitionOrder;
import dev.partita.store.item.Item;
import dev.partita.store.item.Key;
import dev.partita.store.item.Num;
import dev.partita.store.item.Value;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The keys of a table's items in the order that they expire, so that a sweep reads no others. */
public record TtlIndex(KeySpace space, String attribute) {
  /** A time this long before its write is taken for a mistake, and ignored. */
  private static final long FIVE_YEARS_MILLIS = TimeUnit.DAYS.toMillis(5 * 365 + 1);

  private static final String[] FIELDS = {"partition", "sort"};

  public static TtlIndex in(int space, String attribute) {
    return new TtlIndex(new KeySpace(space, PartitionOrder.RANGE), attribute);
  }

  public void update(
      Commit<?> commit, long now, Key key, @Nullable Item before, @Nullable Item after) {
    Num old = expiry(before);
    Num time = expiry(after);
    if (Objects.equals(old, time)) {
      return;
    }
    if (old != null) {
      commit.set(keyOf(old, key), null);
    }
    if (time != null && time.compareTo(seconds(now - FIVE_YEARS_MILLIS)) > 0) {
      commit.set(keyOf(time, key), Item.wrap(FIELDS, new Value[] {key.partition(), key.sort()}));
    }
  }

  /** Hands over each key that expired before {@code time}. The action may delete its item. */
  public void forEachDue(Commit<?> commit, long time, Consumer<Key> action) {
    commit.forEach(
        space.all().before(space.key(new Key(seconds(time), null))),
        entry -> action.accept(RecordFields.key(entry)));
  }

  private @Nullable Num expiry(@Nullable Item item) {
    return item != null && item.get(attribute) instanceof Num time ? time : null;
  }

  private byte[] keyOf(Num time, Key key) {
    return space.key(new Key(time, null), key);
  }

  private static Num seconds(long millis) {
    return Num.of(BigDecimal.valueOf(millis, 3));
  }
}
