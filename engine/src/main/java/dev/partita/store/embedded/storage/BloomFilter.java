package dev.partita.store.embedded.storage;

import com.google.common.hash.Hashing;
import java.util.Arrays;

/**
 * A Bloom filter whose probe is one 64-bit word. It holds each key, and each key's head, so both a
 * get and a query can pass over a file that has nothing for them.
 */
final class BloomFilter {
  private static final int HASHES_PER_WORD = 4;
  private static final int BITS_PER_HASH = 6;

  private long[] hashes = new long[256];
  private int count;
  private long lastHead = -1;

  static long hashOfKey(byte[] key) {
    return Hashing.farmHashFingerprint64().hashBytes(key).asLong();
  }

  static long hashOfHead(byte[] key) {
    return Hashing.farmHashFingerprint64().hashBytes(key, 0, KeySpace.HEAD_BYTES).asLong();
  }

  static int wordOf(long hash, int words) {
    return (int) (((hash >>> 36) * words) >>> 28);
  }

  static long bitsOf(long hash) {
    long bits = 0;
    for (int i = 0; i < BITS_PER_HASH; i++) {
      bits |= 1L << ((hash >>> (6 * i)) & 63);
    }
    return bits;
  }

  /** Takes keys in their order. */
  void add(byte[] key) {
    if (count + 2 > hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * hashes.length);
    }
    hashes[count++] = hashOfKey(key);
    long head = KeySpace.head(key);
    if (head != lastHead) {
      lastHead = head;
      hashes[count++] = hashOfHead(key);
    }
  }

  long[] words() {
    long[] words = new long[count / HASHES_PER_WORD + 1];
    for (int i = 0; i < count; i++) {
      words[wordOf(hashes[i], words.length)] |= bitsOf(hashes[i]);
    }
    return words;
  }
}
