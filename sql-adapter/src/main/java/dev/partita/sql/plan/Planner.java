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
import dev.partita.sql.exec.StreamRead;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.exec.SystemRead;
import dev.partita.sql.exec.Unnest;
import dev.partita.sql.exec.Values;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.setting.ReadMode;
import dev.partita.store.error.ErrorCode;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns a logical tree into operators, from the top down, telling each node what is needed of it.
 */
public final class Planner {
  /** A bound on the work of planning one statement, which nested joins can multiply. */
  private static final int MOST_STEPS = 30_000;

  private final AccessChooser accesses;
  private final WholeReads wholeReads;
  private final Fallibility fallibility;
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
    this(consistency, allowStale, false, new ArgumentFacts(new Object[0]));
  }

  /** For a statement that has arguments, and that the scan guard may let scan without limit. */
  public Planner(ReadMode consistency, boolean allowStale, boolean allowScan, ArgumentFacts facts) {
    this.wholeReads = new WholeReads(allowScan);
    this.fallibility = new Fallibility(facts);
    this.accesses = new AccessChooser(consistency, allowStale, wholeReads, facts);
  }

  WholeReads wholeReads() {
    return wholeReads;
  }

  Fallibility fallibility() {
    return fallibility;
  }

  Disjunctions disjunctions() {
    return new Disjunctions(fallibility);
  }

  /** The plan of a statement's rows, from which {@code outputs} will be evaluated. */
  public Operator plan(Node node, List<? extends Expr> outputs, Bound bound) {
    return root(node, outputs, bound, Reuse.ONCE);
  }

  /** The plan of a subquery, which sees the outer row through {@code outer}. */
  public Subplan nested(Node node, List<Expr> outputs, List<ColumnRef> outer, Bound bound) {
    Reuse reuse = outer.isEmpty() ? Reuse.ONCE : Reuse.REPEATED;
    return new Subplan(root(node, outputs, bound, reuse), outputs, outer);
  }

  private Operator root(Node node, List<? extends Expr> outputs, Bound bound, Reuse reuse) {
    return plan(node, new Requirements(List.of(), Expr.slotsOf(outputs), bound, reuse)).operator();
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
    List<Expr> joining =
        need.filters().stream().filter(each -> !own.containsAll(each.slots())).toList();
    PlannedNode hashed = hashed(node, need.withProbes(joining));
    if (!joining.isEmpty()) {
      PlannedNode lookup = planNode(node, need);
      boolean rescans = node instanceof Node.Source && lookup.score().scans() > 0;
      if (!rescans && lookup.score().compareTo(hashed.score()) < 0) {
        return lookup;
      }
    }
    return hashed;
  }

  /** A node that is read once, and whose rows are filed by what joins them to other rows. */
  PlannedNode hashed(Node node, Requirements need) {
    Set<Integer> own = node.produces();
    ConditionSplit split =
        ConditionSplit.of(
            disjunctions().factored(need.filters()),
            condition -> own.containsAll(condition.slots()));
    Requirements once = split.below(need);
    PlannedNode alone =
        planNode(
            node,
            once.whole(once.filters(), once.slots())
                .withOrder(once.order())
                .withReuse(Reuse.ONCE)
                .withProbes(need.probes()));
    Equalities equalities = Equalities.of(split.kept(), own);
    return new PlannedNode(
            new HashBuild(alone.operator(), equalities.keys(), once.saved(own)),
            alone.score(),
            alone.ordered(),
            null)
        .filtered(equalities.others());
  }

  /** A test checks that every kind of node is named here or below. */
  private PlannedNode planNode(Node node, Requirements need) {
    if (node instanceof Node.Source source) {
      return accesses.choose(source, need);
    } else if (node instanceof Node.Where where) {
      ConditionSplit split =
          ConditionSplit.of(
              ConditionSplit.concat(where.expressions(), need.filters()), Expr::isStable);
      return plan(where.input(), split.below(need)).filtered(split.kept());
    } else if (node instanceof Node.Project project) {
      return project(project, need);
    }
    Set<Integer> own = node.produces();
    ConditionSplit split = ConditionSplit.of(need.filters(), condition -> condition.reads(own));
    return planGated(node, need.withFilters(split.pushed())).gated(split.kept());
  }

  /**
   * A node that is asked only for conditions on its own rows. The others decide whether it runs.
   */
  private PlannedNode planGated(Node node, Requirements need) {
    if (node instanceof Node.Order order) {
      return order(order, need);
    } else if (node instanceof Node.Join join) {
      return joins.plan(join, need);
    } else if (node instanceof Node.Group group) {
      return groups.plan(group, need);
    } else if (node instanceof Node.Over over) {
      return groups.plan(over, need);
    } else if (node instanceof Node.SetOperation operation) {
      return sets.plan(operation, need);
    } else if (node instanceof Node.Cte cte) {
      return sets.plan(cte, need);
    } else if (node instanceof Node.RecursiveCte cte) {
      return sets.plan(cte, need);
    } else if (node instanceof Node.SystemRows rows && rows.view().streamOf() != null) {
      StreamRead stream =
          StreamRead.of(
              rows.view(), ColumnRef.slotArray(rows.columns()), need.filters(), need.order());
      return new PlannedNode(stream, AccessScore.FREE, stream.gives(need.order()), null)
          .filtered(need.filters());
    }
    return PlannedNode.of(leaf(node, need), AccessScore.FREE).filtered(need.filters());
  }

  private static Operator leaf(Node node, Requirements need) {
    int[] slots = ColumnRef.slotArray(node.columns());
    if (node instanceof Node.SystemRows system) {
      return SystemRead.of(system.view(), slots, need.filters());
    } else if (node instanceof Node.Elements elements) {
      return new Unnest(elements.collection(), slots);
    } else if (node instanceof Node.WorkTable previous) {
      return new RecursiveUnion.LastRound(previous.round().slot(), slots);
    } else if (node instanceof Node.Rows rows) {
      return new Values(rows.rows());
    }
    throw new AssertionError(node);
  }

  private PlannedNode project(Node.Project project, Requirements need) {
    Set<Integer> added = Expr.slotsOf(project.columns());
    ConditionSplit split = ConditionSplit.of(need.filters(), condition -> !condition.reads(added));
    Requirements below = split.below(need);
    List<Binding> used =
        project.bindings().stream()
            .filter(binding -> below.slots().contains(binding.column().slot()))
            .toList();
    // An index may have the order of an expression that is computed here.
    Map<Integer, Expr> values = new HashMap<>();
    used.stream()
        .filter(
            binding ->
                !need.order().isEmpty()
                    && binding.value().isStable()
                    && Subplan.in(List.of(binding.value())).isEmpty())
        .forEach(binding -> values.put(binding.column().slot(), binding.value()));
    List<SortKey> order =
        need.order().stream()
            .map(
                key ->
                    key.value() instanceof ColumnRef
                        ? new SortKey(key.value().substitute(values), key.direction())
                        : key)
            .toList();
    boolean orderable = order.stream().noneMatch(key -> key.value().reads(added));
    PlannedNode input =
        plan(
            project.input(),
            below.alsoReading(Binding.values(used)).withOrder(orderable ? order : List.of()));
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
    Requirements below =
        split
            .below(need)
            .alsoReading(order.expressions())
            .withOrder(order.keys())
            .fetching(order.fetch())
            .draining(!order.keys().isEmpty() || (need.drained() && !limited));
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
