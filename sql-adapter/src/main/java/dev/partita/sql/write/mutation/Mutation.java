package dev.partita.sql.write.mutation;

import dev.partita.sql.txn.RowChange;
import java.util.List;

/**
 * A change to one row, with the changes to items that carry it out and must go together. Only
 * {@link RowExpander} makes one, and the sinks take nothing else, so no write can miss that step.
 */
public final class Mutation {
  private final RowChange row;
  private final List<RowChange> items;

  Mutation(RowChange row, List<RowChange> items) {
    this.row = row;
    this.items = items;
  }

  /** The change as the statement made it. */
  public RowChange row() {
    return row;
  }

  /** What is sent. None of these moves a key. */
  public List<RowChange> items() {
    return items;
  }
}
