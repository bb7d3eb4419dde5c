package dev.partita.sql.plan;

import dev.partita.sql.access.Reuse;
import dev.partita.sql.exec.Distinct;
import dev.partita.sql.exec.IntersectOrExcept;
import dev.partita.sql.exec.MaterializedCte;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.RecursiveUnion;
import dev.partita.sql.exec.ScanGuard.Bound;
import dev.partita.sql.exec.UnionAll;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Plans set operations, recursive queries and CTEs that run once. */
record SetPlanner(Planner planner) {
  PlannedNode plan(Node.SetOperation operation, Requirements need) {
    boolean streams = operation.kind() == Node.SetOperation.Kind.UNION && operation.all();
    List<ColumnRef> columns = operation.arms().get(0).columns();
    Set<Integer> read = streams ? need.slots() : Expr.slotsOf(columns);
    Requirements each =
        need.whole(List.of(), read)
            .withBound(streams ? need.bound() : Bound.NONE)
            .draining(need.drained());
    List<Operator> arms = new ArrayList<>();
    AccessScore score = AccessScore.FREE;
    for (Node.Project arm : operation.arms()) {
      PlannedNode planned = planner.plan(filtered(arm, need.filters()), each);
      arms.add(planned.operator());
      score = score.plus(planned.score());
    }
    UnaryOperator<Operator> distinct =
        operator -> operation.all() ? operator : new Distinct(operator, columns);
    if (operation.kind() == Node.SetOperation.Kind.UNION) {
      return PlannedNode.of(distinct.apply(new UnionAll(arms)), score);
    }
    Operator result = distinct.apply(arms.get(0));
    for (Operator arm : arms.subList(1, arms.size())) {
      result =
          new IntersectOrExcept(
              operation.kind() == Node.SetOperation.Kind.INTERSECT, result, arm, columns);
    }
    return PlannedNode.of(result, score);
  }

  /** The conditions read the arm's own columns where they can, so that these can serve as keys. */
  private static Node filtered(Node.Project arm, List<Expr> conditions) {
    Map<Integer, Expr> copies = Binding.copies(arm.bindings());
    return new Node.Where(arm, conditions.stream().map(each -> each.substitute(copies)).toList());
  }

  PlannedNode plan(Node.RecursiveCte cte, Requirements need) {
    List<ColumnRef> columns = cte.seed().columns();
    Requirements all = need.whole(List.of(), Expr.slotsOf(columns));
    PlannedNode seed = planner.plan(cte.seed(), all);
    PlannedNode step = planner.plan(cte.step(), all.withReuse(Reuse.REPEATED));
    Operator recursion =
        new RecursiveUnion(
            seed.operator(), step.operator(), cte.all(), columns, cte.round().slot());
    return PlannedNode.of(recursion, seed.score().plus(step.score())).filtered(need.filters());
  }

  PlannedNode plan(Node.Cte use, Requirements need) {
    PlannedNode input =
        planner.plan(use.input(), need.whole(List.of(), Expr.slotsOf(use.expressions())));
    if (use.mayRepeat()) {
      Node.Project own = new Node.Project(use.input(), use.bindings());
      PlannedNode apart = planner.plan(filtered(own, need.filters()), need.withFilters(List.of()));
      if (apart.score().scans() < Math.max(1, input.score().scans()) || choosesGroups(use, need)) {
        return apart;
      }
    }
    int[] outer = use.free().stream().mapToInt(Integer::intValue).sorted().toArray();
    return PlannedNode.of(
            new MaterializedCte(use.cte(), input.operator(), use.bindings(), outer), input.score())
        .filtered(need.filters());
  }

  /** Whether a use tests the grouping columns, so that by itself it aggregates fewer rows. */
  private static boolean choosesGroups(Node.Cte use, Requirements need) {
    Node node = use.input();
    while (!(node instanceof Node.Group group)) {
      node = node.inputs().get(0);
    }
    Set<Integer> grouped = Expr.slotsOf(Binding.columns(group.grouping().keys()));
    Set<Integer> shown = new HashSet<>();
    use.bindings().stream()
        .filter(each -> each.value().reads(grouped))
        .forEach(each -> shown.add(each.column().slot()));
    return need.filters().stream().anyMatch(filter -> shown.containsAll(filter.slots()));
  }
}
