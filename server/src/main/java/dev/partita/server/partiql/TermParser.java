package dev.partita.server.partiql;

import static dev.partita.server.partiql.PartiqlTokens.malformed;
import static dev.partita.server.protocol.ServiceException.validation;

import dev.partita.server.partiql.SyntaxNode.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Parses PartiQL's expressions, in one pass and to a bounded depth. */
final class TermParser {
  private static final int MOST_LEVELS = 200;
  private static final String[] COMPARISONS = {"=", "<>", "!=", "<", "<=", ">", ">="};
  private static final String[] NEGATABLE = {"IN", "BETWEEN", "LIKE"};

  private final PartiqlTokens in;
  private int depth;

  TermParser(PartiqlTokens in) {
    this.in = in;
  }

  SyntaxNode expression() {
    return nested(() -> junction("OR", () -> junction("AND", this::negation)));
  }

  private SyntaxNode nested(Supplier<SyntaxNode> part) {
    int outer = depth;
    descend();
    SyntaxNode node = part.get();
    depth = outer;
    return node;
  }

  /** Also counts each link of a chain such as {@code a + b + c}, which makes the tree deeper. */
  private void descend() {
    if (++depth > MOST_LEVELS) {
      throw validation(
          "The statement is nested more than " + MOST_LEVELS + " levels deep. Simplify it.");
    }
  }

  private SyntaxNode junction(String word, Supplier<SyntaxNode> part) {
    List<SyntaxNode> parts = new ArrayList<>(List.of(part.get()));
    Lexeme operator = in.peek();
    while (in.accept(word)) {
      parts.add(rightSide(part));
    }
    return parts.size() == 1 ? parts.get(0) : new SyntaxNode(Form.OPERATOR, operator, parts);
  }

  private SyntaxNode rightSide(Supplier<SyntaxNode> part) {
    if (in.at(Lexeme.Type.END)) {
      throw malformed("Missing right-hand side expression of infix operator");
    }
    return part.get();
  }

  private SyntaxNode negation() {
    return in.atAny("NOT")
        ? SyntaxNode.of(Form.OPERATOR, in.take(), nested(this::negation))
        : nested(this::predicate);
  }

  private SyntaxNode predicate() {
    SyntaxNode left = sum();
    while (true) {
      if (in.atAny(COMPARISONS)) {
        left = SyntaxNode.of(Form.OPERATOR, in.take(), left, rightSide(this::sum));
      } else if (in.atAny("IS")) {
        left = typeTest(left);
      } else if (in.atAny(NEGATABLE)) {
        left = membership(left);
      } else if (in.atAny("NOT") && Arrays.stream(NEGATABLE).anyMatch(in.peekSecond()::is)) {
        left = SyntaxNode.of(Form.OPERATOR, in.take(), membership(left));
      } else {
        return left;
      }
      descend();
    }
  }

  private SyntaxNode membership(SyntaxNode tested) {
    Lexeme operator = in.take();
    SyntaxNode first =
        operator.is("IN") && in.atAny("(")
            ? new SyntaxNode(Form.LIST, in.take(), elements(")", "RIGHT_PAREN"))
            : rightSide(this::sum);
    if (!operator.is("BETWEEN")) {
      return SyntaxNode.of(Form.OPERATOR, operator, tested, first);
    }
    in.expect("AND", "Expected AND keyword");
    if (in.at(Lexeme.Type.END)) {
      throw malformed("Expected expression after AND");
    }
    return SyntaxNode.of(Form.OPERATOR, operator, tested, first, sum());
  }

  private SyntaxNode typeTest(SyntaxNode tested) {
    Lexeme operator = in.take();
    Lexeme not = in.atAny("NOT") ? in.take() : null;
    Lexeme type = in.take();
    if (type.type() != Lexeme.Type.KEYWORD
        || !TestedTypes.includes(type.text())
        || (type.is("DOUBLE") && !in.accept("PRECISION"))) {
      throw malformed("Expected type name");
    }
    in.accept("VARYING");
    if (in.accept("(")) {
      elements(")", "RIGHT_PAREN");
    }
    if (type.is("TIME") && in.accept("WITH") && !(in.accept("TIME") && in.accept("ZONE"))) {
      throw malformed("Expected type name");
    }
    SyntaxNode test =
        SyntaxNode.of(Form.TYPE_TEST, operator, tested, SyntaxNode.of(Form.NAME, type));
    return not == null ? test : SyntaxNode.of(Form.OPERATOR, not, test);
  }

  private SyntaxNode sum() {
    return chain(() -> chain(this::signed, "*", "/", "%"), "+", "-", "||");
  }

  private SyntaxNode chain(Supplier<SyntaxNode> part, String... operators) {
    SyntaxNode left = part.get();
    while (in.atAny(operators)) {
      descend();
      left = SyntaxNode.of(Form.OPERATOR, in.take(), left, rightSide(part));
    }
    return left;
  }

  private SyntaxNode signed() {
    return in.atAny("+", "-")
        ? SyntaxNode.of(Form.OPERATOR, in.take(), nested(this::signed))
        : steps(primary());
  }

  /** A name and its steps, as a write's table or the place that an update sets. */
  SyntaxNode simplePath() {
    return steps(SyntaxNode.of(Form.NAME, in.name("Expected identifier for simple path")));
  }

  private SyntaxNode steps(SyntaxNode root) {
    List<SyntaxNode> parts =
        new ArrayList<>(root.form() == Form.PATH ? root.operands() : List.of(root));
    while (in.atAny(".", "[")) {
      if (in.take().is(".")) {
        parts.add(SyntaxNode.of(Form.NAME, in.name("Invalid path dot component")));
      } else {
        parts.add(expression());
        in.expect("]", "Expected RIGHT_BRACKET");
      }
    }
    return parts.size() == 1 ? root : new SyntaxNode(Form.PATH, root.token(), parts);
  }

  private SyntaxNode primary() {
    Lexeme token = in.take();
    return switch (token.type()) {
      case STRING, NUMBER, ION -> SyntaxNode.of(Form.LITERAL, token);
      case NAME -> in.accept("(") ? call(token) : SyntaxNode.of(Form.NAME, token);
      case KEYWORD -> keyword(token);
      case SYMBOL, END -> symbol(token);
    };
  }

  private SyntaxNode keyword(Lexeme token) {
    return switch (token.text()) {
      case "TRUE", "FALSE", "NULL", "MISSING" -> SyntaxNode.of(Form.LITERAL, token);
      case "AND", "OR", "NOT", "IS", "IN", "LIKE", "BETWEEN", "UNION", "EXCEPT", "INTERSECT" ->
          throw malformed("Unexpected operator");
      case "AS", "AT", "BY", "ASC", "DESC", "FOR", "NULLS", "FIRST", "LAST", "SELECT", "FROM" ->
          throw malformed("Unexpected term");
      default -> {
        in.expect("(", "Unexpected keyword");
        yield call(token);
      }
    };
  }

  private SyntaxNode call(Lexeme function) {
    if (function.is("COUNT") && in.accept("*")) {
      in.expect(")", "Expected RIGHT_PAREN");
      return SyntaxNode.of(Form.CALL, function);
    }
    return new SyntaxNode(Form.CALL, function, elements(")", "RIGHT_PAREN"));
  }

  private SyntaxNode symbol(Lexeme token) {
    return switch (token.text()) {
      case "?" -> SyntaxNode.of(Form.PARAMETER, token);
      case "@" -> SyntaxNode.of(Form.NAME, in.name("Identifier must follow @-operator"));
      case "[" -> new SyntaxNode(Form.LIST, token, elements("]", "RIGHT_BRACKET"));
      case "<<" -> new SyntaxNode(Form.BAG, token, elements(">>", "RIGHT_DOUBLE_ANGLE_BRACKET"));
      case "{" -> new SyntaxNode(Form.STRUCT, token, fields());
      case "(" -> {
        List<SyntaxNode> parts = in.separatedByCommas(this::expression);
        in.expect(")", "Expected RIGHT_PAREN");
        yield parts.size() == 1 ? parts.get(0) : new SyntaxNode(Form.LIST, token, parts);
      }
      case "=", "<>", "!=", "<", "<=", ">", ">=", "/", "%", "||" ->
          throw malformed("Unexpected operator");
      default -> throw malformed("Unexpected term");
    };
  }

  private List<SyntaxNode> elements(String close, String itsName) {
    List<SyntaxNode> parts = in.atAny(close) ? List.of() : in.separatedByCommas(this::expression);
    in.expect(close, "Expected " + itsName);
    return parts;
  }

  private List<SyntaxNode> fields() {
    List<SyntaxNode> parts = new ArrayList<>();
    if (!in.atAny("}")) {
      do {
        parts.add(expression());
        in.expect(":", "Expected COLON");
        parts.add(expression());
      } while (in.accept(","));
    }
    in.expect("}", "Expected RIGHT_CURLY");
    return parts;
  }
}
