package dev.partita.sql.bind;

import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.catalog.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * Lets a query that groups by a table's primary key use its other columns, as H2 and PostgreSQL do.
 */
final class DependentColumns {
  private DependentColumns() {}

  /**
   * The columns of such tables that {@code uses} name outside aggregates, and {@code keys} lack.
   */
  static List<SqlNode> of(FromColumns from, List<SqlNode> keys, List<@Nullable SqlNode> uses) {
    Set<List<String>> grouped = new HashSet<>();
    keys.stream().filter(SqlIdentifier.class::isInstance).forEach(key -> collect(key, grouped));
    Set<List<String>> used = new HashSet<>();
    uses.forEach(use -> collect(use, used));
    used.removeAll(grouped);
    return from.ranges().stream()
        .filter(range -> isGroupedByKey(range, grouped))
        .flatMap(range -> range.fields().stream())
        .flatMap(field -> field.sources().stream())
        .filter(used::contains)
        .<SqlNode>map(SqlNodes::name)
        .toList();
  }

  private static boolean isGroupedByKey(FromItem range, Set<List<String>> grouped) {
    Table table = range.table();
    return table != null
        && range.fields().stream()
            .filter(field -> grouped.containsAll(field.sources()))
            .map(ScopeColumn::name)
            .toList()
            .containsAll(table.key().names());
  }

  private static void collect(@Nullable SqlNode node, Set<List<String>> columns) {
    if (node instanceof SqlIdentifier name) {
      columns.add(name.names);
    } else if (node instanceof SqlNodeList list) {
      list.forEach(each -> collect(each, columns));
    } else if (node instanceof SqlCall call
        && !call.getOperator().isAggregator()
        && !call.isA(SqlKind.QUERY)) {
      call.getOperandList().forEach(each -> collect(each, columns));
    }
  }
}
