package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Preconditions;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.partita.sql.bounds.PlanningLimits;
import dev.partita.sql.catalog.SystemView;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.Grouping;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Direction;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.function.ArrayFunctions;
import dev.partita.sql.function.TableFunction;
import dev.partita.sql.plan.Node;
import dev.partita.sql.type.CommonType;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.TableSpool;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Turns Calcite's relational algebra into a logical tree, giving each column a slot and a type. */
final class AlgebraTranslator {
  static final String GROUPING = "grouping";

  private final Binder binder;
  private final Map<String, TableUse> leaves;
  private final Multiset<NameScope.Cte> cteUses;
  private final RexTranslator scalars;
  private final List<Node.Source> written = new ArrayList<>();

  /** The recursive queries being translated, by name. */
  private final Map<String, Node.RecursiveCte> recursions = new HashMap<>();

  /**
   * A tree, and the values of its columns. They are not computed until something needs them in
   * slots.
   */
  record Rows(Node node, List<Expr> columns) {
    /** The slots that it reads and something else fills. */
    Set<Integer> free() {
      return new Node.Where(node, columns).free();
    }
  }

  AlgebraTranslator(Binder binder, Map<String, TableUse> leaves, Multiset<NameScope.Cte> cteUses) {
    this.binder = binder;
    this.leaves = leaves;
    this.cteUses = cteUses;
    this.scalars = new RexTranslator(binder, this);
  }

  List<Node.Source> written() {
    return written;
  }

  Rows translate(RelNode rel) {
    PlanningLimits.step();
    if (rel instanceof TableScan scan) {
      return scan(Util.last(scan.getTable().getQualifiedName()));
    } else if (rel instanceof Values values) {
      return values(values);
    } else if (rel instanceof Project project) {
      // Calcite's one row has a constant, which needs no slot.
      Rows input =
          project.getInput() instanceof Values one ? values(one) : input(project.getInput());
      RexTranslator.Beneath beneath = new RexTranslator.Beneath(input.node, true);
      List<Expr> columns =
          project.getProjects().stream()
              .map(each -> scalars.translate(each, input.columns, beneath))
              .toList();
      return new Rows(beneath.functions.joinedTo(beneath.node), columns);
    } else if (rel instanceof Filter filter
        && OpaqueOperators.meaningOf(filter.getCondition()) instanceof OperatorMeaning.Use use) {
      return cte(use.cte(), filter.getInput());
    } else if (rel instanceof Filter filter
        && OpaqueOperators.meaningOf(filter.getCondition())
            instanceof OperatorMeaning.Limit limit) {
      return limited(
          limit, ((RexCall) filter.getCondition()).getOperands(), input(filter.getInput()));
    } else if (rel instanceof Filter filter) {
      Rows input = input(filter.getInput());
      RexTranslator.Beneath beneath = new RexTranslator.Beneath(input.node, false);
      Expr condition = scalars.translate(filter.getCondition(), input.columns, beneath);
      return new Rows(new Node.Where(beneath.node, Logic.conjuncts(condition)), input.columns);
    } else if (rel instanceof Join join) {
      Rows left = input(join.getLeft());
      scalars.admit((RexCall) join.getCondition(), left.columns);
      return join(join.getJoinType(), left, input(join.getRight()), join.getCondition());
    } else if (rel instanceof Aggregate aggregate) {
      return aggregate(aggregate);
    } else if (rel instanceof Sort sort) {
      return sort(sort);
    } else if (rel instanceof SetOp operation) {
      return combine(operation);
    } else if (rel instanceof RepeatUnion recursion) {
      return repeat(recursion);
    } else if (rel instanceof TableSpool spool) {
      return translate(spool.getInput());
    } else if (rel instanceof Uncollect unnest) {
      return unnest(unnest);
    }
    throw ErrorCode.NOT_SUPPORTED.error(
        "This form of query is not supported (" + rel.getRelTypeName() + ").");
  }

  /** The rows of {@code rel} with each column in a slot that they fill. */
  Rows input(RelNode rel) {
    Rows rows = translate(rel);
    Set<Integer> own = rows.node.produces();
    List<Binding> computed = new ArrayList<>();
    List<Expr> columns = new ArrayList<>();
    for (Expr value : rows.columns) {
      if (value instanceof ColumnRef column && own.contains(column.slot())) {
        columns.add(column);
      } else {
        computed.add(bind(value));
        columns.add(Util.last(computed).column());
      }
    }
    return new Rows(
        computed.isEmpty() ? rows.node : new Node.Project(rows.node, computed), columns);
  }

  /**
   * Each use of a CTE is planned by itself, with its own keys, unless that could change its rows or
   * it is MATERIALIZED. Uses of one that aggregates may share a scan, since its groups are held in
   * memory anyway.
   */
  private Rows cte(NameScope.Cte cte, RelNode query) {
    int before = scalars.unstableCalls();
    Rows rows = translate(query);
    if (scalars.unstableCalls() == before && !cte.materialized()) {
      return cteUses.count(cte) > 1 && aggregates(rows.node) && rows.free().isEmpty()
          ? shareable(cte, rows)
          : rows;
    }
    List<Binding> bindings = rows.columns.stream().map(this::bind).toList();
    return new Rows(
        new Node.Cte(cte, rows.node, bindings, false), List.copyOf(Binding.columns(bindings)));
  }

  private static boolean aggregates(Node node) {
    return node instanceof Node.Where having
        ? aggregates(having.input())
        : node instanceof Node.Group;
  }

  /** What its select list makes of the groups is left to each use, whose filter may guard it. */
  private Rows shareable(NameScope.Cte cte, Rows rows) {
    Map<Integer, Binding> bySlot = new LinkedHashMap<>();
    rows.columns.stream()
        .flatMap(Expr::parts)
        .filter(ColumnRef.class::isInstance)
        .forEach(part -> bySlot.computeIfAbsent(((ColumnRef) part).slot(), unused -> bind(part)));
    Map<Integer, ColumnRef> copies = Maps.transformValues(bySlot, Binding::column);
    return new Rows(
        new Node.Cte(cte, rows.node, List.copyOf(bySlot.values()), true),
        rows.columns.stream().map(column -> column.substitute(copies)).toList());
  }

  private Binding bind(Expr value) {
    ColumnRef column = binder.column(nameFor(value), value.type());
    return new Binding(
        value instanceof ColumnRef from
            ? new ColumnRef(column.slot(), from.type(), from.name(), from.nullable(), from.origin())
            : column,
        value);
  }

  private Rows scan(String name) {
    TableUse leaf = leaves.get(name);
    if (leaf == null) {
      Node.RecursiveCte recursion = recursions.get(name);
      if (recursion == null) {
        throw RewriteContext.misplacedRecursion();
      }
      List<ColumnRef> columns =
          recursion.seed().columns().stream()
              .map(column -> binder.column(column.name(), column.type()))
              .toList();
      return new Rows(new Node.WorkTable(recursion.round(), columns), List.copyOf(columns));
    }
    String prefix = leaves.size() > 1 && !leaf.forWrite() ? leaf.alias() + "." : "";
    if (leaf.relation() instanceof SystemView view) {
      List<ColumnRef> columns =
          view.columns().stream()
              .map(
                  column ->
                      binder.column(
                          view.streamOf() == null ? view.schema() : SystemView.SCHEMA,
                          view.name(),
                          prefix,
                          column))
              .toList();
      return new Rows(new Node.SystemRows(view, columns), List.copyOf(columns));
    }
    Node.Source source = binder.source((Table) leaf.relation(), leaf.index(), prefix);
    if (leaf.forWrite()) {
      written.add(source);
    }
    return new Rows(
        source,
        leaf.columns().stream()
            .<Expr>map(column -> requireNonNull(source.column(column.name())))
            .toList());
  }

  /**
   * Only Calcite's own one row, as for a SELECT with no FROM: every literal of the user's is
   * opaque.
   */
  private static Rows values(Values values) {
    Preconditions.checkState(values.getTuples().size() == 1);
    return new Rows(
        Node.Rows.ONE, values.getTuples().get(0).stream().map(RexTranslator::literal).toList());
  }

  private Rows join(JoinRelType type, Rows left, Rows right, RexNode on) {
    List<Expr> both =
        ImmutableList.<Expr>builder().addAll(left.columns).addAll(right.columns).build();
    List<Expr> conditions = Logic.conjuncts(scalars.translate(on, both, null));
    Node node =
        switch (type) {
          case INNER -> new Node.Join(Node.Join.Kind.INNER, left.node, right.node, conditions);
          case LEFT -> new Node.Join(Node.Join.Kind.LEFT, left.node, right.node, conditions);
          case RIGHT -> new Node.Join(Node.Join.Kind.LEFT, right.node, left.node, conditions);
          case FULL -> new Node.Join(Node.Join.Kind.FULL, left.node, right.node, conditions);
          default ->
              throw ErrorCode.NOT_SUPPORTED.error(type + " joins are not supported. Use EXISTS.");
        };
    if (type.generatesNullsOnLeft()
        && right.node.free().stream().anyMatch(left.node.produces()::contains)) {
      throw ErrorCode.SYNTAX.error(
          "The LATERAL side of a join may use the other side only in an inner or a left join.");
    }
    return new Rows(
        node,
        Stream.concat(
                padded(left, type.generatesNullsOnLeft()),
                padded(right, type.generatesNullsOnRight()))
            .toList());
  }

  private static Stream<Expr> padded(Rows side, boolean mayBeMissing) {
    return side.columns.stream()
        .map(column -> mayBeMissing ? ((ColumnRef) column).orNull() : column);
  }

  private Rows aggregate(Aggregate aggregate) {
    // Not put in slots, so that no argument is evaluated for a row that its FILTER leaves out.
    Rows lazy = translate(aggregate.getInput());

    List<Integer> keyPositions = aggregate.getGroupSet().asList();
    List<List<Integer>> sets = List.of(IntStream.range(0, keyPositions.size()).boxed().toList());
    for (AggregateCall call : aggregate.getAggCallList()) {
      if (meaningOf(call) instanceof OperatorMeaning.Groups groups) {
        sets = groups.sets();
      }
    }
    boolean plain = sets.size() == 1;
    List<Binding> keys =
        keyPositions.stream()
            .map(position -> bind(lazy.columns.get(position)))
            .map(key -> plain ? key : new Binding(key.column().orNull(), key.value()))
            .toList();
    List<Expr> columns = new ArrayList<>(Binding.columns(keys));
    List<Grouping.Result> results = new ArrayList<>();
    List<Grouping.Flag> flags = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      if (!(meaningOf(call) instanceof OperatorMeaning.Aggregation meaning)) {
        columns.add(Constant.NULL);
      } else if (meaning.name().equals(GROUPING)) {
        List<Integer> positions =
            call.getArgList().subList(0, meaning.arguments()).stream()
                .map(keyPositions::indexOf)
                .toList();
        if (positions.contains(-1)) {
          throw ErrorCode.BAD_GROUPING.error("GROUPING takes only expressions of the GROUP BY.");
        } else if (positions.isEmpty() || positions.size() >= Integer.SIZE) {
          throw ErrorCode.BAD_GROUPING.error("GROUPING takes 1 to 31 expressions.");
        }
        flags.add(new Grouping.Flag(binder.column(GROUPING, SqlType.INTEGER), positions));
        columns.add(Util.last(flags).column());
      } else {
        var function =
            RexTranslator.aggregate(
                meaning, call.getArgList().stream().map(lazy.columns::get).toList());
        results.add(
            new Grouping.Result(binder.column(function.toString(), function.type()), function));
        columns.add(Util.last(results).column());
      }
    }
    return new Rows(new Node.Group(lazy.node, new Grouping(keys, sets, results, flags)), columns);
  }

  private static OperatorMeaning meaningOf(AggregateCall call) {
    return ((OpaqueOperators.Carrier) call.getAggregation()).meaning();
  }

  private Rows sort(Sort sort) {
    Rows input = input(sort.getInput());
    List<SortKey> keys =
        sort.getCollation().getFieldCollations().stream()
            .map(
                key ->
                    new SortKey(
                        input.columns.get(key.getFieldIndex()),
                        new Direction(
                            key.direction.isDescending(),
                            key.nullDirection == RelFieldCollation.NullDirection.FIRST)))
            .toList();
    return new Rows(
        new Node.Order(input.node, keys, count(sort.offset), count(sort.fetch)), input.columns);
  }

  private Rows limited(OperatorMeaning.Limit limit, List<RexNode> operands, Rows input) {
    int before = scalars.unstableCalls();
    List<Expr> values =
        operands.stream().map(each -> scalars.translate(each, input.columns, null)).toList();
    if (scalars.unstableCalls() > before) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "A function such as random() in LIMIT, OFFSET or FETCH is not supported. Pass the count as a parameter.");
    }
    return new Rows(RowLimits.apply(binder, limit, input.node, values), input.columns);
  }

  private Expr count(@Nullable RexNode count) {
    if (count instanceof RexDynamicParam parameter) {
      return binder.parameters().untyped(parameter.getIndex(), SqlType.BIGINT);
    }
    return count == null ? Constant.NULL : RexTranslator.literal((RexLiteral) count);
  }

  private Rows combine(SetOp operation) {
    List<Rows> inputs = new ArrayList<>();
    addArms(operation, operation, inputs);
    List<ColumnRef> columns = common(inputs);
    Node.SetOperation.Kind kind = Node.SetOperation.Kind.valueOf(operation.kind.name());
    List<Node.Project> arms = inputs.stream().map(input -> arm(input, columns)).toList();
    // Calcite makes VALUES a union of its rows.
    boolean written =
        kind == Node.SetOperation.Kind.UNION
            && operation.all
            && arms.stream().allMatch(arm -> arm.input().equals(Node.Rows.ONE));
    return new Rows(
        written
            ? new Node.Rows(columns, arms.stream().map(Node.Project::bindings).toList())
            : new Node.SetOperation(kind, operation.all, arms),
        List.copyOf(columns));
  }

  private void addArms(SetOp operation, SetOp top, List<Rows> arms) {
    for (RelNode input : operation.getInputs()) {
      if (input instanceof SetOp same
          && top.kind == SqlKind.UNION
          && same.kind == top.kind
          && same.all == top.all) {
        addArms(same, top, arms);
      } else {
        arms.add(translate(input));
      }
    }
  }

  /** Columns that can hold those of any of the inputs, named after the first's. */
  private List<ColumnRef> common(List<Rows> inputs) {
    return IntStream.range(0, inputs.get(0).columns.size())
        .mapToObj(i -> Lists.transform(inputs, input -> input.columns.get(i)))
        .map(
            values ->
                binder.column(
                    nameFor(values.get(0)),
                    values.stream().map(Expr::type).reduce(SqlType.NULL, CommonType::of)))
        .toList();
  }

  /** What EXPLAIN calls a column that holds this value. */
  private static String nameFor(Expr value) {
    return Ascii.truncate(value.toString(), 60, "...");
  }

  private static Node.Project arm(Rows input, List<ColumnRef> columns) {
    return new Node.Project(
        input.node,
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    new Binding(
                        columns.get(i), Cast.to(input.columns.get(i), columns.get(i).type())))
            .toList());
  }

  /**
   * The step's types depend on the columns' and may widen them, so it is translated until they
   * settle.
   */
  private Rows repeat(RepeatUnion recursion) {
    String name = Util.last(requireNonNull(recursion.getTransientTable()).getQualifiedName());

    Rows seed = translate(recursion.getSeedRel());
    ColumnRef round = binder.column(name, SqlType.ANY);
    Node.RecursiveCte shadowed = recursions.get(name);
    for (List<ColumnRef> columns = common(List.of(seed)); ; ) {
      Node.Project first = arm(seed, columns);
      recursions.put(name, new Node.RecursiveCte(first, first, recursion.all, round));
      Rows step = translate(recursion.getIterativeRel());
      List<ColumnRef> widened = common(List.of(new Rows(first, List.copyOf(columns)), step));
      if (Lists.transform(widened, Expr::type).equals(Lists.transform(columns, Expr::type))) {
        recursions.compute(name, (unused, own) -> shadowed);
        return new Rows(
            new Node.RecursiveCte(first, arm(step, columns), recursion.all, round),
            List.copyOf(columns));
      }
      columns = widened;
    }
  }

  private Rows unnest(Uncollect unnest) {
    Rows input = translate(unnest.getInput());
    Expr given = input.columns.get(0);
    Expr collection = given instanceof TableFunction ? given : ArrayFunctions.flat(given);
    SqlType members =
        given instanceof TableFunction ? given.type() : collection.type().elementType();
    List<ColumnRef> columns = new ArrayList<>(List.of(binder.column("element", members)));
    if (unnest.withOrdinality) {
      columns.add(binder.column("ordinality", SqlType.BIGINT));
    }
    Node elements = new Node.Elements(collection, columns);
    return new Rows(
        input.node.equals(Node.Rows.ONE)
            ? elements
            : new Node.Join(Node.Join.Kind.INNER, input.node, elements, List.of()),
        List.copyOf(columns));
  }
}
