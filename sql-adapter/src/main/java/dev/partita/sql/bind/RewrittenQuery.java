package dev.partita.sql.bind;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/**
 * A query as Calcite will see it, where columns are known by their position alone.
 *
 * @param labels what the user calls its columns
 */
record RewrittenQuery(SqlNode node, List<String> labels) {
  /** Calcite's name for a column. It is the one that Calcite itself gives to those of VALUES. */
  static String column(int position) {
    return "EXPR$" + position;
  }

  static List<String> columns(int count) {
    return IntStream.range(0, count).mapToObj(RewrittenQuery::column).toList();
  }
}
