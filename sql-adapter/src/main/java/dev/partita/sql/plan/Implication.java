package dev.partita.sql.plan;

import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.access.KeyRanges;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Coalesce;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.Not;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.KeyRange;
import dev.partita.store.request.Comparison;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares a statement's expressions with an index's: are they the same, or does one imply one? */
record Implication(Set<Integer> row, ArgumentFacts facts) {
  /** Whether they give the same value for every row. */
  boolean isSame(Expr written, Expr indexed) {
    Expr a = Cast.uncastText(written);
    Expr b = Cast.uncastText(indexed);
    if (b instanceof ColumnRef column) {
      return a instanceof ColumnRef other && other.slot() == column.slot();
    } else if (b.slots().isEmpty()) {
      return facts.holds(
          List.of(a, b), "same", frame -> Objects.equals(a.eval(frame), b.eval(frame)));
    }
    List<Expr> operands = b.operands();
    return a.getClass() == b.getClass()
        && a.operands().size() == operands.size()
        && a.slots().equals(b.slots())
        && (!(a instanceof FunctionCall call)
            || (call.type().equals(b.type())
                && call.body().getClass() == ((FunctionCall) b).body().getClass()))
        && a.with(operands).toString().equals(b.toString())
        && IntStream.range(0, operands.size())
            .allMatch(i -> isSame(a.operands().get(i), operands.get(i)));
  }

  /** A condition in the form that a key can take: {@code NOT done} as {@code done = FALSE}. */
  static Expr asComparison(Expr condition) {
    if (condition instanceof Logic) {
      return mapOperands(condition, Implication::asComparison);
    } else if (condition instanceof Coalesce isTrue
        && isTrue.operands().size() == 2
        && isTrue.operands().get(1).equals(Constant.of(false))) {
      return asComparison(isTrue.operands().get(0));
    }
    Expr flag = condition instanceof Not not ? not.operand() : condition;
    return flag instanceof ColumnRef && flag.type().kind() == SqlType.Kind.BOOLEAN
        ? new Compare(Comparison.EQ, flag, Constant.of(!(condition instanceof Not)))
        : mapOperands(condition, Cast::uncastText);
  }

  /**
   * The expression itself where no operand changes, since a subquery keeps its state by identity.
   */
  static Expr mapOperands(Expr expression, UnaryOperator<Expr> change) {
    List<Expr> operands = expression.operands().stream().map(change).toList();
    return operands.equals(expression.operands()) ? expression : expression.with(operands);
  }

  /** Whether {@code goal} is TRUE for every row for which all the conditions are. */
  boolean implies(List<Expr> conditions, Expr goal) {
    List<Expr> given = Logic.conjuncts(asComparison(Logic.and(conditions)));
    Expr wanted = asComparison(goal);
    if (wanted instanceof Logic logic && !logic.isOr()) {
      return logic.operands().stream().allMatch(each -> implies(given, each));
    } else if (wanted instanceof IsNull test
        && test.negated()
        && test.operand() instanceof ColumnRef column) {
      return !column.nullable() || Logic.rejectsNull(given, Set.of(column.slot()));
    }
    return isWithin(given, wanted)
        || given.stream().anyMatch(each -> isSame(each, wanted))
        || (wanted instanceof Logic either
            && either.operands().stream().anyMatch(each -> implies(given, each)))
        || given.stream()
            .anyMatch(
                each ->
                    each instanceof Logic branches
                        && branches.operands().stream()
                            .allMatch(branch -> implies(List.of(branch), wanted)));
  }

  /**
   * Whether the conditions hold a column to values that pass, as {@code n > 10} does for {@code n >
   * 0}.
   */
  private boolean isWithin(List<Expr> conditions, Expr goal) {
    ColumnTest wanted = ColumnTest.of(goal, row);
    if (wanted == null) {
      return false;
    }
    for (Expr condition : conditions) {
      ColumnTest test = ColumnTest.of(condition, row);
      if (test != null
          && test.column().slot() == wanted.column().slot()
          && isWithin(test, wanted)) {
        return true;
      }
    }
    return false;
  }

  private boolean isWithin(ColumnTest test, ColumnTest wanted) {
    return Stream.of(test, wanted)
            .allMatch(
                each ->
                    each.condition().operands().get(0) instanceof ColumnRef
                        && Subplan.in(List.of(each.condition())).isEmpty())
        && facts.holds(
            ConditionSplit.concat(test.arguments(), wanted.arguments()),
            List.of(test.condition(), wanted.condition()),
            frame -> {
              List<KeyRange> ranges = test.ranges().apply(frame);
              return wanted.isExact(frame)
                  && KeyRanges.intersect(ranges, wanted.ranges().apply(frame)).equals(ranges);
            });
  }
}
