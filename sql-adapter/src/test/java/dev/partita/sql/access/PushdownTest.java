package dev.partita.sql.access;

import static dev.partita.store.request.Comparison.EQ;
import static dev.partita.store.request.Comparison.GT;
import static dev.partita.store.request.Comparison.NE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.In;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.Membership;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Num;
import dev.partita.store.item.Scalar;
import dev.partita.store.request.Comparison;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which ranges a key reads for some conditions, and which conditions are left to test. */
class PushdownTest {
  private static final ColumnRef A = column(0, "a");
  private static final ColumnRef B = column(1, "b");
  private static final ColumnRef C = column(2, "c");
  private static final List<ColumnRef> COLUMNS = List.of(A, B, C);
  private static final List<Long> VALUES = List.of(0L, 1L, 2L);
  private static final List<Comparison> COMPARISONS = List.of(Comparison.values());

  @Test
  void takesValuesAndThenARange() {
    Expr other = is(C, EQ, 3);
    Pushdown pushdown = Pushdown.of(List.of(in(A, 2, 1), is(B, GT, 5), other), key(2, 1));
    assertThat(ranges(pushdown, false)).containsExactly(range(above(5), 1), range(above(5), 2));
    assertThat(pushdown.namedColumns()).isEqualTo(1);
    assertThat(pushdown.boundsSort()).isTrue();
    assertThat(pushdown.leftover()).containsExactly(other);
  }

  @Test
  void leavesWhatFollowsARangeOrAGap() {
    Expr last = is(C, EQ, 3);
    Pushdown afterRange = Pushdown.of(List.of(is(A, EQ, 1), is(B, GT, 2), last), key(3, 1));
    assertThat(ranges(afterRange, false)).containsExactly(range(above(2), 1));
    assertThat(afterRange.leftover()).containsExactly(last);

    Pushdown afterGap = Pushdown.of(List.of(is(A, EQ, 1), last), key(3, 1));
    assertThat(ranges(afterGap, false)).containsExactly(range(KeyRange.ALL, 1));
    assertThat(afterGap.leftover()).containsExactly(last);
  }

  @Test
  void needsAValueForEveryPartitionColumn() {
    List<Expr> conditions = List.of(is(A, EQ, 1), is(B, GT, 2));
    assertThat(Pushdown.of(conditions, key(3, 1)).namesPartitions()).isTrue();
    assertThat(Pushdown.of(conditions, key(3, 2)).namesPartitions()).isFalse();
    assertThat(Pushdown.of(List.of(is(A, GT, 1)), key(1, 1)).namesPartitions()).isFalse();
  }

  @Test
  void keepsTheValuesOfARowTogether() {
    Expr pairs = new RowsIn(List.of(B, A), List.of(new Object[] {2L, 1L}, new Object[] {4L, 3L}));
    Pushdown pushdown = Pushdown.of(List.of(pairs), key(2, 1));
    assertThat(ranges(pushdown, false))
        .containsExactly(range(KeyRange.only(Num.of(2)), 1), range(KeyRange.only(Num.of(4)), 3));
    assertThat(pushdown.leftover()).isEmpty();
  }

  @Test
  void readsAnExcludedSortKeyAndSkipsAnExcludedPartition() {
    Expr excluded = is(B, NE, 5);
    Pushdown pushdown = Pushdown.of(List.of(in(A, 1, 2), is(A, NE, 1), excluded), key(2, 1));
    assertThat(ranges(pushdown, false)).containsExactly(range(KeyRange.ALL, 2));
    assertThat(pushdown.leftover()).containsExactly(excluded);
  }

  @Test
  void rangesAndLeftoversGiveEachMatchingRowOnceAndInOrder() {
    Random random = new Random(5);
    List<List<Long>> table = Lists.cartesianProduct(VALUES, VALUES, VALUES);
    int keyed = 0;
    for (int round = 0; round < 5000; round++) {
      int size = 1 + random.nextInt(3);
      List<Expr> conditions =
          Stream.generate(() -> condition(random, 2)).limit(1 + random.nextInt(4)).toList();
      Pushdown pushdown = Pushdown.of(conditions, key(size, 1 + random.nextInt(size)));
      if (!pushdown.namesPartitions()) {
        continue;
      }
      keyed++;
      List<PrefixRange> ranges = ranges(pushdown, false);
      assertThat(
              ranges.stream()
                  .flatMap(range -> table.stream().filter(range::holds))
                  .filter(row -> passes(row, pushdown.leftover())))
          .as("%s by %s", conditions, pushdown.key())
          .containsExactlyElementsOf(
              table.stream().filter(row -> passes(row, conditions)).toList());
      assertThat(ranges(pushdown, true)).isEqualTo(Lists.reverse(ranges));
    }
    assertThat(keyed).isGreaterThan(1000);
  }

  private static Expr condition(Random random, int depth) {
    ColumnRef column = COLUMNS.get(random.nextInt(3));
    return switch (random.nextInt(depth == 0 ? 4 : 6)) {
      case 0 -> is(column, EQ, random.nextInt(3));
      case 1 -> in(column, random.nextInt(3), random.nextInt(3));
      case 2 -> is(column, COMPARISONS.get(random.nextInt(COMPARISONS.size())), random.nextInt(3));
      case 3 -> rowsIn(random);
      case 4 -> Logic.and(List.of(condition(random, depth - 1), condition(random, depth - 1)));
      default -> Logic.or(List.of(condition(random, depth - 1), condition(random, depth - 1)));
    };
  }

  private static Expr rowsIn(Random random) {
    List<Expr> tested = new ArrayList<>(COLUMNS);
    Collections.shuffle(tested, random);
    int width = 2 + random.nextInt(2);
    return new RowsIn(
        tested.subList(0, width),
        Stream.generate(() -> random.longs(width, 0, 3).boxed().toArray()).limit(6).toList());
  }

  private static boolean passes(List<Long> row, List<Expr> conditions) {
    Frame frame = frame();
    frame.restore(ColumnRef.slotArray(COLUMNS), row.toArray());
    return Logic.allHold(conditions, frame);
  }

  private static List<PrefixRange> ranges(Pushdown pushdown, boolean descending) {
    return ImmutableList.copyOf(
        PartitionRanges.all(frame(), pushdown, descending, PrefixRange::new));
  }

  private static Frame frame() {
    return new Frame(COLUMNS.size(), new Object[0]);
  }

  private static KeyColumns key(int size, int partitionSize) {
    return new KeyColumns(COLUMNS.subList(0, size), partitionSize, Set.of(0, 1, 2));
  }

  private static ColumnRef column(int slot, String name) {
    return new ColumnRef(slot, SqlType.BIGINT, name, false, null);
  }

  private static Expr is(ColumnRef column, Comparison comparison, long value) {
    return Compare.of(comparison, column, Constant.of(value));
  }

  private static Expr in(ColumnRef column, long... values) {
    return In.of(column, LongStream.of(values).<Expr>mapToObj(Constant::of).toList());
  }

  private static KeyRange above(long value) {
    return KeyRange.above(Num.of(value), false);
  }

  private static PrefixRange range(KeyRange next, long... prefix) {
    return new PrefixRange(LongStream.of(prefix).<Scalar>mapToObj(Num::of).toList(), next);
  }

  private record PrefixRange(List<Scalar> prefix, KeyRange next) {
    boolean holds(List<Long> row) {
      List<Scalar> values = row.stream().<Scalar>map(Num::of).toList();
      return values.subList(0, prefix.size()).equals(prefix)
          && (prefix.size() == row.size() || next.contains(values.get(prefix.size())));
    }
  }

  /** Stands for {@code (a, b) IN (SELECT ...)}. */
  private record RowsIn(List<Expr> tested, List<Object[]> rows) implements Membership {
    @Override
    public List<Object[]> candidates(Frame frame) {
      return rows;
    }

    @Override
    public Object eval(Frame frame) {
      return rows.stream().anyMatch(row -> Arrays.equals(row, frame.evaluate(tested)));
    }

    @Override
    public List<Expr> operands() {
      return tested;
    }
  }
}
