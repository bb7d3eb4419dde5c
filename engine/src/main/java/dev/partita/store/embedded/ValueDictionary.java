package dev.partita.store.embedded;

import dev.partita.store.item.Item;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets stored items share the values that repeat, such as dates, states and prices. A million rows
 * then hold a few thousand of those, which stay in the processor's cache during a scan. An
 * attribute that proves to have many values is given up. Only the thread that is writing uses it.
 */
final class ValueDictionary {
  private static final int MOST_PER_ATTRIBUTE = 4096;
  private static final int LONGEST_TEXT = 32;

  /** A database of fewer items is in the processor's cache anyway. */
  private static final int UNSHARED_ITEMS = 1000;

  /** The values so far, or none once the attribute is given up. */
  private final Map<String, Map<Object, Object>> byAttribute = new HashMap<>();

  /** How many more names and values it may keep. */
  private long room;

  private int unshared;

  /** One that takes at most about a two-hundredth of {@code heapBytes}. */
  ValueDictionary(long heapBytes) {
    this.room = heapBytes / 32_768;
  }

  /** A partition key repeats only among neighbours, and is quicker to read beside its item. */
  Item share(Item item, String partitionKey) {
    if (unshared < UNSHARED_ITEMS) {
      unshared++;
      return item;
    }
    return item.sharing((name, bare) -> name.equals(partitionKey) ? null : equalTo(name, bare));
  }

  private @Nullable Object equalTo(String name, Object bare) {
    Map<Object, Object> values = byAttribute.get(name);
    if ((values != null && values.isEmpty()) || !isWorthSharing(bare)) {
      return null;
    } else if (values == null) {
      if (room > 1 && name.length() <= LONGEST_TEXT) {
        room -= 2;
        byAttribute.put(name, new HashMap<>(Map.of(bare, bare)));
      }
      return null;
    }
    Object known = values.get(bare);
    if (known == null && room > 0 && values.size() < MOST_PER_ATTRIBUTE) {
      room--;
      values.put(bare, bare);
    } else if (known == null) {
      room += values.size();
      byAttribute.put(name, new HashMap<>());
    }
    return known;
  }

  /** A whole number is quicker to read beside its item than anywhere else on the heap. */
  private static boolean isWorthSharing(Object bare) {
    return bare instanceof String text ? text.length() <= LONGEST_TEXT : bare instanceof BigDecimal;
  }
}
