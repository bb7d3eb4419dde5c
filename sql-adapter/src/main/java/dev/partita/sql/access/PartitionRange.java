package dev.partita.sql.access;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.partita.sql.catalog.Table;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;
import dev.partita.store.limit.ItemRules;
import dev.partita.store.limit.Limits;
import dev.partita.store.table.TableDef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One range of sort keys under one partition key: what one query asks for. */
record PartitionRange(Scalar partition, KeyRange range) {
  /** The spans that a term allows, in key order, less those that no item can be in. */
  static Iterator<PartitionRange> all(
      QueryExecution run, Table table, KeyTerm term, boolean descending) {
    KeyTerm.Keys keys = term.bind(run);
    List<Scalar> partitions = new ArrayList<>(requireNonNull(keys.partitions()));
    partitions.removeIf(
        partition -> !ItemRules.canBeKey(run.limits(table), table.def(), partition, true));
    partitions.sort(descending ? Comparator.reverseOrder() : Comparator.naturalOrder());
    Function<Scalar, Iterator<PartitionRange>> spansOf =
        partition -> {
          List<PartitionRange> spans = new ArrayList<>();
          for (KeyRange range : keys.within(partition)) {
            KeyRange possible = possible(range, run.limits(table), table.def());
            if (possible != null) {
              spans.add(new PartitionRange(partition, possible));
            }
          }
          return (descending ? Lists.reverse(spans) : spans).iterator();
        };
    // Most queries have one partition, and are spared the iterators that join several.
    return partitions.size() == 1
        ? spansOf.apply(partitions.get(0))
        : Iterators.concat(Iterators.transform(partitions.iterator(), spansOf::apply));
  }

  /** A store in which no key is empty refuses a bound that is. */
  private static @Nullable KeyRange possible(KeyRange range, Limits limits, TableDef table) {
    Predicate<Scalar> impossible = value -> !ItemRules.canBeKey(limits, table, value, false);
    Scalar point = range.point();
    Scalar low = range.low();
    Scalar high = range.high();
    if ((point != null && impossible.test(point))
        || (high != null && high.size() == 0 && impossible.test(high))) {
      return null;
    }
    return low != null && low.size() == 0 && impossible.test(low)
        ? new KeyRange(null, false, high, range.highIncluded())
        : range;
  }
}
