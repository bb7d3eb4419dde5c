package dev.partita.sql.ast;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlLiteral;

/** Reads the escapes of {@code E'a\tb'} and {@code U&'caf\00e9'}, by PostgreSQL's rules. */
public final class Escapes {
  private static final Pattern BACKSLASHED =
      Pattern.compile(
          "''|(?<bytes>(?:\\\\(?:[0-7]{1,3}|x\\p{XDigit}{1,2}))++)"
              + "|\\\\(?:(?<point>u\\p{XDigit}{4}|U\\p{XDigit}{8})|(?<other>.))",
          Pattern.DOTALL);

  private Escapes() {}

  /** The text of a whole {@code E'...'} token. */
  public static String backslashed(String token) {
    Matcher escape = BACKSLASHED.matcher(token.substring(2, token.length() - 1));
    return checked(escape.replaceAll(unused -> Matcher.quoteReplacement(meaning(escape))));
  }

  private static String meaning(Matcher escape) {
    if (escape.group("bytes") != null) {
      return utf8(escape.group());
    } else if (escape.group("point") != null) {
      return character(escape.group("point").substring(1), escape.group());
    }
    return switch (Objects.requireNonNullElse(escape.group("other"), "'")) {
      case "b" -> "\b";
      case "f" -> "\f";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "u", "U" ->
          throw refusal(escape.group(), "Give four hexadecimal digits after u, or eight after U.");
      default -> escape.group().substring(1);
    };
  }

  /** Octal and hexadecimal escapes are bytes, so {@code \303\251} is one character. */
  private static String utf8(String escapes) {
    ByteBuffer bytes = ByteBuffer.allocate(escapes.length());
    for (String digits : Splitter.on('\\').omitEmptyStrings().split(escapes)) {
      bytes.put(
          (byte)
              (digits.startsWith("x")
                  ? Integer.parseInt(digits.substring(1), 16)
                  : Integer.parseInt(digits, 8)));
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(bytes.flip()).toString();
    } catch (CharacterCodingException e) {
      throw refusal(escapes, "These bytes are not UTF-8. For binary, write X'00ff'.");
    }
  }

  /** The literal without the escapes that {@code mark} starts. A mark of 0 starts none. */
  public static SqlLiteral unicode(SqlLiteral literal, char mark) {
    if (mark == 0) {
      return literal;
    }
    String start = Pattern.quote(String.valueOf(mark));
    String text =
        Pattern.compile(start + "(?:(" + start + ")|(\\p{XDigit}{4}|\\+\\p{XDigit}{6}))?")
            .matcher(literal.getValueAs(String.class))
            .replaceAll(
                escape -> {
                  if (escape.group(1) == null && escape.group(2) == null) {
                    throw refusal(
                        escape.group(),
                        "Follow it with four hexadecimal digits, with + and six, or with itself.");
                  }
                  return Matcher.quoteReplacement(
                      escape.group(1) != null
                          ? escape.group(1)
                          : character(escape.group(2), escape.group()));
                });
    return SqlLiteral.createCharString(checked(text), "UTF16", literal.getParserPosition());
  }

  private static String character(String hexadecimal, String escape) {
    long codePoint = Long.parseLong(hexadecimal, 16);
    if (codePoint > Character.MAX_CODE_POINT) {
      throw refusal(escape, "The last code point is 10FFFF.");
    }
    return Character.toString((int) codePoint);
  }

  private static String checked(String text) {
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw ErrorCode.SYNTAX.error(
          "A string's escapes give half of a surrogate pair. Give both halves, or the code point.");
    }
    return text;
  }

  private static PartitaException refusal(String escape, String remedy) {
    return ErrorCode.SYNTAX.error(
        "A string cannot have the escape " + Ascii.truncate(escape, 40, "...") + ". " + remedy);
  }
}
