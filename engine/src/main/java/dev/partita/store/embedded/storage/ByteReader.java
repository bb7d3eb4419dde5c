package dev.partita.store.embedded.storage;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/** Reads what {@link ByteWriter} wrote, from bytes whose checksum has passed. */
final class ByteReader {
  private final byte[] bytes;
  private int position;

  ByteReader(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  static int intAt(byte[] bytes, int at) {
    return bytes[at] << 24
        | (bytes[at + 1] & 0xFF) << 16
        | (bytes[at + 2] & 0xFF) << 8
        | (bytes[at + 3] & 0xFF);
  }

  int position() {
    return position;
  }

  int get() {
    return bytes[position++] & 0xFF;
  }

  long getVar() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  int getCount() {
    return (int) getVar();
  }

  /** How many of something follow, each of at least a byte. So it is safe to allocate that many. */
  int getLength() {
    return Objects.checkIndex(getCount(), bytes.length - position + 1);
  }

  long getSigned() {
    long folded = getVar();
    return (folded >>> 1) ^ -(folded & 1);
  }

  byte[] getBytes() {
    int start = skipBytes();
    return Arrays.copyOfRange(bytes, start, position);
  }

  String getText() {
    int start = skipBytes();
    return new String(bytes, start, position - start, StandardCharsets.UTF_8);
  }

  /** Passes a length and its bytes, and returns where those began. */
  int skipBytes() {
    int length = getLength();
    position += length;
    return position - length;
  }
}
