package dev.partita.sql.bind;

import com.google.common.math.LongMath;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.exec.OffsetLimit;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.function.WindowCall;
import dev.partita.sql.function.WindowFrame;
import dev.partita.sql.function.WindowFunction;
import dev.partita.sql.function.Windows;
import dev.partita.sql.plan.Node;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.request.Comparison;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * DISTINCT ON, WITH TIES, PERCENT and computed counts, which Calcite's sort cannot hold. They pass
 * through Calcite as a mark on the sorted query, and come out as window functions and a plain
 * limit. So {@code DISTINCT ON (a) ... ORDER BY a, b} keeps the rows where {@code row_number() OVER
 * (PARTITION BY a ORDER BY a, b) = 1}.
 */
final class RowLimits {
  private final Binder binder;
  private final List<SortKey> order;
  private Node rows;

  private RowLimits(Binder binder, Node rows, List<SortKey> order) {
    this.binder = binder;
    this.rows = rows;
    this.order = order;
  }

  /** Whether Calcite's sort can hold this OFFSET or LIMIT. */
  static boolean isPlain(@Nullable SqlNode count) {
    return count == null
        || count instanceof SqlDynamicParam
        || (count instanceof SqlNumericLiteral number
            && number.isInteger()
            && number.getValueAs(BigDecimal.class).signum() >= 0);
  }

  /**
   * Puts the mark on a query.
   *
   * @param sorted has no limit, and selects the keys of DISTINCT ON after its labelled columns
   * @param outer the names around the query, which are all that a count may use
   */
  static RewrittenQuery mark(
      RewriteContext all,
      SqlSelect sorted,
      List<String> labels,
      @Nullable SqlOrderBy clause,
      NameScope outer) {
    SqlNode none = SqlLiteral.createNull(SqlParserPos.ZERO);
    SqlNode offset = clause == null || clause.offset == null ? none : clause.offset;
    SqlNode fetch = clause == null || clause.fetch == null ? none : clause.fetch;
    SqlNode share = SqlNodes.unmarked(fetch, SqlNodes.WITH_TIES);
    OperatorMeaning.Limit limit =
        new OperatorMeaning.Limit(
            sorted.hasOrderBy(),
            SqlNodes.isMarked(share, SqlNodes.PERCENT),
            SqlNodes.isMarked(fetch, SqlNodes.WITH_TIES));
    if (limit.withTies() && !limit.ordered()) {
      throw all.error(
          ErrorCode.SYNTAX,
          "WITH TIES needs an order to find ties in",
          fetch.getParserPosition(),
          "Add an ORDER BY.");
    }
    String id = all.newId();
    List<SqlNode> columns =
        RewrittenQuery.columns(sorted.getSelectList().size()).stream()
            .<SqlNode>map(column -> SqlNodes.name(List.of(id, column)))
            .toList();
    List<SqlNode> operands =
        new ArrayList<>(
            all.scalars.values(
                List.of(offset, SqlNodes.unmarked(share, SqlNodes.PERCENT)),
                outer.inner(FromColumns.EMPTY, List.of())));
    operands.addAll(columns.subList(labels.size(), columns.size()));
    return new RewrittenQuery(
        SqlNodes.select(
            columns.subList(0, labels.size()),
            SqlNodes.as(sorted, id),
            all.opaque.call(limit, sorted.getParserPosition(), operands)),
        labels);
  }

  /** The rows of {@code input} that a mark with these operands keeps. */
  static Node apply(Binder binder, OperatorMeaning.Limit limit, Node input, List<Expr> operands) {
    RowLimits limits =
        limit.ordered()
            ? new RowLimits(binder, ((Node.Order) input).input(), ((Node.Order) input).keys())
            : new RowLimits(binder, input, List.of());
    Expr offset = operands.get(0);
    Expr fetch = operands.get(1);
    binder.parameters().meet(offset, SqlType.BIGINT);
    binder.parameters().meet(fetch, limit.percent() ? SqlType.NUMBER : SqlType.BIGINT);
    if (operands.size() > 2) {
      Expr place = limits.window("row_number", operands.subList(2, operands.size()), limits.order);
      limits.keep(Compare.of(Comparison.EQ, place, Constant.of(1L)));
    }
    if (limit.percent() || limit.withTies()) {
      Expr count =
          limit.percent() ? share(fetch, limits.window("count", List.of(), List.of())) : fetch;
      Expr place = limits.window(limit.withTies() ? "rank" : "row_number", List.of(), limits.order);
      limits.keep(Compare.of(Comparison.LE, place, lastPlace(offset, count)));
      fetch = Constant.NULL;
    }
    return new Node.Order(limits.rows, limits.order, offset, fetch);
  }

  private Expr window(String name, List<Expr> partition, List<SortKey> keys) {
    WindowCall call =
        new WindowCall(
            name,
            List.of(),
            false,
            false,
            Constant.TRUE,
            List.of(),
            partition,
            keys,
            WindowFrame.DEFAULT,
            Constant.NULL,
            Constant.NULL);
    WindowFunction function = Windows.resolve(call);
    ColumnRef column = binder.column(name, function.type());
    rows = new Node.Over(rows, call, function, column);
    return column;
  }

  private void keep(Expr condition) {
    rows = new Node.Where(rows, List.of(condition));
  }

  /** A percentage of the rows, rounded up. */
  private static Expr share(Expr percent, Expr total) {
    return FunctionCall.strict(
        "percent_of",
        SqlType.NUMBER,
        List.of(Cast.to(percent, SqlType.NUMBER), Cast.to(total, SqlType.NUMBER)),
        (v, frame) -> {
          BigDecimal fraction = ((BigDecimal) v[0]).movePointLeft(2);
          if (fraction.signum() < 0 || fraction.compareTo(BigDecimal.ONE) > 0) {
            throw ErrorCode.BAD_VALUE.error(
                "FETCH cannot take " + Texts.brief(v[0]) + " PERCENT. Give from 0 to 100.");
          }
          return fraction.multiply((BigDecimal) v[1]).setScale(0, RoundingMode.CEILING);
        });
  }

  /**
   * The place of the last row to keep. A count of 0 keeps none, whatever ties with those skipped.
   */
  private static Expr lastPlace(Expr offset, Expr count) {
    return FunctionCall.takingNulls(
        "last_place",
        SqlType.BIGINT,
        List.of(offset, count),
        (v, frame) -> {
          long take = OffsetLimit.count(v[1], Operator.ALL_ROWS);
          return take == 0 ? 0 : LongMath.saturatedAdd(OffsetLimit.count(v[0], 0), take);
        });
  }
}
