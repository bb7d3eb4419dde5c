package dev.partita.sql.bind;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Litmus;

/**
 * What a subquery, or the LATERAL side of a join, uses of the query around it. Inside, each is an
 * opaque value, and outside an operand. So Calcite checks that it is grouped, and no rewrite of the
 * tree can lose track of it.
 */
final class Correlations implements NameScope.Entrance {
  private final OpaqueOperators opaque;
  private final List<SqlNode> operands = new ArrayList<>();
  private final List<OperatorMeaning.Outer> meanings = new ArrayList<>();

  Correlations(OpaqueOperators opaque) {
    this.opaque = opaque;
  }

  @Override
  public SqlNode admit(SqlNode own, NameScope owner, NameScope outer) {
    SqlNode value = outer.carry(own, owner);
    int at = Iterables.indexOf(operands, known -> known.equalsDeep(value, Litmus.IGNORE));
    if (at < 0) {
      at = operands.size();
      operands.add(value);
      meanings.add(new OperatorMeaning.Outer());
    }
    return opaque.call(meanings.get(at), value.getParserPosition());
  }

  List<SqlNode> operands() {
    return operands;
  }

  List<OperatorMeaning.Outer> meanings() {
    return List.copyOf(meanings);
  }
}
