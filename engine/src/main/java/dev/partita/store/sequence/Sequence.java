package dev.partita.store.sequence;

import com.google.common.collect.ImmutableMap;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Bool;
import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.item.Text;
import dev.partita.store.item.Value;
import java.math.BigInteger;

/**
 * A sequence's counter item: its options, and where it stands.
 *
 * @param used whether {@code value} has been given. If not, it is the next.
 */
public record Sequence(SequenceDef def, long value, boolean used) {
  public Sequence {
    if (value < def.min() || value > def.max()) {
      throw ErrorCode.OUT_OF_RANGE.error(
          "Sequence %s runs between %d and %d, so it cannot stand at %d. Set it to a value in that range."
              .formatted(def.name(), def.min(), def.max(), value));
    }
  }

  /** Reserves up to {@code size} values. A block ends where the range does, even in a cycle. */
  public SequenceBlock reserve(long size) {
    long first = next();
    long steps = stepsLeft(first).min(BigInteger.valueOf(size - 1)).longValue();
    return new SequenceBlock(first, new Sequence(def, first + steps * def.step(), true));
  }

  private long next() {
    if (!used) {
      return value;
    } else if (stepsLeft(value).signum() > 0) {
      return value + def.step();
    } else if (def.cycles()) {
      return def.step() > 0 ? def.min() : def.max();
    }
    throw ErrorCode.SEQUENCE_EXHAUSTED.error(
        "Sequence %s has given its last value, %d. Widen its range with ALTER SEQUENCE, or RESTART it."
            .formatted(def.name(), value));
  }

  private BigInteger stepsLeft(long from) {
    return BigInteger.valueOf(def.step() > 0 ? def.max() : def.min())
        .subtract(BigInteger.valueOf(from))
        .divide(BigInteger.valueOf(def.step()));
  }

  /** The stored form, which every store shares. */
  public Item toItem() {
    return Item.of(
        ImmutableMap.<String, Value>builder()
            .put("name", new Text(def.name()))
            .put("type", new Text(def.type()))
            .put("start", Num.of(def.start()))
            .put("step", Num.of(def.step()))
            .put("min", Num.of(def.min()))
            .put("max", Num.of(def.max()))
            .put("cycles", Bool.of(def.cycles()))
            .put("cache", Num.of(def.cache()))
            .put("value", Num.of(value))
            .put("used", Bool.of(used))
            .buildOrThrow());
  }

  public static Sequence of(Item item) {
    return new Sequence(
        new SequenceDef(
            field(item, "name", Text.class).value(),
            field(item, "type", Text.class).value(),
            number(item, "start"),
            number(item, "step"),
            number(item, "min"),
            number(item, "max"),
            Bool.TRUE.equals(field(item, "cycles", Bool.class)),
            number(item, "cache")),
        number(item, "value"),
        Bool.TRUE.equals(field(item, "used", Bool.class)));
  }

  private static long number(Item item, String name) {
    return field(item, name, Num.class).decimal().longValueExact();
  }

  private static <T> T field(Item item, String name, Class<T> type) {
    Value found = item.get(name);
    if (found == null || !type.isInstance(found)) {
      throw ErrorCode.DAMAGED.error(
          "The stored item of sequence %s has no %s. Restore it or delete it."
              .formatted(item.get("name"), name));
    }
    return type.cast(found);
  }

  public Sequence withName(String name) {
    return new Sequence(
        new SequenceDef(
            name,
            def.type(),
            def.start(),
            def.step(),
            def.min(),
            def.max(),
            def.cycles(),
            def.cache()),
        value,
        used);
  }
}
