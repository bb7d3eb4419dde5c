package dev.partita.jdbc.internal.value;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.Arrays;

/** A copy of a binary value. Changing it does not change the database. */
public final class MemoryBlob extends Locator implements Blob {
  private byte[] bytes;
  private int size;

  /** Takes over the array. */
  public MemoryBlob(byte[] bytes) {
    this.bytes = bytes;
    this.size = bytes.length;
  }

  @Override
  public long length() throws SQLException {
    checkNotFreed();
    return size;
  }

  @Override
  public byte[] getBytes(long position, int length) throws SQLException {
    int from = offset(position, size);
    return Arrays.copyOfRange(bytes, from, end(from, length, size));
  }

  @Override
  public InputStream getBinaryStream() throws SQLException {
    return getBinaryStream(1, size);
  }

  @Override
  public InputStream getBinaryStream(long position, long length) throws SQLException {
    int from = offset(position, size);
    return new ByteArrayInputStream(bytes, from, exactEnd(from, length, size) - from);
  }

  @Override
  public long position(byte[] pattern, long start) throws SQLException {
    int found = Bytes.indexOf(getBytes(Math.min(start, size + 1L), size), pattern);
    return found < 0 ? -1 : start + found;
  }

  @Override
  public long position(Blob pattern, long start) throws SQLException {
    return position(pattern.getBytes(1, (int) pattern.length()), start);
  }

  @Override
  public int setBytes(long position, byte[] source) throws SQLException {
    return setBytes(position, source, 0, source.length);
  }

  @Override
  public int setBytes(long position, byte[] source, int sourceOffset, int length)
      throws SQLException {
    exactEnd(sourceOffset, length, source.length);
    int at = offset(position, size);
    ParameterStreams.checkLength((long) at + length);
    bytes = Bytes.ensureCapacity(bytes, at + length, size);
    System.arraycopy(source, sourceOffset, bytes, at, length);
    size = Math.max(size, at + length);
    return length;
  }

  @Override
  public OutputStream setBinaryStream(long position) throws SQLException {
    offset(position, size);
    return new OutputStream() {
      private long next = position;

      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] source, int sourceOffset, int length) throws IOException {
        try {
          next += setBytes(next, source, sourceOffset, length);
        } catch (SQLException e) {
          throw new IOException(e.getMessage(), e);
        }
      }
    };
  }

  @Override
  public void truncate(long length) throws SQLException {
    checkNotFreed();
    size = exactEnd(0, length, size);
  }
}
