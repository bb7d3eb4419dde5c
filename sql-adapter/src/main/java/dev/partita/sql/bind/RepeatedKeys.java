package dev.partita.sql.bind;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys of GROUP BY or DISTINCT where a query repeats them with parameters of their own,
 * as in {@code SELECT b + ? ... GROUP BY b + ?}. Like two literals, these match if they are equal.
 */
record RepeatedKeys(List<SqlNode> keys, Parameters parameters) {
  RepeatedKeys {
    keys = keys.stream().filter(RepeatedKeys::hasParameter).toList();
  }

  private static boolean hasParameter(SqlNode node) {
    return meaningOf(node) instanceof OperatorMeaning.Argument
        || operands(node).stream().anyMatch(RepeatedKeys::hasParameter);
  }

  /** The expression, with the key itself wherever it repeats one. */
  SqlNode unified(SqlNode node) {
    if (keys.isEmpty() || !hasParameter(node)) {
      return node;
    }
    for (SqlNode key : keys) {
      if (matches(node, key)) {
        return key;
      }
    }
    return operands(node).isEmpty() ? node : ScalarRewriter.keeping((SqlCall) node, this::unified);
  }

  private boolean matches(SqlNode node, SqlNode key) {
    if (meaningOf(node) instanceof OperatorMeaning.Argument a
        && meaningOf(key) instanceof OperatorMeaning.Argument b) {
      return parameters.areEqual(a.index(), b.index());
    }
    List<SqlNode> own = operands(node);
    List<SqlNode> its = operands(key);
    if (own.isEmpty() || own.size() != its.size()) {
      return node.equalsDeep(key, Litmus.IGNORE);
    }
    return ((SqlCall) node).getOperator().equals(((SqlCall) key).getOperator())
        && IntStream.range(0, own.size()).allMatch(i -> matches(own.get(i), its.get(i)));
  }

  /** Those of a scalar or of a sort key's direction. A subquery has keys of its own. */
  private static List<SqlNode> operands(SqlNode node) {
    boolean isDirection =
        node.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST));
    return isDirection || meaningOf(node) != null ? ((SqlCall) node).getOperandList() : List.of();
  }

  private static @Nullable OperatorMeaning meaningOf(SqlNode node) {
    return node instanceof SqlCall call
            && call.getOperator() instanceof OpaqueOperators.Carrier carrier
        ? carrier.meaning()
        : null;
  }
}
