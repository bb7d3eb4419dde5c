package dev.partita.jdbc.internal.value;

import dev.partita.jdbc.internal.error.SqlErrors;
import dev.partita.sql.cost.Amounts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Binary;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads a stream that is bound to a parameter. */
public final class ParameterStreams {
  /** In place of a length: read to the end. */
  public static final long WHOLE = -1;

  /** Far more than an item holds, and little enough that an endless stream is refused soon. */
  static final int MAX_LENGTH = 16 * 1024 * 1024;

  private ParameterStreams() {}

  public static @Nullable Binary binary(@Nullable InputStream in, long length) throws SQLException {
    if (in == null) {
      return null;
    }
    try {
      byte[] bytes = in.readNBytes(toRead(length));
      checkRead(bytes.length, length);
      return Binary.of(bytes);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  public static @Nullable String ascii(@Nullable InputStream in, long length) throws SQLException {
    return in == null
        ? null
        : text(new InputStreamReader(in, StandardCharsets.US_ASCII.newDecoder()), length);
  }

  public static @Nullable String text(@Nullable Reader in, long length) throws SQLException {
    if (in == null) {
      return null;
    }
    int most = toRead(length);
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[Math.min(most, 4096)];
    try {
      while (text.length() < most) {
        int count = in.read(buffer, 0, Math.min(buffer.length, most - text.length()));
        if (count < 0) {
          break;
        }
        text.append(buffer, 0, count);
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    checkRead(text.length(), length);
    return text.toString();
  }

  private static int toRead(long length) {
    return length < 0 || length > MAX_LENGTH ? MAX_LENGTH + 1 : (int) length;
  }

  private static void checkRead(int read, long length) throws SQLException {
    checkLength(read);
    if (read < length) {
      throw SqlErrors.of(
          ErrorCode.BAD_VALUE,
          "The stream ended after %s of the %s promised. Give its true length, or none."
              .formatted(read, length));
    }
  }

  static void checkLength(long length) throws SQLException {
    if (length > MAX_LENGTH) {
      throw SqlErrors.of(
          ErrorCode.LIMIT,
          "A stream or LOB is longer than "
              + Amounts.bytes(MAX_LENGTH)
              + ", which no item can hold. Split it over several rows.");
    }
  }

  private static SQLException unreadable(IOException e) {
    return SqlErrors.from(ErrorCode.IO.error("Cannot read the parameter's stream: " + e + ".", e));
  }
}
