package dev.partita.sql.type;

import dev.partita.store.error.ErrorCode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads PostgreSQL's text for an array, such as <code>{1,NULL,"a b"}</code>. */
public final class ArrayText {
  private static final int MOST_DIMENSIONS = 6;
  private static final Pattern BOUNDS = Pattern.compile("\\s*+\\[-?\\d++:");

  private final String text;
  private final boolean findsNumbers;
  private int at;

  private ArrayText(String text, boolean findsNumbers) {
    this.text = text;
    this.findsNumbers = findsNumbers;
  }

  /**
   * The elements as text. With {@code findsNumbers}, one such as 12, without quotes, is a number.
   */
  static List<@Nullable Object> parse(String text, boolean findsNumbers) {
    ArrayText reader = new ArrayText(text.strip(), findsNumbers);
    List<@Nullable Object> elements = reader.array(1);
    reader.require(reader.at == reader.text.length());
    return elements;
  }

  /** How many dimensions the text has, if it is an array. */
  public static int dimensions(String text) {
    return (int)
        text.chars()
            .filter(c -> !Character.isWhitespace(c))
            .takeWhile(c -> c == '{')
            .limit(MOST_DIMENSIONS)
            .count();
  }

  /** Whether it is in this form, and not in JSON's. */
  static boolean isMeant(String text) {
    if (BOUNDS.matcher(text).lookingAt()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "An array with bounds, as in "
              + Texts.brief(text)
              + ", is not supported. Arrays count from 1: leave the bounds out.");
    }
    return dimensions(text) > 0;
  }

  private List<@Nullable Object> array(int depth) {
    require(depth <= MOST_DIMENSIONS && take('{'));
    List<@Nullable Object> elements = new ArrayList<>();
    if (!take('}')) {
      do {
        elements.add(peek() == '{' ? array(depth + 1) : take('"') ? quoted() : bare());
        require(width(elements.get(0)) == width(elements.get(elements.size() - 1)));
      } while (take(','));
      require(take('}'));
    }
    return elements;
  }

  private static int width(@Nullable Object element) {
    return element instanceof List<?> inner ? inner.size() : -1;
  }

  private String quoted() {
    StringBuilder element = new StringBuilder();
    for (char c = next(); c != '"'; c = next()) {
      element.append(c == '\\' ? next() : c);
    }
    return element.toString();
  }

  private @Nullable Object bare() {
    StringBuilder element = new StringBuilder();
    boolean escaped = false;
    int kept = 0;
    for (char c = next(); c != ',' && c != '}'; c = next()) {
      require(c != '{' && c != '"');
      escaped |= c == '\\';
      element.append(c == '\\' ? next() : c);
      kept = Character.isWhitespace(c) ? kept : element.length();
    }
    at--;
    require(kept > 0);
    String word = element.substring(0, kept);
    if (!escaped && word.equalsIgnoreCase("null")) {
      return null;
    }
    BigDecimal number = findsNumbers ? Numbers.parse(word) : null;
    return number != null && number.toString().equals(word) ? number : word;
  }

  private char next() {
    require(at < text.length());
    return text.charAt(at++);
  }

  /** The next character that is not a space. */
  private char peek() {
    char c = next();
    while (Character.isWhitespace(c)) {
      c = next();
    }
    at--;
    return c;
  }

  private boolean take(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw Casts.badCast(
          text,
          SqlType.ARRAY,
          "Write it as '{1,2}' or '{\"a b\",NULL}', with inner arrays of one length.");
    }
  }
}
