package dev.partita.store.azure;

import static dev.partita.store.entity.PropertyNames.PARTITION_KEY;
import static dev.partita.store.entity.PropertyNames.ROW_KEY;

import com.google.common.base.CharMatcher;
import dev.partita.store.entity.Entity;
import dev.partita.store.entity.KeyText;
import dev.partita.store.item.Item;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Text;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Operand;
import dev.partita.store.request.Read;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.List;

/**
 * The filters of queries and scans. They name only keys: a test of a property would silently pass
 * over values of any other type.
 */
final class ODataFilters {
  /** No key is longer, so more of a bound says little, and could make the URL too long. */
  private static final int LONGEST_BOUND = 512;

  /** Where another program's keys, in UTF-16 order, may not sort as SQL's do. */
  static final CharMatcher DISORDERLY = CharMatcher.inRange('\uD7FF', '\uFFFF');

  private ODataFilters() {}

  /**
   * The service decodes the path of a request twice, so a key with a percent sign would name
   * another entity there. It reads filters and transactions rightly, and bills them the same.
   */
  static boolean fitsInPath(String partitionKey, String rowKey) {
    return !partitionKey.contains("%") && !rowKey.contains("%");
  }

  static String of(Entity address) {
    return term(PARTITION_KEY, "eq", address.partitionKey())
        + " and "
        + term(ROW_KEY, "eq", address.rowKey());
  }

  /** It may admit more than the query's range does. */
  static String of(TableDef table, Read.Query query) {
    List<String> terms =
        new ArrayList<>(
            List.of(term(PARTITION_KEY, "eq", Entity.keyText(table, query.partition()))));
    addRowKeys(table, query.range(), terms);
    if (query.after() != null) {
      terms.add(term(ROW_KEY, "gt", address(table, query.after()).rowKey()));
    }
    return String.join(" and ", terms);
  }

  /** Empty for the whole table. */
  static String of(TableDef table, Read.Scan scan) {
    List<String> terms = new ArrayList<>();
    KeySchema key = table.key();
    addRange(table, PARTITION_KEY, range(scan.selection().filter(), key.partition()), "", terms);
    if (key.sort() != null) {
      addRowKeys(table, range(scan.selection().filter(), key.sort()), terms);
    }
    if (scan.after() != null) {
      Entity after = address(table, scan.after());
      // The first term lets the service seek, which it cannot by the second.
      terms.add(term(PARTITION_KEY, "ge", after.partitionKey()));
      terms.add(
          "(%s or %s)"
              .formatted(
                  term(PARTITION_KEY, "gt", after.partitionKey()),
                  term(ROW_KEY, "gt", after.rowKey())));
    }
    return String.join(" and ", terms);
  }

  static Entity address(TableDef table, Item item) {
    return Entity.of(table, table.key().of(item));
  }

  /** Keeps a table and those that it hosts out of each other's reads. */
  private static void addRowKeys(TableDef table, KeyRange range, List<String> terms) {
    String prefix = Entity.rowKeyPrefix(table);
    addRange(table, ROW_KEY, range, prefix, terms);
    if (!prefix.isEmpty()) {
      terms.add(term(ROW_KEY, "gt", prefix));
      terms.add(term(ROW_KEY, "lt", prefix + KeyText.HOSTED));
    } else if (!table.isVerbatim() && range.point() == null) {
      terms.add(term(ROW_KEY, "lt", KeyText.HOSTED));
    }
  }

  private static void addRange(
      TableDef table, String property, KeyRange range, String prefix, List<String> terms) {
    Scalar point = range.point();
    if (point != null && Entity.keyText(table, point).length() <= LONGEST_BOUND) {
      terms.add(term(property, "eq", prefix + Entity.keyText(table, point)));
      return;
    }
    if (range.low() != null) {
      String low = prefix + Entity.keyText(table, range.low());
      String safe = safePrefix(table, low);
      terms.add(term(property, range.lowIncluded() || !safe.equals(low) ? "ge" : "gt", safe));
    }
    if (range.high() != null) {
      String high = prefix + Entity.keyText(table, range.high());
      String safe = safePrefix(table, high);
      if (safe.equals(high)) {
        terms.add(term(property, range.highIncluded() ? "le" : "lt", high));
      } else if (KeyRange.prefix(new Text(safe)).high() instanceof Text past) {
        terms.add(term(property, "lt", past.value()));
      }
    }
  }

  private static String safePrefix(TableDef table, String bound) {
    int end = table.isVerbatim() ? DISORDERLY.indexIn(bound) : -1;
    return bound.substring(0, Math.min(LONGEST_BOUND, end < 0 ? bound.length() : end));
  }

  private static String term(String property, String operator, String text) {
    return property + " " + operator + " '" + text.replace("'", "''") + "'";
  }

  /** The values of a key for which the condition may hold, or more. */
  private static KeyRange range(Condition condition, KeySchema.Attribute key) {
    Path path = Path.of(key.name());
    if (condition instanceof Condition.All all) {
      return all.conditions().stream()
          .map(part -> range(part, key))
          .reduce(KeyRange.ALL, KeyRange::intersect);
    } else if (condition instanceof Condition.Any any) {
      return any.conditions().stream()
          .map(part -> range(part, key))
          .reduce(KeyRange::hull)
          .orElse(KeyRange.ALL);
    } else if (condition instanceof Condition.BeginsWith begins
        && begins.whole().equals(new Operand.At(path))
        && begins.prefix() instanceof Operand.Literal start
        && start.value() instanceof Scalar prefix
        && prefix.kind() == key.kind()) {
      return KeyRange.beginningWith(prefix);
    } else if (condition instanceof Condition.Compare compare
        && compare.left().equals(new Operand.At(path))
        && compare.right() instanceof Operand.Literal literal
        && literal.value() instanceof Scalar value
        && value.kind() == key.kind()) {
      return compare.comparison().range(value);
    }
    return KeyRange.ALL;
  }
}
