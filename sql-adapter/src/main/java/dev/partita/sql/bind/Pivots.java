package dev.partita.sql.bind;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Writes PIVOT and UNPIVOT as the plain queries that they abbreviate. */
final class Pivots {
  private static final SqlParserPos NOWHERE = SqlParserPos.ZERO;
  private static final String ALIAS = "unpivoted";

  private Pivots() {}

  /** A filtered aggregate for each value, grouped by those {@code columns} that are not used. */
  static SqlNode asGrouping(SqlPivot pivot, List<String> columns) {
    List<SqlNode> kept = unused(columns, pivot.usedColumnNames());
    List<SqlNode> items = new ArrayList<>(kept);
    pivot.forEachNameValues(
        (label, values) ->
            pivot.forEachAgg(
                (suffix, aggregate) ->
                    items.add(
                        SqlNodes.as(
                            SqlStdOperatorTable.FILTER.createCall(
                                NOWHERE, aggregate, matches(pivot.axisList, values)),
                            suffix == null ? label : label + "_" + suffix))));
    SqlSelect select = SqlNodes.select(items, pivot.query, null);
    select.setGroupBy(kept.isEmpty() ? null : new SqlNodeList(kept, NOWHERE));
    return select;
  }

  private static SqlNode matches(List<SqlNode> axes, List<SqlNode> values) {
    // An argument cannot be a label. The statement is then planned with its literals in place.
    if (values.stream().anyMatch(SqlDynamicParam.class::isInstance)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "The values of PIVOT name its columns, so they cannot be parameters. Write them out.");
    }
    return SqlStdOperatorTable.EQUALS.createCall(NOWHERE, row(axes), row(values));
  }

  /** Each row joined to a row of its own for each group of columns. */
  static SqlNode asJoin(SqlUnpivot unpivot, List<String> columns) {
    List<SqlNode> rows = new ArrayList<>();
    unpivot.forEachNameValues(
        (measures, written) -> {
          List<SqlNode> axes =
              written != null
                  ? written
                  : Collections.nCopies(
                      unpivot.axisList.size(),
                      SqlLiteral.createCharString(
                          SqlUnpivot.aliasValue(measures), "UTF16", NOWHERE));
          if (axes.size() != unpivot.axisList.size()
              || measures.size() != unpivot.measureList.size()) {
            throw ErrorCode.SYNTAX.error(
                "Each entry of UNPIVOT's IN needs a column for each measure and a value for each column of FOR.");
          }
          rows.add(row(Iterables.concat(axes, measures)));
        });
    List<SqlNode> added =
        ImmutableList.copyOf(Iterables.concat(unpivot.axisList, unpivot.measureList));
    SqlNode lateral =
        SqlStdOperatorTable.LATERAL.createCall(
            NOWHERE, SqlStdOperatorTable.VALUES.createCall(NOWHERE, rows));
    SqlNode named = SqlNodes.aliased(NOWHERE, lateral, ALIAS, SqlIdentifier.simpleNames(added));
    List<SqlNode> items = new ArrayList<>(unused(columns, unpivot.usedColumnNames()));
    items.add(SqlNodes.star(ALIAS));
    return SqlNodes.select(
        items,
        SqlNodes.join(unpivot.query, JoinType.CROSS, named, null),
        unpivot.includeNulls ? null : anyPresent(unpivot.measureList));
  }

  private static SqlNode anyPresent(List<SqlNode> measures) {
    return measures.stream()
        .map(measure -> SqlNodes.name(List.of(ALIAS, ((SqlIdentifier) measure).getSimple())))
        .<SqlNode>map(measure -> SqlStdOperatorTable.IS_NOT_NULL.createCall(NOWHERE, measure))
        .reduce((a, b) -> SqlStdOperatorTable.OR.createCall(NOWHERE, a, b))
        .orElseThrow();
  }

  private static SqlNode row(Iterable<SqlNode> values) {
    return SqlStdOperatorTable.ROW.createCall(NOWHERE, ImmutableList.copyOf(values));
  }

  private static List<SqlNode> unused(List<String> columns, Set<String> used) {
    List<String> rest = new ArrayList<>(columns);
    used.forEach(name -> rest.removeAll(ScopeColumn.matching(columns, each -> each, name)));
    return rest.stream().<SqlNode>map(name -> SqlNodes.name(List.of(name))).toList();
  }
}
