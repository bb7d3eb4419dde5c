package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.Case;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.CommonSubexpression;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Direction;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.Parameter;
import dev.partita.sql.expr.RowValue;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.function.AggregateCall;
import dev.partita.sql.function.Aggregates;
import dev.partita.sql.function.ArrayFunctions;
import dev.partita.sql.function.Functions;
import dev.partita.sql.function.SequenceFunctions;
import dev.partita.sql.function.TableFunctions;
import dev.partita.sql.function.WindowCall;
import dev.partita.sql.function.WindowFunction;
import dev.partita.sql.function.Windows;
import dev.partita.sql.plan.Node;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Turns Calcite's expressions into typed ones. */
final class RexTranslator {
  private static final int MOST_TERMS = 2_000_000;

  private final Binder binder;
  private final SubqueryBinder subqueries;
  private final IdentityHashMap<Expr, Long> terms = new IdentityHashMap<>();
  private final Map<OperatorMeaning, ColumnRef> volatileColumns = new HashMap<>();
  private int unstableCalls;

  /** The type of x in the nearest {@code x = ANY (...)}, which the text of an array is read as. */
  private SqlType tested = SqlType.ANY;

  /** The expressions that hold a call such as {@code random()}. */
  private final Set<Expr> varying = Sets.newIdentityHashSet();

  /** The tree beneath a projection or a filter, which grows a node for each value computed once. */
  static final class Beneath {
    Node node;
    final SelectedFunctions functions = new SelectedFunctions();
    private final boolean takesWindows;

    /** A call is computed once, so that QUALIFY tests the very value that its label shows. */
    private final Map<RexCall, Expr> computed = new HashMap<>();

    Beneath(Node node, boolean takesWindows) {
      this.node = node;
      this.takesWindows = takesWindows;
    }
  }

  RexTranslator(Binder binder, AlgebraTranslator relations) {
    this.binder = binder;
    this.subqueries = new SubqueryBinder(binder, relations);
  }

  /** Grows whenever a call such as {@code random()} is translated, in a subquery too. */
  int unstableCalls() {
    return unstableCalls;
  }

  /** Gives the LATERAL side of a join the values that it uses of the {@code left}. */
  void admit(RexCall on, List<Expr> left) {
    List<OperatorMeaning.Outer> lateral =
        ((OperatorMeaning.On) requireNonNull(OpaqueOperators.meaningOf(on))).lateral();
    for (int i = 0; i < lateral.size(); i++) {
      subqueries.define(lateral.get(i), translate(on.getOperands().get(i), left, null));
    }
  }

  /** {@code beneath} is null where the expression has no one input. */
  Expr translate(RexNode rex, List<Expr> columns, @Nullable Beneath beneath) {
    int before = unstableCalls;
    Expr result = expression(rex, columns, beneath);
    // Comparisons take a row apart, so it is its members that they repeat.
    if (unstableCalls > before && !(result instanceof RowValue)) {
      result = CommonSubexpression.of(result, varying::contains);
      varying.add(result);
    }
    return result;
  }

  private Expr expression(RexNode rex, List<Expr> columns, @Nullable Beneath beneath) {
    if (rex instanceof RexInputRef reference) {
      return columns.get(reference.getIndex());
    } else if (rex instanceof RexLiteral literal) {
      return literal(literal);
    } else if (rex instanceof RexOver) {
      return Constant.NULL; // QUALIFY's decoy.
    }
    RexCall call = (RexCall) rex;
    OperatorMeaning meaning = OpaqueOperators.meaningOf(call);
    if (meaning instanceof OperatorMeaning.Inner inner) {
      return subquery(inner, call.getOperands(), columns, beneath);
    } else if (meaning instanceof OperatorMeaning.SelectedFunction function) {
      return selected(function.name(), call, columns, beneath);
    } else if (meaning instanceof OperatorMeaning.Windowed window) {
      return window(window, call, columns, beneath);
    } else if (meaning instanceof OperatorMeaning.VolatileItem && beneath != null) {
      return evaluateOnce(meaning, call.getOperands().get(0), columns, beneath);
    }
    List<Expr> operands = operands(call, columns, beneath);
    if (meaning == null) {
      // Calcite's casts are only between its opaque types.
      Preconditions.checkState(call.getKind() == SqlKind.CAST, call);
      return operands.get(0);
    }
    return scalar(meaning, operands);
  }

  private Expr subquery(
      OperatorMeaning.Inner inner,
      List<RexNode> all,
      List<Expr> columns,
      @Nullable Beneath beneath) {
    List<Expr> given =
        Util.skipLast(all).stream().map(each -> translate(each, columns, beneath)).toList();
    SqlType around = tested;
    tested = inner.comparison() == null ? SqlType.ANY : given.get(0).type();
    Expr bound =
        subqueries.bind(
            inner,
            ((OperatorMeaning.Query) requireNonNull(OpaqueOperators.meaningOf(Util.last(all))))
                .rel(),
            given);
    tested = around;
    return bound;
  }

  private Expr selected(String name, RexCall call, List<Expr> columns, @Nullable Beneath beneath) {
    if (beneath == null || !beneath.takesWindows) {
      throw ErrorCode.NOT_SUPPORTED.error(
          name + " gives rows, and is not supported here. Call it in FROM.");
    }
    Expr column = beneath.computed.get(call);
    if (column == null) {
      column =
          beneath.functions.add(
              TableFunctions.call(name, operands(call, columns, beneath)), binder);
      beneath.computed.put(call, column);
    }
    return column;
  }

  /** A column that holds the value, made by the first clause that needs it. */
  private Expr evaluateOnce(
      OperatorMeaning item, RexNode rex, List<Expr> columns, Beneath beneath) {
    ColumnRef known = volatileColumns.get(item);
    if (known != null && beneath.node.produces().contains(known.slot())) {
      return known;
    }
    Expr value = translate(rex, columns, beneath);
    ColumnRef column = binder.column(value.toString(), value.type());
    beneath.node = new Node.Project(beneath.node, List.of(new Binding(column, value)));
    volatileColumns.put(item, column);
    return column;
  }

  private List<Expr> operands(RexCall call, List<Expr> columns, @Nullable Beneath beneath) {
    return call.getOperands().stream()
        .map(operand -> translate(operand, columns, beneath))
        .toList();
  }

  private Expr scalar(OperatorMeaning meaning, List<Expr> operands) {
    if (meaning instanceof OperatorMeaning.Argument argument) {
      return binder.parameters().typed(argument.index());
    } else if (meaning instanceof OperatorMeaning.Given given) {
      return given.value();
    } else if (meaning instanceof OperatorMeaning.Outer outer) {
      return subqueries.outer(outer);
    } else if (meaning instanceof OperatorMeaning.On on) {
      return Logic.and(operands.subList(on.lateral().size(), operands.size()));
    } else if (meaning instanceof OperatorMeaning.Aggregation aggregate) {
      throw ErrorCode.BAD_GROUPING.error(
          "The aggregate "
              + aggregate.name()
              + " has no rows to work on here. Put it in a subquery.");
    } else if (meaning instanceof OperatorMeaning.ColumnOrUnit either) {
      return either.unit().yieldsTo(operands.get(0).type())
          ? operands.get(0)
          : Constant.of(either.unit().name());
    } else if (meaning instanceof OperatorMeaning.FromFunction function) {
      return TableFunctions.call(function.name(), operands);
    } else if (meaning instanceof OperatorMeaning.Conversion conversion) {
      binder.parameters().meet(operands.get(0), conversion.type());
      return conversion(conversion, operands.get(0));
    } else if (meaning instanceof OperatorMeaning.Named named) {
      return named(
          named.name(),
          named.name().equals("quantified") && operands.size() == 1
              ? List.of(ArrayFunctions.readAs(operands.get(0), tested))
              : operands);
    } else if (meaning instanceof OperatorMeaning.SequenceCall sequence) {
      return SequenceFunctions.inSchema(sequence.schema(), named(sequence.name(), operands));
    } else if (meaning instanceof OperatorMeaning.Switch choice) {
      return choice(choice.counts(), operands);
    } else if (meaning instanceof OperatorMeaning.Quantified test) {
      return named(
          test.any() ? "or" : "and",
          operands.stream()
              .skip(1)
              .map(each -> named(test.comparison().symbol(), List.of(operands.get(0), each)))
              .toList());
    }
    return meaning instanceof OperatorMeaning.Truth
        ? Logic.condition(operands.get(0))
        : operands.get(0);
  }

  private Expr named(String name, List<Expr> operands) {
    Expr call = Functions.call(name, operands);
    if (terms(call) > MOST_TERMS) {
      throw ErrorCode.LIMIT.error(
          "An expression may have %d terms, counting those that CASE, BETWEEN, NULLIF and their like repeat. Compute its parts in a subquery."
              .formatted(MOST_TERMS));
    }
    unstableCalls += call instanceof FunctionCall function && !function.stable() ? 1 : 0;
    call.operands().stream()
        .filter(Cast.class::isInstance)
        .forEach(cast -> binder.parameters().meet(cast.operands().get(0), cast.type()));
    if (!(call instanceof FunctionCall) && !(call instanceof Case)) {
      binder.parameters().meet(operands);
    }
    // A plan serves arguments of one type, and NULL has its own. So ? IS NULL OR id = ? is a key.
    if (call instanceof IsNull test
        && (test.operand() instanceof Constant constant
            ? constant.value() != null
            : test.operand() instanceof Parameter
                && test.operand().type().kind() != SqlType.Kind.NULL)) {
      return Constant.of(test.negated());
    }
    return PointRanges.asEqualities(call, binder.parameters());
  }

  private Expr choice(List<Integer> counts, List<Expr> operands) {
    List<Expr> parts = new ArrayList<>();
    int at = 1;
    for (int count : counts) {
      List<Expr> test = Lists.newArrayList(operands.get(0));
      test.addAll(operands.subList(at, at + count));
      parts.add(named(count == 1 ? "=" : "in", test));
      parts.add(operands.get(at + count));
      at += count + 1;
    }
    parts.add(operands.get(at));
    return named("case", parts);
  }

  /** Its size as a tree, which doubles with each level that uses an operand twice. */
  private long terms(Expr expression) {
    Long count = terms.get(expression);
    if (count == null) {
      count = 1 + expression.operands().stream().mapToLong(this::terms).sum();
      terms.put(expression, count);
    }
    return count;
  }

  private static Expr conversion(OperatorMeaning.Conversion conversion, Expr operand) {
    SqlType type = ArrayFunctions.castTarget(operand, conversion.type());
    if (!conversion.orNull()) {
      return operand.type().equals(type) ? operand : new Cast(operand, type);
    }
    return FunctionCall.strict(
        "try_cast",
        type,
        List.of(operand),
        (values, frame) -> {
          try {
            return Cast.convert(values[0], operand.type(), type, frame.zone());
          } catch (PartitaException cannot) {
            return null;
          }
        });
  }

  static Expr literal(RexLiteral literal) {
    if (literal.isNull() || literal.getTypeName() == SqlTypeName.BOOLEAN) {
      return Constant.of(literal.getValueAs(Boolean.class));
    }
    return Constant.of(Casts.cast(literal.getValueAs(BigDecimal.class), SqlType.BIGINT));
  }

  static AggregateCall aggregate(OperatorMeaning.Aggregation meaning, List<Expr> operands) {
    int count = meaning.arguments();
    return Aggregates.call(
        meaning.name(),
        operands.subList(0, count),
        meaning.distinct(),
        Logic.condition(operands.get(count)),
        keys(operands, count + 1, meaning.order()));
  }

  private static List<SortKey> keys(List<Expr> operands, int from, List<Direction> directions) {
    return IntStream.range(0, directions.size())
        .mapToObj(i -> new SortKey(operands.get(from + i), directions.get(i)))
        .toList();
  }

  private Expr window(
      OperatorMeaning.Windowed meaning,
      RexCall rex,
      List<Expr> columns,
      @Nullable Beneath beneath) {
    OperatorMeaning.Aggregation function = meaning.function();
    if (beneath == null || !beneath.takesWindows) {
      throw ErrorCode.BAD_GROUPING.error(
          "The window function "
              + function.name()
              + " cannot be used here. Select it in a subquery, or filter on it with QUALIFY.");
    }
    Expr known = beneath.computed.get(rex);
    if (known != null) {
      return known;
    }
    List<Expr> operands = operands(rex, columns, null);
    int partitionAt = function.arguments() + 1 + function.order().size();
    int orderAt = partitionAt + meaning.partition();
    WindowCall call =
        new WindowCall(
            function.name(),
            operands.subList(0, function.arguments()),
            function.distinct(),
            meaning.ignoreNulls(),
            Logic.condition(operands.get(function.arguments())),
            keys(operands, function.arguments() + 1, function.order()),
            operands.subList(partitionAt, orderAt),
            keys(operands, orderAt, meaning.order()),
            meaning.frame(),
            operands.get(operands.size() - 2),
            operands.get(operands.size() - 1));
    WindowFunction resolved = Windows.resolve(call);
    ColumnRef column = binder.column(function.name(), resolved.type());
    beneath.node = new Node.Over(beneath.node, call, resolved, column);
    beneath.computed.put(rex, column);
    return column;
  }
}
