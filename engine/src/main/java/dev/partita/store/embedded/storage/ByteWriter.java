package dev.partita.store.embedded.storage;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing array of bytes. Fixed-width numbers are big-endian. */
final class ByteWriter {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private byte[] bytes;
  private int size;

  ByteWriter(int capacity) {
    bytes = new byte[capacity];
  }

  ByteWriter put(int oneByte) {
    reserve(1);
    bytes[size++] = (byte) oneByte;
    return this;
  }

  ByteWriter put(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
    return this;
  }

  ByteWriter putInt(int value) {
    reserve(Integer.BYTES);
    setInt(size, value);
    size += Integer.BYTES;
    return this;
  }

  /** Seven bits a byte, the lowest first; the top bit says that more follow. */
  ByteWriter putVar(long value) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      put((int) rest | 0x80);
    }
    return put((int) rest);
  }

  ByteWriter putSigned(long value) {
    return putVar((value << 1) ^ (value >> 63));
  }

  /** The length, then the bytes. */
  ByteWriter putBytes(byte[] source) {
    return putVar(source.length).put(source, 0, source.length);
  }

  ByteWriter putText(String text) {
    return putBytes(text.getBytes(StandardCharsets.UTF_8));
  }

  void setInt(int offset, int value) {
    INTS.set(bytes, offset, value);
  }

  int size() {
    return size;
  }

  /** The bytes themselves, of which the first {@link #size} count. */
  byte[] array() {
    return bytes;
  }

  byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length * 2));
    }
  }
}
