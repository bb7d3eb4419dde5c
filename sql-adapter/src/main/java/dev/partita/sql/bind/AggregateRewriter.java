package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.partita.sql.catalog.Names;
import dev.partita.sql.expr.Direction;
import dev.partita.sql.function.Aggregates;
import dev.partita.sql.function.Functions;
import dev.partita.sql.function.WindowFrame;
import dev.partita.sql.function.WindowFrame.Edge;
import dev.partita.sql.function.Windows;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Makes an aggregate or a window call, with all its clauses, into one opaque call. */
record AggregateRewriter(RewriteContext all, ScalarRewriter scalars) {
  private static final Set<SqlKind> CLAUSES =
      EnumSet.of(
          SqlKind.OVER,
          SqlKind.FILTER,
          SqlKind.WITHIN_GROUP,
          SqlKind.IGNORE_NULLS,
          SqlKind.RESPECT_NULLS);

  static boolean handles(SqlCall call) {
    return CLAUSES.contains(call.getKind()) || isAggregate(ScalarRewriter.nameOf(call));
  }

  private static boolean isAggregate(String name) {
    return Aggregates.isAggregate(name) || name.equals(AlgebraTranslator.GROUPING);
  }

  /** An aggregate of none but an outer query's columns belongs to that query. */
  SqlNode rewrite(SqlCall call, NameScope scope) {
    if (call.getKind() == SqlKind.OVER) {
      return inPlace(call, scope);
    }
    NameScope owner = owner(call, scope);
    return scope.carry(inPlace(call, owner.beforeGrouping()), owner);
  }

  /** The innermost query that has one of the call's columns. */
  private NameScope owner(SqlCall call, NameScope scope) {
    if (scope.outwards().skip(1).allMatch(outer -> outer.heading().ranges().isEmpty())) {
      return scope;
    }
    Set<NameScope> owners = Sets.newIdentityHashSet();
    List<SqlNode> subqueries = new ArrayList<>();
    addOwners(call, scope, owners, subqueries);
    if (!owners.contains(scope)) {
      // Only rewriting a subquery shows which of its names come from outside it.
      NameScope watched =
          scope.behind(
              (value, owner, outer) -> {
                owners.add(owner);
                return value;
              });
      subqueries.forEach(query -> all.queries.query(query, watched));
    }
    NameScope owner = scope.outwards().filter(owners::contains).findFirst().orElse(scope);
    if (!subqueries.isEmpty() && !owner.ctes().equals(scope.ctes())) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "An aggregate of an outer query's columns cannot hold a subquery under an inner WITH. Move the WITH to the outer query.");
    }
    return owner;
  }

  private void addOwners(
      @Nullable SqlNode node, NameScope scope, Set<NameScope> owners, List<SqlNode> subqueries) {
    if (node instanceof SqlIdentifier name && !name.isStar()) {
      ColumnFinder.Found found = all.columns.find(name, scope);
      if (found != null) {
        owners.add(found.owner());
      } else if (name.isSimple() && scope.labelled(name.getSimple()) != null) {
        owners.add(scope);
      }
    } else if (node instanceof SqlNodeList list) {
      list.forEach(each -> addOwners(each, scope, owners, subqueries));
    } else if (node instanceof SqlCall call && !call.isA(SqlKind.QUERY)) {
      call.getOperandList().forEach(each -> addOwners(each, scope, owners, subqueries));
    } else if (node instanceof SqlCall) {
      subqueries.add(node);
    }
  }

  private SqlNode inPlace(SqlCall whole, NameScope scope) {
    int volatileCalls = scalars.volatileCalls();
    Map<SqlKind, SqlNode> clauses = new EnumMap<>(SqlKind.class);
    SqlCall call = whole;
    for (; CLAUSES.contains(call.getKind()); call = call.operand(0)) {
      clauses.put(call.getKind(), Util.last(call.getOperandList()));
    }
    String name = ScalarRewriter.nameOf(call);
    if (!isAggregate(name) && !Windows.names().contains(name)) {
      Functions.checkExists(name);
    }
    List<SqlNode> arguments = new ArrayList<>();
    SqlNode orderBy = clauses.getOrDefault(SqlKind.WITHIN_GROUP, SqlNodeList.EMPTY);
    for (SqlNode operand : call.getOperandList()) {
      if (operand instanceof SqlNodeList) {
        if (clauses.containsKey(SqlKind.WITHIN_GROUP)) {
          throw ErrorCode.SYNTAX.error(
              name + " has both an ORDER BY and a WITHIN GROUP. Keep one.");
        }
        orderBy = operand;
      } else if (!(operand instanceof SqlIdentifier star
          && star.isStar()
          && star.names.size() == 1
          && name.equals("count"))) {
        arguments.add(
            operand.getKind() == SqlKind.SEPARATOR ? ((SqlCall) operand).operand(0) : operand);
      }
    }
    List<SqlNode> operands = new ArrayList<>(scalars.values(arguments, scope));
    SqlNode filter = clauses.get(SqlKind.FILTER);
    operands.add(filter == null ? all.opaque.constant(true) : scalars.value(filter, scope));
    SqlLiteral quantifier = call.getFunctionQuantifier();
    OperatorMeaning.Aggregation function =
        new OperatorMeaning.Aggregation(
            name,
            quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT,
            arguments.size(),
            keys((SqlNodeList) orderBy, scope, operands));
    SqlNode window = clauses.get(SqlKind.OVER);
    if (window == null
        && clauses.containsKey(SqlKind.WITHIN_GROUP)
        && Set.of("rank", "dense_rank", "percent_rank", "cume_dist").contains(name)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          name
              + "(...) WITHIN GROUP is not supported. Count the rows that come before the value, with count(*) FILTER (WHERE ...).");
    } else if (window == null
        && (!isAggregate(name) || clauses.containsKey(SqlKind.IGNORE_NULLS))) {
      throw ErrorCode.BAD_GROUPING.error(
          name + " with this clause needs an OVER (...), or is not an aggregate.");
    }
    OperatorMeaning meaning =
        window == null
            ? function
            : window(
                function,
                clauses.containsKey(SqlKind.IGNORE_NULLS),
                resolve(window, scope, 0),
                scope,
                operands);
    if (scalars.volatileCalls() > volatileCalls) {
      int filterAt = arguments.size();
      operands.set(filterAt, scalars.apart(operands.get(filterAt), whole));
    }
    return all.opaque.call(meaning, whole.getParserPosition(), operands);
  }

  /** Adds the keys' values to {@code operands}, and returns their directions. */
  private List<Direction> keys(SqlNodeList keys, NameScope scope, List<SqlNode> operands) {
    List<Direction> directions = new ArrayList<>();
    for (SqlNode whole : keys) {
      boolean placesNulls =
          whole.getKind() == SqlKind.NULLS_FIRST || whole.getKind() == SqlKind.NULLS_LAST;
      SqlNode directed = placesNulls ? ((SqlCall) whole).operand(0) : whole;
      boolean descending = directed.getKind() == SqlKind.DESCENDING;
      directions.add(
          placesNulls
              ? new Direction(descending, whole.getKind() == SqlKind.NULLS_FIRST)
              : Direction.of(descending));
      operands.add(scalars.value(descending ? ((SqlCall) directed).operand(0) : directed, scope));
    }
    return directions;
  }

  private static SqlWindow resolve(SqlNode window, NameScope scope, int depth) {
    SqlIdentifier reference =
        window instanceof SqlWindow own ? own.getRefName() : (SqlIdentifier) window;
    if (reference == null) {
      return (SqlWindow) window;
    }
    SqlWindow named =
        Names.find(
            scope.windows(),
            each -> requireNonNull(each.getDeclName()).getSimple(),
            reference.getSimple());
    if (named == null || depth > scope.windows().size()) {
      throw ErrorCode.SYNTAX.error(
          "There is no window "
              + reference
              + ". Define it in a WINDOW clause, without referring to itself.");
    }
    SqlWindow base = resolve(named, scope, depth + 1);
    if (!(window instanceof SqlWindow own)) {
      return base;
    }
    if (!own.getPartitionList().isEmpty()
        || (!own.getOrderList().isEmpty() && !base.getOrderList().isEmpty())
        || base.getLowerBound() != null) {
      throw ErrorCode.SYNTAX.error(
          "A window that builds on "
              + reference
              + " may only add an ORDER BY and a frame that it lacks.");
    }
    SqlWindow merged = (SqlWindow) own.clone(own.getParserPosition());
    merged.setPartitionList(base.getPartitionList());
    merged.setOrderList(own.getOrderList().isEmpty() ? base.getOrderList() : own.getOrderList());
    return merged;
  }

  private OperatorMeaning window(
      OperatorMeaning.Aggregation function,
      boolean ignoreNulls,
      SqlWindow window,
      NameScope scope,
      List<SqlNode> operands) {
    operands.addAll(scalars.values(window.getPartitionList(), scope));
    List<Direction> order = keys(window.getOrderList(), scope, operands);
    Edge start = edge(window.getLowerBound(), Edge.UNBOUNDED_PRECEDING, scope, operands);
    Edge end = edge(window.getUpperBound(), Edge.CURRENT_ROW, scope, operands);
    SqlLiteral exclude = window.getExclude();
    WindowFrame.Exclusion exclusion =
        SqlWindow.isExcludeCurrentRow(exclude)
            ? WindowFrame.Exclusion.CURRENT_ROW
            : SqlWindow.isExcludeGroup(exclude)
                ? WindowFrame.Exclusion.GROUP
                : SqlWindow.isExcludeTies(exclude)
                    ? WindowFrame.Exclusion.TIES
                    : WindowFrame.Exclusion.NO_OTHERS;
    return new OperatorMeaning.Windowed(
        function,
        ignoreNulls,
        window.getPartitionList().size(),
        order,
        new WindowFrame(window.isRows(), start, end, exclusion));
  }

  private Edge edge(
      @Nullable SqlNode bound, Edge otherwise, NameScope scope, List<SqlNode> operands) {
    operands.add(
        bound instanceof SqlCall offset
            ? scalars.value(offset.operand(0), scope)
            : all.opaque.constant(null));
    if (bound == null) {
      return otherwise;
    } else if (bound instanceof SqlCall) {
      return bound.getKind() == SqlKind.PRECEDING ? Edge.PRECEDING : Edge.FOLLOWING;
    } else if (SqlWindow.isCurrentRow(bound)) {
      return Edge.CURRENT_ROW;
    }
    return SqlWindow.isUnboundedPreceding(bound)
        ? Edge.UNBOUNDED_PRECEDING
        : Edge.UNBOUNDED_FOLLOWING;
  }
}
