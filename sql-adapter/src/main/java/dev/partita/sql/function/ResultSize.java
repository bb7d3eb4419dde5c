package dev.partita.sql.function;

import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.ListValue;
import dev.partita.store.item.MapValue;
import dev.partita.store.item.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The limit on what one call makes, so that no short statement can fill the heap. */
final class ResultSize {
  /** In UTF-16 units, bytes or elements. It is forty times the largest item. */
  static final int MAX = 16 * 1024 * 1024;

  private ResultSize() {}

  static void check(String name, long size) {
    if (size > MAX) {
      throw ErrorCode.LIMIT.error(
          "The result of %s would pass the limit of %s characters or bytes. Build it in parts."
              .formatted(name, MAX));
    }
  }

  /** A running string_agg or array_agg holds a result for each row, which grows as their square. */
  static void checkPartition(String name, long size) {
    if (size > 4L * MAX) {
      throw ErrorCode.LIMIT.error(
          "The results of %s over one partition would pass %s characters, bytes or elements. Narrow its frame."
              .formatted(name, 4L * MAX));
    }
  }

  static long of(@Nullable Object value) {
    return value instanceof String text
        ? text.length()
        : value instanceof List<?> array
            ? array.size()
            : value instanceof Value document ? document.size() : 0;
  }

  static String checked(String name, String text) {
    check(name, text.length());
    return text;
  }

  /** A map or a list. */
  static Value checked(String name, Value document) {
    // Part by part, since the size of the whole could overflow.
    long size = 0;
    for (Value part :
        document instanceof MapValue map
            ? map.entries().values()
            : ((ListValue) document).elements()) {
      size += part.size() + 1L;
      check(name, size);
    }
    return document;
  }

  static void append(String name, StringBuilder text, String more) {
    check(name, (long) text.length() + more.length());
    text.append(more);
  }

  static String join(String name, String separator, List<String> parts) {
    check(
        name,
        parts.stream().mapToLong(String::length).sum() + (parts.size() - 1L) * separator.length());
    return String.join(separator, parts);
  }
}
