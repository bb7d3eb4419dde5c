package dev.partita.store.embedded.storage;

import static dev.partita.store.embedded.storage.KeyPrefixes.WIDTH;
import static java.util.Objects.requireNonNull;

import dev.partita.store.item.Item;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The write buffer: an immutable B-tree of items that are not encoded. A change copies one path and
 * shares the rest, so a root is a snapshot, readers need no lock, and the garbage collector frees
 * old versions. A null item marks a deletion.
 */
final class WriteBuffer {
  static final WriteBuffer EMPTY =
      new WriteBuffer(true, new long[0], new byte[0][], new Object[0], 0);

  private static final WriteBuffer EMPTY_INNER =
      new WriteBuffer(false, new long[0], new byte[0][], new Object[0], 0);
  private static final int MAX_SLOTS = 32;

  private final boolean leaf;

  /** The {@link KeyPrefixes} of the keys. */
  private final long[] prefixes;

  /** In an inner node, the least key that each child may hold; the first is not used. */
  private final byte[][] keys;

  private final @Nullable Object[] slots;
  private final long heapBytes;

  /** The answer of {@link #hasItems}, once it is known. Threads may race to work it out. */
  private @Nullable Boolean hasItems;

  private WriteBuffer(
      boolean leaf, long[] prefixes, byte[][] keys, @Nullable Object[] slots, long heapBytes) {
    this.leaf = leaf;
    this.prefixes = prefixes;
    this.keys = keys;
    this.slots = slots;
    this.heapBytes = heapBytes;
  }

  /** An estimate of the heap that the entries take. */
  long heapBytes() {
    return heapBytes;
  }

  /**
   * The item at {@code key}, null if it is marked deleted, or {@code unknown} if it is not here.
   */
  @Nullable Item get(byte[] key, @Nullable Item unknown) {
    WriteBuffer node = this;
    while (!node.leaf) {
      node = node.child(node.childFor(key));
    }
    // The second test is never true. It has the processor fetch both lists during the search, which
    // would otherwise wait for each afterwards.
    int last = node.slots.length - 1;
    int at = (last < 0 || node.keys[last] == node.slots[last]) ? -1 : node.search(key);
    return at < 0 ? unknown : (Item) node.slots[at];
  }

  WriteBuffer put(byte[] key, @Nullable Item item) {
    WriteBuffer root = with(key, item);
    if (root.slots.length <= MAX_SLOTS) {
      return root;
    }
    return EMPTY_INNER.insert(0, new byte[0], root, root.heapBytes).withChild(0, root);
  }

  /** This buffer without the entries in {@code span}, and with no mark of them. */
  WriteBuffer remove(KeySpan span) {
    WriteBuffer root = cut(span);
    while (!root.leaf && root.slots.length == 1) {
      root = root.child(0);
    }
    return root.slots.length == 0 ? EMPTY : root;
  }

  EntryCursor read(KeySpan span, boolean descending, boolean showDeleted) {
    return new BufferCursor(span, descending, showDeleted);
  }

  private WriteBuffer with(byte[] key, @Nullable Item item) {
    if (!leaf) {
      int at = childFor(key);
      return withChild(at, child(at).with(key, item));
    }
    int at = search(key);
    long added = weigh(key, item);
    return at < 0 ? insert(~at, key, item, added) : set(at, item, added - heapBytesAt(at));
  }

  private WriteBuffer withChild(int at, WriteBuffer child) {
    long growth = child.heapBytes - heapBytesAt(at);
    int count = child.slots.length;
    if (count <= MAX_SLOTS) {
      return set(at, child, growth);
    }
    WriteBuffer left = child.part(0, count / 2);
    WriteBuffer right = child.part(count / 2, count);
    return set(at, left, growth).insert(at + 1, right.keys[0], right, 0);
  }

  /** Its key prefixes are made anew, since fewer keys may have more in common. */
  private WriteBuffer part(int from, int to) {
    byte[][] kept = Arrays.copyOfRange(keys, from, to);
    return new WriteBuffer(
        leaf, KeyPrefixes.of(kept), kept, Arrays.copyOfRange(slots, from, to), heapBytes(from, to));
  }

  /** Nodes are dropped once empty and never joined: their arrays are no larger than they need. */
  private WriteBuffer cut(KeySpan span) {
    if (leaf) {
      return without(ceiling(span.from), ceiling(span.to));
    }
    int first = childFor(span.from);
    int last = childFor(span.to);
    WriteBuffer node = last > first ? cutChild(last, span).without(first + 1, last) : this;
    return node.cutChild(first, span);
  }

  private WriteBuffer cutChild(int at, KeySpan span) {
    WriteBuffer child = child(at).cut(span);
    return child.slots.length == 0 ? without(at, at + 1) : withChild(at, child);
  }

  private WriteBuffer set(int at, @Nullable Object slot, long growth) {
    @Nullable Object[] changed = slots.clone();
    changed[at] = slot;
    return new WriteBuffer(leaf, prefixes, keys, changed, heapBytes + growth);
  }

  private WriteBuffer insert(int at, byte[] key, @Nullable Object slot, long growth) {
    WriteBuffer node = splice(at, at, 1, growth);
    node.keys[at] = key;
    node.slots[at] = slot;
    KeyPrefixes.add(node.prefixes, node.keys, at, node.keys.length);
    return node;
  }

  private WriteBuffer without(int from, int to) {
    return from >= to ? this : splice(from, to, 0, -heapBytes(from, to));
  }

  /** A copy with {@code gap} empty slots in place of those from {@code from} to {@code to}. */
  private WriteBuffer splice(int from, int to, int gap, long growth) {
    int tail = slots.length - to;
    int count = from + gap + tail;
    long[] newPrefixes = Arrays.copyOf(prefixes, WIDTH * count);
    byte[][] newKeys = Arrays.copyOf(keys, count);
    @Nullable Object[] newSlots = Arrays.copyOf(slots, count);
    System.arraycopy(prefixes, WIDTH * to, newPrefixes, WIDTH * (from + gap), WIDTH * tail);
    System.arraycopy(keys, to, newKeys, from + gap, tail);
    System.arraycopy(slots, to, newSlots, from + gap, tail);
    return new WriteBuffer(leaf, newPrefixes, newKeys, newSlots, heapBytes + growth);
  }

  /** Whether there is more beneath this node than marks of deletion. */
  private boolean hasItems() {
    Boolean known = hasItems;
    if (known == null) {
      int at = 0;
      while (at < slots.length && (leaf ? slots[at] == null : !child(at).hasItems())) {
        at++;
      }
      known = at < slots.length;
      hasItems = known;
    }
    return known;
  }

  private WriteBuffer child(int at) {
    return (WriteBuffer) requireNonNull(slots[at]);
  }

  private int childFor(byte[] key) {
    int at = search(key);
    return at < 0 ? ~at - 1 : at;
  }

  private int ceiling(byte[] key) {
    int at = search(key);
    return at < 0 ? ~at : at;
  }

  /** The position of {@code key}, or the complement of where it would go. */
  private int search(byte[] key) {
    return KeyPrefixes.search(prefixes, keys, leaf ? 0 : 1, slots.length, key);
  }

  /**
   * Has the processor fetch what some slots hold. In this short loop it waits for all of them at
   * once, where a walk would wait for each in turn.
   */
  private int prefetch(int from, int to) {
    int sum = 0;
    for (int at = from; at < to; at++) {
      sum += slots[at] instanceof Item item ? item.prefetch() : leaf ? 0 : child(at).slots.length;
    }
    return sum;
  }

  private long heapBytes(int from, int to) {
    long sum = 0;
    for (int at = from; at < to; at++) {
      sum += heapBytesAt(at);
    }
    return sum;
  }

  private long heapBytesAt(int at) {
    return leaf ? weigh(keys[at], (Item) slots[at]) : child(at).heapBytes;
  }

  private static long weigh(byte[] key, @Nullable Item item) {
    return 56L + key.length + (item == null ? 0 : item.ownHeapBytes());
  }

  /** The slots of one node that a walk has yet to visit, beneath those of the nodes above it. */
  private static final class Level {
    final @Nullable Level above;
    final WriteBuffer node;

    /** The slots that the span's ends fall in, or -1 where an end is outside the node. */
    final int lowEdge;

    final int highEdge;
    int at;
    int left;

    @SuppressWarnings("unused") // Kept, or the compiler would drop the prefetch.
    final int touched;

    /** {@code from} and {@code to} are null where they are known to be outside the node. */
    Level(
        @Nullable Level above,
        WriteBuffer node,
        byte @Nullable [] from,
        byte @Nullable [] to,
        int step) {
      this.above = above;
      this.node = node;
      int first = from == null ? 0 : node.leaf ? node.ceiling(from) : node.childFor(from);
      int end = to == null ? node.slots.length : node.ceiling(to);
      lowEdge = from == null ? -1 : first;
      highEdge = to == null ? -1 : end - 1;
      at = step > 0 ? first - 1 : end;
      left = end - first;
      touched = node.prefetch(first, end);
    }
  }

  /** Goes depth first. Only the nodes that the span's ends fall in are searched. */
  private final class BufferCursor extends EntryCursor {
    private final KeySpan span;
    private final int step;
    private final boolean showDeleted;
    private Level level;

    /** Set once a mark has been passed, so that other walks never ask {@link #hasItems}. */
    private boolean amidTombstones;

    BufferCursor(KeySpan span, boolean descending, boolean showDeleted) {
      this.span = span;
      this.showDeleted = showDeleted;
      step = descending ? -1 : 1;
      level = new Level(null, span.isEmpty() ? EMPTY : WriteBuffer.this, span.from, span.to, step);
    }

    @Override
    public boolean next() {
      while (true) {
        Level here = level;
        if (here.left == 0) {
          if (here.above == null) {
            return false;
          }
          level = here.above;
          continue;
        }
        here.left--;
        here.at += step;
        if (!here.node.leaf) {
          enter(here, here.node.child(here.at));
        } else if (showDeleted || !isDeleted()) {
          return true;
        } else {
          amidTombstones = true;
        }
      }
    }

    private void enter(Level parent, WriteBuffer child) {
      if (!amidTombstones || child.hasItems()) {
        byte[] from = parent.at == parent.lowEdge ? span.from : null;
        byte[] to = parent.at == parent.highEdge ? span.to : null;
        level = new Level(parent, child, from, to, step);
      }
    }

    @Override
    public byte[] key() {
      return level.node.keys[level.at];
    }

    @Override
    public Item item() {
      return (Item) requireNonNull(level.node.slots[level.at]);
    }

    @Override
    boolean isDeleted() {
      return level.node.slots[level.at] == null;
    }
  }
}
