package dev.partita.store.embedded.storage;

import dev.partita.store.item.Item;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The attribute names of an item, in order. Items that are decoded with one share its array. */
final class ItemShape {
  /** Schemaless items may each have their own names, so what is remembered has a bound. */
  private static final long KNOWN_BYTES = 256 * 1024;

  private static final Map<ByteBuffer, ItemShape> KNOWN = new ConcurrentHashMap<>();
  private static final AtomicLong knownBytes = new AtomicLong();

  final byte[] encoded;
  final String[] names;

  private ItemShape(byte[] encoded) {
    this.encoded = encoded;
    ByteReader in = new ByteReader(encoded, 0);
    names = new String[in.getLength()];
    for (int i = 0; i < names.length; i++) {
      names[i] = in.getText().intern();
    }
  }

  static byte[] encode(Item item) {
    ByteWriter out = new ByteWriter(16 * item.width()).putVar(item.width());
    for (int i = 0; i < item.width(); i++) {
      out.putText(item.nameAt(i));
    }
    return out.toArray();
  }

  static ItemShape decode(byte[] bytes, int from, int to) {
    ItemShape shape = KNOWN.get(ByteBuffer.wrap(bytes, from, to - from));
    if (shape == null) {
      if (knownBytes.addAndGet(to - from) > KNOWN_BYTES) {
        KNOWN.clear();
        knownBytes.set(to - from);
      }
      shape = new ItemShape(Arrays.copyOfRange(bytes, from, to));
      KNOWN.put(ByteBuffer.wrap(shape.encoded), shape);
    }
    return shape;
  }
}
