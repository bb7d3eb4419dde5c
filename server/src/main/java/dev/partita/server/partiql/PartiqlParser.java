package dev.partita.server.partiql;

import static dev.partita.server.partiql.PartiqlTokens.malformed;
import static dev.partita.server.protocol.ServiceException.validation;
import static java.util.Objects.requireNonNullElse;

import dev.partita.server.partiql.PartiqlStatement.OrderKey;
import dev.partita.server.partiql.PartiqlStatement.Returning;
import dev.partita.server.partiql.PartiqlStatement.Source;
import dev.partita.server.partiql.SyntaxNode.Form;
import dev.partita.server.protocol.ServiceException;
import dev.partita.store.item.Path;
import dev.partita.store.item.Value;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parses a statement. Each production returns the step that binds it, which runs only once the
 * whole text has parsed.
 */
final class PartiqlParser {
  private static final String LEFT_OVER = "Unexpected token after expression";

  private final PartiqlTokens in;
  private final TermParser terms;

  /** The first clause that parsed and that the service does not run. */
  private @Nullable ServiceException unsupported;

  private interface Unbound<T> {
    T bind(ValueBinder values);
  }

  PartiqlParser(String text) {
    this.in = new PartiqlTokens(text);
    this.terms = new TermParser(in);
  }

  PartiqlStatement parse(List<Value> parameters) {
    Unbound<? extends PartiqlStatement> statement = statement();
    in.accept(";");
    if (!in.at(Lexeme.Type.END)) {
      throw malformed(LEFT_OVER);
    } else if (unsupported != null) {
      throw unsupported;
    }
    return statement.bind(new ValueBinder(in.parameters(), parameters));
  }

  private Unbound<? extends PartiqlStatement> statement() {
    if (in.accept("SELECT")) {
      return select();
    } else if (in.accept("INSERT")) {
      return insert();
    } else if (in.accept("UPDATE")) {
      SyntaxNode table = aliased(terms.simplePath());
      return update(table, edits(), where());
    } else if (in.accept("FROM")) {
      SyntaxNode table = aliased(terms.simplePath());
      SyntaxNode where = where();
      return update(table, edits(), where);
    } else if (in.accept("DELETE")) {
      return delete();
    }
    return in.accept("EXISTS") ? exists() : bareExpression();
  }

  private Unbound<PartiqlStatement.Select> select() {
    if (in.atAny("VALUE")) {
      throw malformed("Expected data manipulation");
    } else if (in.atAny("DISTINCT")) {
      refuse(in.take().refusal("Unsupported clause: DISTINCT"));
    }
    List<SyntaxNode> columns =
        in.accept("*") ? List.of() : in.separatedByCommas(() -> aliased(terms.expression()));
    in.expect("FROM", "Expected FROM after SELECT list");
    SyntaxNode table = aliased(terms.expression());
    SyntaxNode where = where();
    if (in.atAny("GROUP") && in.peekSecond().is("BY")) {
      in.take();
      in.take();
      refuseClause("GROUP BY");
    }
    List<Unbound<OrderKey>> order = in.accept("ORDER") ? orderKeys() : List.of();
    while (in.atAny("LIMIT", "OFFSET")) {
      refuseClause(in.take().text());
    }
    return values ->
        new PartiqlStatement.Select(
            source(table),
            columns(columns),
            new WhereBinder(values).bind(where),
            bindAll(order, values));
  }

  private List<Unbound<OrderKey>> orderKeys() {
    in.expect("BY", "Expected BY after ORDER");
    List<Unbound<OrderKey>> keys = new ArrayList<>();
    do {
      SyntaxNode key = terms.expression();
      boolean descending = !in.accept("ASC") && in.accept("DESC");
      keys.add(values -> new OrderKey(ValueBinder.path(key).toString(), descending));
    } while (in.accept(","));
    return keys;
  }

  private static Map<String, Path> columns(List<SyntaxNode> selected) {
    Map<String, Path> columns = new LinkedHashMap<>();
    for (SyntaxNode node : selected) {
      Path path = ValueBinder.path(node);
      String label = path.attribute();
      for (Path.Step step : path.steps()) {
        label = step instanceof Path.Field field ? field.name() : label + step;
      }
      if (columns.put(label, path) != null) {
        throw validation("Duplicate identifiers in select clause: " + label);
      }
    }
    return columns;
  }

  private Unbound<PartiqlStatement> exists() {
    in.expect("(", "Unexpected keyword");
    in.expect("SELECT", "Expected SELECT");
    Unbound<PartiqlStatement.Select> query = select();
    in.expect(")", "Expected RIGHT_PAREN");
    return values -> {
      PartiqlStatement.Select select = query.bind(values);
      return new PartiqlStatement.Exists(select.source(), select.where());
    };
  }

  private Unbound<PartiqlStatement> insert() {
    in.expect("INTO", "Expected INTO");
    SyntaxNode table = terms.simplePath();
    if (!in.accept("VALUE")) {
      in.accept("VALUES");
      refuse(
          validation(
              "Unsupported operation: Inserting multiple items in a single statement is not supported, use \"INSERT INTO tableName VALUE item\" instead"));
    }
    SyntaxNode item = terms.expression();
    if (returning() != null) {
      refuse(validation("RETURNING clause is not supported in INSERT statements."));
    }
    return values -> {
      if (table.form() == Form.PATH) {
        throw validation("FROM clause may only contain a single table name");
      }
      return new PartiqlStatement.Insert(new Source(table.token().text(), null), values.item(item));
    };
  }

  private List<Unbound<Edit>> edits() {
    if (!in.atAny("SET", "REMOVE")) {
      throw malformed("Expected data manipulation");
    }
    List<Unbound<Edit>> edits = new ArrayList<>();
    while (in.atAny("SET", "REMOVE")) {
      boolean sets = in.take().is("SET");
      do {
        SyntaxNode place = terms.simplePath();
        if (sets) {
          in.expect("=", "Expected '='");
        }
        SyntaxNode value = sets ? terms.expression() : null;
        edits.add(values -> new EditBinder(values).bind(place, value));
      } while (in.accept(","));
    }
    return edits;
  }

  private Unbound<PartiqlStatement> update(
      SyntaxNode table, List<Unbound<Edit>> edits, @Nullable SyntaxNode where) {
    Returning returning = returning();
    return values -> {
      Source source = source(table);
      Condition condition = new WhereBinder(values).bind(where);
      return new PartiqlStatement.Update(source, bindAll(edits, values), condition, returning);
    };
  }

  private Unbound<PartiqlStatement> delete() {
    in.expect("FROM", "Expected FROM after DELETE");
    SyntaxNode table = aliased(terms.simplePath());
    SyntaxNode where = where();
    Returning returning = returning();
    if (returning != null && !(returning.all() && returning.old())) {
      refuse(
          validation(
              "Invalid returning clause: RETURNING %s %s *. Only RETURNING ALL OLD * is allowed in DELETE statements."
                  .formatted(
                      returning.all() ? "ALL" : "MODIFIED", returning.old() ? "OLD" : "NEW")));
    }
    return values ->
        new PartiqlStatement.Delete(source(table), new WhereBinder(values).bind(where), returning);
  }

  private @Nullable Returning returning() {
    if (!in.accept("RETURNING")) {
      return null;
    }
    Lexeme which = in.take();
    Lexeme when = in.take();
    if (!(which.is("ALL") || which.is("MODIFIED")) || !(when.is("OLD") || when.is("NEW"))) {
      throw malformed("Expected ( MODIFIED | ALL ) ( NEW | OLD ) in each returning element.");
    }
    in.expect("*", "Expected * in the returning element");
    return new Returning(which.is("ALL"), when.is("OLD"));
  }

  /** PartiQL takes any expression as a statement, and the service refuses it by its kind. */
  private Unbound<PartiqlStatement> bareExpression() {
    // A misspelt SELECT * FROM reads as a product, whose right side is a write that starts with
    // FROM.
    if (in.at(Lexeme.Type.NAME) && in.peekSecond().is("*")) {
      throw malformed("Expected data manipulation");
    }
    String kind =
        switch (terms.expression().form()) {
          case NAME -> "Id";
          case LITERAL -> "Lit";
          case PARAMETER -> "Parameter";
          case PATH -> "Path";
          case LIST -> "List";
          case BAG -> "Bag";
          case STRUCT -> "Struct";
          case TYPE_TEST -> "IsType";
          case CALL, OPERATOR -> null;
        };
    return values -> {
      throw kind == null
          ? PartiqlStatement.Exists.outsideTransaction()
          : validation("Unsupported operation: " + kind);
    };
  }

  private @Nullable SyntaxNode where() {
    return in.accept("WHERE") ? terms.expression() : null;
  }

  private SyntaxNode aliased(SyntaxNode node) {
    if (in.accept("AS") || in.accept("AT") || in.accept("BY") || in.at(Lexeme.Type.NAME)) {
      Lexeme unused = in.name("Expected identifier for AS-alias");
      refuse(validation("Aliasing is not supported"));
    }
    return node;
  }

  private void refuseClause(String name) {
    refuse(terms.expression().token().refusal("Unsupported clause: " + name));
  }

  private void refuse(ServiceException refusal) {
    unsupported = requireNonNullElse(unsupported, refusal);
  }

  private static Source source(SyntaxNode table) {
    Path path = ValueBinder.path(table);
    if (path.steps().isEmpty()) {
      return new Source(path.attribute(), null);
    } else if (path.steps().size() > 1) {
      throw validation("A path may contain at most 2 components in the FROM clause");
    } else if (path.steps().get(0) instanceof Path.Field index) {
      return new Source(path.attribute(), index.name());
    }
    throw table.operand(1).token().refusal("Unexpected path component");
  }

  private static <T> List<T> bindAll(List<Unbound<T>> parts, ValueBinder values) {
    return parts.stream().map(part -> part.bind(values)).toList();
  }
}
