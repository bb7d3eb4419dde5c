package dev.partita.sql.function;

import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.function.AggregateCall.Group;
import dev.partita.sql.function.WindowFrames.Run;
import dev.partita.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate over each row's frame. */
record FramedAggregate(WindowCall call, AggregateCall aggregate) implements WindowFunction {
  @Override
  public SqlType type() {
    return aggregate.type();
  }

  @Override
  public @Nullable Object[] apply(Partition rows) {
    WindowFrame frame = call.frame();
    boolean grows =
        frame.start() == WindowFrame.Edge.UNBOUNDED_PRECEDING
            && frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS;
    WindowFrames frames = new WindowFrames(call, rows);
    return grows || !aggregate.newGroup().merges() ? growing(rows, frames) : sliding(rows, frames);
  }

  /** Adds to the last frame's state where the next only extends it, and else starts again. */
  private @Nullable Object[] growing(Partition rows, WindowFrames frames) {
    @Nullable Object[] results = new Object[rows.size()];
    Group group = aggregate.newGroup();
    List<Run> last = List.of();
    long held = 0;
    long groupBytes = 0;
    for (int row = 0; row < results.length; row++) {
      List<Run> runs = frames.of(row);
      if (row > 0 && runs.equals(last)) {
        results[row] = results[row - 1];
        continue;
      }
      boolean extending =
          runs.size() == 1
              && last.size() == 1
              && runs.get(0).start() == last.get(0).start()
              && runs.get(0).end() > last.get(0).end();
      if (!extending) {
        group = aggregate.newGroup();
        rows.holds(-groupBytes);
        groupBytes = 0;
      }
      for (Run run : runs) {
        for (int i = extending ? last.get(0).end() : run.start(); i < run.end(); i++) {
          long grown = group.add(rows.row(i));
          rows.holds(grown);
          groupBytes += grown;
        }
      }
      results[row] = group.result();
      last = runs;
      if (!group.merges()) {
        held += ResultSize.of(results[row]);
        ResultSize.checkPartition(aggregate.name(), held);
        // An array's elements are the rows' own values.
        rows.holds(
            results[row] instanceof List<?> array
                ? HeapSize.ofReferences(array.size())
                : HeapSize.of(results[row]));
      }
    }
    rows.holds(-groupBytes);
    return results;
  }

  /** A segment tree: node {@code i} holds nodes {@code 2i} and {@code 2i + 1}, and leaves rows. */
  private @Nullable Object[] sliding(Partition rows, WindowFrames frames) {
    int size = rows.size();
    long treeBytes = 2L * size * aggregate.newGroup().heapBytes();
    rows.holds(treeBytes);
    Group[] tree = new Group[2 * size];
    for (int node = tree.length - 1; node > 0; node--) {
      tree[node] = aggregate.newGroup();
      if (node >= size) {
        tree[node].add(rows.row(node - size));
      } else {
        tree[node].merge(tree[2 * node]);
        tree[node].merge(tree[2 * node + 1]);
      }
    }
    @Nullable Object[] results = new Object[size];
    for (int row = 0; row < size; row++) {
      Group group = aggregate.newGroup();
      for (Run run : frames.of(row)) {
        gather(tree, run.start() + size, run.end() + size, group);
      }
      results[row] = group.result();
    }
    rows.holds(-treeBytes);
    return results;
  }

  /** Merges the nodes from {@code from} up to {@code to} of one level, from left to right. */
  private static void gather(Group[] tree, int from, int to, Group into) {
    if (from >= to) {
      return;
    }
    if (from % 2 == 1) {
      into.merge(tree[from]);
    }
    gather(tree, (from + 1) / 2, to / 2, into);
    if (to % 2 == 1) {
      into.merge(tree[to - 1]);
    }
  }
}
