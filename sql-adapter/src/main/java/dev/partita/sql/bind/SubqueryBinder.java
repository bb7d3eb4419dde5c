package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.partita.sql.access.TableRead;
import dev.partita.sql.exec.AnySubquery;
import dev.partita.sql.exec.InQuery;
import dev.partita.sql.exec.ScanGuard;
import dev.partita.sql.exec.Subplan;
import dev.partita.sql.exec.Subquery;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Not;
import dev.partita.sql.expr.RowValue;
import dev.partita.sql.plan.Node;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.request.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Translates and plans the subqueries of expressions. */
final class SubqueryBinder {
  private final Binder binder;
  private final AlgebraTranslator relations;
  private final Map<OperatorMeaning.Outer, Expr> outerColumns = new HashMap<>();

  SubqueryBinder(Binder binder, AlgebraTranslator relations) {
    this.binder = binder;
    this.relations = relations;
  }

  void define(OperatorMeaning.Outer column, Expr value) {
    outerColumns.put(column, value);
  }

  Expr outer(OperatorMeaning.Outer column) {
    return requireNonNull(outerColumns.get(column));
  }

  /** {@code given} is the values that it tests, and then those that it uses of the outer row. */
  Expr bind(OperatorMeaning.Inner subquery, RelNode query, List<Expr> given) {
    int testedCount = given.size() - subquery.outer().size();
    List<ColumnRef> outer = new ArrayList<>(slots(given.subList(testedCount, given.size())));
    for (int i = 0; i < outer.size(); i++) {
      define(subquery.outer().get(i), outer.get(i));
    }
    AlgebraTranslator.Rows rows = relations.translate(query);
    List<Expr> operands = new ArrayList<>(given);
    // What it reads in place, through a CTE or as excluded.x, must also make it run again.
    for (int slot : Sets.difference(rows.free(), Expr.slotsOf(outer)).immutableCopy()) {
      outer.add(new ColumnRef(slot, SqlType.ANY, "outer row", true, null));
      operands.add(Util.last(outer));
    }
    List<Expr> outerValues = operands.subList(testedCount, operands.size());
    Comparison comparison = subquery.comparison();
    if (comparison != null) {
      return quantified(
          subquery.kind(), comparison, operands.subList(0, testedCount), rows, outer, outerValues);
    } else if (subquery.kind() == SqlKind.EXISTS) {
      return new Subquery(
          Subquery.Kind.EXISTS,
          binder.planner().nested(rows.node(), List.of(), outer, ScanGuard.Bound.LIMIT),
          operands,
          keys(rows.node(), outer));
    } else if (subquery.kind() == SqlKind.ROW && rows.columns().size() > 1) {
      return row(rows, outer, operands);
    } else if (rows.columns().size() != 1) {
      throw ErrorCode.SYNTAX.error(
          "A subquery used as a value must select one column, and this one selects "
              + rows.columns().size()
              + ".");
    }
    return new Subquery(
        subquery.kind() == SqlKind.ARRAY_QUERY_CONSTRUCTOR
            ? Subquery.Kind.ARRAY
            : Subquery.Kind.SCALAR,
        binder.planner().nested(rows.node(), rows.columns(), outer, ScanGuard.Bound.NONE),
        operands,
        null);
  }

  /** The columns of a subquery's one row. They share its plan, and so one run of it. */
  private Expr row(AlgebraTranslator.Rows rows, List<ColumnRef> outer, List<Expr> operands) {
    List<Expr> whole = List.of(new RowValue(rows.columns()));
    Subplan plan = binder.planner().nested(rows.node(), whole, outer, ScanGuard.Bound.NONE);
    Expr row = new Subquery(Subquery.Kind.SCALAR, plan, operands, null);
    return new RowValue(RowValue.fields(row));
  }

  /**
   * The columns that an EXISTS equates with {@code outer}, if it can find them alone and by key.
   */
  private @Nullable Subplan keys(Node node, List<ColumnRef> outer) {
    if (outer.isEmpty() || !(node instanceof Node.Where where)) {
      return null;
    }
    List<Expr> rest = new ArrayList<>(where.expressions());
    List<Expr> equated = new ArrayList<>();
    for (ColumnRef column : outer) {
      int at = Iterables.indexOf(rest, condition -> equatedWith(column, condition) != null);
      if (at < 0) {
        return null;
      }
      equated.add(requireNonNull(equatedWith(column, rest.remove(at))));
    }
    AlgebraTranslator.Rows alone =
        new AlgebraTranslator.Rows(new Node.Where(where.input(), rest), equated);
    if (!alone.free().isEmpty()) {
      return null;
    }
    Subplan keys = binder.planner().nested(alone.node(), equated, List.of(), ScanGuard.Bound.NONE);
    return scans(keys) == 0 ? keys : null;
  }

  private static @Nullable Expr equatedWith(ColumnRef column, Expr condition) {
    if (!(condition instanceof Compare compare) || compare.comparison() != Comparison.EQ) {
      return null;
    }
    return compare.left().equals(column)
        ? compare.right()
        : compare.right().equals(column) ? compare.left() : null;
  }

  private List<ColumnRef> slots(List<Expr> values) {
    return values.stream().map(value -> binder.column(value.toString(), value.type())).toList();
  }

  private Expr quantified(
      SqlKind kind,
      Comparison written,
      List<Expr> tested,
      AlgebraTranslator.Rows rows,
      List<ColumnRef> outer,
      List<Expr> outerValues) {
    Comparison comparison = kind == SqlKind.ALL ? written.negated() : written;
    if (tested.size() != rows.columns().size()) {
      throw ErrorCode.SYNTAX.error(
          "The subquery must select as many columns as are compared with it.");
    } else if (tested.size() > 1 && comparison != Comparison.EQ) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "A row compared by %s %s is not supported. Compare the rows inside an EXISTS or a NOT EXISTS."
              .formatted(written.symbol(), kind == SqlKind.ALL ? "ALL" : "ANY"));
    }
    List<Expr> operands = new ArrayList<>();
    List<Expr> outputs = new ArrayList<>();
    for (int i = 0; i < tested.size(); i++) {
      binder.parameters().meet(List.of(tested.get(i), rows.columns().get(i)));
      operands.add(Compare.comparable(tested.get(i), rows.columns().get(i)));
      outputs.add(Compare.comparable(rows.columns().get(i), tested.get(i)));
    }
    Subplan all = binder.planner().nested(rows.node(), outputs, outer, ScanGuard.Bound.NONE);
    Subplan probe =
        comparison == Comparison.EQ && scans(all) > 0
            ? probe(rows.node(), slots(operands), outputs, outer)
            : null;
    operands.addAll(outerValues);
    AnySubquery some = new AnySubquery(comparison, all, operands);
    Expr test =
        comparison == Comparison.EQ
            ? new InQuery(some, probe != null && scans(probe) < scans(all) ? probe : null)
            : some;
    return kind == SqlKind.ALL || kind == SqlKind.NOT_IN ? Not.of(test) : test;
  }

  private static int scans(Subplan plan) {
    return TableRead.scans(List.of(plan)).size();
  }

  /** The subquery narrowed to the rows that equal the tested values. */
  private Subplan probe(
      Node node, List<ColumnRef> tested, List<Expr> outputs, List<ColumnRef> outer) {
    List<Expr> equalities =
        IntStream.range(0, tested.size())
            .<Expr>mapToObj(i -> new Compare(Comparison.EQ, outputs.get(i), tested.get(i)))
            .toList();
    return binder
        .planner()
        .nested(
            new Node.Where(node, equalities),
            List.of(),
            ImmutableList.<ColumnRef>builder().addAll(tested).addAll(outer).build(),
            ScanGuard.Bound.NONE);
  }
}
