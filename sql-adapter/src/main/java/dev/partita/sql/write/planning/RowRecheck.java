package dev.partita.sql.write.planning;

import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.plan.Node;
import dev.partita.sql.txn.RowChange;
import dev.partita.store.item.Item;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tests a found row again with a newer item of the target, and the other tables' rows as they were.
 *
 * @param read the slots that the statement reads
 * @param above the nodes between the target and the statement, the nearest first
 */
record RowRecheck(Node.Source target, Set<Integer> read, List<Node> above) {
  static RowRecheck of(Node root, Node.Source target, List<Expr> expressions) {
    List<Node> path = new ArrayList<>();
    int slot = target.item().slot();
    for (Node node = root;
        !node.equals(target);
        node =
            node.inputs().stream()
                .filter(input -> input.produces().contains(slot))
                .findFirst()
                .orElseThrow()) {
      path.add(0, node);
    }
    return new RowRecheck(target, Expr.slotsOf(expressions), path);
  }

  /** The columns of other tables that it reads, which the plan must therefore keep. */
  List<ColumnRef> others() {
    Set<Integer> slots = new HashSet<>();
    for (Node node : above) {
      node.inputs().stream()
          .filter(input -> !input.produces().contains(target.item().slot()))
          .forEach(input -> slots.addAll(input.produces()));
    }
    return above.stream()
        .flatMap(node -> node.expressions().stream())
        .flatMap(Expr::parts)
        .filter(ColumnRef.class::isInstance)
        .map(ColumnRef.class::cast)
        .filter(column -> slots.contains(column.slot()))
        .toList();
  }

  /**
   * What works the current row's change out again. {@code change} finds the newer item in the
   * target's slots if it still meets the conditions, and otherwise finds them empty.
   */
  RedoableChange.Redo redo(QueryExecution run, Supplier<@Nullable RowChange> change) {
    @Nullable Object[] row = run.slots.clone();
    return found -> {
      // The statement's cursor may be open, on another row.
      @Nullable Object[] current = run.slots.clone();
      System.arraycopy(row, 0, run.slots, 0, row.length);
      if (found == null || !holds(run, found)) {
        run.clear(ColumnRef.slotArray(target.columns()));
      }
      RowChange again = change.get();
      System.arraycopy(current, 0, run.slots, 0, current.length);
      return again;
    };
  }

  private boolean holds(QueryExecution run, Item item) {
    target.decoder(read).load(run, item);
    for (Node node : above) {
      if (node instanceof Node.Project project) {
        Binding.apply(project.bindings(), run);
      } else if (!Logic.allHold(node.expressions(), run)) {
        return false;
      }
    }
    return true;
  }
}
