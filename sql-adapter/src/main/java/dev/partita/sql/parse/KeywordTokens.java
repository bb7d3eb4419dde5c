package dev.partita.sql.parse;

import com.google.common.collect.ImmutableSet;
import dev.partita.sql.bounds.PlanningLimits;
import dev.partita.sql.parse.grammar.GrammarTokenManager;
import dev.partita.sql.parse.grammar.SimpleCharStream;
import dev.partita.sql.parse.grammar.Token;
import java.io.StringReader;
import org.jspecify.annotations.Nullable;

/**
 * Frees reserved words where only a name can stand: any word after a dot, and the everyday ones,
 * such as {@code order} and {@code end}, where an expression or a table must begin.
 */
final class KeywordTokens extends GrammarTokenManager {
  private static final ImmutableSet<Integer> EVERYDAY =
      ImmutableSet.of(
          CROSS, CUBE, END, ESCAPE, EXTEND, FULL, GROUP, INNER, LEFT, LIMIT, NATURAL, OFFSET, ORDER,
          OUTER, OVER, PERMUTE, QUALIFY, RIGHT, ROLLUP, ROW, SET_MINUS, TO, TRUNCATE, WINDOW);

  private static final ImmutableSet<Integer> CALLED_LIKE_FUNCTIONS =
      ImmutableSet.of(CUBE, LEFT, OFFSET, PERMUTE, RIGHT, ROLLUP, ROW, TRUNCATE);

  private static final ImmutableSet<Integer> BEFORE_NAME =
      ImmutableSet.of(
          AND,
          AS,
          BETWEEN,
          BY,
          CASE,
          COMMA,
          CONCAT,
          DISTINCT,
          ELSE,
          EQ,
          EXISTS,
          FROM,
          GE,
          GT,
          HAVING,
          INTO,
          JOIN,
          LE,
          LIKE,
          LPAREN,
          LT,
          MINUS,
          NE,
          NE2,
          NOT,
          ON,
          OR,
          PERCENT_REMAINDER,
          PLUS,
          RETURNING,
          SELECT,
          SET,
          SLASH,
          STAR,
          TABLE,
          THEN,
          TO,
          UPDATE,
          USING,
          WHEN,
          WHERE);

  private static final ImmutableSet<Integer> BEFORE_NAME_IN_ALTER =
      ImmutableSet.of(ADD, ALTER, COLUMN, DROP);

  private static final ImmutableSet<Integer> OPENING =
      ImmutableSet.of(
          LPAREN, LBRACKET, LBRACE, LBRACE_D, LBRACE_T, LBRACE_TS, LBRACE_FN, LBRACE_ESCAPE, CASE);
  private static final ImmutableSet<Integer> CLOSING =
      ImmutableSet.of(RPAREN, RBRACKET, RBRACE, END);

  private @Nullable Token ahead;
  private int first = EOF;
  private int previous;
  private int levels;
  private int beforePrevious = EOF;

  /** An expression is read as if it stood in brackets. */
  KeywordTokens(String sql, boolean expression) {
    super(new Characters(sql));
    previous = expression ? LPAREN : EOF;
  }

  /** Counts a tab as one column, as editors and {@link ScriptPosition} do. */
  private static final class Characters extends SimpleCharStream {
    Characters(String sql) {
      super(new StringReader(sql), 1, 1, sql.length() + 1);
      setTabSize(1);
    }
  }

  @Override
  public Token getNextToken() {
    Token token = peek();
    ahead = null;
    if (isName(token)) {
      token.kind = IDENTIFIER;
    }
    first = first == EOF ? token.kind : first;
    beforePrevious = previous;
    previous = token.kind;
    levels +=
        OPENING.contains(token.kind) ? 1 : levels > 0 && CLOSING.contains(token.kind) ? -1 : 0;
    PlanningLimits.step(levels);
    return token;
  }

  private Token peek() {
    if (ahead == null) {
      ahead = super.getNextToken();
    }
    return ahead;
  }

  private boolean isName(Token token) {
    if (previous == DOT) {
      return token.kind != EOF && tokenImage[token.kind].matches("\"\\w+\"");
    } else if (!EVERYDAY.contains(token.kind) || !wantsName()) {
      return false;
    }
    int next = peek().kind;
    boolean table = previous == TABLE || previous == INTO || previous == EXISTS;
    return next == LPAREN ? table || !CALLED_LIKE_FUNCTIONS.contains(token.kind) : next != BY;
  }

  private boolean wantsName() {
    if (previous == UPDATE) {
      return beforePrevious != FOR && (beforePrevious != KEY || first == INSERT);
    }
    return BEFORE_NAME.contains(previous)
        || ((first == ALTER || first == COMMENT)
            && BEFORE_NAME_IN_ALTER.contains(previous)
            && beforePrevious != COLUMN);
  }
}
