package dev.partita.store.table;

import dev.partita.store.item.Item;
import dev.partita.store.item.Num;
import dev.partita.store.item.Value;
import org.jspecify.annotations.Nullable;

/**
 * The count of the transactions that have committed while they held a row's lock. It is an
 * attribute of the row's item, which SQL does not show. On another program's table it must be kept
 * elsewhere: Azure's ETag serves, and on DynamoDB an item of the catalog table.
 */
public final class LockVersion {
  public static final String ATTRIBUTE = "partita_lock";

  private LockVersion() {}

  /** The version that follows that of an item, or of one that does not exist. */
  public static Value next(@Nullable Item item) {
    return Num.of(
        item != null && item.get(ATTRIBUTE) instanceof Num last ? last.longValue() + 1 : 1);
  }
}
