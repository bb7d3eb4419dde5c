package dev.partita.sql.plan;

import dev.partita.sql.access.Reuse;
import dev.partita.sql.bounds.PlanningLimits;
import dev.partita.sql.exec.HashBuild;
import dev.partita.sql.exec.OffsetLimit;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.Projection;
import dev.partita.sql.exec.RecursiveUnion;
import dev.partita.sql.exec.ScanGuard.Bound;
import dev.partita.sql.exec.Sort;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.exec.SystemRead;
import dev.partita.sql.exec.Unnest;
import dev.partita.sql.exec.Values;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.setting.ReadMode;
import dev.partita.store.error.ErrorCode;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Turns a logical tree into operators, from the top down, telling each node what is needed of it.
 */
public final class Planner {
  /** A bound on the work of planning one statement, which nested joins can multiply. */
  private static final int MOST_STEPS = 30_000;

  private final AccessChooser accesses;
  private final JoinPlanner joins = new JoinPlanner(this);
  private final GroupPlanner groups = new GroupPlanner(this);
  private final SetPlanner sets = new SetPlanner(this);

  /** Each order of a join plans its inputs again, mostly for needs that were met before. */
  private final IdentityHashMap<Node, Known> known = new IdentityHashMap<>();

  private int steps;

  private record Known(
      Set<Integer> produces, boolean isClosed, Map<Requirements, PlannedNode> plans) {}

  /** {@code allowStale} is false for a statement that must not rely on global indexes. */
  public Planner(ReadMode consistency, boolean allowStale) {
    this.accesses = new AccessChooser(consistency, allowStale);
  }

  /** The plan of a statement's rows, from which {@code outputs} will be evaluated. */
  public Operator plan(Node node, List<? extends Expr> outputs, Bound bound) {
    return plan(
            node,
            new Requirements(
                List.of(), Expr.slotsOf(outputs), List.of(), bound, Reuse.ONCE, List.of()))
        .operator();
  }

  /** The plan of a subquery, which sees the outer row through {@code outer}. */
  public Subplan nested(Node node, List<Expr> outputs, List<ColumnRef> outer, Bound bound) {
    Reuse reuse = outer.isEmpty() ? Reuse.ONCE : Reuse.REPEATED;
    return new Subplan(
        plan(
                node,
                new Requirements(
                    List.of(), Expr.slotsOf(outputs), List.of(), bound, reuse, List.of()))
            .operator(),
        outputs,
        outer);
  }

  PlannedNode plan(Node node, Requirements need) {
    PlanningLimits.step();
    // To plan each node once is linear, however many there are.
    if (known.containsKey(node) && ++steps > MOST_STEPS) {
      throw ErrorCode.LIMIT.error(
          "The query has too many joins within joins to be planned in "
              + MOST_STEPS
              + " steps. Split it, or flatten its views and subqueries.");
    }
    Known facts =
        known.computeIfAbsent(
            node, unused -> new Known(node.produces(), node.free().isEmpty(), new HashMap<>()));
    Requirements own = need.within(facts.produces);
    PlannedNode planned = facts.plans.get(own);
    if (planned == null) {
      planned =
          own.reuse() != Reuse.ONCE && facts.isClosed ? repeated(node, own) : planNode(node, own);
      facts.plans.put(own, planned);
    }
    return planned;
  }

  /**
   * A node that is opened many times: looked up by key if that is better, and else read only once.
   */
  private PlannedNode repeated(Node node, Requirements need) {
    if (node instanceof Node.Where where && where.expressions().stream().allMatch(Expr::isStable)) {
      return planNode(node, need);
    }
    Set<Integer> own = node.produces();
    ConditionSplit split =
        ConditionSplit.of(need.filters(), condition -> own.containsAll(condition.slots()));
    Requirements once = split.below(need);
    PlannedNode alone =
        planNode(
            node,
            new Requirements(
                once.filters(), once.slots(), once.order(), Bound.NONE, Reuse.ONCE, split.kept()));
    if (!split.kept().isEmpty()) {
      PlannedNode lookup = planNode(node, need);
      boolean rescans = node instanceof Node.Source && lookup.score().scans() > 0;
      if (!rescans && lookup.score().compareTo(alone.score()) < 0) {
        return lookup;
      }
    }
    Equalities equalities = Equalities.of(split.kept(), own);
    return new PlannedNode(
            new HashBuild(alone.operator(), equalities.keys(), once.saved(own)),
            alone.score(),
            alone.ordered(),
            null)
        .filtered(equalities.others());
  }

  private PlannedNode planNode(Node node, Requirements need) {
    return node.accept(new ByKind(need));
  }

  /** Plans one node for what is needed of it. */
  private final class ByKind implements Node.Visitor<PlannedNode> {
    private final Requirements need;

    ByKind(Requirements need) {
      this.need = need;
    }

    @Override
    public PlannedNode source(Node.Source node) {
      return accesses.choose(node, need);
    }

    @Override
    public PlannedNode where(Node.Where node) {
      ConditionSplit split =
          ConditionSplit.of(
              ConditionSplit.concat(node.expressions(), need.filters()), Expr::isStable);
      return plan(node.input(), split.below(need)).filtered(split.kept());
    }

    @Override
    public PlannedNode project(Node.Project node) {
      return extend(node, need);
    }

    @Override
    public PlannedNode order(Node.Order node) {
      return gated(node, own -> Planner.this.order(node, own));
    }

    @Override
    public PlannedNode join(Node.Join node) {
      return gated(node, own -> joins.plan(node, own));
    }

    @Override
    public PlannedNode group(Node.Group node) {
      return gated(node, own -> groups.plan(node, own));
    }

    @Override
    public PlannedNode over(Node.Over node) {
      return gated(node, own -> groups.plan(node, own));
    }

    @Override
    public PlannedNode setOperation(Node.SetOperation node) {
      return gated(node, own -> sets.plan(node, own));
    }

    @Override
    public PlannedNode cte(Node.Cte node) {
      return gated(node, own -> sets.plan(node, own));
    }

    @Override
    public PlannedNode recursiveCte(Node.RecursiveCte node) {
      return gated(node, own -> sets.plan(node, own));
    }

    @Override
    public PlannedNode systemRows(Node.SystemRows node) {
      return leaf(node, own -> SystemRead.of(node.view(), slots(node), own.filters()));
    }

    @Override
    public PlannedNode elements(Node.Elements node) {
      return leaf(node, own -> new Unnest(node.collection(), slots(node)));
    }

    @Override
    public PlannedNode workTable(Node.WorkTable node) {
      return leaf(node, own -> new RecursiveUnion.LastRound(node.round().slot(), slots(node)));
    }

    @Override
    public PlannedNode rows(Node.Rows node) {
      return leaf(node, own -> new Values(node.rows()));
    }

    /** Asks a node only for the conditions on its own rows. The others decide whether it runs. */
    private PlannedNode gated(Node node, Function<Requirements, PlannedNode> planner) {
      Set<Integer> own = node.produces();
      ConditionSplit split = ConditionSplit.of(need.filters(), condition -> condition.reads(own));
      return planner.apply(need.withFilters(split.pushed())).gated(split.kept());
    }

    private PlannedNode leaf(Node node, Function<Requirements, Operator> operator) {
      return gated(
          node,
          own -> PlannedNode.of(operator.apply(own), AccessScore.FREE).filtered(own.filters()));
    }

    private static int[] slots(Node node) {
      return ColumnRef.slotArray(node.columns());
    }
  }

  private PlannedNode extend(Node.Project extend, Requirements need) {
    Set<Integer> added = Expr.slotsOf(extend.columns());
    ConditionSplit split = ConditionSplit.of(need.filters(), condition -> !condition.reads(added));
    Requirements below = split.below(need);
    List<Binding> used =
        extend.bindings().stream()
            .filter(binding -> below.slots().contains(binding.column().slot()))
            .toList();
    boolean orderable = need.order().stream().noneMatch(key -> key.value().reads(added));
    PlannedNode input =
        plan(
            extend.input(),
            below
                .alsoReading(Binding.values(used))
                .withOrder(orderable ? need.order() : List.of()));
    return new PlannedNode(
            Projection.of(input.operator(), used),
            input.score(),
            orderable && input.ordered(),
            input.read())
        .filtered(split.kept());
  }

  private PlannedNode order(Node.Order order, Requirements need) {
    boolean limited = !order.fetch().equals(Constant.NULL);
    boolean sliced = limited || !order.offset().equals(Constant.NULL);
    ConditionSplit split = ConditionSplit.of(need.filters(), condition -> !sliced);
    Requirements below = split.below(need).alsoReading(order.expressions()).withOrder(order.keys());
    below =
        below.withBound(
            !order.keys().isEmpty() ? Bound.NONE : limited ? Bound.LIMIT : below.bound());
    PlannedNode input =
        plan(
            order.input(), below.reuse() == Reuse.JOINED ? below.withReuse(Reuse.REPEATED) : below);
    Operator operator = input.operator();
    if (!order.keys().isEmpty() && !input.ordered()) {
      operator =
          new Sort(
              operator, order.keys(), below.saved(order.produces()), order.offset(), order.fetch());
    }
    operator = sliced ? new OffsetLimit(operator, order.offset(), order.fetch()) : operator;
    return new PlannedNode(operator, input.score(), order.keys().equals(need.order()), null)
        .filtered(split.kept());
  }
}
