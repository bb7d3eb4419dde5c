package dev.partita.sql.access;

import com.google.common.collect.Lists;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.Membership;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The part of a predicate that speaks of a key: a tree of tests on its columns, which are known by
 * their positions in it.
 */
public sealed interface KeyTerm {
  /**
   * The keys that a term allows, once its arguments are known. Values stay together: {@code (1, 2)
   * OR (3, 4)} does not allow {@code (1, 4)}.
   */
  interface Keys {
    /** The values of the first column, or null when there is no end to them. */
    @Nullable Set<Scalar> firstValues();

    /** The values that the next column may have, after a value each for one or more columns. */
    List<KeyRange> after(List<Scalar> prefix);
  }

  Keys bind(Frame frame);

  /**
   * Whether every way to satisfy it includes a test of this key column that passes {@code which}.
   */
  boolean always(int column, Predicate<ColumnTest.Form> which);

  default boolean namesValues(int column) {
    return always(
        column, form -> form == ColumnTest.Form.ONE_VALUE || form == ColumnTest.Form.VALUES);
  }

  default boolean bounds(int column) {
    return always(column, form -> form != ColumnTest.Form.MOST);
  }

  /** The test that gives a key column just one value, or null. */
  default @Nullable ColumnTest single(int column) {
    return null;
  }

  /** A test of one key column. */
  record Leaf(int position, ColumnTest test) implements KeyTerm {
    @Override
    public Keys bind(Frame frame) {
      List<KeyRange> ranges = test.ranges().apply(frame);
      return new Keys() {
        @Override
        public @Nullable Set<Scalar> firstValues() {
          return position == 0 && test.namesValues() ? KeyRanges.points(ranges) : null;
        }

        @Override
        public List<KeyRange> after(List<Scalar> prefix) {
          if (position < prefix.size()) {
            return KeyRanges.contains(ranges, prefix.get(position)) ? KeyRanges.ALL : List.of();
          }
          return position == prefix.size() ? ranges : KeyRanges.ALL;
        }
      };
    }

    @Override
    public boolean always(int column, Predicate<ColumnTest.Form> which) {
      return column == position && which.test(test.form());
    }

    @Override
    public @Nullable ColumnTest single(int column) {
      return always(column, form -> form == ColumnTest.Form.ONE_VALUE) ? test : null;
    }
  }

  /**
   * The first key columns IN a set of rows.
   *
   * @param places where in such a row each of the columns is
   */
  record Tuples(Membership in, List<Integer> places) implements KeyTerm {
    @Override
    public Keys bind(Frame frame) {
      Map<List<Scalar>, List<KeyRange>> next = new HashMap<>();
      for (@Nullable Object[] row : in.candidates(frame)) {
        List<Scalar> prefix = new ArrayList<>();
        for (int place : places) {
          Scalar value = StoredBounds.equalTo(in.tested().get(place).type(), row[place]);
          if (value == null) {
            break;
          }
          next.computeIfAbsent(List.copyOf(prefix), unused -> new ArrayList<>())
              .add(KeyRange.only(value));
          prefix.add(value);
        }
      }
      next.replaceAll((prefix, values) -> KeyRanges.union(values));
      return new Keys() {
        @Override
        public Set<Scalar> firstValues() {
          return KeyRanges.points(after(List.of()));
        }

        @Override
        public List<KeyRange> after(List<Scalar> prefix) {
          int last = places.size() - 1;
          if (prefix.size() <= last) {
            return next.getOrDefault(prefix, List.of());
          }
          return KeyRanges.contains(after(prefix.subList(0, last)), prefix.get(last))
              ? KeyRanges.ALL
              : List.of();
        }
      };
    }

    @Override
    public boolean always(int column, Predicate<ColumnTest.Form> which) {
      return column < places.size() && which.test(ColumnTest.Form.VALUES);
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
        public @Nullable Set<Scalar> firstValues() {
          // The shortest list will do, since after() is empty for any that another term rules out.
          Set<Scalar> shortest = null;
          List<Keys> everywhere = new ArrayList<>();
          for (Keys part : parts) {
            Set<Scalar> named = part.firstValues();
            if (named == null) {
              everywhere.add(part);
            } else if (shortest == null || named.size() < shortest.size()) {
              shortest = named;
            }
          }
          if (shortest != null
              && !shortest.isEmpty()
              && (shortest.size() > 1 || everywhere.size() > 1)) {
            checkProduct(shortest.size(), combinations(everywhere, shortest.iterator().next()));
          }
          return shortest;
        }

        @Override
        public List<KeyRange> after(List<Scalar> prefix) {
          return allowedByAll(parts, prefix);
        }
      };
    }

    private static List<KeyRange> allowedByAll(List<Keys> parts, List<Scalar> prefix) {
      return KeyRanges.intersectAll(Lists.transform(parts, part -> part.after(prefix)));
    }

    /** How many keys lists of the later columns make under one first value: 6 for 2 and 3. */
    private static long combinations(List<Keys> lists, Scalar first) {
      List<Scalar> prefix = new ArrayList<>(List.of(first));
      long product = 1;
      while (product <= MOST_COMBINATIONS && prefix.size() < KeyLayout.MOST_COLUMNS) {
        List<KeyRange> next = allowedByAll(lists, prefix);
        product *= next.size();
        Scalar value = next.isEmpty() ? null : next.get(0).point();
        if (value == null) {
          break;
        }
        prefix.add(value);
      }
      return product;
    }

    private static void checkProduct(long partitions, long sortKeys) {
      if (sortKeys > 1 && partitions * sortKeys > MOST_COMBINATIONS) {
        throw ErrorCode.LIMIT.error(
            "Lists of %d partition keys and %d sort keys ask for every pair of them, and may ask for %d. List the pairs that you mean, as (a, b) IN ((1, 2), ...), or give the sort key a range."
                .formatted(partitions, sortKeys, MOST_COMBINATIONS));
      }
    }

    @Override
    public boolean always(int column, Predicate<ColumnTest.Form> which) {
      return terms.stream().anyMatch(term -> term.always(column, which));
    }

    @Override
    public @Nullable ColumnTest single(int column) {
      return terms.stream()
          .map(term -> term.single(column))
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(null);
    }
  }

  /** Any of some terms. */
  record Or(List<KeyTerm> terms) implements KeyTerm {
    @Override
    public Keys bind(Frame frame) {
      return new Alternatives(Lists.transform(terms, term -> term.bind(frame)));
    }

    @Override
    public boolean always(int column, Predicate<ColumnTest.Form> which) {
      return terms.stream().allMatch(term -> term.always(column, which));
    }
  }
}
