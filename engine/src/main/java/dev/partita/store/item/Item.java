package dev.partita.store.item;

import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Named values: what the store keeps for one key. Immutable; equality ignores their order. */
public final class Item {
  /** What a store knows of an item that it has read, beyond its values. */
  public interface Origin {
    /** Whether the store holds this attribute's text as a time. */
    default boolean isTime(String attribute) {
      return false;
    }

    /** The store's own name for this version of the item, where it has one. */
    default @Nullable String etag() {
      return null;
    }

    /** The attributes that the store keeps beside the item's own, such as Azure's Timestamp. */
    default Map<String, Value> systemAttributes() {
      return Map.of();
    }

    /** The store's name for an attribute's type, if its value does not show that. */
    default @Nullable String typeName(String attribute) {
      return null;
    }

    /** Whether the store holds this attribute's text as a UUID. */
    default boolean isUuid(String attribute) {
      return false;
    }
  }

  /** The values of an item that are still as a store keeps them, each decoded when it is read. */
  public interface Encoded {
    /** The value at a position, in the form of {@link Item#bare}. */
    @Nullable Object bare(int position);

    int heapBytes();
  }

  /** Finds an equal value that is on the heap already. */
  public interface Dictionary {
    /** Null if it knows of none. Both are in the form of {@link Item#bare}. */
    @Nullable Object equalTo(String name, Object bare);
  }

  private static final int ITEM_BYTES = 40;
  private static final Object[] NO_VALUES = {};

  private final String[] names;

  /**
   * Each value, but a {@link Text} as its String and a {@link Num} as a Long or a BigDecimal. A
   * reader then has less to fetch from memory and nothing to allocate. Empty if it is encoded.
   */
  private final @Nullable Object[] bare;

  private final @Nullable Encoded encoded;
  private final int size;

  /** About what the values take on the heap beyond their size. */
  private final int overhead;

  /** The part of {@link #heapBytes} that another stored item answers for. */
  private final int sharedBytes;

  private final @Nullable Origin origin;

  private Item(
      String[] names,
      @Nullable Object[] bare,
      @Nullable Encoded encoded,
      int size,
      long overhead,
      int sharedBytes,
      @Nullable Origin origin) {
    this.names = names;
    this.bare = bare;
    this.encoded = encoded;
    this.size = size;
    this.overhead = Ints.saturatedCast(overhead);
    this.sharedBytes = sharedBytes;
    this.origin = origin;
  }

  public static Item of(Map<String, ? extends Value> attributes) {
    return wrap(
        attributes.keySet().toArray(String[]::new), attributes.values().toArray(Value[]::new));
  }

  /**
   * An item over these names, which nobody may change afterwards. A null value is an absent
   * attribute, so all the items of a table can share one array of distinct names.
   */
  public static Item wrap(String[] names, @Nullable Value[] values) {
    @Nullable Object[] bare = new Object[names.length];
    int size = 0;
    long overhead = 0;
    for (int i = 0; i < names.length; i++) {
      Value value = values[i];
      if (value != null) {
        int bytes = value.size();
        bare[i] = stripped(value);
        size += Text.sizeOf(names[i]) + bytes;
        overhead += overheadOf(bare[i], bytes);
      }
    }
    return new Item(names, bare, null, size, overhead, 0, null);
  }

  /** As {@link #wrap}, for a stored item. Each {@linkplain #bare value} is asked for in turn. */
  public static Item decode(String[] names, IntFunction<@Nullable Object> values, int size) {
    @Nullable Object[] bare = new Object[names.length];
    long overhead = 0;
    for (int i = 0; i < bare.length; i++) {
      bare[i] = values.apply(i);
      overhead += overheadOf(bare[i]);
    }
    return new Item(names, bare, null, size, overhead, 0, null);
  }

  /** The same, for a reader that may want only a few of the values. */
  public static Item restore(String[] names, Encoded values, int size) {
    return new Item(names, NO_VALUES, values, size, 0, 0, null);
  }

  private static int sizeOf(String name, @Nullable Value value) {
    return value == null ? 0 : Text.sizeOf(name) + value.size();
  }

  private static long overheadOf(@Nullable Object bare) {
    return bare == null ? 0 : overheadOf(bare, bare instanceof Value value ? value.size() : 0);
  }

  private static long overheadOf(@Nullable Object bare, int size) {
    boolean nested =
        bare instanceof MapValue || bare instanceof ListValue || bare instanceof SetValue;
    return bare instanceof Long ? 16 : 40 + (nested ? 12L * size : 0);
  }

  /** A value in the form of {@link #bare}. */
  public static @Nullable Object stripped(@Nullable Value value) {
    if (value instanceof Text text) {
      return text.value();
    } else if (value instanceof Num number) {
      return number.isLong() ? (Object) number.longValue() : number.decimal();
    }
    return value;
  }

  private static @Nullable Value dressed(@Nullable Object bare) {
    if (bare instanceof String text) {
      return new Text(text);
    } else if (bare instanceof BigDecimal decimal) {
      return Num.ofStored(decimal);
    }
    return bare instanceof Long whole ? Num.of(whole) : (Value) bare;
  }

  /** Passes to the items that {@link #with} and {@link #select} make. Equality ignores it. */
  public @Nullable Origin origin() {
    return origin;
  }

  public Item from(@Nullable Origin newOrigin) {
    return new Item(names, bare, encoded, size, overhead, 0, newOrigin);
  }

  public @Nullable Value get(String name) {
    int at = positionOf(name);
    return at < 0 ? null : valueAt(at);
  }

  /** What a name means to a statement: the item's own attribute, or else the store's. */
  public @Nullable Value getOrSystem(String name) {
    Value own = get(name);
    return own != null || origin == null ? own : origin.systemAttributes().get(name);
  }

  /** As {@link #get(String)}, and quicker when the attribute is at position {@code likely}. */
  public @Nullable Value get(String name, int likely) {
    return dressed(bare(name, likely));
  }

  /**
   * The same, but text is a String, a whole number that fits is a Long, and any other number is a
   * BigDecimal without trailing zeros.
   */
  public @Nullable Object bare(String name, int likely) {
    int at = likely < names.length && names[likely].equals(name) ? likely : positionOf(name);
    return at < 0 ? null : bareAt(at);
  }

  /** The value at a position, in the form of {@link #bare}. */
  public @Nullable Object bareAt(int position) {
    return encoded == null ? bare[position] : encoded.bare(position);
  }

  /**
   * Has the processor fetch the list of its values. The answer means nothing, but the caller must
   * keep it, or the compiler would drop the call.
   */
  public int prefetch() {
    return (bare.length == 0 || bare[bare.length - 1] == null) ? 0 : 1;
  }

  private Item decoded() {
    return encoded == null ? this : decode(names, this::bareAt, size).from(origin);
  }

  private int positionOf(String name) {
    for (int i = 0; i < names.length; i++) {
      if (names[i].equals(name)) {
        return i;
      }
    }
    return -1;
  }

  /** The number of positions, those of absent attributes included. */
  public int width() {
    return names.length;
  }

  public String nameAt(int position) {
    return names[position];
  }

  public @Nullable Value valueAt(int position) {
    return dressed(bareAt(position));
  }

  /** Whether the two have the same names at the same positions. */
  public boolean hasNamesOf(Item other) {
    return Arrays.equals(names, other.names);
  }

  /** This item with one attribute set, or removed when {@code value} is null. */
  public Item with(String name, @Nullable Value value) {
    if (encoded != null) {
      return decoded().with(name, value);
    }
    int at = positionOf(name);
    Value old = at < 0 ? null : valueAt(at);
    String[] newNames = names;
    if (at < 0) {
      if (value == null) {
        return this;
      }
      if (isMostlyAbsent()) {
        return of(toMap()).from(origin).with(name, value);
      }
      at = names.length;
      newNames = Arrays.copyOf(names, at + 1);
      newNames[at] = name;
    }
    @Nullable Object[] changed = Arrays.copyOf(bare, newNames.length);
    changed[at] = stripped(value);
    return new Item(
        newNames,
        changed,
        null,
        size - sizeOf(name, old) + sizeOf(name, value),
        overhead - (old == null ? 0 : overheadOf(bare[at])) + overheadOf(changed[at]),
        0,
        origin);
  }

  /** Removed attributes keep their positions, which must not pile up as names come and go. */
  private boolean isMostlyAbsent() {
    return names.length >= 64
        && Collections.frequency(Arrays.asList(bare), null) > names.length / 2;
  }

  /** The attributes whose names pass {@code keep}. */
  public Item select(Predicate<String> keep) {
    @Nullable Value[] kept = new Value[names.length];
    for (int i = 0; i < names.length; i++) {
      kept[i] = keep.test(names[i]) ? valueAt(i) : null;
    }
    return wrap(names, kept).from(origin);
  }

  public void forEach(BiConsumer<String, Value> action) {
    for (int i = 0; i < names.length; i++) {
      Value value = valueAt(i);
      if (value != null) {
        action.accept(names[i], value);
      }
    }
  }

  public Map<String, Value> toMap() {
    Map<String, Value> map = new LinkedHashMap<>();
    forEach(map::put);
    return map;
  }

  /** The bytes that limits and prices count: every name and every value. */
  public int size() {
    return size;
  }

  /** A rough measure of the heap that this item takes, for whoever must bound a buffer of them. */
  public int heapBytes() {
    return Ints.saturatedCast(
        ITEM_BYTES
            + (encoded != null ? encoded.heapBytes() : 16 + 8L * names.length + size + overhead));
  }

  /** The same, less what it shares with items that were stored before it. */
  public int ownHeapBytes() {
    return heapBytes() - sharedBytes;
  }

  /** This item, for a store to keep a second time, as an index that projects everything does. */
  public Item alias() {
    return new Item(names, bare, encoded, size, overhead, heapBytes() - ITEM_BYTES, origin);
  }

  /** An equal item, which holds the dictionary's values in place of its own. */
  public Item sharing(Dictionary dictionary) {
    if (encoded != null) {
      return this;
    }
    @Nullable Object[] values = null;
    int shared = 0;
    for (int i = 0; i < bare.length; i++) {
      Object known = bare[i] == null ? null : dictionary.equalTo(names[i], bare[i]);
      if (known != null) {
        values = values == null ? bare.clone() : values;
        values[i] = known;
        shared += (int) overheadOf(known);
      }
    }
    return values == null ? this : new Item(names, values, null, size, overhead, shared, origin);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Item that
        && size == that.size
        && (hasNamesOf(that)
            ? Arrays.equals(decoded().bare, that.decoded().bare)
            : toMap().equals(that.toMap()));
  }

  @Override
  public int hashCode() {
    return toMap().hashCode();
  }

  @Override
  public String toString() {
    return toMap().toString();
  }
}
