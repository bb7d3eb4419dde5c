package dev.partita.jdbc.internal.value;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;

/** A copy of a text value. Changing it does not change the database. */
public final class MemoryClob extends Locator implements NClob {
  private final StringBuilder text;

  public MemoryClob(String text) {
    this.text = new StringBuilder(text);
  }

  @Override
  public long length() throws SQLException {
    checkNotFreed();
    return text.length();
  }

  @Override
  public String getSubString(long position, int length) throws SQLException {
    int from = offset(position, text.length());
    return text.substring(from, end(from, length, text.length()));
  }

  @Override
  public Reader getCharacterStream() throws SQLException {
    return getCharacterStream(1, text.length());
  }

  @Override
  public Reader getCharacterStream(long position, long length) throws SQLException {
    int from = offset(position, text.length());
    return new StringReader(text.substring(from, exactEnd(from, length, text.length())));
  }

  @Override
  public InputStream getAsciiStream() throws SQLException {
    checkNotFreed();
    if (!StandardCharsets.US_ASCII.newEncoder().canEncode(text)) {
      throw SqlErrors.of(
          ErrorCode.BAD_CAST,
          Texts.brief(text.toString()) + " is not ASCII. Use getCharacterStream.");
    }
    return new ByteArrayInputStream(text.toString().getBytes(StandardCharsets.US_ASCII));
  }

  @Override
  public long position(String pattern, long start) throws SQLException {
    int found = text.indexOf(pattern, offset(Math.min(start, text.length() + 1L), text.length()));
    return found < 0 ? -1 : found + 1L;
  }

  @Override
  public long position(Clob pattern, long start) throws SQLException {
    return position(pattern.getSubString(1, (int) pattern.length()), start);
  }

  @Override
  public int setString(long position, String source) throws SQLException {
    int at = offset(position, text.length());
    ParameterStreams.checkLength((long) at + source.length());
    text.replace(at, at + source.length(), source);
    return source.length();
  }

  @Override
  public int setString(long position, String source, int sourceOffset, int length)
      throws SQLException {
    return setString(
        position, source.substring(sourceOffset, exactEnd(sourceOffset, length, source.length())));
  }

  @Override
  public OutputStream setAsciiStream(long position) throws SQLException {
    Writer writer = setCharacterStream(position);
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        if ((byte) value < 0) {
          throw new IOException(
              "The byte " + (value & 0xff) + " is not ASCII. Use setCharacterStream.");
        }
        writer.write(value & 0xff);
      }
    };
  }

  @Override
  public Writer setCharacterStream(long position) throws SQLException {
    offset(position, text.length());
    return new Writer() {
      private long next = position;

      @Override
      public void write(char[] source, int sourceOffset, int length) throws IOException {
        try {
          next += setString(next, new String(source, sourceOffset, length));
        } catch (SQLException e) {
          throw new IOException(e.getMessage(), e);
        }
      }

      @Override
      public void flush() {}

      @Override
      public void close() {}
    };
  }

  @Override
  public void truncate(long length) throws SQLException {
    checkNotFreed();
    text.setLength(exactEnd(0, length, text.length()));
  }
}
