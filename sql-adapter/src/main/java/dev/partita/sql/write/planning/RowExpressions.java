package dev.partita.sql.write.planning;

import dev.partita.sql.ResultColumn;
import dev.partita.sql.access.RowDecoder;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.ast.Statement;
import dev.partita.sql.bind.Binder;
import dev.partita.sql.bind.BoundQuery;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.parse.Parser;
import dev.partita.sql.plan.Node;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Expressions over one row of a table, to be evaluated on an item that is already at hand.
 *
 * @param joined whether it shares the slots of the query that finds the item, and so can read the
 *     row that the item was joined to
 */
public record RowExpressions(
    Node.Source source,
    RowDecoder decoder,
    List<Expr> outputs,
    List<ResultColumn> columns,
    WriteDependencies basis,
    boolean joined) {
  public static RowExpressions bind(
      Binder binder,
      @Nullable SqlNodeList with,
      Statement.Target target,
      List<SqlNode> items,
      Map<String, List<ColumnRef>> given) {
    // With its schema, the name cannot mean a query of the WITH.
    SqlNode own =
        with == null
            ? from(target)
            : SqlNodes.as(
                SqlNodes.name(binder.lookups().table(target.name()).path()), target.alias());
    BoundQuery bound =
        binder.query(SqlNodes.with(with, SqlNodes.select(items, own, null)), table -> true, given);
    Binder.rowwise(bound);
    return of(bound, 0, false);
  }

  /** Expressions that a definition has as text, which may name the table. */
  public static RowExpressions parse(Binder binder, Table table, List<String> texts) {
    Statement.Target target = new Statement.Target(table.path(), table.qualifiedName().name());
    return bind(binder, null, target, texts.stream().map(Parser::expression).toList(), Map.of());
  }

  /** The outputs of a query, from position {@code first} on. */
  static RowExpressions of(BoundQuery bound, int first, boolean joined) {
    Node.Source source = bound.written().get(0);
    List<Expr> outputs = Util.skip(bound.outputs(), first);
    return new RowExpressions(
        source,
        source.decoder(Expr.slotsOf(outputs)),
        outputs,
        Util.skip(bound.columns(), first),
        WriteDependencies.of(source, outputs),
        joined);
  }

  static SqlNode from(Statement.Target target) {
    return SqlNodes.as(SqlNodes.name(target.name()), target.alias());
  }
}
