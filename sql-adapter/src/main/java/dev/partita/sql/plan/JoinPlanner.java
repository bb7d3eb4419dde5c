package dev.partita.sql.plan;

import dev.partita.sql.access.GetPath;
import dev.partita.sql.access.KeyPrefetch;
import dev.partita.sql.access.Reuse;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.exec.FullJoin;
import dev.partita.sql.exec.NestedLoopJoin;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.SortKey;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans joins. The inner side is looked up by key where it can be, and else read once. */
record JoinPlanner(Planner planner) {
  PlannedNode plan(Node.Join pair, Requirements need) {
    Node.Join join = narrowed(pair, need.filters());
    return switch (join.kind()) {
      case INNER -> JoinOrder.plan(planner, join, need);
      case LEFT -> left(join, need);
      case FULL -> full(join, need);
    };
  }

  /** An outer join whose added NULLs a filter would remove needs not add them. */
  static Node.Join narrowed(Node.Join pair, List<Expr> filters) {
    boolean keepsLeft =
        pair.kind() != Node.Join.Kind.INNER && !Logic.rejectsNull(filters, pair.right().produces());
    boolean keepsRight =
        pair.kind() == Node.Join.Kind.FULL && !Logic.rejectsNull(filters, pair.left().produces());
    if (keepsRight) {
      return keepsLeft
          ? pair
          : new Node.Join(Node.Join.Kind.LEFT, pair.right(), pair.left(), pair.expressions());
    }
    return new Node.Join(
        keepsLeft ? Node.Join.Kind.LEFT : Node.Join.Kind.INNER,
        pair.left(),
        pair.right(),
        pair.expressions());
  }

  private PlannedNode left(Node.Join join, Requirements need) {
    Set<Integer> rightSlots = join.right().produces();
    ConditionSplit split =
        ConditionSplit.of(need.filters(), condition -> !condition.reads(rightSlots));
    Requirements above = split.below(need);
    Requirements leftNeed =
        outer(
            above.alsoReading(join.expressions()).alsoReading(join.right().free()),
            join.left().produces());
    PlannedNode left = planner.plan(join.left(), leftNeed);
    List<Expr> on = planner.disjunctions().factored(join.expressions());
    Requirements rightNeed = above.whole(List.of(), above.slots()).withReuse(Reuse.JOINED);
    PlannedNode right = planner.plan(new Node.Where(join.right(), on), rightNeed);
    if (planner.wholeReads().hashes(need, List.of(join.left()), left, join.right(), right, on)) {
      right = planner.hashed(join.right(), rightNeed.withFilters(on));
    }
    return joined(
            left,
            right,
            leftNeed.saved(join.left().produces()),
            above.saved(rightSlots),
            !leftNeed.order().isEmpty())
        .filtered(split.kept());
  }

  /** What is asked of the side that leads, whose order the join keeps. */
  static Requirements outer(Requirements need, Set<Integer> produces) {
    boolean orderable = produces.containsAll(Expr.slotsOf(SortKey.values(need.order())));
    return need.whole(need.filters(), need.slots())
        .withOrder(orderable ? need.order() : List.of())
        .fetching(need.fetch())
        .draining(need.drained());
  }

  static PlannedNode joined(
      PlannedNode left,
      PlannedNode right,
      int[] leftSlots,
      int @Nullable [] nullable,
      boolean asked) {
    TableRead read = right.read();
    Operator outer =
        read != null && read.path() instanceof GetPath path
            ? new KeyPrefetch(left.operator(), read, path, leftSlots)
            : left.operator();
    return new PlannedNode(
        new NestedLoopJoin(outer, right.operator(), nullable),
        left.score().plus(right.score()),
        asked && left.ordered(),
        null);
  }

  private PlannedNode full(Node.Join join, Requirements need) {
    Requirements sides =
        need.whole(
            List.of(), need.alsoReading(need.filters()).alsoReading(join.expressions()).slots());
    PlannedNode left = planner.plan(join.left(), sides);
    PlannedNode right = planner.plan(join.right(), sides);
    Equalities equalities =
        Equalities.of(planner.disjunctions().factored(join.expressions()), join.right().produces());
    Operator operator =
        new FullJoin(
            left.operator(),
            right.operator(),
            equalities.keys(),
            Logic.and(equalities.others()),
            sides.saved(join.left().produces()),
            sides.saved(join.right().produces()));
    return PlannedNode.of(operator, left.score().plus(right.score())).filtered(need.filters());
  }
}
