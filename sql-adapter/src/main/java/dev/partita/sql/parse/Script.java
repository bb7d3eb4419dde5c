package dev.partita.sql.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.partita.sql.Command;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits text into statements, and gives a statement's text in other forms. */
public final class Script {
  private static final int LONGEST_LABEL = 4000;
  private static final Pattern LIST = Pattern.compile("(?i)(?<=\\bIN ?\\()\\?(?:, ?\\?)++(?=\\))");
  private static final Pattern ROWS = Pattern.compile("(\\([^()]*+\\))(?:, ?\\1)++");

  private static final Pattern WRAPPER =
      Pattern.compile("(?i)\\{\\s*+(?:(oj)\\b|(?=(?:limit|call)\\b))");

  private Script() {}

  /** One statement's text, and where it starts. */
  public record Piece(String sql, ScriptPosition origin, int parameterCount) implements Command {
    @Override
    public int line() {
      return origin.line();
    }
  }

  public static List<Piece> split(String script) {
    if (isBare(script)) {
      return List.of(new Piece(script, ScriptPosition.START, 0));
    }
    List<Piece> pieces = new ArrayList<>(1);
    Lexer lexer = new Lexer(script);
    int line = 1;
    int lineStart = 0;
    int counted = 0;
    while (lexer.next()) {
      int start = lexer.start();
      int end = start;
      int parameters = 0;
      for (; lexer.kind() != Lexer.Kind.END && !lexer.isSymbol(';'); lexer.next()) {
        end = lexer.end();
        parameters += lexer.isSymbol('?') ? 1 : 0;
      }
      for (; counted < start; counted++) {
        char c = script.charAt(counted);
        if (c == '\n' || (c == '\r' && script.charAt(counted + 1) != '\n')) {
          line++;
          lineStart = counted + 1;
        }
      }
      if (end > start) {
        pieces.add(
            new Piece(
                script.substring(start, end),
                new ScriptPosition(line, start - lineStart + 1),
                parameters));
      }
    }
    return pieces;
  }

  /** Whether it is plainly one statement, with no parameter and nothing around it, as most are. */
  private static boolean isBare(String script) {
    char last = script.isEmpty() ? ' ' : script.charAt(script.length() - 1);
    return (Character.isLetterOrDigit(last) || last == ')' || last == '\'')
        && Character.isLetter(script.charAt(0))
        && script.indexOf(';') < 0
        && script.indexOf('?') < 0
        && !script.contains("--");
  }

  /** The statement with a {@code ?} for every literal, and repeated rows and lists shortened. */
  public static String label(String sql) {
    String lists = LIST.matcher(withoutLiterals(sql)).replaceAll("?, ...");
    return Ascii.truncate(ROWS.matcher(lists).replaceAll("$1, ..."), LONGEST_LABEL, "...");
  }

  /** Also without comments, and with one space wherever there were any. */
  static String withoutLiterals(String sql) {
    StringBuilder text = new StringBuilder();
    Lexer lexer = new Lexer(sql);
    int firstString = Integer.MAX_VALUE;
    for (int end = 0; lexer.next(); end = lexer.end()) {
      text.append(lexer.start() > end && end > 0 ? " " : "");
      switch (lexer.kind()) {
        case NUMBER, BAD_NUMBER -> text.append('?');
        case STRING, PREFIXED_STRING -> {
          firstString = Math.min(firstString, text.length());
          text.append('?');
        }
        // The stray quote may be any of them, as in 'it's', so what seemed words may be text.
        case UNCLOSED -> text.replace(Math.min(firstString, text.length()), text.length(), "?");
        default -> text.append(lexer.image());
      }
    }
    return text.toString();
  }

  /**
   * With the spaces and quotes that the grammar knows, without comments or the JDBC escapes that
   * only wrap plain SQL, and as far as possible with everything in its place.
   */
  static String plain(String sql) {
    StringBuilder text = new StringBuilder(sql.length());
    Deque<Character> closers = new ArrayDeque<>();
    int blankUntil = 0;
    Lexer lexer = new Lexer(sql);
    for (int end = 0; lexer.next(); end = lexer.end()) {
      for (int i = end; i < lexer.start(); i++) {
        char blank = sql.charAt(i);
        text.append(blank == '\n' || blank == '\r' ? blank : ' ');
      }
      String image = lexer.start() < blankUntil ? "" : lexer.image();
      if (lexer.kind() == Lexer.Kind.UNCLOSED && image.startsWith("/*")) {
        // The grammar would take the end of a comment inside it for its own.
        image = "/*";
      } else if (lexer.isSymbol('{')) {
        Matcher escape = WRAPPER.matcher(sql).region(lexer.start(), sql.length());
        boolean wraps = escape.lookingAt();
        boolean join = wraps && escape.group(1) != null;
        blankUntil = wraps ? escape.end() : 0;
        image = join ? "(" : wraps ? "" : image;
        closers.push(join ? ')' : wraps ? ' ' : '}');
      } else if (lexer.isSymbol('}') && !closers.isEmpty()) {
        image = closers.pop().toString();
      } else if (lexer.kind() == Lexer.Kind.PREFIXED_STRING && lexer.text() != null) {
        image = Parser.quoteText(requireNonNull(lexer.text()));
      }
      text.append(Strings.padEnd(image, lexer.end() - lexer.start(), ' '));
    }
    return text.toString();
  }

  /** An expression less any parentheses around the whole of it. */
  public static String unbracketed(String expression) {
    Lexer lexer = new Lexer(expression);
    int depth = 0;
    int from = -1;
    int to = -1;
    while (lexer.next()) {
      depth += lexer.isSymbol('(') ? 1 : lexer.isSymbol(')') ? -1 : 0;
      if (depth == 0) {
        return from >= 0 && lexer.end() == expression.length()
            ? unbracketed(expression.substring(from, to))
            : expression;
      }
      from = from < 0 && lexer.start() > 0 ? lexer.start() : from;
      to = lexer.end();
    }
    return expression;
  }

  /** An expression with other text for a bare word, wherever that is no field's name. */
  public static String replaceWord(String expression, String word, String replacement) {
    StringBuilder replaced = new StringBuilder();
    int copied = 0;
    for (Lexer lexer = new Lexer(expression); lexer.next(); ) {
      if (lexer.kind() == Lexer.Kind.WORD
          && lexer.image().equalsIgnoreCase(word)
          && !expression.startsWith(".", lexer.start() - 1)) {
        replaced.append(expression, copied, lexer.start()).append(replacement);
        copied = lexer.end();
      }
    }
    return replaced + expression.substring(copied);
  }
}
