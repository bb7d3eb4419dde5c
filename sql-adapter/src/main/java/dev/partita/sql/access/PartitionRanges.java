package dev.partita.sql.access;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.catalog.PartitionRange;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.expr.Frame;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limits;
import dev.partita.store.limit.MultiAttributeRules;
import dev.partita.store.table.KeySchema;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lists the queries that read what a key took of some conditions. */
final class PartitionRanges {
  private PartitionRanges() {}

  /** The stored ranges to read, in key order, less those that no item can be in. */
  static Iterator<PartitionRange> all(
      QueryExecution run, AccessPath path, Pushdown pushdown, boolean descending) {
    Table table = path.table();
    KeyLayout layout = table.key(path.index());
    Limits limits = run.limits(table);
    return all(
        run,
        pushdown,
        descending,
        (prefix, next) ->
            possible(layout.range(prefix, next), layout.stored(), limits, table.def()));
  }

  /**
   * Gives {@code encode} each prefix of values with each range of the next column, in key order.
   * For {@code a IN (1, 2) AND b > 5} those are [1] and then [2], both with the values above 5.
   */
  static <T> Iterator<T> all(
      Frame frame,
      Pushdown pushdown,
      boolean descending,
      BiFunction<List<Scalar>, KeyRange, @Nullable T> encode) {
    KeyTerm.Keys keys = pushdown.term().bind(frame);
    int length = Math.max(pushdown.key().partitionSize(), pushdown.key().columns().size() - 1);
    return new Prefixes<T>(keys, length, descending, encode)
        .extend(List.of(), requireNonNull(keys.firstValues()));
  }

  /** A walk through the prefixes of {@code length} values that {@code keys} allows. */
  private record Prefixes<T>(
      KeyTerm.Keys keys,
      int length,
      boolean descending,
      BiFunction<List<Scalar>, KeyRange, @Nullable T> encode) {
    Iterator<T> extend(List<Scalar> prefix, Set<Scalar> values) {
      if (values.size() == 1) {
        return under(prefix, values.iterator().next());
      }
      List<Scalar> sorted = new ArrayList<>(values);
      sorted.sort(descending ? Comparator.reverseOrder() : Comparator.naturalOrder());
      return Iterators.concat(
          Iterators.transform(sorted.iterator(), value -> under(prefix, value)));
    }

    private Iterator<T> under(List<Scalar> earlier, Scalar value) {
      List<Scalar> prefix = new ArrayList<>(length);
      prefix.addAll(earlier);
      prefix.add(value);
      List<KeyRange> next = keys.after(prefix);
      if (prefix.size() < length) {
        return extend(prefix, KeyRanges.points(next));
      }
      List<T> ranges = new ArrayList<>();
      for (KeyRange range : next) {
        T encoded = encode.apply(prefix, range);
        if (encoded != null) {
          ranges.add(encoded);
        }
      }
      return (descending ? Lists.reverse(ranges) : ranges).iterator();
    }
  }

  /** A store in which no key is empty refuses a bound that is. */
  private static @Nullable PartitionRange possible(
      PartitionRange span, KeySchema key, Limits limits, TableDef table) {
    if (key.isMultiAttribute()) {
      // The stores that have such keys take any bounds.
      return MultiAttributeRules.canBeKey(limits, key.partitionValues(span.partition()), true)
          ? span
          : null;
    }
    KeyRange range = span.range();
    Predicate<Scalar> impossible = value -> !ItemRules.canBeKey(limits, table, value, false);
    Scalar point = range.point();
    Scalar low = range.low();
    Scalar high = range.high();
    if (!ItemRules.canBeKey(limits, table, span.partition(), true)
        || (point != null && impossible.test(point))
        || (high != null && high.size() == 0 && impossible.test(high))) {
      return null;
    }
    return low != null && low.size() == 0 && impossible.test(low)
        ? new PartitionRange(
            span.partition(), new KeyRange(null, false, high, range.highIncluded()))
        : span;
  }
}
