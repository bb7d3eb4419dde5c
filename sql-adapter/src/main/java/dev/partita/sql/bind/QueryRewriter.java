package dev.partita.sql.bind;

import com.google.common.collect.Lists;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Copies a query for Calcite: names are looked up, views are expanded, and scalars are made opaque.
 * The parsed tree is left as it was.
 */
record QueryRewriter(RewriteContext all) {
  RewrittenQuery query(SqlNode node, NameScope scope) {
    return query(node, scope, table -> false);
  }

  /** {@code writes} picks the tables of its FROM whose rows will be changed or locked. */
  RewrittenQuery query(SqlNode node, NameScope scope, Predicate<SqlNode> writes) {
    return all.scalars.allowingRows(false, () -> all.nested(() -> rewrite(node, scope, writes)));
  }

  private RewrittenQuery rewrite(SqlNode node, NameScope scope, Predicate<SqlNode> writes) {
    if (node instanceof SqlSelect select) {
      return new SelectRewriter(all, select, scope, writes).rewrite(null);
    } else if (node instanceof SqlOrderBy order) {
      return ordered(order, order.query, scope, writes);
    } else if (node instanceof SqlWith with) {
      return with(with, scope, inner -> query(with.body, inner, writes));
    }
    return switch (node.getKind()) {
      case UNION, INTERSECT, EXCEPT -> {
        SqlCall call = (SqlCall) node;
        yield combined(
            call, query(call.operand(0), scope, writes), query(call.operand(1), scope, writes));
      }
      case VALUES -> values((SqlCall) node, scope);
      case EXPLICIT_TABLE ->
          query(SqlNodes.allOf(((SqlCall) node).operand(0), null), scope, writes);
      default -> throw RewriteContext.unsupported(node);
    };
  }

  private RewrittenQuery ordered(
      SqlOrderBy order, SqlNode body, NameScope scope, Predicate<SqlNode> writes) {
    if (body instanceof SqlWith with) {
      return with(with, scope, inner -> ordered(order, with.body, inner, writes));
    }
    SqlSelect select = body instanceof SqlSelect plain ? plain : SqlNodes.allOf(body, null);
    return new SelectRewriter(all, select, scope, writes).rewrite(order);
  }

  private RewrittenQuery combined(SqlCall operation, RewrittenQuery left, RewrittenQuery right) {
    checkWidth(
        "Each side of " + operation.getOperator().getName(),
        left.labels().size(),
        right.labels().size(),
        operation.operand(1));
    return new RewrittenQuery(
        operation
            .getOperator()
            .createCall(operation.getParserPosition(), left.node(), right.node()),
        left.labels());
  }

  private RewrittenQuery values(SqlCall values, NameScope scope) {
    int width = ScalarRewriter.members(values.operand(0)).size();
    List<SqlNode> rows = new ArrayList<>();
    for (SqlNode row : values.getOperandList()) {
      checkWidth("Each row of VALUES", width, ScalarRewriter.members(row).size(), row);
      rows.add(
          SqlStdOperatorTable.ROW.createCall(
              row.getParserPosition(), all.scalars.values(ScalarRewriter.members(row), scope)));
    }
    return new RewrittenQuery(
        values.getOperator().createCall(values.getParserPosition(), rows),
        IntStream.rangeClosed(1, width).mapToObj(i -> "column" + i).toList());
  }

  private void checkWidth(String what, int expected, int found, SqlNode at) {
    if (found != expected) {
      throw all.error(
          ErrorCode.SYNTAX,
          "%s must have the same number of columns, not %d and %d".formatted(what, expected, found),
          at.getParserPosition(),
          "Add or remove some.");
    }
  }

  private RewrittenQuery with(
      SqlWith with, NameScope outer, Function<NameScope, RewrittenQuery> body) {
    NameScope scope = outer;
    SqlNodeList items = new SqlNodeList(with.withList.getParserPosition());
    List<SqlWithItem> written = Lists.transform(with.withList, SqlWithItem.class::cast);
    all.checkUnique("WITH", Lists.transform(written, item -> item.name));
    for (SqlWithItem item : written) {
      scope = scope.withCte(define(item, scope, items));
    }
    RewrittenQuery query = body.apply(scope);
    return new RewrittenQuery(
        new SqlWith(with.getParserPosition(), items, query.node()), query.labels());
  }

  /** Rewrites one query of a WITH into {@code items}. */
  private NameScope.Cte define(SqlWithItem item, NameScope scope, SqlNodeList items) {
    String name = item.name.getSimple();
    String id = all.newId();
    List<SqlNode> written = item.columnList == null ? List.of() : item.columnList;
    int tablesBefore = all.tablesUsed();
    SqlNode body = SqlNodes.unmarked(item.query, SqlNodes.MATERIALIZED);
    boolean recursive = item.recursive.booleanValue() && body.getKind() == SqlKind.UNION;
    // Under RECURSIVE its name never means a table, even where it cannot mean itself.
    NameScope seed =
        item.recursive.booleanValue()
            ? scope.withCte(new NameScope.Cte(name, id, List.of(), 0, true, false))
            : scope;
    RewrittenQuery query = query(recursive ? ((SqlCall) body).operand(0) : body, seed);
    List<String> columns = all.froms.renamed(query.labels(), written, name);
    if (recursive) {
      SqlCall union = (SqlCall) body;
      NameScope step = scope.withCte(new NameScope.Cte(name, id, columns, 0, true, false));
      query = combined(union, query, query(union.operand(1), step));
    }
    items.add(
        new SqlWithItem(
            item.getParserPosition(),
            new SqlIdentifier(id, item.name.getParserPosition()),
            null,
            query.node(),
            SqlLiteral.createBoolean(recursive, SqlParserPos.ZERO)));
    return new NameScope.Cte(
        name,
        id,
        columns,
        all.takeTablesSince(tablesBefore),
        false,
        SqlNodes.isMarked(item.query, SqlNodes.MATERIALIZED));
  }
}
