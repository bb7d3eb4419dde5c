package dev.partita.sql.access;

import com.google.common.collect.Lists;
import dev.partita.sql.expr.BooleanExpr;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import java.util.List;

/** Whether any value can pass all of some tests on one column. If not, nothing need be read. */
public record Satisfiable(List<ColumnTest> tests) implements BooleanExpr {
  @Override
  public Boolean eval(Frame frame) {
    return !KeyRanges.intersectAll(Lists.transform(tests, test -> test.ranges().apply(frame)))
        .isEmpty();
  }

  @Override
  public List<Expr> operands() {
    return tests.stream().flatMap(test -> test.arguments().stream()).toList();
  }
}
