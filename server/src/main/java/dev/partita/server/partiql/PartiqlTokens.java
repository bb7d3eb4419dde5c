package dev.partita.server.partiql;

import static dev.partita.server.protocol.ServiceException.validation;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import dev.partita.server.expression.ReservedWords;
import dev.partita.server.protocol.ServiceException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement's tokens, and how far a parser has read them. */
final class PartiqlTokens {
  private static final ImmutableSet<String> KEYWORDS =
      ReservedWords.load(PartiqlTokens.class, "keywords.txt");
  private static final Pattern BLANK = Pattern.compile("\\s++|--[^\\r\\n]*+|(?s:/\\*.*?\\*/)");
  private static final Pattern WORD = Pattern.compile("[A-Za-z_$][\\w$]*+");
  private static final Pattern NUMBER =
      Pattern.compile("(?:\\d++(?:\\.\\d*+)?+|\\.\\d++)(?:[eE][+-]?+\\d*+)?+");
  private static final Pattern SYMBOL =
      Pattern.compile("<<|>>|<>|!=|<=|>=|\\|\\||/(?!\\*)|[-+*%=<>()\\[\\]{},.:;?@]");

  private final String text;
  private final Matcher matcher;
  private final List<Lexeme> tokens = new ArrayList<>();
  private int offset;
  private int line = 1;
  private int lineStart;
  private int position;

  PartiqlTokens(String text) {
    this.text = text;
    this.matcher = BLANK.matcher(text);
    while (offset < text.length()) {
      scan();
    }
    add(Lexeme.Type.END, "", offset);
  }

  /** The service's error for a statement that does not parse. */
  static ServiceException malformed(String detail) {
    return validation("Statement wasn't well formed, can't be processed: " + detail);
  }

  private void scan() {
    if (finds(BLANK)) {
      moveTo(matcher.end());
    } else if (finds(WORD)) {
      String upper = Ascii.toUpperCase(matcher.group());
      if (KEYWORDS.contains(upper)) {
        add(Lexeme.Type.KEYWORD, upper, matcher.end());
      } else {
        add(Lexeme.Type.NAME, matcher.group(), matcher.end());
      }
    } else if (finds(NUMBER)) {
      checkNumber(matcher.group());
      add(Lexeme.Type.NUMBER, matcher.group(), matcher.end());
    } else if (finds(SYMBOL)) {
      add(Lexeme.Type.SYMBOL, matcher.group(), matcher.end());
    } else {
      switch (text.charAt(offset)) {
        case '\'' -> quoted(Lexeme.Type.STRING, "'");
        case '"' -> quoted(Lexeme.Type.NAME, "\"");
        case '`' -> quoted(Lexeme.Type.ION, "`");
        default -> throw malformed("");
      }
    }
  }

  private boolean finds(Pattern pattern) {
    return matcher.usePattern(pattern).region(offset, text.length()).lookingAt();
  }

  /** Refuses an exponent that is absent, or too large to be read at all. */
  private static void checkNumber(String number) {
    try {
      BigDecimal unused = new BigDecimal(number);
    } catch (NumberFormatException e) {
      throw malformed("");
    }
  }

  private void quoted(Lexeme.Type type, String quote) {
    int close = text.indexOf(quote, offset + 1);
    while (close >= 0 && text.startsWith(quote, close + 1)) {
      close = text.indexOf(quote, close + 2);
    }
    if (close < 0) {
      throw malformed("");
    }
    add(type, text.substring(offset + 1, close).replace(quote + quote, quote), close + 1);
  }

  private void add(Lexeme.Type type, String content, int end) {
    tokens.add(new Lexeme(type, content, line, offset - lineStart + 1, end - offset));
    moveTo(end);
  }

  private void moveTo(int end) {
    for (; offset < end; offset++) {
      if (text.charAt(offset) == '\n') {
        line++;
        lineStart = offset + 1;
      }
    }
  }

  /** The statement's question marks, in order. */
  List<Lexeme> parameters() {
    return tokens.stream().filter(token -> token.is("?")).toList();
  }

  Lexeme peek() {
    return tokens.get(position);
  }

  Lexeme peekSecond() {
    return tokens.get(Math.min(position + 1, tokens.size() - 1));
  }

  boolean at(Lexeme.Type type) {
    return peek().type() == type;
  }

  boolean atAny(String... words) {
    return Arrays.stream(words).anyMatch(peek()::is);
  }

  Lexeme take() {
    return at(Lexeme.Type.END) ? peek() : tokens.get(position++);
  }

  boolean accept(String word) {
    boolean found = peek().is(word);
    if (found) {
      position++;
    }
    return found;
  }

  <T> List<T> separatedByCommas(Supplier<T> element) {
    List<T> all = new ArrayList<>();
    do {
      all.add(element.get());
    } while (accept(","));
    return all;
  }

  void expect(String word, String otherwise) {
    if (!accept(word)) {
      throw malformed(otherwise);
    }
  }

  Lexeme name(String otherwise) {
    if (!at(Lexeme.Type.NAME)) {
      throw malformed(otherwise);
    }
    return take();
  }
}
