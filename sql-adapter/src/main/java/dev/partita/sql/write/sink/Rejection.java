package dev.partita.sql.write.sink;

import dev.partita.sql.txn.RowChange;
import dev.partita.store.item.Item;
import org.jspecify.annotations.Nullable;

/**
 * A change whose condition was false, so that nothing in its request was written.
 *
 * @param found the item that it met
 * @param alone whether the request was a single write
 */
public record Rejection(RowChange change, @Nullable Item found, boolean alone) {}
