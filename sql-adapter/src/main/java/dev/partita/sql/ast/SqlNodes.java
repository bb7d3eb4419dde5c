package dev.partita.sql.ast;

import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlPostfixOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds Calcite's nodes for the forms that Partita's grammar adds. */
public final class SqlNodes {
  public static final SqlOperator IS_MISSING = postfix("IS MISSING");
  public static final SqlOperator IS_NOT_MISSING = postfix("IS NOT MISSING");

  public static final SqlBinaryOperator CONCATENATE = belowSums("||");
  public static final SqlBinaryOperator BIT_AND = belowSums("&");
  public static final SqlBinaryOperator SHIFT_LEFT = belowSums("<<");

  /** As in PostgreSQL, it binds more tightly than a product, and less tightly than a sign. */
  public static final SqlBinaryOperator POWER =
      new SqlBinaryOperator(
          "^",
          SqlKind.OTHER,
          SqlStdOperatorTable.MULTIPLY.getLeftPrec() + 2,
          true,
          null,
          null,
          null);

  /** Marks the count of a FETCH. {@link #WITH_TIES} goes around it. */
  public static final SqlOperator PERCENT = postfix("PERCENT");

  /** Marks the count of a FETCH. */
  public static final SqlOperator WITH_TIES = postfix("WITH TIES");

  /** Marks the query of a CTE. */
  public static final SqlOperator MATERIALIZED = postfix("MATERIALIZED");

  /** Marks a function in FROM. */
  public static final SqlOperator WITH_ORDINALITY = postfix("WITH ORDINALITY");

  /**
   * Its operand, a value or {@code *}, which does not see the last item of FROM. In the query that
   * finds a write's rows, that item is the table being written.
   */
  public static final SqlOperator WITHOUT_TARGET = postfix("WITHOUT TARGET");

  /** The function that steps into a document, an array or a row. */
  public static final String ITEM = "item";

  private SqlNodes() {}

  static SqlOperator postfix(String name) {
    return new SqlPostfixOperator(
        name, SqlKind.OTHER, SqlStdOperatorTable.IS_NULL.getLeftPrec(), null, null, null);
  }

  /** As in PostgreSQL, it binds less tightly than a sum, and more tightly than any test. */
  public static SqlBinaryOperator belowSums(String name) {
    int precedence = SqlStdOperatorTable.PLUS.getLeftPrec() - 2;
    return new SqlBinaryOperator(name, SqlKind.OTHER, precedence, true, null, null, null);
  }

  /** A CASE that keeps its {@code value}, which Calcite would copy into every WHEN. */
  public static SqlNode choice(
      SqlParserPos position,
      @Nullable SqlNode value,
      SqlNodeList whens,
      SqlNodeList thens,
      @Nullable SqlNode otherwise) {
    return new SqlCase(
        position,
        value,
        whens,
        thens,
        otherwise == null ? SqlLiteral.createNull(position) : otherwise);
  }

  public static SqlNode cast(SqlNode operand, SqlType type) {
    return cast(operand, new TypeSpec(type.toString(), type, operand.getParserPosition()));
  }

  public static SqlNode cast(SqlNode operand, TypeSpec type) {
    SqlParserPos position = operand.getParserPosition();
    return SqlStdOperatorTable.CAST.createCall(
        position, operand, new SqlDataTypeSpec(type, position));
  }

  public static SqlNode call(String function, SqlNode... operands) {
    SqlParserPos position =
        operands.length == 0 ? SqlParserPos.ZERO : operands[0].getParserPosition();
    return new SqlUnresolvedFunction(
            new SqlIdentifier(function, position),
            null,
            null,
            null,
            null,
            SqlFunctionCategory.USER_DEFINED_FUNCTION)
        .createCall(position, operands);
  }

  public static SqlNode withoutTarget(SqlNode value) {
    return WITHOUT_TARGET.createCall(value.getParserPosition(), value);
  }

  public static SqlNode field(SqlNode parent, String name) {
    return call(
        ITEM, parent, SqlLiteral.createCharString(name, "UTF16", parent.getParserPosition()));
  }

  /** Whether the node is a call of this postfix operator. */
  public static boolean isMarked(@Nullable SqlNode node, SqlOperator mark) {
    return node instanceof SqlCall call && call.getOperator().equals(mark);
  }

  /** The node without this postfix operator, if it has it. */
  public static SqlNode unmarked(SqlNode node, SqlOperator mark) {
    return isMarked(node, mark) ? ((SqlCall) node).operand(0) : node;
  }

  /** The keys of DISTINCT ON, or none. */
  public static List<SqlNode> distinctOn(SqlSelect select) {
    SqlNodeList keys = select.getHints();
    return keys == null ? List.of() : keys;
  }

  /** Whether the SELECT stands in a statement's text, and was not made here to evaluate values. */
  public static boolean isWritten(SqlSelect select) {
    return select.getParserPosition().getLineNum() > 0;
  }

  /**
   * {@code parent[1][2]}, where each subscript is a position or the two ends of a slice. As in
   * PostgreSQL, one slice makes slices of all: {@code a[2][1:3]} is {@code a[1:2][1:3]}.
   */
  public static SqlNode subscripted(SqlNode parent, List<List<SqlNode>> subscripts) {
    if (subscripts.stream().allMatch(each -> each.size() == 1)) {
      return subscripts.stream()
          .map(each -> each.get(0))
          .reduce(parent, (whole, step) -> call(ITEM, whole, step));
    }
    List<SqlNode> operands = new ArrayList<>(List.of(parent));
    for (List<SqlNode> ends : subscripts) {
      if (ends.size() == 1) {
        operands.add(SqlLiteral.createExactNumeric("1", SqlParserPos.ZERO));
      }
      operands.addAll(ends);
    }
    return call("[:]", operands.toArray(SqlNode[]::new));
  }

  /** H2's {@code FROM VALUES (1, 2)}, whose columns are C1, C2 and so on. */
  public static SqlNode bareValues(SqlCall values) {
    int width = values.<SqlCall>operand(0).operandCount();
    return relabelled(
        values, "VALUES", IntStream.rangeClosed(1, width).mapToObj(i -> "C" + i).toList());
  }

  /** A selected expression under its own text as a label. A name needs none. */
  public static SqlNode labelled(SqlNode item, String text) {
    return item instanceof SqlIdentifier ? item : as(item, text);
  }

  public static SqlNode as(SqlNode item, String label) {
    SqlParserPos position = item.getParserPosition();
    return SqlStdOperatorTable.AS.createCall(position, item, new SqlIdentifier(label, position));
  }

  public static SqlIdentifier name(List<String> parts) {
    return new SqlIdentifier(parts, SqlParserPos.ZERO);
  }

  /** {@code table.*}. */
  public static SqlNode star(String table) {
    return SqlIdentifier.star(
        List.of(table, ""), SqlParserPos.ZERO, List.of(SqlParserPos.ZERO, SqlParserPos.ZERO));
  }

  public static SqlSelect select(
      List<SqlNode> items, @Nullable SqlNode from, @Nullable SqlNode where) {
    return new SqlSelect(
        SqlParserPos.ZERO,
        null,
        new SqlNodeList(items, SqlParserPos.ZERO),
        from,
        where,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  /** {@code SELECT *}. */
  public static SqlSelect allOf(SqlNode from, @Nullable SqlNode where) {
    return select(List.of(SqlIdentifier.star(SqlParserPos.ZERO)), from, where);
  }

  /** The query under a WITH list, if there is one. */
  public static SqlNode with(@Nullable SqlNodeList tables, SqlNode query) {
    return tables == null ? query : new SqlWith(tables.getParserPosition(), tables, query);
  }

  public static boolean isLimited(SqlNode query) {
    return query instanceof SqlOrderBy order && (order.fetch != null || order.offset != null);
  }

  /** Joins a LIMIT that came after FOR UPDATE to the ORDER BY that came before. */
  public static SqlNode withOneOrderBy(SqlNode query) {
    return query instanceof SqlOrderBy limit
            && limit.orderList.isEmpty()
            && limit.query instanceof SqlOrderBy order
            && !isLimited(order)
        ? new SqlOrderBy(
            order.getParserPosition(), order.query, order.orderList, limit.offset, limit.fetch)
        : query;
  }

  /** A value for each place of {@code SET (a, b) = }, from a row or from one subquery. */
  public static List<SqlNode> spread(List<SqlNode> row, int places) {
    if (row.size() == places) {
      return row;
    } else if (row.size() == 1 && row.get(0).getKind() == SqlKind.ROW) {
      return spread(((SqlCall) row.get(0)).getOperandList(), places);
    } else if (row.size() > 1 || !row.get(0).isA(SqlKind.QUERY)) {
      throw ErrorCode.SYNTAX.error(
          "SET has %d value(s) for %d column(s). Give one for each.".formatted(row.size(), places));
    }
    List<String> columns = IntStream.range(0, places).mapToObj(i -> "$" + i).toList();
    SqlNode from = aliased(SqlParserPos.ZERO, row.get(0), "$row", columns);
    return columns.stream()
        .<SqlNode>map(column -> select(List.of(name(List.of(column))), from, null))
        .toList();
  }

  /** An inner or a left join, of every row to every row when there is no condition. */
  public static SqlNode join(SqlNode left, JoinType type, SqlNode right, @Nullable SqlNode on) {
    SqlParserPos position = SqlParserPos.ZERO;
    return new SqlJoin(
        position,
        left,
        SqlLiteral.createBoolean(false, position),
        type.symbol(position),
        right,
        (on == null ? JoinConditionType.NONE : JoinConditionType.ON).symbol(position),
        on);
  }

  /** A name as the text that nextval takes, with each part in quotes. */
  public static SqlNode nameAsText(List<String> parts) {
    List<String> quoted =
        parts.stream().map(part -> '"' + part.replace("\"", "\"\"") + '"').toList();
    return SqlLiteral.createCharString(String.join(".", quoted), SqlParserPos.ZERO);
  }

  /** {@code SELECT * FROM (query) AS alias (labels)}. */
  public static SqlNode relabelled(SqlNode query, String alias, List<String> labels) {
    return allOf(aliased(query.getParserPosition(), query, alias, labels), null);
  }

  /** {@code item AS alias (columns)}, for a FROM. */
  public static SqlNode aliased(
      SqlParserPos position, SqlNode item, String alias, List<String> columns) {
    List<SqlNode> operands = new ArrayList<>(List.of(item, name(List.of(alias))));
    columns.forEach(column -> operands.add(name(List.of(column))));
    return SqlStdOperatorTable.AS.createCall(position, operands);
  }
}
