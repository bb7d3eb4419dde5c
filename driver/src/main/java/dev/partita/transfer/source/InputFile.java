package dev.partita.transfer.source;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.common.base.Throwables;
import com.google.common.io.CountingInputStream;
import dev.partita.sql.cost.Amounts;
import dev.partita.sql.exec.Failures;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import dev.partita.transfer.Compression;
import dev.partita.transfer.FileName;
import io.airlift.compress.MalformedInputException;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A file to import, which may be compressed.
 *
 * @param encoding that of its text, unless it starts with a byte order mark
 * @param warnings takes whole sentences, and drops repeats, since the file is read more than once
 */
public record InputFile(Path path, Charset encoding, Consumer<String> warnings) {
  /** Ten times the largest item, which leaves room for type tags, escapes and indentation. */
  public static final int RECORD_CHARACTERS = 4 << 20;

  /** Jackson's references to its own settings, which a user cannot change. */
  private static final Pattern JACKSON_ADVICE =
      Pattern.compile(
          "(?s)(: enable `|, from `| \\(start marker| \\(for \\w+ starting| \\(consider| \\(not recog).*");

  public FileName name() {
    return FileName.of(path);
  }

  public String place(long line) {
    return line > 0 ? path + ":" + line : path.toString();
  }

  public void warn(long line, String message) {
    warnings.accept(place(line) + ": " + message);
  }

  public long size() {
    BasicFileAttributes file = attempt(() -> Files.readAttributes(path, BasicFileAttributes.class));
    if (!file.isRegularFile()) {
      throw ErrorCode.IO
          .error(
              "An import reads its input twice, which a pipe or device does not allow. Save it to a file.")
          .at(place(0));
    }
    return file.size();
  }

  public Characters open() throws IOException {
    CountingInputStream counted = new CountingInputStream(Files.newInputStream(path));
    try {
      BOMInputStream bytes =
          BOMInputStream.builder()
              .setInputStream(Compression.unpack(counted))
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8,
                  ByteOrderMark.UTF_16LE,
                  ByteOrderMark.UTF_16BE,
                  ByteOrderMark.UTF_32LE,
                  ByteOrderMark.UTF_32BE)
              .get();
      Charset charset = Charsets.toCharset(bytes.getBOMCharsetName(), encoding);
      Reader text = new BufferedReader(new InputStreamReader(bytes, charset.newDecoder()));
      return new Characters(text, counted);
    } catch (IOException | RuntimeException e) {
      counted.close();
      throw e;
    }
  }

  /** Up to so many of its first characters. */
  public CharBuffer start(int characters) throws IOException {
    try (Reader text = open()) {
      CharBuffer start = CharBuffer.allocate(characters);
      text.read(start);
      return start.flip();
    }
  }

  /** The result of {@code reading}, or its failure as that of the whole file. */
  public <T> T attempt(IOSupplier<T> reading) {
    try {
      return reading.get();
    } catch (IOException | RuntimeException e) {
      throw failure(e, 0);
    }
  }

  /** Words a failure to read the record that starts at {@code line}, or with 0 the file. */
  public PartitaException failure(Exception thrown, long line) {
    for (Throwable cause : Throwables.getCausalChain(thrown)) {
      if (cause instanceof PartitaException known) {
        return known.at(place(line));
      } else if (cause instanceof CharacterCodingException) {
        return ErrorCode.BAD_VALUE.error(
            "%s is not %s text. Name its encoding, as with --encoding windows-1252, or save it as UTF-8; a spreadsheet calls that \"CSV UTF-8\"."
                .formatted(path, encoding));
      } else if (cause instanceof JsonProcessingException json) {
        return jsonFailure(json, line);
      } else if (cause instanceof NoSuchFileException) {
        return ErrorCode.IO.error("There is no file " + path + ".");
      } else if (cause instanceof MalformedInputException) {
        return ErrorCode.IO.error(
            path
                + " is a damaged zstd file, or was packed with a window of over 8 MB, as by zstd --long. Unpack it first.",
            cause);
      } else if (cause instanceof ZipException || cause instanceof EOFException) {
        return ErrorCode.IO.error(
            path + " is a damaged or incomplete gzip file. Copy it again.", cause);
      } else if (cause instanceof IOException) {
        return ErrorCode.IO.error("Cannot read " + path + " (" + cause + ").", cause);
      }
    }
    return Failures.of(thrown).at(place(line));
  }

  private PartitaException jsonFailure(JsonProcessingException e, long line) {
    String reason = JACKSON_ADVICE.matcher(e.getOriginalMessage()).replaceFirst("");
    JsonLocation at = e.getLocation();
    if (e instanceof StreamConstraintsException || at == null) {
      return ErrorCode.LIMIT.error(reason + "). Flatten or shorten it.", e).at(place(line));
    }
    return ErrorCode.BAD_VALUE
        .error(
            "This is not valid JSON at line %d, column %d: %s. Correct or remove it."
                .formatted(at.getLineNr(), at.getColumnNr(), reason),
            e)
        .at(place(line > 0 ? line : at.getLineNr()));
  }

  /** The file's text. It refuses to run on too far, so that no parser can fill the heap. */
  public static final class Characters extends Reader {
    /** What a parser may have buffered beyond its record. */
    private static final int READ_AHEAD = 64 << 10;

    private final Reader text;
    private final CountingInputStream bytes;
    private long limit = RECORD_CHARACTERS;
    private long taken;

    private Characters(Reader text, CountingInputStream bytes) {
      this.text = text;
      this.bytes = bytes;
    }

    /** Lets so many more characters be read. */
    public void allow(long characters) {
      limit = characters;
      taken = 0;
    }

    long bytesRead() {
      return bytes.getCount();
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
      if (taken - READ_AHEAD > limit) {
        throw ErrorCode.LIMIT.error(
            "What starts here runs on for more than %s characters. Look for a quote or bracket that is not closed, or split it."
                .formatted(Amounts.units((double) limit)));
      }
      int count = text.read(into, offset, Math.min(length, READ_AHEAD));
      taken += Math.max(count, 0);
      return count;
    }

    @Override
    public void close() throws IOException {
      text.close();
    }
  }
}
