package dev.partita.sql.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.bounds.PlanningLimits;
import dev.partita.sql.catalog.QualifiedName;
import dev.partita.sql.catalog.Schema;
import dev.partita.sql.parse.grammar.Grammar;
import dev.partita.sql.parse.grammar.GrammarConstants;
import dev.partita.sql.parse.grammar.ParseException;
import dev.partita.sql.parse.grammar.Token;
import dev.partita.sql.parse.grammar.TokenMgrError;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;

/** Runs the generated parser, and words its failures. */
public final class Parser {
  private static final int MAX_NAME_LENGTH = 255;
  private static final int MOST_EXPECTED = 14;
  private static final Pattern HYPHENATED = Pattern.compile("\\b[A-Za-z_]\\w*+(?:-\\w++)++");
  private static final Pattern LEXICAL_PLACE = Pattern.compile("line (\\d+), column (\\d+)");

  private Parser() {}

  private interface Production<T> {
    T parse(Grammar grammar) throws ParseException;
  }

  public static Statement statement(String sql, ScriptPosition origin) {
    try {
      SyntaxTraps.check(sql, origin);
      return parse(Script.plain(sql), false, origin, Grammar::StatementEof);
    } catch (PartitaException e) {
      throw UnsupportedSyntax.explain(sql, origin, e);
    }
  }

  /** A stored DEFAULT or CHECK. */
  public static SqlNode expression(String sql) {
    return parse(sql, true, ScriptPosition.START, Grammar::SqlExpressionEof);
  }

  /** A stored view. */
  public static SqlNode query(String sql) {
    return parse(sql, false, ScriptPosition.START, Grammar::SqlQueryEof);
  }

  /** The name as it must be written in SQL: in quotes only if it needs them. */
  public static String quote(String name) {
    return isName(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The same, after its schema unless that is public. */
  public static String quoteQualified(QualifiedName name) {
    return (name.schema().equals(Schema.NAME) ? "" : quote(name.schema()) + ".")
        + quote(name.name());
  }

  /** The text as a literal. */
  public static String quoteText(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private static boolean isName(String word) {
    try {
      return word.matches("[\\p{L}_][\\p{L}\\d_]*") && open(word, false).Identifier().equals(word);
    } catch (ParseException | TokenMgrError reserved) {
      return false;
    }
  }

  private static Grammar open(String sql, boolean expression) {
    Grammar grammar = new Grammar(new KeywordTokens(sql, expression));
    grammar.setOriginalSql(sql);
    grammar.setQuotedCasing(Casing.UNCHANGED);
    grammar.setUnquotedCasing(Casing.UNCHANGED);
    grammar.setIdentifierMaxLength(MAX_NAME_LENGTH);
    grammar.setConformance(ParserConformance.CONFORMANCE);
    grammar.switchTo(SqlAbstractParserImpl.LexicalState.DQID);
    return grammar;
  }

  private static <T> T parse(
      String sql, boolean expression, ScriptPosition origin, Production<T> production) {
    return PlanningLimits.run(() -> parse(open(sql, expression), origin, production));
  }

  private static <T> T parse(Grammar grammar, ScriptPosition origin, Production<T> production) {
    try {
      return production.parse(grammar);
    } catch (ParseException e) {
      throw unexpected(grammar, e, origin);
    } catch (TokenMgrError e) {
      Matcher place = LEXICAL_PLACE.matcher(String.valueOf(e.getMessage()));
      boolean known = place.find();
      String problem =
          String.valueOf(e.getMessage()).contains("<EOF>")
              ? "a comment is not closed. End it with */. Comments nest, so a /* inside one needs its own."
              : "SQL has no use for this character. Put text in 'single quotes' and odd names in \"double quotes\".";
      throw syntax(
          origin,
          known ? Integer.parseInt(place.group(1)) : 1,
          known ? Integer.parseInt(place.group(2)) : 1,
          problem);
    } catch (CalciteContextException e) {
      String problem = requireNonNull(e.getCause()).getMessage() + ".";
      if (problem.startsWith("Length of identifier")) {
        throw ErrorCode.LIMIT.error(
            "The name at %s is longer than %d characters. Shorten it."
                .formatted(origin.describe(e.getPosLine(), e.getPosColumn()), MAX_NAME_LENGTH));
      }
      throw syntax(origin, e.getPosLine(), e.getPosColumn(), problem);
    } catch (CalciteException | NumberFormatException e) {
      throw syntax(
          origin, grammar.token.beginLine, grammar.token.beginColumn, e.getMessage() + ".");
    }
  }

  static PartitaException syntax(ScriptPosition origin, int line, int column, String problem) {
    return ErrorCode.SYNTAX.error(
        "Syntax error at " + origin.describe(line, column) + ": " + problem);
  }

  /** Points at the furthest token that the parser's lookahead reached. */
  private static PartitaException unexpected(
      Grammar grammar, ParseException failure, ScriptPosition origin) {
    Token found = failure.currentToken == null ? grammar.token : failure.currentToken.next;

    Set<Integer> kinds = new TreeSet<>();
    if (failure.expectedTokenSequences != null) {
      int longest =
          Stream.of(failure.expectedTokenSequences).mapToInt(each -> each.length).max().orElse(1);
      for (int i = 1; i < longest && found.next != null; i++) {
        found = found.next;
      }
      Stream.of(failure.expectedTokenSequences)
          .filter(each -> each.length == longest)
          .forEach(each -> kinds.add(each[longest - 1]));
    }
    return syntax(
        origin,
        found.beginLine,
        found.beginColumn,
        problem(found, kinds) + hyphenHint(grammar.getOriginalSql(), found));
  }

  /**
   * DynamoDB's tables often have names such as {@code app-prod}, which SQL reads as a subtraction.
   */
  private static String hyphenHint(String sql, Token found) {
    String line =
        found.image.equals("-")
            ? sql.lines().skip(found.beginLine - 1L).findFirst().orElse("")
            : "";
    return HYPHENATED
        .matcher(line)
        .results()
        .filter(name -> name.start() < found.beginColumn && found.beginColumn <= name.end())
        .map(name -> " A name with a hyphen goes in double quotes: \"" + name.group() + "\".")
        .findFirst()
        .orElse("");
  }

  private static String problem(Token found, Set<Integer> kinds) {
    if (found.kind == GrammarConstants.QUOTE || found.kind == GrammarConstants.DOUBLE_QUOTE) {
      return "this " + found.image + " is not closed. To put one inside quotes, double it.";
    }
    String problem =
        found.kind == GrammarConstants.EOF
            ? "the statement ends too soon."
            : "unexpected " + Ascii.truncate(found.image, 40, "...") + ".";
    if (kinds.contains(GrammarConstants.IDENTIFIER)) {
      return found.image.matches("[A-Za-z_]+") && !isName(found.image)
          ? problem + " It is a reserved word: to use it as a name, write \"" + found.image + "\"."
          : problem;
    }
    List<String> words =
        kinds.stream()
            .map(kind -> GrammarConstants.tokenImage[kind])
            .filter(image -> image.startsWith("\""))
            .map(image -> image.substring(1, image.length() - 1))
            .toList();
    return words.isEmpty() || words.size() > MOST_EXPECTED
        ? problem
        : problem + " Expected " + (words.size() > 1 ? "one of " : "") + String.join(" ", words);
  }
}
