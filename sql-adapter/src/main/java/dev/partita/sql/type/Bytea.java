package dev.partita.sql.type;

import com.google.common.base.CharMatcher;
import dev.partita.store.item.Binary;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's two ways to write bytes as text: {@code \x4100} and {@code A\000}. */
public final class Bytea {
  private static final String HEXADECIMAL = "\\x";
  private static final Pattern OCTAL = Pattern.compile("[0-3][0-7]{2}");

  private Bytea() {}

  /** The bytes that text such as {@code \x00ff} spells, for a cast to binary; else the value. */
  public static @Nullable Object spelled(@Nullable Object value, SqlType target) {
    return target.kind() == SqlType.Kind.VARBINARY
            && value instanceof String text
            && text.startsWith(HEXADECIMAL)
        ? parse(text)
        : value;
  }

  public static Binary parse(String text) {
    if (!text.startsWith(HEXADECIMAL)) {
      return escaped(text);
    }
    try {
      String digits = CharMatcher.whitespace().removeFrom(text.substring(HEXADECIMAL.length()));
      return Binary.of(HexFormat.of().parseHex(digits));
    } catch (IllegalArgumentException e) {
      throw Casts.badCast(
          text,
          SqlType.VARBINARY,
          "After \\x give two hexadecimal digits for each byte. For the bytes of the text itself, use convert_to(text, 'UTF8').");
    }
  }

  private static Binary escaped(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Matcher octal = OCTAL.matcher(text);
    int from = 0;
    for (int at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', from)) {
      bytes.writeBytes(text.substring(from, at).getBytes(StandardCharsets.UTF_8));
      if (text.startsWith("\\", at + 1)) {
        bytes.write('\\');
        from = at + 2;
      } else if (octal.region(at + 1, text.length()).lookingAt()) {
        bytes.write(Integer.parseInt(octal.group(), 8));
        from = octal.end();
      } else {
        throw Casts.badCast(
            text, SqlType.VARBINARY, "Follow each backslash with three octal digits, or another.");
      }
    }
    bytes.writeBytes(text.substring(from).getBytes(StandardCharsets.UTF_8));
    return Binary.of(bytes.toByteArray());
  }
}
