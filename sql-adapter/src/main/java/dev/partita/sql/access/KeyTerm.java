package dev.partita.sql.access;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.Membership;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;
import dev.partita.store.request.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a predicate that speaks of a key: a tree of tests on its two columns. */
public sealed interface KeyTerm {

  /** The keys that a term allows, once its arguments are known. Pairs stay together. */
  interface Keys {
    /** The partition key values, or null when there is no end to them. */
    @Nullable Set<Scalar> partitions();

    /** The sort key values allowed under one partition key. */
    List<KeyRange> within(Scalar partition);
  }

  Keys bind(Frame frame);

  /**
   * Whether every way to satisfy it includes a test of this key column that passes {@code which}.
   */
  boolean always(boolean onPartition, Predicate<ColumnTest.Form> which);

  default boolean namesValues(boolean onPartition) {
    return always(
        onPartition, form -> form == ColumnTest.Form.ONE_VALUE || form == ColumnTest.Form.VALUES);
  }

  default boolean boundsSort() {
    return always(false, form -> form != ColumnTest.Form.MOST);
  }

  /** The test that gives a key column just one value, or null. */
  default @Nullable ColumnTest single(boolean onPartition) {
    return null;
  }

  /** A test of the partition key or of the sort key. */
  record Leaf(boolean onPartition, ColumnTest test) implements KeyTerm {
    @Override
    public Keys bind(Frame frame) {
      List<KeyRange> ranges = test.ranges().apply(frame);
      return new Keys() {
        @Override
        public @Nullable Set<Scalar> partitions() {
          if (!onPartition || !test.namesValues()) {
            return null;
          }
          return ranges.size() == 1
              ? Set.of(requireNonNull(ranges.get(0).point()))
              : ranges.stream()
                  .map(range -> requireNonNull(range.point()))
                  .collect(Collectors.toSet());
        }

        @Override
        public List<KeyRange> within(Scalar partition) {
          return !onPartition
              ? ranges
              : KeyRanges.contains(ranges, partition) ? KeyRanges.ALL : List.of();
        }
      };
    }

    @Override
    public boolean always(boolean partition, Predicate<ColumnTest.Form> which) {
      return partition == onPartition && which.test(test.form());
    }

    @Override
    public @Nullable ColumnTest single(boolean partition) {
      return always(partition, form -> form == ColumnTest.Form.ONE_VALUE) ? test : null;
    }
  }

  /** Both key columns IN the rows of a subquery, at these positions. */
  record Pairs(Membership in, int partitionAt, int sortAt) implements KeyTerm {
    @Override
    public Keys bind(Frame frame) {
      Map<Scalar, List<KeyRange>> pairs = new HashMap<>();
      for (@Nullable Object[] row : in.candidates(frame)) {
        Scalar partition =
            StoredBounds.equalTo(in.tested().get(partitionAt).type(), row[partitionAt]);
        if (partition != null) {
          pairs
              .computeIfAbsent(partition, unused -> new ArrayList<>())
              .addAll(
                  StoredBounds.where(in.tested().get(sortAt).type(), Comparison.EQ, row[sortAt]));
        }
      }
      return new Keys() {
        @Override
        public Set<Scalar> partitions() {
          return pairs.keySet();
        }

        @Override
        public List<KeyRange> within(Scalar partition) {
          return KeyRanges.union(pairs.getOrDefault(partition, List.of()));
        }
      };
    }

    @Override
    public boolean always(boolean onPartition, Predicate<ColumnTest.Form> which) {
      return which.test(ColumnTest.Form.VALUES);
    }
  }

  /** All of some terms. */
  record And(List<KeyTerm> terms) implements KeyTerm {
    private static final long MOST_COMBINATIONS = 1_000_000;

    /** Allows every key. */
    static final KeyTerm ANY = new And(List.of());

    @Override
    public Keys bind(Frame frame) {
      List<Keys> parts = new ArrayList<>(terms.size());
      terms.forEach(term -> parts.add(term.bind(frame)));
      return new Keys() {
        @Override
        public @Nullable Set<Scalar> partitions() {
          // The shortest list will do, since within() is empty for any that another term rules out.
          Set<Scalar> shortest = null;
          List<Keys> everywhere = new ArrayList<>();
          for (Keys part : parts) {
            Set<Scalar> named = part.partitions();
            if (named == null) {
              everywhere.add(part);
            } else if (shortest == null || named.size() < shortest.size()) {
              shortest = named;
            }
          }
          if (shortest != null && shortest.size() > 1) {
            Scalar any = shortest.iterator().next();
            checkProduct(shortest.size(), sortKeys(everywhere, any).size());
          }
          return shortest;
        }

        @Override
        public List<KeyRange> within(Scalar partition) {
          return sortKeys(parts, partition);
        }
      };
    }

    private static List<KeyRange> sortKeys(List<Keys> parts, Scalar partition) {
      return KeyRanges.intersectAll(Lists.transform(parts, part -> part.within(partition)));
    }

    private static void checkProduct(long partitions, long sortKeys) {
      if (sortKeys > 1 && partitions * sortKeys > MOST_COMBINATIONS) {
        throw ErrorCode.LIMIT.error(
            "Lists of %d partition keys and %d sort keys ask for every pair of them, and may ask for %d. List the pairs that you mean, as (a, b) IN ((1, 2), ...), or give the sort key a range."
                .formatted(partitions, sortKeys, MOST_COMBINATIONS));
      }
    }

    @Override
    public boolean always(boolean onPartition, Predicate<ColumnTest.Form> which) {
      return terms.stream().anyMatch(term -> term.always(onPartition, which));
    }

    @Override
    public @Nullable ColumnTest single(boolean onPartition) {
      return terms.stream()
          .map(term -> term.single(onPartition))
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(null);
    }
  }

  /** Any of some terms. They are filed by partition, so that a long list takes linear time. */
  record Or(List<KeyTerm> terms) implements KeyTerm {
    @Override
    public Keys bind(Frame frame) {
      Map<Scalar, List<Keys>> filed = new HashMap<>();
      List<Keys> everywhere = new ArrayList<>();
      for (KeyTerm term : terms) {
        Keys keys = term.bind(frame);
        Set<Scalar> partitions = keys.partitions();
        if (partitions == null) {
          everywhere.add(keys);
        } else {
          partitions.forEach(
              partition -> filed.computeIfAbsent(partition, unused -> new ArrayList<>()).add(keys));
        }
      }
      return new Keys() {
        @Override
        public @Nullable Set<Scalar> partitions() {
          return everywhere.isEmpty() ? filed.keySet() : null;
        }

        @Override
        public List<KeyRange> within(Scalar partition) {
          return KeyRanges.union(
              Stream.concat(everywhere.stream(), filed.getOrDefault(partition, List.of()).stream())
                  .flatMap(keys -> keys.within(partition).stream())
                  .toList());
        }
      };
    }

    @Override
    public boolean always(boolean onPartition, Predicate<ColumnTest.Form> which) {
      return terms.stream().allMatch(term -> term.always(onPartition, which));
    }
  }
}
