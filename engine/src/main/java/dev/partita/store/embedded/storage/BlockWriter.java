package dev.partita.store.embedded.storage;

import dev.partita.store.item.Item;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a {@link Block}. */
final class BlockWriter {
  private final ByteWriter out;
  private final ByteWriter offsets = new ByteWriter(64);
  private final Map<ByteBuffer, Integer> shapes = new LinkedHashMap<>();
  private int shapeBytes;
  private long weight;

  // Neighbours mostly have one shape, which then is neither encoded nor looked up again.
  private @Nullable Item lastItem;
  private byte[] lastItemShape = {};
  private byte[] lastShape = {};
  private int lastNumber;

  BlockWriter(int capacity) {
    out = new ByteWriter(capacity);
  }

  /** Adds an item, or the mark of a deletion when it is null. */
  void add(byte[] key, @Nullable Item item) {
    if (item == null) {
      beginEntry(key, Block.DELETED, 0);
      return;
    }
    if (lastItem == null || !item.hasNamesOf(lastItem)) {
      lastItem = item;
      lastItemShape = ItemShape.encode(item);
    }
    begin(key, lastItemShape, item.size());
    for (int i = 0; i < item.width(); i++) {
      ValueCodec.write(out, item.valueAt(i));
    }
  }

  /** Starts an item, and returns where its values go. */
  ByteWriter begin(byte[] key, byte[] shape, int size) {
    if (!Arrays.equals(shape, lastShape)) {
      int next = shapes.size() + 1;
      Integer known = shapes.putIfAbsent(ByteBuffer.wrap(shape), next);
      shapeBytes += known == null ? shape.length : 0;
      lastNumber = known == null ? next : known;
      lastShape = shape;
    }
    return beginEntry(key, lastNumber, size).putVar(size);
  }

  private ByteWriter beginEntry(byte[] key, int shape, int size) {
    offsets.putInt(out.size());
    weight += SortedRun.weigh(size);
    return out.putBytes(key).putVar(shape);
  }

  /** The bytes so far, less those of the first shape: a wide table still gets many rows a block. */
  int size() {
    int firstShape = shapes.isEmpty() ? 0 : shapes.keySet().iterator().next().capacity();
    return out.size() + offsets.size() + shapeBytes - firstShape;
  }

  long weight() {
    return weight;
  }

  byte[] finish() {
    int count = offsets.size() / Integer.BYTES;
    for (ByteBuffer shape : shapes.keySet()) {
      offsets.putInt(out.size());
      byte[] encoded = new byte[shape.capacity()];
      shape.get(0, encoded);
      out.put(encoded, 0, encoded.length);
    }
    offsets.putInt(out.size());
    return out.put(offsets.array(), 0, offsets.size())
        .putInt(count)
        .putInt(shapes.size())
        .toArray();
  }
}
