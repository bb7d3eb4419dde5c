package dev.partita.sql.ast;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.partita.sql.bounds.PlanningLimits;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.jspecify.annotations.Nullable;

/**
 * Builds an expression or a set operation from its operands and operators. Calcite's own way takes
 * quadratic time and a stack frame for each term, so a long chain of OR, AND or UNION is cut up
 * first, and joined as a balanced tree.
 */
public final class OperatorPrecedence {
  private static final int SHORT = 64;

  /** Of other operators, so many make a tree that is too deep. */
  private static final int LONGEST = 10_000;

  private OperatorPrecedence() {}

  public static SqlNode tree(List<@Nullable Object> tokens) {
    if (tokens.size() > SHORT) {
      for (SqlOperator link : List.of(SqlStdOperatorTable.OR, SqlStdOperatorTable.AND)) {
        List<List<@Nullable Object>> terms = split(tokens, link.getKind());
        if (terms.size() > 1) {
          return join(link, terms.stream().map(OperatorPrecedence::tree).toList());
        }
      }
      if (tokens.get(1) instanceof SqlParserUtil.ToTreeListItem first
          && first.getOperator().getKind() == SqlKind.UNION
          && Iterables.all(
              Iterables.filter(tokens, SqlParserUtil.ToTreeListItem.class),
              each -> each.getOperator().equals(first.getOperator()))) {
        List<SqlNode> arms = ImmutableList.copyOf(Iterables.filter(tokens, SqlNode.class));
        // The last arm stays at the top, where a recursive query has its step.
        SqlNode rest = join(first.getOperator(), arms.subList(0, arms.size() - 1));
        return join(first.getOperator(), List.of(rest, Iterables.getLast(arms)));
      } else if (tokens.size() > LONGEST) {
        throw PlanningLimits.tooDeep();
      }
    }
    return SqlParserUtil.toTree(new ArrayList<>(tokens));
  }

  private static List<List<@Nullable Object>> split(List<@Nullable Object> tokens, SqlKind link) {
    List<List<@Nullable Object>> terms = new ArrayList<>();
    int start = 0;
    int openBetweens = 0;
    for (int i = 0; i < tokens.size(); i++) {
      SqlKind kind =
          tokens.get(i) instanceof SqlParserUtil.ToTreeListItem item
              ? item.getOperator().getKind()
              : null;
      if (kind == SqlKind.BETWEEN) {
        openBetweens++;
      } else if (kind == SqlKind.AND && openBetweens > 0) {
        openBetweens--;
      } else if (kind == link) {
        terms.add(tokens.subList(start, i));
        start = i + 1;
      }
    }
    terms.add(tokens.subList(start, tokens.size()));
    return terms;
  }

  private static SqlNode join(SqlOperator link, List<SqlNode> terms) {
    if (terms.size() == 1) {
      return terms.get(0);
    }
    int half = terms.size() / 2;
    return link.createCall(
        terms.get(0).getParserPosition(),
        join(link, terms.subList(0, half)),
        join(link, terms.subList(half, terms.size())));
  }
}
