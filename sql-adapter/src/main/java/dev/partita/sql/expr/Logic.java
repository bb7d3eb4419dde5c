package dev.partita.sql.expr;

import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** AND or OR of any number of conditions, flattened. */
public record Logic(boolean isOr, List<Expr> operands) implements BooleanExpr {
  public static Expr and(List<Expr> conditions) {
    return of(false, conditions);
  }

  public static Expr or(List<Expr> conditions) {
    return of(true, conditions);
  }

  private static Expr of(boolean isOr, List<Expr> conditions) {
    List<Expr> flat = new ArrayList<>();
    Expr neutral = Constant.of(!isOr);
    for (Expr condition : conditions) {
      if (condition instanceof Logic same && same.isOr == isOr) {
        flat.addAll(same.operands);
      } else if (!condition.equals(neutral)) {
        flat.add(condition(condition));
      }
    }
    return flat.isEmpty()
        ? neutral
        : flat.size() == 1 ? flat.get(0) : new Logic(isOr, List.copyOf(flat));
  }

  /** {@code expression} where a truth value is needed. */
  public static Expr condition(Expr expression) {
    return switch (expression.type().family()) {
      case BOOLEAN, NULL -> expression;
      case ANY, DOCUMENT -> new DocumentBoolean(expression);
      case TEXT -> new Cast(expression, SqlType.BOOLEAN);
      default ->
          throw ErrorCode.TYPE_MISMATCH.error(
              "%s is %s, where a condition is needed. Compare it with something."
                  .formatted(expression, expression.type()));
    };
  }

  /** The conditions that must all hold for {@code condition} to. */
  public static List<Expr> conjuncts(Expr condition) {
    Expr flat = condition instanceof BooleanExpr ? condition : and(List.of(condition));
    return flat instanceof Logic logic && !logic.isOr
        ? logic.operands
        : flat.equals(Constant.TRUE) ? List.of() : List.of(flat);
  }

  /** Whether each is TRUE. Those after one that is not are not evaluated. */
  public static boolean allHold(List<Expr> conditions, Frame frame) {
    for (int i = 0; i < conditions.size(); i++) {
      if (!conditions.get(i).test(frame)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the conditions cannot all be TRUE while all of {@code slots} are NULL. */
  public static boolean rejectsNull(List<Expr> conditions, Set<Integer> slots) {
    return conditions.stream().anyMatch(each -> rejectsNull(each, slots));
  }

  /** Whether {@code condition} cannot be TRUE while all of {@code slots} are NULL. */
  public static boolean rejectsNull(Expr condition, Set<Integer> slots) {
    if (condition instanceof Logic logic) {
      return logic.isOr
          ? logic.operands.stream().allMatch(each -> rejectsNull(each, slots))
          : rejectsNull(logic.operands, slots);
    } else if (condition instanceof IsNull test) {
      return test.negated() && isNull(test.operand(), slots);
    } else if (condition instanceof Membership in
        && in.tested().stream().anyMatch(each -> isNull(each, slots))) {
      return true;
    }
    return isNull(condition, slots);
  }

  private static boolean isNull(Expr expression, Set<Integer> slots) {
    if (expression instanceof ColumnRef column) {
      return slots.contains(column.slot());
    } else if (expression instanceof In in) {
      return isNull(in.value(), slots);
    }
    boolean strict =
        expression instanceof Compare
            || expression instanceof Not
            || expression instanceof DocumentBoolean
            || expression instanceof Cast
            || expression instanceof Like
            || expression instanceof Arithmetic
            || (expression instanceof FunctionCall call
                && call.nulls() == FunctionCall.Nulls.GIVE_NULL);
    return strict && expression.operands().stream().anyMatch(operand -> isNull(operand, slots));
  }

  @Override
  public @Nullable Boolean eval(Frame frame) {
    boolean unknown = false;
    for (int i = 0; i < operands.size(); i++) {
      if (!(operands.get(i).eval(frame) instanceof Boolean truth)) {
        unknown = true;
      } else if (truth == isOr) {
        return isOr;
      }
    }
    return unknown ? null : !isOr;
  }

  @Override
  public Expr with(List<Expr> changed) {
    return new Logic(isOr, changed);
  }

  @Override
  public String toString() {
    return operands.stream()
        .map(each -> each instanceof Logic ? "(" + each + ")" : each.toString())
        .collect(Collectors.joining(isOr ? " OR " : " AND "));
  }
}
