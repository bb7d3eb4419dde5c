package dev.partita.sql.write.planning;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.access.KeyRanges;
import dev.partita.sql.catalog.Column;
import dev.partita.sql.expr.Arithmetic;
import dev.partita.sql.expr.Cast;
import dev.partita.sql.expr.Coalesce;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.function.DocumentFunctions;
import dev.partita.sql.plan.ConditionPushdown;
import dev.partita.sql.type.Attributes;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.CommonType;
import dev.partita.sql.type.Documents;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.Ordering;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.Num;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.SetValue;
import dev.partita.store.item.TypeTag;
import dev.partita.store.item.Value;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import dev.partita.store.request.Operand;
import dev.partita.store.table.ReservedAttributes;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns an assignment into an edit for the store, with a guard that is true only where the edit
 * does what SQL would: no NULL operand, no overflow, no broken CHECK.
 */
record EditPushdown(RowConstraints rules, ConditionPushdown paths) {
  /** An edit and its guard. */
  record Guarded(Edit edit, Condition guard) {}

  /** Whether it sets a whole column to a value that does not depend on the row. */
  boolean isConstant(Assignments.Entry entry) {
    return entry.steps().isEmpty() && (entry.value() == null || paths.isFixed(entry.value()));
  }

  /**
   * Makes the edit once the arguments are known. Null when the store cannot evaluate it.
   *
   * @param checks the tests that CHECKs make of the entry's column
   */
  @Nullable Function<Frame, Guarded> of(Assignments.Entry entry, List<ColumnTest> checks) {
    Expr value = entry.value();
    Column column = entry.column();
    boolean whole = entry.steps().isEmpty();
    if ((whole && column.role() == Column.Role.EXTRA)
        || !entry.steps().stream().allMatch(paths::isFixed)) {
      return null;
    } else if (isConstant(entry)) {
      return frame -> {
        Value stored = value == null ? null : rules.stored(column, value, frame);
        rules.checkPresent(column, stored);
        return new Guarded(
            stored == null
                ? new Edit.Remove(Path.of(column.name()))
                : new Edit.Assign(Path.of(column.name()), new Operand.Literal(stored)),
            Condition.ALWAYS);
      };
    } else if (value == null) {
      return frame ->
          new Guarded(new Edit.Remove(path(entry, frame)), parentExists(path(entry, frame)));
    } else if (paths.isFixed(value)) {
      return frame ->
          assign(
              path(entry, frame),
              new Operand.Literal(rules.storedAtPath(value, frame)),
              Condition.ALWAYS);
    } else if (value instanceof Arithmetic sum) {
      return sum(entry, sum, checks);
    } else if (!checks.isEmpty()) {
      return null;
    } else if (value instanceof FunctionCall call) {
      return call.name().equals(DocumentFunctions.LIST_APPEND)
          ? append(entry, call)
          : members(entry, call);
    }
    boolean alike = whole ? value.type().equals(column.valueType()) : Compare.isMixed(value.type());
    // The store would copy a malformed date too.
    return alike && !Attributes.isKeptAsText(value.type())
        ? paths.at(
            value,
            (from, frame) ->
                assign(
                    path(entry, frame),
                    new Operand.At(from),
                    column.nullable()
                        ? new Condition.Exists(from)
                        : ConditionPushdown.isNotNull(from)))
        : null;
  }

  private Path path(Assignments.Entry entry, Frame frame) {
    Path path = paths.path(entry.column(), entry.steps(), frame);
    ReservedAttributes.checkNotReserved(path.attribute());
    return path;
  }

  private static Guarded assign(Path path, Operand value, Condition guard) {
    return new Guarded(
        new Edit.Assign(path, value), ConditionPushdown.all(List.of(guard, parentExists(path))));
  }

  static Condition parentExists(Path path) {
    if (path.steps().isEmpty()) {
      return Condition.ALWAYS;
    }
    Path parent = new Path(path.attribute(), path.steps().subList(0, path.steps().size() - 1));
    return Iterables.getLast(path.steps()) instanceof Path.Field
        ? new Condition.HasType(parent, TypeTag.M)
        : isList(parent);
  }

  private static Condition isList(Path path) {
    Path first =
        new Path(
            path.attribute(),
            ImmutableList.<Path.Step>builder()
                .addAll(path.steps())
                .add(new Path.Element(0))
                .build());
    return ConditionPushdown.any(
        List.of(
            new Condition.Exists(first),
            ConditionPushdown.compare(path, Comparison.EQ, new ListValue(List.of()))));
  }

  /**
   * {@code place + amount}, {@code place - amount}, or either with {@code COALESCE(place, start)}.
   */
  private @Nullable Function<Frame, Guarded> sum(
      Assignments.Entry entry, Arithmetic sum, List<ColumnTest> checks) {
    boolean minus = sum.operator() == Arithmetic.Operator.MINUS;
    boolean swapped = !minus && paths.isFixed(sum.left());
    Expr amount = swapped ? sum.left() : sum.right();
    Expr base = uncast(swapped ? sum.right() : sum.left());
    Expr start =
        base instanceof Coalesce both
                && both.operands().size() == 2
                && paths.isFixed(both.operands().get(1))
            ? both.operands().get(1)
            : Constant.NULL;
    Expr place =
        base instanceof Coalesce both && !start.equals(Constant.NULL)
            ? uncast(both.operands().get(0))
            : base;
    SqlType type =
        entry.steps().isEmpty() && !entry.column().isSampled()
            ? entry.column().type()
            : SqlType.NUMBER;
    boolean exact =
        type.family() == SqlType.Family.NUMBER
            && !type.isFloating()
            && !sum.type().isFloating()
            && (type.kind() == SqlType.Kind.NUMBER || place.type().equals(type));
    if (!exact
        || !(minus || sum.operator() == Arithmetic.Operator.PLUS)
        || !paths.isFixed(amount)) {
      return null;
    }
    return paths.at(
        place,
        (from, frame) -> {
          Num step = exactly(amount, type, frame);
          List<KeyRange> results =
              KeyRanges.intersect(List.of(limits(type)), List.of(limits(sum.type())));
          for (ColumnTest check : checks) {
            results =
                check.isExact(frame)
                    ? KeyRanges.intersect(results, check.ranges().apply(frame))
                    : List.of();
          }
          BigDecimal back = minus ? step.decimal() : step.decimal().negate();
          List<KeyRange> allowed =
              results.stream()
                  .map(
                      range ->
                          new KeyRange(
                              shifted(range.low(), back),
                              range.lowIncluded(),
                              shifted(range.high(), back),
                              range.highIncluded()))
                  .toList();
          Condition guard = ConditionPushdown.within(from, allowed);
          Operand operand = new Operand.At(from);
          if (!start.equals(Constant.NULL)) {
            Num first = exactly(start, type, frame);
            operand = new Operand.IfAbsent(from, new Operand.Literal(first));
            guard =
                allowed.stream().anyMatch(range -> range.contains(first))
                    ? ConditionPushdown.any(
                        List.of(guard, new Condition.Not(new Condition.Exists(from))))
                    : guard;
          }
          return assign(
              path(entry, frame),
              minus
                  ? new Operand.Minus(operand, new Operand.Literal(step))
                  : new Operand.Plus(operand, new Operand.Literal(step)),
              guard);
        });
  }

  /** Takes off a cast that only widens a number, or reads one from a document. */
  private static Expr uncast(Expr operand) {
    if (operand instanceof Cast cast) {
      SqlType from = cast.operand().type();
      boolean widens =
          from.family() == SqlType.Family.NUMBER
              && !from.isFloating()
              && CommonType.of(from, cast.type()).equals(cast.type());
      return widens
              || (Compare.isMixed(from)
                  && (cast.type().kind() == SqlType.Kind.NUMBER
                      || cast.type().kind() == SqlType.Kind.ANY))
          ? uncast(cast.operand())
          : operand;
    }
    return operand;
  }

  /**
   * Fails, so that the row is read after all, unless the value needs no rounding in {@code type}.
   */
  private static Num exactly(Expr expression, SqlType type, Frame frame) {
    if (expression.eval(frame) instanceof Number number
        && Ordering.compare(number, Casts.cast(number, type)) == 0) {
      return Num.of(Numbers.decimal(number));
    }
    throw ErrorCode.BAD_VALUE.error(expression + " is not exactly a " + type);
  }

  /** The values of a type. For NUMBER the bounds only serve to test that there is a number. */
  private static KeyRange limits(SqlType type) {
    if (type.isInteger()) {
      return new KeyRange(Num.of(~type.maxInteger()), true, Num.of(type.maxInteger()), true);
    }
    int digits =
        type.precision() == SqlType.UNBOUNDED
            ? Num.MAX_DIGITS / 2
            : type.precision() - type.scale();
    BigDecimal bound = BigDecimal.ONE.scaleByPowerOfTen(digits);
    return new KeyRange(Num.of(bound.negate()), false, Num.of(bound), false);
  }

  private static Scalar shifted(@Nullable Scalar bound, BigDecimal by) {
    return Num.of(((Num) requireNonNull(bound)).decimal().add(by));
  }

  private @Nullable Function<Frame, Guarded> append(Assignments.Entry entry, FunctionCall call) {
    boolean atEnd = paths.isFixed(call.operands().get(1));
    Expr added = call.operands().get(atEnd ? 1 : 0);
    Expr list = call.operands().get(atEnd ? 0 : 1);
    if (!paths.isFixed(added)
        || !(entry.column().isSampled() || entry.column().type().kind() == SqlType.Kind.JSON)) {
      return null;
    }
    return paths.at(
        list instanceof Cast cast && Compare.isMixed(cast.operand().type()) ? cast.operand() : list,
        (from, frame) -> {
          Value value = Documents.toValue(added.eval(frame));
          Operand own = new Operand.IfAbsent(from, new Operand.Literal(new ListValue(List.of())));
          Condition guard =
              value instanceof ListValue
                  ? ConditionPushdown.any(
                      List.of(new Condition.Not(new Condition.Exists(from)), isList(from)))
                  : ConditionPushdown.NEVER;
          return assign(
              path(entry, frame),
              atEnd
                  ? new Operand.ListAppend(own, new Operand.Literal(value))
                  : new Operand.ListAppend(new Operand.Literal(value), own),
              guard);
        });
  }

  /** {@code set = set_add(set, ...)} or {@code set_delete}, on a column. */
  private @Nullable Function<Frame, Guarded> members(Assignments.Entry entry, FunctionCall call) {
    Column column = entry.column();
    boolean adds = call.name().equals(DocumentFunctions.SET_ADD);
    boolean deletes = call.name().equals(DocumentFunctions.SET_DELETE) && column.nullable();
    if (!(adds || deletes)
        || !entry.steps().isEmpty()
        || !(column.isSampled() || column.type().memberType() != null)
        || !(call.operands().get(0) instanceof ColumnRef set && set.name().equals(column.name()))) {
      return null;
    }
    List<Expr> given = call.operands().subList(1, call.operands().size());
    return !given.stream().allMatch(paths::isFixed)
        ? null
        : frame -> {
          SetValue members =
              new SetValue(
                  List.copyOf(
                      DocumentFunctions.members(
                          column.valueType(), Arrays.asList(frame.evaluate(given)))));
          return new Guarded(
              adds
                  ? new Edit.AddMembers(Path.of(column.name()), members)
                  : new Edit.DeleteMembers(Path.of(column.name()), members),
              Condition.ALWAYS);
        };
  }
}
