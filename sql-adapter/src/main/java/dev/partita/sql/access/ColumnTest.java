package dev.partita.sql.access;

import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.expr.Like;
import dev.partita.sql.expr.LikePattern;
import dev.partita.sql.expr.Membership;
import dev.partita.sql.function.DocumentFunctions;
import dev.partita.sql.type.KeyForms;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.Binary;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.request.Comparison;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** A condition on one column, as the values that pass it, in their {@link KeyForms}. */
public record ColumnTest(
    ColumnRef column, Form form, Expr condition, Function<Frame, List<KeyRange>> ranges) {
  /** What is known of the ranges before the arguments are. */
  public enum Form {
    ONE_VALUE,
    VALUES,
    RANGE,
    /** Nearly everything, as for {@code <>} or IS NOT NULL. Not worth a request of its own. */
    MOST
  }

  /**
   * The test that {@code condition} makes of one column, or null when it is not of that form.
   *
   * @param row the slots of the row under test, which the other operands must not read
   */
  public static @Nullable ColumnTest of(Expr condition, Set<Integer> row) {
    if (condition instanceof Compare compare
        && beforeZoning(compare.right()) instanceof ColumnRef column
        && row.contains(column.slot())
        && !compare.left().reads(row)) {
      return of(compare.mirrored(), row);
    }
    List<Expr> operands = condition.operands();
    if (operands.isEmpty()
        || !(beforeZoning(operands.get(0)) instanceof ColumnRef column)
        || !row.contains(column.slot())
        || KeyForms.kind(column.type()) == null
        || !areFixed(operands.subList(1, operands.size()), row)) {
      return null;
    }
    SqlType type = column.type();
    if (operands.get(0) instanceof Cast) {
      return againstInstants(column, condition);
    } else if (condition instanceof Compare compare) {
      return new ColumnTest(
          column,
          formOf(compare.comparison(), Form.ONE_VALUE),
          condition,
          frame -> StoredBounds.where(type, compare.comparison(), compare.right().eval(frame)));
    } else if (condition instanceof Membership in && in.tested().size() == 1) {
      return among(in, 0);
    } else if (condition instanceof Like like
        && type.family()
            == (like.ignoreCase() ? SqlType.Family.CASELESS_TEXT : SqlType.Family.TEXT)) {
      return new ColumnTest(
          column,
          Form.RANGE,
          condition,
          frame -> {
            LikePattern pattern = like.compile(frame);
            return pattern == null ? List.of() : List.of(pattern.range());
          });
    } else if (condition instanceof FunctionCall call
        && call.name().equals(DocumentFunctions.BEGINS_WITH)) {
      return new ColumnTest(
          column, Form.RANGE, condition, frame -> prefix(operands.get(1).eval(frame)));
    } else if (condition instanceof IsNull test && test.negated()) {
      return new ColumnTest(column, Form.MOST, condition, frame -> KeyRanges.ALL);
    }
    return null;
  }

  /**
   * The same, only if its ranges also fit the column's own attribute, as a store's filter needs.
   */
  public static @Nullable ColumnTest ofAttribute(Expr condition, Set<Integer> row) {
    ColumnTest test = of(condition, row);
    return test == null || KeyForms.isConverted(test.column.type()) ? null : test;
  }

  /** The date or timestamp that a comparison has cast to meet an instant, or else {@code side}. */
  public static Expr beforeZoning(Expr side) {
    return side instanceof Cast cast
            && cast.type().equals(SqlType.TIMESTAMP_TZ)
            && cast.operand().type().family() == SqlType.Family.DATETIME
            && !cast.operand().type().isInstant()
        ? cast.operand()
        : side;
  }

  /** Two timestamps can equal one instant: a time that the clocks skip, and that an hour later. */
  private static @Nullable ColumnTest againstInstants(ColumnRef column, Expr condition) {
    if (condition instanceof Compare compare) {
      Comparison comparison = compare.comparison();
      return new ColumnTest(
          column,
          formOf(comparison, Form.VALUES),
          condition,
          frame ->
              StoredBounds.whereLocal(
                  column.type(), comparison, compare.right().eval(frame), frame.zone()));
    } else if (condition instanceof Membership in && in.tested().size() == 1) {
      return among(
          column,
          in,
          (row, frame) ->
              StoredBounds.whereLocal(column.type(), Comparison.EQ, row[0], frame.zone()));
    }
    return null;
  }

  private static Form formOf(Comparison comparison, Form ofEquality) {
    return comparison == Comparison.EQ
        ? ofEquality
        : comparison == Comparison.NE ? Form.MOST : Form.RANGE;
  }

  /** The test that IN makes of the column at one position of its left side. */
  static ColumnTest among(Membership in, int position) {
    ColumnRef column = (ColumnRef) in.tested().get(position);
    return among(
        column,
        in,
        (row, frame) -> StoredBounds.where(column.type(), Comparison.EQ, row[position]));
  }

  private static ColumnTest among(
      ColumnRef column,
      Membership in,
      BiFunction<@Nullable Object[], Frame, List<KeyRange>> equalTo) {
    Function<Frame, List<KeyRange>> ranges =
        frame ->
            KeyRanges.union(
                in.candidates(frame).stream()
                    .flatMap(row -> equalTo.apply(row, frame).stream())
                    .toList());
    return new ColumnTest(column, Form.VALUES, in, ranges);
  }

  /** Whether the expressions have one value for all the rows under test. */
  public static boolean areFixed(List<Expr> expressions, Set<Integer> row) {
    return expressions.stream().allMatch(each -> !each.reads(row) && each.isStable());
  }

  private static List<KeyRange> prefix(@Nullable Object value) {
    if (value == null) {
      return List.of();
    }
    Scalar prefix = value instanceof Binary binary ? binary : new Text((String) value);
    return List.of(KeyRange.beginningWith(prefix));
  }

  /** The same ranges, for a condition that is written otherwise. */
  public ColumnTest testing(Expr written) {
    return new ColumnTest(column, form, written, ranges);
  }

  /** The same, with a lower bound on every range. */
  public ColumnTest bounded() {
    List<KeyRange> values = List.of(StoredBounds.anyValue(column.type()));
    return new ColumnTest(
        column, form, condition, frame -> KeyRanges.intersect(ranges.apply(frame), values));
  }

  public boolean namesValues() {
    return form == Form.ONE_VALUE || form == Form.VALUES;
  }

  /** What the column is compared with. */
  public List<Expr> arguments() {
    return Util.skip(condition.operands());
  }

  /** Whether everything in the ranges passes. A LIKE's may not, if it has a wildcard inside. */
  public boolean isAlwaysExact() {
    return !(condition instanceof Like);
  }

  /** The same, with these arguments. */
  public boolean isExact(Frame frame) {
    LikePattern pattern = condition instanceof Like like ? like.compile(frame) : null;
    return pattern == null || pattern.isRange();
  }
}
