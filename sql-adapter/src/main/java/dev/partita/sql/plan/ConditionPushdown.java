package dev.partita.sql.plan;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.access.StoredBounds;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.DocumentBoolean;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.IsMissing;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.Not;
import dev.partita.sql.expr.PathRef;
import dev.partita.sql.function.DocumentFunctions;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.Bool;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Null;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Value;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Operand;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns a WHERE into a condition for the store. Where the store's is true, so is SQL's. It may be
 * false more often, since the item comes back with a rejection and SQL then decides.
 */
public final class ConditionPushdown {
  public static final Condition NEVER = new Condition.Not(Condition.ALWAYS);

  private final Node.Source source;
  private final Set<Integer> row;

  public ConditionPushdown(Node.Source source) {
    this.source = source;
    this.row = source.produces();
  }

  /** Makes the condition once the arguments are known. Null when the store cannot evaluate it. */
  public @Nullable Function<Frame, Condition> of(Expr test) {
    ColumnTest ranges = ColumnTest.ofAttribute(test, row);
    if (isFixed(test)) {
      return frame -> test.test(frame) ? Condition.ALWAYS : NEVER;
    } else if (test instanceof Logic logic) {
      List<@Nullable Function<Frame, Condition>> parts =
          logic.operands().stream().<@Nullable Function<Frame, Condition>>map(this::of).toList();
      return parts.stream().anyMatch(Objects::isNull)
          ? null
          : frame -> {
            List<Condition> conditions =
                parts.stream().map(part -> requireNonNull(part).apply(frame)).toList();
            return logic.isOr() ? any(conditions) : all(conditions);
          };
    } else if (ranges != null) {
      Path path = source.path(ranges.column());
      if (Attributes.isKeptAsText(ranges.column().type()) && !ranges.namesValues()) {
        // The store would take any text that sorts so for a date, a time or a UUID.
        return null;
      }
      Predicate<Frame> rounded = ranges.namesValues() ? frame -> false : isRounded(ranges);
      return frame ->
          ranges.isExact(frame) && !rounded.test(frame)
              ? within(path, ranges.ranges().apply(frame))
              : NEVER;
    } else if (test instanceof Compare compare) {
      return compare(isFixed(compare.left()) ? compare.mirrored() : compare);
    } else if (test instanceof Not not && not.operand() instanceof IsMissing missing) {
      return at(missing.operand(), (path, frame) -> new Condition.Exists(path));
    } else if (test instanceof IsMissing || test instanceof IsNull) {
      boolean present = test instanceof IsNull isNull && isNull.negated();
      return at(
          test.operands().get(0),
          (path, frame) ->
              present ? isNotNull(path) : new Condition.Not(new Condition.Exists(path)));
    } else if (test instanceof FunctionCall call
        && call.operands().size() == 2
        && isFixed(call.operands().get(1))) {
      return call(call);
    }
    boolean negated = test instanceof Not;
    Expr flag = negated ? test.operands().get(0) : test;
    Expr place = flag instanceof DocumentBoolean inDocument ? inDocument.operand() : flag;
    return flag instanceof ColumnRef || flag instanceof DocumentBoolean
        ? at(place, (path, frame) -> compare(path, Comparison.EQ, Bool.of(!negated)))
        : null;
  }

  private @Nullable Function<Frame, Condition> compare(Compare compare) {
    Comparison comparison = compare.comparison();
    boolean equality = comparison == Comparison.EQ || comparison == Comparison.NE;
    if (compare.left() instanceof ColumnRef a
        && compare.right() instanceof ColumnRef b
        && !isFixed(b)) {
      Path left = source.path(a);
      Path right = source.path(b);
      boolean alike =
          a.type().equals(b.type())
              || (a.type().family() == b.type().family()
                  && (a.type().family() == SqlType.Family.NUMBER
                      || a.type().family() == SqlType.Family.TEXT));
      return alike
              && Attributes.keyKind(a.type()) != null
              && !Attributes.isKeptAsText(a.type())
              && a.slot() != b.slot()
          ? frame ->
              all(
                  List.of(
                      equality ? isNotNull(left) : new Condition.Exists(left),
                      equality ? isNotNull(right) : new Condition.Exists(right),
                      new Condition.Compare(
                          new Operand.At(left), comparison, new Operand.At(right))))
          : null;
    }
    SqlType.Family family = compare.right().type().family();

    boolean storedAsIs =
        family == SqlType.Family.NUMBER
            || family == SqlType.Family.TEXT
            || (equality
                && (family == SqlType.Family.BOOLEAN || family == SqlType.Family.DOCUMENT));
    return !storedAsIs || !isFixed(compare.right()) || mayHaveOwnType(compare.left())
        ? null
        : at(
            compare.left(),
            (path, frame) -> {
              Object value = compare.right().eval(frame);
              Condition holds =
                  value == null || value == Null.NULL
                      ? NEVER
                      : compare(path, comparison, Documents.toValue(value));
              return comparison == Comparison.NE ? all(List.of(isNotNull(path), holds)) : holds;
            });
  }

  private @Nullable Function<Frame, Condition> call(FunctionCall call) {
    boolean contains = call.name().equals(DocumentFunctions.CONTAINS);
    Expr whole = call.operands().get(0);
    if ((!contains && !call.name().equals(DocumentFunctions.BEGINS_WITH))
        || mayHaveOwnType(whole)
        || !(Compare.isMixed(whole.type()) || whole.type().family() == SqlType.Family.TEXT)) {
      return null;
    }
    return at(
        whole,
        (path, frame) ->
            Documents.toValue(call.operands().get(1).eval(frame)) instanceof Scalar part
                ? (contains
                    ? new Condition.Contains(path, part)
                    : new Condition.BeginsWith(path, part))
                : NEVER);
  }

  /** Whether it may be one of Azure's times or UUIDs, which a condition would compare as text. */
  private boolean mayHaveOwnType(Expr place) {
    return source.table().def().isVerbatim() && Compare.isMixed(place.type());
  }

  /** What {@code make} gives for the path that {@code place} names, or null when it names none. */
  public <T> @Nullable Function<Frame, T> at(Expr place, BiFunction<Path, Frame, T> make) {
    Deque<Expr> steps = new ArrayDeque<>();
    Expr base = place;
    for (; base instanceof PathRef path && isFixed(path.step()); base = path.parent()) {
      steps.addFirst(path.step());
    }
    if (!(base instanceof ColumnRef column) || !row.contains(column.slot())) {
      return null;
    }
    Column stored = source.declared(column);
    List<Expr> inside = List.copyOf(steps);
    return (stored.role() == Column.Role.EXTRA && steps.isEmpty())
        ? null
        : frame -> make.apply(path(stored, inside, frame), frame);
  }

  /**
   * Fails, so that the row is read after all, for a path through {@code _extra} to a declared
   * attribute, which may be a key or have constraints.
   */
  public Path path(Column column, List<Expr> steps, Frame frame) {
    Path path = PathRef.resolve(column, steps, frame);
    if (column.role() == Column.Role.EXTRA && source.table().declares(path.attribute())) {
      throw ErrorCode.BAD_VALUE.error(path.attribute() + " is a column");
    }
    return path;
  }

  public boolean isFixed(Expr expression) {
    return !expression.reads(row);
  }

  /** That the path holds a value in one of these ranges. */
  public static Condition within(Path path, List<KeyRange> ranges) {
    List<Condition> ways = new ArrayList<>();
    for (KeyRange range : ranges) {
      Scalar point = range.point();
      List<Condition> ends = new ArrayList<>();
      if (range.low() != null) {
        ends.add(
            compare(
                path,
                point != null ? Comparison.EQ : range.lowIncluded() ? Comparison.GE : Comparison.GT,
                range.low()));
      }
      if (range.high() != null && point == null) {
        ends.add(compare(path, range.highIncluded() ? Comparison.LE : Comparison.LT, range.high()));
      }
      ways.add(ends.isEmpty() ? isNotNull(path) : all(ends));
    }
    return any(ways);
  }

  /** That the path holds something other than a stored NULL. */
  public static Condition isNotNull(Path path) {
    return all(List.of(new Condition.Exists(path), compare(path, Comparison.NE, Null.NULL)));
  }

  /** Whether a bound is rounded for its column: {@code n > 1} for {@code n > 1.7} takes a 1.5. */
  static Predicate<Frame> isRounded(ColumnTest test) {
    SqlType type = test.column().type();
    List<Expr> bounds =
        type.family() != SqlType.Family.NUMBER
            ? List.of()
            : test.condition().operands().stream()
                .filter(operand -> operand.slots().isEmpty())
                .toList();
    return frame -> {
      for (Expr bound : bounds) {
        if (StoredBounds.equalTo(type, bound.eval(frame)) == null) {
          return true;
        }
      }
      return false;
    };
  }

  public static Condition compare(Path path, Comparison comparison, Value value) {
    return new Condition.Compare(new Operand.At(path), comparison, new Operand.Literal(value));
  }

  /** The store has no TRUE or FALSE inside an expression, so they are folded away. */
  public static Condition all(List<Condition> conditions) {
    List<Condition> rest = new ArrayList<>(conditions);
    rest.removeIf(Condition.ALWAYS::equals);
    return rest.contains(NEVER) ? NEVER : rest.size() == 1 ? rest.get(0) : new Condition.All(rest);
  }

  public static Condition any(List<Condition> conditions) {
    List<Condition> rest = conditions.stream().filter(each -> !each.equals(NEVER)).toList();
    return rest.isEmpty()
        ? NEVER
        : rest.contains(Condition.ALWAYS)
            ? Condition.ALWAYS
            : rest.size() == 1 ? rest.get(0) : new Condition.Any(rest);
  }
}
