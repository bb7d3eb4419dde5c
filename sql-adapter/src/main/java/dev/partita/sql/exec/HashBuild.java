package dev.partita.sql.exec;

import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.bounds.RowBuffer;
import dev.partita.sql.bounds.RowTable;
import dev.partita.sql.expr.Expr;
import java.util.List;

/**
 * Reads its input once in a run, however often it is opened, and gives the rows that match its
 * keys.
 */
public record HashBuild(Operator input, HashKeys keys, int[] slots) implements Operator.Unary {
  @Override
  public Cursor open(QueryExecution run, long demand) {
    RowTable<RowBuffer> rows = run.once(this, () -> fill(run));
    RowBuffer found = rows.isEmpty() ? null : rows.get(HashKeys.key(run, keys.sought()));
    return found == null
        ? Cursor.EMPTY
        : Cursor.over(run, found.iterator(), row -> run.restore(slots, row));
  }

  private RowTable<RowBuffer> fill(QueryExecution run) {
    Reservation memory = run.reserve();
    RowTable<RowBuffer> rows = new RowTable<>(memory);
    for (Cursor cursor = input.open(run, ALL_ROWS); cursor.next(); ) {
      Object key = HashKeys.key(run, keys.filed());
      if (key != null) {
        rows.getOrAdd(key, RowBuffer.BYTES, () -> new RowBuffer(memory)).add(run.save(slots));
      }
    }
    return rows;
  }

  @Override
  public String describe() {
    return keys.filed().isEmpty() ? "READ ONCE" : "HASH " + keys;
  }

  @Override
  public List<Expr> expressions() {
    return keys.expressions();
  }
}
