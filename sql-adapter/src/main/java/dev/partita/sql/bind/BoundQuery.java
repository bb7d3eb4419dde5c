package dev.partita.sql.bind;

import dev.partita.sql.ResultColumn;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.plan.Node;
import dev.partita.sql.type.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A query as a logical tree.
 *
 * @param outputs its columns, to be evaluated on each of the tree's rows
 * @param written the tables whose rows it finds in order to change or lock them
 */
public record BoundQuery(
    Node node, List<Expr> outputs, List<String> labels, List<Node.Source> written) {
  public List<ResultColumn> columns() {
    return IntStream.range(0, outputs.size())
        .mapToObj(
            i ->
                outputs.get(i) instanceof ColumnRef column
                    ? new ResultColumn(
                        labels.get(i), listedType(column), column.nullable(), column.origin())
                    : new ResultColumn(labels.get(i), outputs.get(i).type(), true, null))
        .toList();
  }

  private static SqlType listedType(ColumnRef column) {
    ResultColumn.Origin origin = column.origin();
    return origin != null && origin.column().isSampled() ? origin.column().type() : column.type();
  }
}
