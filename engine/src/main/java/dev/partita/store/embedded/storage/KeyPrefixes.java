package dev.partita.store.embedded.storage;

import java.util.Arrays;

/**
 * Speeds up the search of a {@link WriteBuffer}'s node, where visiting each key would be a cache
 * miss. Each key is abbreviated to two numbers, side by side in one array, which settle most
 * comparisons.
 *
 * <p>The first is the key's {@link KeySpace#head}. The keys of one partition all share that, so the
 * second holds how many bytes the node's keys with this head have in common, and then the next six
 * of this key, with zeros past its end. Of {@code order-0017} and {@code order-0042}, it would hold
 * the length up to {@code order-00}, then {@code 17} or {@code 42}.
 */
final class KeyPrefixes {
  /** How many numbers a key has. */
  static final int WIDTH = 2;

  private static final int KEYS_A_LINE = 4;
  private static final int NEXT_BYTES = 6;
  private static final int MOST_SHARED = Short.MAX_VALUE;

  private KeyPrefixes() {}

  static long[] of(byte[][] keys) {
    long[] prefixes = new long[WIDTH * keys.length];
    for (int at = 0; at < keys.length; at++) {
      add(prefixes, keys, at, at + 1);
    }
    return prefixes;
  }

  /** Fills in the place {@code at}, when the others of the first {@code count} are filled. */
  static void add(long[] prefixes, byte[][] keys, int at, int count) {
    byte[] key = keys[at];
    long head = head(key);
    int other = 0;
    while (other < count && (other == at || prefixes[WIDTH * other] != head)) {
      other++;
    }
    int shared = Math.min(key.length, MOST_SHARED);
    if (other < count) {
      int before = shared(prefixes[WIDTH * other + 1]);
      int mismatch = Arrays.mismatch(key, keys[other]);
      shared = mismatch < 0 ? before : Math.min(before, mismatch);
      for (; shared < before && other < count; other++) {
        if (other != at && prefixes[WIDTH * other] == head) {
          prefixes[WIDTH * other + 1] = tail(keys[other], shared);
        }
      }
    }
    prefixes[WIDTH * at] = head;
    prefixes[WIDTH * at + 1] = tail(key, shared);
  }

  /**
   * The position of {@code key} among the keys from {@code first} up to {@code end}, or the
   * complement of where it would go.
   */
  static int search(long[] prefixes, byte[][] keys, int first, int end, byte[] key) {
    long head = head(key);
    int low =
        first < end && prefixes[WIDTH * first] >= head
            ? first
            : firstFrom(prefixes, 0, first, end, head);
    if (low == end || prefixes[WIDTH * low] != head) {
      return ~low;
    }
    int high = prefixes[WIDTH * (end - 1)] == head ? end : pastEqual(prefixes, 0, low, end, head);
    // The tails tell its place among these, if it begins as they do. That is tested last.
    int shared = shared(prefixes[WIDTH * low + 1]);
    long tail = tail(key, shared);
    int from = firstFrom(prefixes, 1, low, high, tail);
    int to = pastEqual(prefixes, 1, from, high, tail);
    if (to == from + 1 && Arrays.equals(keys[from], key)) {
      return from;
    }
    int order = Arrays.compareUnsigned(key, 0, Math.min(shared, key.length), keys[low], 0, shared);
    return order == 0
        ? Arrays.binarySearch(keys, from, to, key, Arrays::compareUnsigned)
        : ~(order < 0 ? low : high);
  }

  /**
   * The first of some keys whose head (0) or tail (1) is at least {@code least}. It counts, since a
   * binary search would wait for each fetch in turn and mispredict every other branch: first by
   * whole cache lines, and then within one.
   */
  private static int firstFrom(long[] prefixes, int which, int from, int to, long least) {
    int line = from;
    for (int at = from + KEYS_A_LINE - 1; at < to; at += KEYS_A_LINE) {
      line += KEYS_A_LINE * oneIfLess(prefixes[WIDTH * at + which], least);
    }
    int first = line;
    for (int i = 0; i < KEYS_A_LINE - 1 && line + i < to; i++) {
      first += oneIfLess(prefixes[WIDTH * (line + i) + which], least);
    }
    return first;
  }

  private static int oneIfLess(long number, long other) {
    return (int) ((number - other) >>> 63);
  }

  private static int pastEqual(long[] prefixes, int which, int from, int to, long number) {
    int past = from;
    while (past < to && prefixes[WIDTH * past + which] == number) {
      past++;
    }
    return past;
  }

  /** Halved, so that no difference of two overflows. */
  private static long head(byte[] key) {
    return KeySpace.head(key) >>> 1;
  }

  private static long tail(byte[] key, int shared) {
    long tail = shared;
    for (int at = shared; at < shared + NEXT_BYTES; at++) {
      tail = tail << Byte.SIZE | (at < key.length ? key[at] & 0xFF : 0);
    }
    return tail;
  }

  private static int shared(long tail) {
    return (int) (tail >>> (NEXT_BYTES * Byte.SIZE));
  }
}
