package dev.partita.sql.function;

import dev.partita.sql.bounds.KeyTable;
import dev.partita.sql.function.AggregateCall.Group;
import dev.partita.sql.function.WindowFrames.Run;
import dev.partita.sql.function.WindowFunction.Partition;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An aggregate over each row's frame. */
record FramedAggregate(WindowCall call, AggregateCall aggregate) {
  IntFunction<@Nullable Object> over(Partition rows) {
    WindowFrame frame = call.frame();
    boolean grows =
        frame.start() == WindowFrame.Edge.UNBOUNDED_PRECEDING
            && frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS;
    WindowFrames frames = new WindowFrames(call, rows);
    Function<List<Run>, @Nullable Object> results =
        grows || aggregate.distinct() || !aggregate.newGroup().isBounded()
            ? new Growing(aggregate, rows)::result
            : new Sliding(aggregate, rows)::result;
    return row -> results.apply(frames.of(row));
  }

  /** Adds to the last frame's state where the next only extends it, and else starts again. */
  private static final class Growing {
    private final AggregateCall aggregate;
    private final Partition rows;
    private final @Nullable Object[] input;
    private final KeyTable seen;
    private Group group;
    private long groupBytes;
    private @Nullable List<Run> last;
    private @Nullable Object result;
    private long resultSizes;

    Growing(AggregateCall aggregate, Partition rows) {
      this.aggregate = aggregate;
      this.rows = rows;
      this.input = aggregate.newInput();
      this.seen = new KeyTable(rows.memory());
      this.group = aggregate.newGroup();
    }

    @Nullable Object result(List<Run> frame) {
      if (frame.equals(last)) {
        return result;
      } else if (last != null
          && frame.size() == 1
          && last.size() == 1
          && frame.get(0).start() == last.get(0).start()
          && frame.get(0).end() > last.get(0).end()) {
        add(last.get(0).end(), frame.get(0).end());
      } else {
        group = aggregate.newGroup();
        seen.clear();
        rows.memory().remove(groupBytes);
        groupBytes = 0;
        frame.forEach(run -> add(run.start(), run.end()));
      }
      last = frame;
      result = group.result();
      if (!group.isBounded()) {
        resultSizes += ResultSize.of(result);
        ResultSize.checkPartition(aggregate.name(), resultSizes);
      }
      return result;
    }

    private void add(int from, int to) {
      for (int row = from; row < to; row++) {
        if (aggregate.read(rows.row(row), input)
            && (!aggregate.distinct() || seen.add(aggregate.argumentsOf(input)))) {
          long grown = group.add(input);
          rows.memory().add(grown);
          groupBytes += grown;
        }
      }
    }
  }

  /**
   * A segment tree: node {@code i} holds nodes {@code 2i} and {@code 2i + 1}. A leaf holds one row,
   * or a block of them where that many leaves would not fit in memory.
   */
  private static final class Sliding {
    private static final int LEAST_TREE_BYTES = 32 * 1024;

    private final AggregateCall aggregate;
    private final Partition rows;
    private final @Nullable Object[] input;
    private final int blockRows;
    private final int leaves;
    private final Group[] tree;

    Sliding(AggregateCall aggregate, Partition rows) {
      this.aggregate = aggregate;
      this.rows = rows;
      this.input = aggregate.newInput();
      long nodeBytes = aggregate.newGroup().heapBytes();
      long leafBytes = 2 * nodeBytes + add(0, 1, aggregate.newGroup());
      long allowed = Math.max(LEAST_TREE_BYTES, rows.memory().room() / 2);
      this.blockRows = (int) Math.min(rows.size(), 1 + leafBytes * rows.size() / allowed);
      this.leaves = rows.size() / blockRows;
      rows.memory().add(2L * leaves * nodeBytes);
      this.tree = new Group[2 * leaves];
      for (int leaf = 0; leaf < leaves; leaf++) {
        tree[leaves + leaf] = aggregate.newGroup();
        rows.memory().add(add(leaf * blockRows, (leaf + 1) * blockRows, tree[leaves + leaf]));
      }
      for (int node = leaves - 1; node > 0; node--) {
        tree[node] = aggregate.newGroup();
        tree[node].merge(tree[2 * node]);
        tree[node].merge(tree[2 * node + 1]);
      }
    }

    @Nullable Object result(List<Run> frame) {
      Group group = aggregate.newGroup();
      for (Run run : frame) {
        int firstLeaf = (run.start() + blockRows - 1) / blockRows;
        int endLeaf = run.end() / blockRows;
        if (firstLeaf < endLeaf) {
          add(run.start(), firstLeaf * blockRows, group);
          gather(leaves + firstLeaf, leaves + endLeaf, group);
          add(endLeaf * blockRows, run.end(), group);
        } else {
          add(run.start(), run.end(), group);
        }
      }
      return group.result();
    }

    /** Says by how many bytes these rows made the group grow. */
    private long add(int from, int to, Group into) {
      long grown = 0;
      for (int row = from; row < to; row++) {
        grown += aggregate.read(rows.row(row), input) ? into.add(input) : 0;
      }
      return grown;
    }

    /** Merges the nodes from {@code from} up to {@code to} of one level, from left to right. */
    private void gather(int from, int to, Group into) {
      if (from >= to) {
        return;
      }
      if (from % 2 == 1) {
        into.merge(tree[from]);
      }
      gather((from + 1) / 2, to / 2, into);
      if (to % 2 == 1) {
        into.merge(tree[to - 1]);
      }
    }
  }
}
