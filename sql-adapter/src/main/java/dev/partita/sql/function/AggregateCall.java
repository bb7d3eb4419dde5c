package dev.partita.sql.function;

import com.google.common.collect.ImmutableList;
import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.type.Ordering;
import dev.partita.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function applied to its arguments.
 *
 * @param filter the rows that count, or TRUE
 * @param order the order in which they are added
 */
public record AggregateCall(
    String name,
    SqlType type,
    List<Expr> arguments,
    boolean distinct,
    Expr filter,
    List<SortKey> order,
    Supplier<Accumulator> accumulators) {
  public List<Expr> expressions() {
    return ImmutableList.<Expr>builder()
        .addAll(arguments)
        .add(filter)
        .addAll(SortKey.values(order))
        .build();
  }

  /** The state of one group. */
  public Group newGroup() {
    return new Group(this);
  }

  @Override
  public String toString() {
    return name
        + "("
        + (distinct ? "DISTINCT " : "")
        + (arguments.isEmpty() ? "*" : Expr.list(arguments))
        + ")";
  }

  /** Applies FILTER, DISTINCT and ORDER BY, so that no accumulator has to. */
  public static final class Group {
    /** A held row's record, and its places in the lists that sort it. */
    private static final int SORTED_BYTES = 40;

    private final AggregateCall call;
    private final Accumulator accumulator;
    private final Set<@Nullable Object> seen;
    private final List<Sorted> held;

    private record Sorted(@Nullable Object[] keys, @Nullable Object[] values) {}

    private Group(AggregateCall call) {
      this.call = call;
      this.accumulator = call.accumulators.get();
      this.seen = call.distinct ? new HashSet<>() : Set.of();
      this.held = call.order.isEmpty() ? List.of() : new ArrayList<>();
    }

    /** Takes the frame's row, and says by how many bytes the group has grown. */
    public long add(Frame frame) {
      if (!call.filter.test(frame)) {
        return 0;
      }
      @Nullable Object[] values = frame.evaluate(call.arguments);
      long grown = 0;
      if (call.distinct) {
        Object key = Ordering.rowKey(values);
        if (!seen.add(key)) {
          return 0;
        }
        // Rows that are held for their order have the same values.
        grown = HeapSize.MAP_ENTRY + (call.order.isEmpty() ? HeapSize.of(key) : 0);
      }
      if (call.order.isEmpty()) {
        long before = accumulator.heapBytes();
        accumulator.add(values);
        return grown + accumulator.heapBytes() - before;
      }
      @Nullable Object[] keys = frame.evaluate(SortKey.values(call.order));
      held.add(new Sorted(keys, values));
      return grown
          + SORTED_BYTES
          + HeapSize.ofRow(values)
          + (Arrays.equals(keys, values)
              ? HeapSize.ofReferences(keys.length)
              : HeapSize.ofRow(keys));
    }

    /** What it takes of the heap before its first row. */
    public long heapBytes() {
      return 32
          + accumulator.heapBytes()
          + (call.distinct ? HeapSize.MAP : 0)
          + (call.order.isEmpty() ? 0 : HeapSize.LIST);
    }

    /** Whether {@link #merge} works. */
    boolean merges() {
      return accumulator instanceof Accumulator.Merging && !call.distinct && call.order.isEmpty();
    }

    void merge(Group later) {
      ((Accumulator.Merging) accumulator).merge(later.accumulator);
    }

    public @Nullable Object result() {
      if (call.order.isEmpty()) {
        return accumulator.result();
      }
      Accumulator inOrder = call.accumulators.get();
      held.stream()
          .sorted(Comparator.comparing(Sorted::keys, SortKey.comparator(call.order)))
          .forEachOrdered(row -> inOrder.add(row.values));
      return inOrder.result();
    }
  }
}
