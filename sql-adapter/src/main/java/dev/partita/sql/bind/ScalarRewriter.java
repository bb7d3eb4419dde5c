package dev.partita.sql.bind;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.partita.sql.ast.Literals;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.ast.TypeSpec;
import dev.partita.sql.bounds.PlanningLimits;
import dev.partita.sql.function.Functions;
import dev.partita.sql.function.SequenceFunctions;
import dev.partita.sql.function.TableFunctions;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.request.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlLiteralChainOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Copies an expression with every literal, operator and function made opaque. */
final class ScalarRewriter {
  private static final Set<String> NILADIC =
      Set.of(
          "current_date",
          "current_time",
          "current_timestamp",
          "localtime",
          "localtimestamp",
          "current_schema",
          "current_catalog",
          "current_user",
          "session_user");

  /** Functions that may leave an argument unevaluated. */
  private static final Set<String> CONDITIONAL =
      Set.of("coalesce", "ifnull", "nvl", "nvl2", "if", "casewhen");

  private final RewriteContext all;
  private final OpaqueOperators opaque;
  private final AggregateRewriter aggregates;
  private final Set<SqlNode> volatileByLabel = Sets.newIdentityHashSet();
  private int volatileCalls;
  private int subqueries;
  private boolean allowsRows;

  ScalarRewriter(RewriteContext all) {
    this.all = all;
    this.opaque = all.opaque;
    this.aggregates = new AggregateRewriter(all, this);
  }

  @Nullable SqlNode condition(@Nullable SqlNode node, NameScope scope) {
    return node == null
        ? null
        : opaque.call(new OperatorMeaning.Truth(), node.getParserPosition(), value(node, scope));
  }

  /** The values of a row, or the one value of anything else. */
  static List<SqlNode> members(SqlNode node) {
    return node.getKind() == SqlKind.ROW ? ((SqlCall) node).getOperandList() : List.of(node);
  }

  /** The same call of Calcite's over rewritten operands. */
  static SqlNode keeping(SqlCall call, UnaryOperator<SqlNode> rewrite) {
    return call.getOperator()
        .createCall(call.getParserPosition(), call.getOperandList().stream().map(rewrite).toList());
  }

  SqlNode value(SqlNode node, NameScope scope) {
    return all.nested(() -> rewrite(node, scope));
  }

  /** Rewrites something in which functions such as {@code unnest} may, or may not, be called. */
  <T> T allowingRows(boolean allowed, Supplier<T> rewrite) {
    boolean before = allowsRows;
    allowsRows = allowed;
    T rewritten = rewrite.get();
    allowsRows = before;
    return rewritten;
  }

  private SqlNode rewrite(SqlNode node, NameScope scope) {
    if (node instanceof SqlIdentifier name) {
      return name(name, scope);
    } else if (node instanceof SqlDynamicParam parameter) {
      return opaque.call(
          new OperatorMeaning.Argument(parameter.getIndex()), node.getParserPosition());
    } else if (node instanceof SqlLiteral literal) {
      return opaque.constant(Literals.value(literal));
    } else if (node instanceof SqlIntervalQualifier unit) {
      return opaque.constant(
          NameScope.fold(
              unit.timeFrameName != null ? unit.timeFrameName : unit.getStartUnit().name()));
    } else if (node instanceof SqlDataTypeSpec spec
        && spec.getTypeNameSpec() instanceof TypeSpec type) {
      // A type as an argument, as after RETURNING, is a NULL of that type.
      return opaque.call(
          new OperatorMeaning.Conversion(all.lookups.resolve(type.type()), false),
          node.getParserPosition(),
          opaque.constant(null));
    } else if (node.isA(SqlKind.QUERY)) {
      return subquery(SqlKind.SCALAR_QUERY, null, List.of(), node, scope);
    } else if (SqlNodes.isMarked(node, SqlNodes.WITHOUT_TARGET)) {
      return value(((SqlCall) node).operand(0), scope.withoutLastRange());
    } else if (node instanceof SqlCall call) {
      return AggregateRewriter.handles(call)
          ? allowingRows(false, () -> aggregates.rewrite(call, scope))
          : call(call, scope);
    }
    throw RewriteContext.unsupported(node);
  }

  private SqlNode name(SqlIdentifier name, NameScope scope) {
    SqlParserPos position = name.getParserPosition();
    if (name.isStar() && name.names.size() > 1) {
      throw all.wholeRow(name.toString(), position);
    } else if (name.isStar()) {
      throw all.error(
          ErrorCode.SYNTAX, name + " is not a value", position, "Name a column, or use COUNT(*).");
    } else if (name.isSimple()) {
      String word = NameScope.fold(name.getSimple());
      if (!position.isQuoted() && NILADIC.contains(word)) {
        return named(word, position, List.of());
      }
      SqlNode labelled = scope.labelled(name.getSimple());
      if (labelled != null) {
        return selected(labelled, scope);
      }
    }
    ColumnFinder.Found found = all.columns.require(name, scope);
    SqlNode value = scope.carry(found.column(), found.owner());
    PlanningLimits.step(found.path().size());
    for (String field : found.path()) {
      value = named(SqlNodes.ITEM, position, List.of(value, opaque.constant(field)));
    }
    return value;
  }

  /**
   * The selected item that a label stands for. One such as {@code random()} is not evaluated again.
   */
  private SqlNode selected(SqlNode item, NameScope scope) {
    int before = volatileCalls;
    SqlNode value = value(item, scope.withLabels(NameScope.Labels.NONE));
    if (volatileCalls > before) {
      volatileByLabel.add(item);
    }
    return once(value, item);
  }

  /** The value of a selected item, marked to be evaluated once if its label has been used. */
  SqlNode once(SqlNode value, SqlNode item) {
    return volatileByLabel.contains(item)
        ? opaque.call(new OperatorMeaning.VolatileItem(item), item.getParserPosition(), value)
        : value;
  }

  private SqlNode subquery(
      SqlKind kind,
      @Nullable Comparison comparison,
      List<SqlNode> tested,
      SqlNode query,
      NameScope scope) {
    SqlParserPos position = query.getParserPosition();
    subqueries++;
    Correlations outer = new Correlations(opaque);
    SqlNode rewritten = all.queries.query(query, scope.behind(outer)).node();
    List<SqlNode> operands = new ArrayList<>(values(tested, scope));
    operands.addAll(outer.operands());
    // In ORDER BY, Calcite would take the names in any query but a SELECT for columns.
    operands.add(
        SqlStdOperatorTable.EXISTS.createCall(
            position,
            rewritten instanceof SqlSelect ? rewritten : SqlNodes.allOf(rewritten, null)));
    return opaque.call(
        new OperatorMeaning.Inner(kind, comparison, outer.meanings()), position, operands);
  }

  /** What IN, ANY or ALL compares by. */
  private static Comparison comparison(SqlCall call) {
    String symbol =
        call.getOperator() instanceof SqlQuantifyOperator quantifier
            ? quantifier.comparisonKind.sql
            : "=";
    return Stream.of(Comparison.values())
        .filter(each -> each.symbol().equals(symbol))
        .findFirst()
        .orElseThrow();
  }

  private SqlNode call(SqlCall call, NameScope scope) {
    SqlParserPos position = call.getParserPosition();
    List<SqlNode> operands = call.getOperandList();
    return switch (call.getKind()) {
      case IN, NOT_IN, SOME, ALL ->
          operands.get(1) instanceof SqlNodeList list
              ? list(call, list, scope)
              : subquery(
                  call.getKind(),
                  comparison(call),
                  members(operands.get(0)),
                  operands.get(1),
                  scope);
      case EXISTS, ARRAY_QUERY_CONSTRUCTOR ->
          subquery(call.getKind(), null, List.of(), operands.get(0), scope);
      case UNIQUE, MULTISET_QUERY_CONSTRUCTOR, MAP_QUERY_CONSTRUCTOR, CURSOR ->
          throw RewriteContext.unsupported(call);
      case CAST, SAFE_CAST -> {
        if (operands.size() != 2
            || !(operands.get(1) instanceof SqlDataTypeSpec spec
                && spec.getTypeNameSpec() instanceof TypeSpec type)) {
          throw ErrorCode.NOT_SUPPORTED.error(
              "CAST takes a value and the name of a type, and nothing more.");
        }
        yield opaque.call(
            new OperatorMeaning.Conversion(
                all.lookups.resolve(type.type()), call.getKind() == SqlKind.SAFE_CAST),
            position,
            value(
                type.isBytea() ? SqlNodes.call("bytea", operands.get(0)) : operands.get(0), scope));
      }
      case CASE -> allowingRows(false, () -> choice((SqlCase) call, scope));
      case EQUALS,
          NOT_EQUALS,
          LESS_THAN,
          LESS_THAN_OR_EQUAL,
          GREATER_THAN,
          GREATER_THAN_OR_EQUAL,
          IS_DISTINCT_FROM,
          IS_NOT_DISTINCT_FROM ->
          named(
              nameOf(call),
              position,
              List.of(
                  compared(operands.get(0), operands.get(1), scope),
                  compared(operands.get(1), operands.get(0), scope)));
      case LITERAL_CHAIN -> value(SqlLiteralChainOperator.concatenateOperands(call), scope);
      case DEFAULT ->
          throw ErrorCode.SYNTAX.error(
              "DEFAULT can stand only for a whole value in INSERT ... VALUES or in SET.");
      case PLUS_PREFIX, MINUS_PREFIX ->
          named("unary_" + nameOf(call), position, values(operands, scope));
      default -> {
        boolean givesRows = TableFunctions.exists(nameOf(call));
        if (!givesRows) {
          // Before Calcite sees it, and calls the argument of an unknown aggregate ungrouped.
          Functions.checkExists(nameOf(call));
        }
        if (call.getFunctionQuantifier() != null
            || operands.stream().anyMatch(SqlNodeList.class::isInstance)) {
          throw ErrorCode.SYNTAX.error(
              nameOf(call) + " is not an aggregate, so it takes no DISTINCT, ALL or ORDER BY.");
        }
        yield givesRows
            ? tableFunction(call, scope)
            : allowingRows(
                allowsRows && !CONDITIONAL.contains(nameOf(call)),
                () -> named(nameOf(call), position, arguments(call, scope)));
      }
    };
  }

  private SqlNode tableFunction(SqlCall call, NameScope scope) {
    if (!allowsRows) {
      throw all.error(
          ErrorCode.NOT_SUPPORTED,
          nameOf(call) + " gives rows, and is not supported where one value is needed",
          call.getParserPosition(),
          "Call it in FROM, or in a select list without DISTINCT ON, and outside CASE, COALESCE, aggregates and windows.");
    }
    return opaque.call(
        new OperatorMeaning.SelectedFunction(nameOf(call)),
        call.getParserPosition(),
        values(call.getOperandList(), scope));
  }

  private SqlNode choice(SqlCase choice, NameScope scope) {
    SqlNode tested = choice.getValueOperand();
    List<@Nullable SqlNode> parts = Lists.newArrayList(tested);
    List<Integer> counts = new ArrayList<>();
    for (int i = 0; i < choice.getWhenOperands().size(); i++) {
      SqlNode when = choice.getWhenOperands().get(i);
      List<SqlNode> sought =
          tested != null && when instanceof SqlNodeList list ? list : List.of(when);
      counts.add(sought.size());
      parts.addAll(sought);
      parts.add(choice.getThenOperands().get(i));
    }
    parts.add(choice.getElseOperand());
    return opaque.call(
        tested == null ? new OperatorMeaning.Named("case") : new OperatorMeaning.Switch(counts),
        choice.getParserPosition(),
        values(parts, scope));
  }

  /** A subquery may select several columns where it meets a row or another subquery. */
  private SqlNode compared(SqlNode side, SqlNode other, NameScope scope) {
    return side.isA(SqlKind.QUERY) && (other.getKind() == SqlKind.ROW || other.isA(SqlKind.QUERY))
        ? subquery(SqlKind.ROW, null, List.of(), side, scope)
        : value(side, scope);
  }

  private List<SqlNode> arguments(SqlCall call, NameScope scope) {
    List<SqlNode> operands = call.getOperandList();
    BareUnit unit = BareUnit.of(call);
    if (unit != null) {
      List<SqlNode> arguments = Lists.newArrayList(unit(unit, call.operand(0), scope));
      arguments.addAll(values(operands.subList(1, operands.size()), scope));
      return arguments;
    } else if (nameOf(call).equals(SqlNodes.ITEM)
        && operands.size() == 2
        && operands.get(0) instanceof SqlCall rows
        && TableFunctions.exists(nameOf(rows))
        && operands.get(1) instanceof SqlCharStringLiteral field) {
      // (jsonb_each(j)).key
      List<String> columns = TableFunctions.columns(nameOf(rows), 1, "");
      int at = columns.indexOf(NameScope.fold(field.getValueAs(String.class)));
      if (columns.size() > 1 && at >= 0) {
        return List.of(value(rows, scope), opaque.constant(at + 1L));
      }
    }
    return values(operands, scope);
  }

  private SqlNode unit(BareUnit unit, SqlIdentifier word, NameScope scope) {
    ColumnFinder.Found column = unit.isKeyword() ? null : all.columns.find(word, scope);
    return column != null && unit.mayYieldIn(column.owner())
        ? opaque.call(
            new OperatorMeaning.ColumnOrUnit(unit),
            word.getParserPosition(),
            scope.carry(column.column(), column.owner()))
        : opaque.constant(unit.name());
  }

  private SqlNode list(SqlCall call, SqlNodeList list, NameScope scope) {
    SqlParserPos position = call.getParserPosition();
    List<SqlNode> operands = Lists.asList(call.operand(0), list.toArray(new SqlNode[0]));
    if (!(call.getOperator() instanceof SqlQuantifyOperator)) {
      return named(nameOf(call), position, values(operands, scope));
    }
    List<SqlNode> literals = list.size() == 1 ? ArrayLiterals.elements(list.get(0)) : List.of();
    boolean any = call.getKind() == SqlKind.SOME;
    if (!literals.isEmpty() && comparison(call) == (any ? Comparison.EQ : Comparison.NE)) {
      // PostgreSQL prints IN so, in CHECKs and indexes, which can have no subquery.
      return named(
          any ? "in" : "not_in",
          position,
          values(Lists.asList(operands.get(0), literals.toArray(new SqlNode[0])), scope));
    } else if (list.size() == 1) {
      // One operand is an array, as in = ANY (?).
      SqlNode elements =
          SqlStdOperatorTable.UNNEST.createCall(position, SqlNodes.call("quantified", list.get(0)));
      return subquery(
          call.getKind(),
          comparison(call),
          List.of(operands.get(0)),
          SqlNodes.allOf(elements, null),
          scope);
    }
    return opaque.call(
        new OperatorMeaning.Quantified(comparison(call), any), position, values(operands, scope));
  }

  /** An operand that the grammar left out, such as TRIM's character, is left out here too. */
  List<SqlNode> values(List<? extends @Nullable SqlNode> nodes, NameScope scope) {
    return nodes.stream().filter(Objects::nonNull).map(node -> value(node, scope)).toList();
  }

  private SqlNode named(String name, SqlParserPos position, List<SqlNode> operands) {
    boolean isVolatile =
        operands.isEmpty()
            ? !Functions.call(name, List.of()).isStable()
            : SequenceFunctions.exists(name);
    volatileCalls += isVolatile ? 1 : 0;
    String home = SequenceFunctions.exists(name) ? all.lookups.viewsSchema() : null;
    return opaque.call(
        home == null
            ? new OperatorMeaning.Named(name)
            : new OperatorMeaning.SequenceCall(name, home),
        position,
        operands);
  }

  /** Grows whenever a call such as {@code random()} or {@code nextval} is rewritten. */
  int volatileCalls() {
    return volatileCalls;
  }

  /** Grows whenever a subquery is rewritten. */
  int subqueries() {
    return subqueries;
  }

  /** Calcite computes equal expressions once, which two that hold such a call must not be. */
  SqlNode apart(SqlNode value, SqlNode written) {
    SqlParserPos position = written.getParserPosition();
    return opaque.call(new OperatorMeaning.Apart(position), position, value);
  }

  /**
   * The name that the function tables know an operator by. JDBC's {@code {fn name}} is that name,
   * but its log is the natural one.
   */
  static String nameOf(SqlCall call) {
    if (call.getKind() == SqlKind.CONTAINS) {
      return "period_contains";
    }
    String name = NameScope.fold(call.getOperator().getName()).replace("{fn log}", "ln");
    boolean escaped = name.startsWith("{fn ") && name.endsWith("}");
    return (escaped ? name.substring("{fn ".length(), name.length() - 1) : name).replace(' ', '_');
  }
}
