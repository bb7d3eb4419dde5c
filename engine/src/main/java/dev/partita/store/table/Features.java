package dev.partita.store.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table does besides holding items.
 *
 * @param stream whether it records its changes
 * @param ttl the attribute that says when an item expires, in epoch seconds
 * @param regions where a global table has its copies; none for any other table
 */
public record Features(boolean stream, @Nullable String ttl, List<String> regions) {
  public static final Features NONE = new Features(false, null, List.of());

  public Features {
    regions = List.copyOf(regions);
  }

  public Features withoutTtl() {
    return new Features(stream, null, regions);
  }
}
