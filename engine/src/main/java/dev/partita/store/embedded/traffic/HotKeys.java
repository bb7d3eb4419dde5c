package dev.partita.store.embedded.traffic;

import dev.partita.store.item.Scalar;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The busiest keys, in fixed memory. It is the Space-Saving algorithm within small sets: a new key
 * takes the lightest place in its set, and that place's weight, so a busy key is not pushed out.
 */
final class HotKeys {
  private static final int SETS = 32;
  private static final int PLACES = 8;

  /** Each is made for its first key, since most tables of a test have few. */
  private final @Nullable Places[] sets = new Places[SETS];

  /** A key, its unsigned hash and its units. */
  record Entry(Scalar key, long hash, double units) {}

  /** One of the sets. */
  private static final class Places {
    final int[] hashes = new int[PLACES];
    final @Nullable Scalar[] keys = new Scalar[PLACES];
    final double[] weights = new double[PLACES];

    /** What each key has consumed since it took its place. */
    final double[] counted = new double[PLACES];

    void add(Scalar key, int hash, double units) {
      for (int at = 0; at < PLACES; at++) {
        if (hashes[at] == hash && key.equals(keys[at])) {
          weights[at] += units;
          counted[at] += units;
          return;
        }
      }
      int lightest = 0;
      double least = weights[0];
      for (int at = 1; at < PLACES; at++) {
        lightest = weights[at] < least ? at : lightest;
        least = Math.min(least, weights[at]);
      }
      hashes[lightest] = hash;
      keys[lightest] = key;
      weights[lightest] += units;
      counted[lightest] = units;
    }
  }

  void add(Scalar key, long hash, double units) {
    int at = (int) (hash % SETS);
    Places set = sets[at];
    if (set == null) {
      set = new Places();
      sets[at] = set;
    }
    set.add(key, (int) hash, units);
  }

  List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    for (Places set : sets) {
      for (int at = 0; set != null && at < PLACES; at++) {
        Scalar key = set.keys[at];
        if (key != null) {
          entries.add(new Entry(key, Integer.toUnsignedLong(set.hashes[at]), set.counted[at]));
        }
      }
    }
    return entries;
  }
}
