package dev.partita.sql.access;

import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.cost.LookupMemory;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a repeated lookup has read lately in this run, so that a repeated key is not billed again.
 * It forgets the oldest when memory is short.
 */
final class LookupCache<K, V> {
  /** Kept whatever the budget says, as a page is, so that a batch of keys is not read twice. */
  private static final long LEAST_BYTES = 1024 * 1024;

  private final Map<K, Entry<V>> entries = new LinkedHashMap<>(32, 0.75f, true);
  private final Reservation memory;
  private long bytes;

  LookupCache(Reservation memory) {
    this.memory = memory;
  }

  /** A key's place. Whoever holds it sees each value that is put there, until it is forgotten. */
  static final class Entry<V> {
    private @Nullable V value;
    private long bytes;

    @Nullable V value() {
      return value;
    }

    boolean isForgotten() {
      return bytes == 0;
    }
  }

  @Nullable Entry<V> find(K key) {
    return entries.get(key);
  }

  /** The key's entry. A new one counts as forgotten until it is {@link #put}. */
  Entry<V> place(K key) {
    return entries.computeIfAbsent(key, unused -> new Entry<>());
  }

  void put(Entry<V> entry, @Nullable V value, long size) {
    fill(entry, value, size + LookupMemory.KEY_OVERHEAD);
    while (bytes > LookupMemory.MOST_BYTES || !isReserved()) {
      Iterator<Entry<V>> oldest = entries.values().iterator();
      fill(oldest.next(), null, 0);
      oldest.remove();
    }
  }

  /** Brings the reservation in step with what it holds, if the budget can spare that. */
  private boolean isReserved() {
    long wanted = Math.max(0, bytes - LEAST_BYTES);
    if (wanted < memory.bytes()) {
      memory.remove(memory.bytes() - wanted);
    }
    return wanted == 0 || memory.tryAdd(wanted - memory.bytes());
  }

  private void fill(Entry<V> entry, @Nullable V value, long weight) {
    bytes += weight - entry.bytes;
    entry.value = value;
    entry.bytes = weight;
  }
}
