package dev.partita.store.remote;

import dev.partita.store.error.ErrorCode;
import java.util.Comparator;
import java.util.List;

/**
 * Checks that a server gives items in the order of their keys. ORDER BY, min, max and paging rest
 * on that, and a look-alike of a service may not keep to it.
 */
public final class KeyOrder {
  private KeyOrder() {}

  /** {@code keys} are those of a page, led by the one that it goes on from, if any. */
  public static <K> void check(String table, List<K> keys, Comparator<? super K> order) {
    for (int i = 1; i < keys.size(); i++) {
      if (order.compare(keys.get(i - 1), keys.get(i)) > 0) {
        throw ErrorCode.IO.error(
            "The server gave the key %s of table %s after %s, out of key order, so results would be wrong. Check that the endpoint is the service itself: a look-alike, such as Azure Cosmos DB for Table, may not sort."
                .formatted(keys.get(i), table, keys.get(i - 1)));
      }
    }
  }
}
