package dev.partita.store.embedded.storage;

import java.util.Arrays;

/**
 * Two numbers for each key of a {@link WriteBuffer}'s node, side by side in one array. They settle
 * most comparisons, which spares a search the cache miss of visiting each key that it passes.
 *
 * <p>The first is the key's {@link KeySpace#head}. The keys of one partition all share that, so the
 * second holds how many bytes the node's keys with this head have in common, and then the next six
 * of this key, with zeros past its end.
 */
final class KeyPrefixes {
  /** How many numbers a key has. */
  static final int WIDTH = 2;

  private static final int NEXT_BYTES = 6;
  private static final int MOST_SHARED = Short.MAX_VALUE;

  private KeyPrefixes() {}

  static long[] of(byte[][] keys) {
    long[] posts = new long[WIDTH * keys.length];
    for (int at = 0; at < keys.length; at++) {
      add(posts, keys, at, at + 1);
    }
    return posts;
  }

  /** Fills in the place {@code at}, when the others of the first {@code count} are filled. */
  static void add(long[] posts, byte[][] keys, int at, int count) {
    byte[] key = keys[at];
    long head = head(key);
    int other = 0;
    while (other < count && (other == at || posts[WIDTH * other] != head)) {
      other++;
    }
    int shared = Math.min(key.length, MOST_SHARED);
    if (other < count) {
      int before = shared(posts[WIDTH * other + 1]);
      int mismatch = Arrays.mismatch(key, keys[other]);
      shared = mismatch < 0 ? before : Math.min(before, mismatch);
      for (; shared < before && other < count; other++) {
        if (other != at && posts[WIDTH * other] == head) {
          posts[WIDTH * other + 1] = tail(keys[other], shared);
        }
      }
    }
    posts[WIDTH * at] = head;
    posts[WIDTH * at + 1] = tail(key, shared);
  }

  /**
   * The position of {@code key} among the keys from {@code first} up to {@code end}, or the
   * complement of where it would go.
   */
  static int search(long[] posts, byte[][] keys, int first, int end, byte[] key) {
    long head = head(key);
    int low =
        first < end && posts[WIDTH * first] >= head ? first : firstFrom(posts, 0, first, end, head);
    if (low == end || posts[WIDTH * low] != head) {
      return ~low;
    }
    int high = posts[WIDTH * (end - 1)] == head ? end : pastEqual(posts, 0, low, end, head);
    // The tails tell its place among these, if it begins as they do. That is tested last.
    int shared = shared(posts[WIDTH * low + 1]);
    long tail = tail(key, shared);
    int from = firstFrom(posts, 1, low, high, tail);
    int to = pastEqual(posts, 1, from, high, tail);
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
   * binary search would wait for each fetch in turn and mispredict every other branch.
   */
  private static int firstFrom(long[] posts, int which, int from, int to, long least) {
    int first = from;
    for (int at = WIDTH * from + which; at < WIDTH * to; at += WIDTH) {
      first += (int) ((posts[at] - least) >>> 63);
    }
    return first;
  }

  private static int pastEqual(long[] posts, int which, int from, int to, long number) {
    int past = from;
    while (past < to && posts[WIDTH * past + which] == number) {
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
