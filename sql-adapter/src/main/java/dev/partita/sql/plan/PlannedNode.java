package dev.partita.sql.plan;

import dev.partita.sql.access.TableRead;
import dev.partita.sql.exec.Filter;
import dev.partita.sql.exec.InQuery;
import dev.partita.sql.exec.OneTimeFilter;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.expr.Expr;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The operator for a node.
 *
 * @param ordered whether its rows come in the order that was asked for
 * @param read the table that it reads when it is opened, if that is all that it reads
 */
record PlannedNode(
    Operator operator, AccessScore score, boolean ordered, @Nullable TableRead read) {
  static PlannedNode of(Operator operator, AccessScore score) {
    return new PlannedNode(operator, score, false, null);
  }

  /** Beneath an operator that passes rows on as they come. */
  PlannedNode under(UnaryOperator<Operator> wrap) {
    return new PlannedNode(wrap.apply(operator), score, ordered, read);
  }

  PlannedNode filtered(List<Expr> conditions) {
    return under(input -> Filter.of(input, conditions.stream().map(InQuery::asFilter).toList()));
  }

  PlannedNode gated(List<Expr> conditions) {
    return conditions.isEmpty()
        ? this
        : new PlannedNode(new OneTimeFilter(operator, conditions), score, ordered, null);
  }
}
