package dev.partita.sql.exec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens its right side for each row of its left. The join's condition is inside the right side: as
 * a table's key for a lookup join, or as the key of a {@link HashBuild} for a hash join.
 *
 * @param rightSlots for a left join, the slots to set to NULL when nothing matches; else null
 */
public record NestedLoopJoin(Operator left, Operator right, int @Nullable [] rightSlots)
    implements Operator {
  @Override
  public Cursor open(QueryExecution run, long demand) {
    Cursor outer = left.open(run, demand);
    return new Cursor() {
      private Cursor inner = EMPTY;

      @Override
      public boolean next() {
        if (inner.next()) {
          return true;
        }
        while (outer.next()) {
          inner = right.open(run, ALL_ROWS);
          if (inner.next()) {
            return true;
          }
          if (rightSlots != null) {
            inner = EMPTY;
            run.clear(rightSlots);
            return true;
          }
        }
        return false;
      }
    };
  }

  @Override
  public String describe() {
    return rightSlots == null ? "JOIN" : "LEFT JOIN";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(left, right);
  }
}
