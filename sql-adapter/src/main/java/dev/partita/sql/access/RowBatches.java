package dev.partita.sql.access;

import dev.partita.sql.exec.Cursor;
import dev.partita.sql.exec.Operator;
import java.util.Iterator;

/** Takes a cursor's rows in batches. The first is no larger than the demand. */
final class RowBatches {
  private RowBatches() {}

  /** Collects one batch after another. */
  interface Filler {
    /**
     * Takes the current row, and says whether a batch of at most {@code size} has room for more.
     */
    boolean add(long size);

    /** The rows that come of the batch, which is then empty. */
    Cursor flush();
  }

  static Cursor of(Cursor input, long demand, Filler filler) {
    return Cursor.concat(
        new Iterator<>() {
          private long size = demand;
          private boolean ended;

          @Override
          public boolean hasNext() {
            return !ended;
          }

          @Override
          public Cursor next() {
            do {
              ended = !input.next();
            } while (!ended && filler.add(size));
            size = Operator.ALL_ROWS;
            return filler.flush();
          }
        });
  }
}
