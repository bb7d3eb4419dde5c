package dev.partita.sql.parse;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Refuses what the grammar would read as something that its writer did not mean. */
final class SyntaxTraps {
  private static final ImmutableSet<String> AFTER_ORDER =
      ImmutableSet.of("limit", "offset", "fetch", "for", "on", "returning");
  private static final ImmutableSet<String> AFTER_KEY =
      ImmutableSet.of("", ",", ")", "asc", "desc", "nulls");

  /** What follows the ? in {@code j ? 'a'} or {@code j ?| ARRAY['a']}, and never a parameter. */
  private static final Pattern AFTER_KEY_TEST =
      Pattern.compile("(?i)['?]|[|&]\\s*+(?:'\\{|ARRAY\\b)");

  private final String sql;
  private final ScriptPosition origin;
  private final Lexer lexer;

  /** For each open bracket, whether it holds a query, and whether its ORDER BY is being read. */
  private final BitSet query = new BitSet();

  private final BitSet ordering = new BitSet();
  private int depth;

  private SyntaxTraps(String sql, ScriptPosition origin) {
    this.sql = sql;
    this.origin = origin;
    this.lexer = new Lexer(sql);
  }

  static void check(String sql, ScriptPosition origin) {
    new SyntaxTraps(sql, origin).check();
  }

  private void check() {
    query.set(0);
    String previous = "";
    int keyParameter = -1;
    lexer.next();
    // A setting's value may carry its unit, as in 10MB.
    if (lexer.image().equalsIgnoreCase("set")) {
      return;
    }
    for (; ; lexer.next()) {
      String token = Ascii.toLowerCase(lexer.image());
      if (keyParameter >= 0 && (AFTER_KEY.contains(token) || AFTER_ORDER.contains(token))) {
        throw refusal(
            keyParameter,
            "a ? is a value, so ORDER BY ? would sort nothing. Write the column's name or number, or choose it with CASE.");
      } else if (lexer.kind() == Lexer.Kind.END) {
        return;
      }
      checkToken(previous);
      boolean startsKey = ordering.get(depth) && (previous.equals("by") || previous.equals(","));
      keyParameter = startsKey && token.equals("?") ? lexer.start() : -1;
      follow(previous, token);
      previous = token;
    }
  }

  private void checkToken(String previous) {
    if (lexer.kind() == Lexer.Kind.BAD_NUMBER) {
      throw refusal(
          lexer.start(),
          Ascii.truncate(lexer.image(), 40, "...")
              + " is not a number. Write decimal digits, with a space before any word, or put a name in \"double quotes\".");
    } else if (lexer.kind() == Lexer.Kind.QUOTED_NAME && lexer.image().equals("\"\"")) {
      throw refusal(lexer.start(), "a name cannot be empty. Empty text is written ''.");
    } else if (previous.equals("?")
        && AFTER_KEY_TEST.matcher(sql).region(lexer.start(), sql.length()).lookingAt()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "A single ? is a parameter, and is not supported as JSON's operator. Write ??, ??| or ??&, or call jsonb_exists.");
    } else if (previous.equals("within") && lexer.image().equalsIgnoreCase("distinct")) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "WITHIN DISTINCT is not supported. Aggregate over a subquery with SELECT DISTINCT.");
    }
  }

  private void follow(String previous, String token) {
    switch (token) {
      case "(", "[" -> {
        query.clear(++depth);
        ordering.clear(depth);
      }
      case ")", "]" -> depth = Math.max(0, depth - 1);
      case "select" -> query.set(depth);
      case "by" -> ordering.set(depth, previous.equals("order") && query.get(depth));
      default -> ordering.set(depth, ordering.get(depth) && !AFTER_ORDER.contains(token));
    }
  }

  private PartitaException refusal(int at, String problem) {
    List<String> lines = sql.substring(0, at + 1).lines().toList();
    return Parser.syntax(origin, lines.size(), lines.get(lines.size() - 1).length(), problem);
  }
}
