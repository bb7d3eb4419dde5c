package dev.partita.sql.plan;

import com.google.common.collect.Sets;
import dev.partita.sql.access.QueryPath;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.exec.Aggregate;
import dev.partita.sql.exec.Distinct;
import dev.partita.sql.exec.Grouping;
import dev.partita.sql.exec.OffsetLimit;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.Projection;
import dev.partita.sql.exec.StreamRead;
import dev.partita.sql.exec.UnionAll;
import dev.partita.sql.exec.Window;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Direction;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.function.AggregateCall;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans aggregations and windows. */
record GroupPlanner(Planner planner) {
  PlannedNode plan(Node.Group group, Requirements need) {
    Grouping grouping = group.grouping();
    Map<Integer, Expr> copies = Binding.copies(grouping.keys());
    Set<Integer> computed = Sets.difference(Expr.slotsOf(grouping.columns()), copies.keySet());
    boolean byKeys = grouping.isPlain() && !grouping.keys().isEmpty();
    ConditionSplit split =
        ConditionSplit.of(need.filters(), condition -> byKeys && !condition.reads(computed));
    Requirements below =
        need.whole(
            split.pushed().stream().map(condition -> condition.substitute(copies)).toList(),
            Expr.slotsOf(grouping.expressions()));
    PlannedNode input = planner.plan(group.input(), below);
    Operator ends = grouping.keys().isEmpty() ? ends(group, below, input.score()) : null;
    Operator operator =
        byKeys && grouping.results().isEmpty() && grouping.flags().isEmpty()
            ? new Distinct(
                Projection.of(input.operator(), grouping.keys()), Binding.columns(grouping.keys()))
            : new Aggregate(ends != null ? ends : input.operator(), grouping);
    return PlannedNode.of(operator, input.score()).filtered(split.kept());
  }

  /** For MIN and MAX of sort keys, the first or the last item of each partition; otherwise null. */
  private @Nullable Operator ends(Node.Group group, Requirements below, AccessScore whole) {
    Set<SortKey> wanted = new LinkedHashSet<>();
    for (Grouping.Result result : group.grouping().results()) {
      AggregateCall call = result.call();
      if (!Set.of("min", "max").contains(call.name())
          || !call.filter().equals(Constant.TRUE)
          || !(call.arguments().get(0) instanceof ColumnRef column)) {
        return null;
      }
      wanted.add(new SortKey(column, Direction.of(call.name().equals("max"))));
    }
    List<Operator> ends = new ArrayList<>();
    for (SortKey key : wanted) {
      Node present = new Node.Where(group.input(), List.of(new IsNull(key.value(), true)));
      PlannedNode end =
          planner.plan(present, below.withOrder(List.of(key)).fetching(Constant.of(1)));
      if (!end.ordered() || !startsAtOnce(end) || end.score().scans() > whole.scans()) {
        return null;
      }
      ends.add(new OffsetLimit(end.operator(), Constant.NULL, Constant.of(1L)));
    }
    return ends.isEmpty() ? null : ends.size() == 1 ? ends.get(0) : new UnionAll(ends);
  }

  /** Whether its first row takes one item of each partition, or one end of a stream. */
  private static boolean startsAtOnce(PlannedNode node) {
    TableRead read = node.read();
    return read == null
        ? node.operator().all().anyMatch(StreamRead.class::isInstance)
        : read.path() instanceof QueryPath && read.filter().isEmpty();
  }

  PlannedNode plan(Node.Over over, Requirements need) {
    Set<Integer> produced = over.produces();
    Set<Integer> others =
        Sets.difference(
            produced,
            Expr.slotsOf(
                over.call().partition().stream().filter(ColumnRef.class::isInstance).toList()));
    ConditionSplit split = ConditionSplit.of(need.filters(), condition -> !condition.reads(others));
    Requirements below = split.below(need).alsoReading(over.expressions());
    PlannedNode input = planner.plan(over.input(), below.whole(below.filters(), below.slots()));
    return PlannedNode.of(
            new Window(
                input.operator(),
                over.call(),
                over.function(),
                over.column(),
                below.saved(over.input().produces())),
            input.score())
        .filtered(split.kept());
  }
}
