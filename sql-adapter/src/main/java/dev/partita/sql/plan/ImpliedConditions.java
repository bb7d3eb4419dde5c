package dev.partita.sql.plan;

import com.google.common.collect.Sets;
import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.type.SqlType;
import dev.partita.store.request.Comparison;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Carries conditions across equalities: from {@code a = b} and {@code a > 5} comes {@code b > 5}.
 */
final class ImpliedConditions {
  private ImpliedConditions() {}

  /** The conditions, and those that they imply for the columns in {@code slots}. */
  static Set<Expr> with(List<Expr> conditions, Set<Integer> slots) {
    Map<Integer, Set<ColumnRef>> equal = new HashMap<>();
    for (Expr condition : conditions) {
      if (condition instanceof Compare compare
          && compare.comparison() == Comparison.EQ
          && compare.left() instanceof ColumnRef a
          && compare.right() instanceof ColumnRef b
          && slots.containsAll(compare.slots())
          && a.type().family() == b.type().family()
          && !Compare.isMixed(a.type())) {
        Set<ColumnRef> both = new LinkedHashSet<>(equal.getOrDefault(a.slot(), Set.of(a)));
        both.addAll(equal.getOrDefault(b.slot(), Set.of(b)));
        both.forEach(column -> equal.put(column.slot(), both));
      }
    }
    Set<Expr> all = new LinkedHashSet<>(conditions);
    for (Expr condition : conditions) {
      Set<Integer> read = Sets.intersection(condition.slots(), slots);
      if (read.size() == 1 && isByValue(condition, slots)) {
        int slot = read.iterator().next();
        equal.getOrDefault(slot, Set.of()).stream()
            .filter(other -> other.slot() != slot)
            .forEach(other -> all.add(condition.substitute(Map.of(slot, other))));
      }
    }
    return all;
  }

  /** Whether equal values pass alike, which 1 and 1.0 do not once they are text. */
  private static boolean isByValue(Expr condition, Set<Integer> slots) {
    if (condition instanceof Logic) {
      return condition.operands().stream().allMatch(operand -> isByValue(operand, slots));
    }
    ColumnTest test = ColumnTest.of(condition, slots);
    return test != null
        && Subplan.in(List.of(condition)).isEmpty()
        && (!(condition instanceof FunctionCall)
            || test.column().type().family() == SqlType.Family.TEXT);
  }
}
