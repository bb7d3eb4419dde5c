package dev.partita.sql.write.planning;

import dev.partita.sql.txn.RowChange;
import dev.partita.store.item.Item;
import org.jspecify.annotations.Nullable;

/**
 * A change that is sent by itself.
 *
 * @param redo null when the change cannot be worked out again from its row alone
 */
public record RedoableChange(RowChange change, @Nullable Redo redo) {
  /** Works a change out again, after another connection has got to its item first. */
  public interface Redo {
    /** The change to the item as it now is, or null when none is needed any more. */
    @Nullable RowChange on(@Nullable Item found);
  }
}
