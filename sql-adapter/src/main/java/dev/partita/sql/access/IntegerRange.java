package dev.partita.sql.access;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.Membership;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Num;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on an integer column, as the list of the values between them.
 *
 * @param bounds each has the column on its left
 * @param condition that all the bounds hold
 */
public record IntegerRange(ColumnRef column, List<Compare> bounds, Expr condition)
    implements Membership {
  /** As many as one batch of gets holds. */
  public static final int MOST_VALUES = 100;

  public IntegerRange(ColumnRef column, List<Compare> bounds) {
    this(column, bounds, Logic.and(List.copyOf(bounds)));
  }

  public boolean isSmall(Frame frame) {
    return values(frame) != null;
  }

  /** Null if there are too many. */
  private @Nullable List<BigDecimal> values(Frame frame) {
    List<KeyRange> ranges =
        KeyRanges.intersectAll(
            Lists.transform(
                bounds,
                bound ->
                    StoredBounds.where(
                        column.type(), bound.comparison(), bound.right().eval(frame))));
    if (ranges.isEmpty()) {
      return List.of();
    }
    KeyRange range = ranges.get(0);
    if (!(range.low() instanceof Num low) || !(range.high() instanceof Num high)) {
      return null;
    }
    BigDecimal first = range.lowIncluded() ? low.decimal() : low.decimal().add(BigDecimal.ONE);
    BigDecimal end = range.highIncluded() ? high.decimal().add(BigDecimal.ONE) : high.decimal();
    BigDecimal count = end.subtract(first);
    return count.compareTo(BigDecimal.valueOf(MOST_VALUES)) > 0
        ? null
        : IntStream.range(0, count.intValue())
            .mapToObj(i -> first.add(BigDecimal.valueOf(i)))
            .toList();
  }

  /** A plan that has this serves only arguments for which it {@link #isSmall}. */
  @Override
  public List<@Nullable Object[]> candidates(Frame frame) {
    return requireNonNull(values(frame)).stream()
        .<@Nullable Object[]>map(value -> new Object[] {value})
        .toList();
  }

  @Override
  public List<Expr> tested() {
    return List.of(column);
  }

  @Override
  public @Nullable Boolean eval(Frame frame) {
    return (Boolean) condition.eval(frame);
  }

  @Override
  public List<Expr> operands() {
    return ImmutableList.<Expr>builder()
        .add(column)
        .addAll(Lists.transform(bounds, Compare::right))
        .build();
  }

  @Override
  public Expr with(List<Expr> operands) {
    List<Compare> changed = new ArrayList<>();
    for (int i = 0; i < bounds.size(); i++) {
      changed.add(new Compare(bounds.get(i).comparison(), operands.get(0), operands.get(i + 1)));
    }
    return new IntegerRange((ColumnRef) operands.get(0), changed);
  }

  @Override
  public String toString() {
    return condition.toString();
  }
}
