package dev.partita.sql.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.partita.sql.exec.ScanGuard;
import dev.partita.sql.expr.Expr;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Conditions in two parts: those that an input takes, and those that stay above it. */
record ConditionSplit(List<Expr> pushed, List<Expr> kept) {
  static ConditionSplit of(List<Expr> conditions, Predicate<Expr> pushable) {
    Map<Boolean, List<Expr>> parts =
        conditions.stream().collect(Collectors.partitioningBy(pushable));
    return new ConditionSplit(requireNonNull(parts.get(true)), requireNonNull(parts.get(false)));
  }

  static List<Expr> concat(List<Expr> a, List<Expr> b) {
    return ImmutableList.<Expr>builder().addAll(a).addAll(b).build();
  }

  /** What the input is asked for, when {@code need} is asked of the operator above it. */
  Requirements below(Requirements need) {
    Requirements below = need.withFilters(pushed).alsoReading(kept);
    return kept.isEmpty() ? below : below.withBound(ScanGuard.Bound.NONE);
  }
}
