package dev.partita.sql.bounds;

import com.google.common.collect.Iterators;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A hash table, in the order of first sight, whose keys count against the memory budget. What a key
 * leads to is reported to the same reservation by whoever makes it.
 */
public final class RowTable<V> {
  private final Reservation memory;
  private Map<@Nullable Object, V> entries = new LinkedHashMap<>();

  public RowTable(Reservation memory) {
    this.memory = memory;
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  public @Nullable V get(@Nullable Object key) {
    return entries.get(key);
  }

  /** Whether the key is new. Fails with 54000 if the budget has no room. */
  public boolean put(@Nullable Object key, V value) {
    boolean added = entries.put(key, value) == null;
    if (added) {
      memory.addValue(key, HeapSize.MAP_ENTRY);
    }
    return added;
  }

  /** The key's value, which is made if the key is new, and then takes {@code valueBytes}. */
  public V getOrAdd(@Nullable Object key, long valueBytes, Supplier<V> make) {
    V value = entries.get(key);
    if (value == null) {
      memory.addValue(key, HeapSize.MAP_ENTRY + valueBytes);
      value = make.get();
      entries.put(key, value);
    }
    return value;
  }

  public Iterable<V> values() {
    return entries.values();
  }

  /** Reads the values for the last time, letting go of each, so that the reader has room for it. */
  public Iterator<V> drain() {
    return Iterators.transform(
        Iterators.consumingIterator(entries.values().iterator()),
        value -> {
          memory.removeOneOf(entries.size() + 1L);
          return value;
        });
  }

  /** Releases the whole reservation. */
  public void clear() {
    entries = new LinkedHashMap<>();
    memory.release();
  }
}
