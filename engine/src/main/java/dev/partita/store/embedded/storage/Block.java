package dev.partita.store.embedded.storage;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.store.item.Item;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some encoded entries: a few KB of a sorted file, or the changes in one record of the log. */
final class Block {
  /** An entry starts with the number of its {@link ItemShape}. This one makes it a tombstone. */
  static final int DELETED = 0;

  private final byte[] bytes;
  private final int count;
  private final int offsets;
  private final @Nullable ItemShape[] shapes;

  Block(byte[] bytes) {
    this.bytes = bytes;
    int trailer = bytes.length - 2 * Integer.BYTES;
    count = ByteReader.intAt(bytes, trailer);
    shapes =
        new ItemShape
            [Objects.checkIndex(ByteReader.intAt(bytes, trailer + Integer.BYTES), bytes.length)];
    offsets = trailer - Integer.BYTES * (count + shapes.length + 1);
  }

  int count() {
    return count;
  }

  byte[] key(int entry) {
    return new ByteReader(bytes, offset(entry)).getBytes();
  }

  /** In a sorted block, the position of {@code key}, or the complement of where it would go. */
  int search(byte[] key) {
    int low = 0;
    int high = count - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      ByteReader in = new ByteReader(bytes, offset(middle));
      int start = in.skipBytes();
      int order = Arrays.compareUnsigned(bytes, start, in.position(), key, 0, key.length);
      if (order == 0) {
        return middle;
      }
      if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return ~low;
  }

  int ceiling(byte[] key) {
    int at = search(key);
    return at < 0 ? ~at : at;
  }

  boolean isDeleted(int entry) {
    return afterKey(entry).getCount() == DELETED;
  }

  /** The item, or null for a deletion. */
  @Nullable Item item(int entry) {
    try {
      return decode(entry);
    } catch (RuntimeException e) {
      throw undecodable(e);
    }
  }

  static PartitaException undecodable(RuntimeException cause) {
    return ErrorCode.DAMAGED.error(
        "A stored item cannot be decoded. Restore the database from a copy.", cause);
  }

  private @Nullable Item decode(int entry) {
    ByteReader in = afterKey(entry);
    int shape = in.getCount();
    if (shape == DELETED) {
      return null;
    }
    int size = in.getCount();
    String[] names = shape(shape).names;
    EncodedValues encoded = EncodedValues.of(bytes, in.position(), names.length);
    return encoded != null
        ? Item.restore(names, encoded, size)
        : Item.decode(names, position -> ValueCodec.readBare(in), size);
  }

  int itemSize(int entry) {
    ByteReader in = afterKey(entry);
    return in.getCount() == DELETED ? 0 : in.getCount();
  }

  /** Copies an entry without decoding it. */
  void copy(int entry, byte[] key, BlockWriter target) {
    ByteReader in = afterKey(entry);
    int shape = in.getCount();
    if (shape == DELETED) {
      target.add(key, null);
    } else {
      int size = in.getCount();
      target
          .begin(key, shape(shape).encoded, size)
          .put(bytes, in.position(), offset(entry + 1) - in.position());
    }
  }

  private ByteReader afterKey(int entry) {
    ByteReader in = new ByteReader(bytes, offset(entry));
    in.skipBytes();
    return in;
  }

  private ItemShape shape(int number) {
    ItemShape shape = shapes[number - 1];
    if (shape == null) {
      shape = ItemShape.decode(bytes, offset(count + number - 1), offset(count + number));
      shapes[number - 1] = shape;
    }
    return shape;
  }

  private int offset(int index) {
    return ByteReader.intAt(bytes, offsets + Integer.BYTES * index);
  }
}
