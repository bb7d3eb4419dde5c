package dev.partita.sql.bind;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.bounds.PlanningLimits;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.util.Litmus;
import org.apache.calcite.util.Util;

/**
 * A GROUP BY, spelled out: {@code a, ROLLUP (b, c)} has the keys a, b and c, and the sets (a, b,
 * c), (a, b) and (a). Calcite is shown only the keys, since it drops or mangles a set that occurs
 * twice.
 */
final class GroupingSets {
  private static final int MOST_SETS = 4096;

  private final UnaryOperator<SqlNode> rewrite;
  private final UnaryOperator<SqlNode> resolve;
  private final List<SqlNode> keys = new ArrayList<>();
  private final List<BitSet> sets;

  /**
   * Expands a GROUP BY as it was written.
   *
   * @param rewrite gives a key as Calcite will see it, which may be an ordinal
   * @param resolve gives the value of a rewritten key
   */
  GroupingSets(
      List<SqlNode> written, UnaryOperator<SqlNode> rewrite, UnaryOperator<SqlNode> resolve) {
    this.rewrite = rewrite;
    this.resolve = resolve;
    this.sets = product(written, this::expand);
  }

  /** Every key, once. */
  List<SqlNode> keys() {
    return keys;
  }

  List<SqlNode> values() {
    return keys.stream().map(resolve).toList();
  }

  /** The values of the keys that every set has. */
  List<SqlNode> commonValues() {
    return IntStream.range(0, keys.size())
        .filter(key -> sets.stream().allMatch(set -> set.get(key)))
        .mapToObj(key -> resolve.apply(keys.get(key)))
        .toList();
  }

  /** Groups by a column that every set determines, unless it is a key already. */
  void addDependent(SqlNode column) {
    int known = keys.size();
    if (position(column) == known) {
      sets.forEach(set -> set.set(known));
    }
  }

  /** For each set, the positions of its keys. */
  List<List<Integer>> sets() {
    return sets.stream().map(set -> set.stream().boxed().toList()).toList();
  }

  private List<BitSet> expand(SqlNode element) {
    if (element instanceof SqlNodeList) {
      return List.of(new BitSet());
    }
    List<SqlNode> parts = element instanceof SqlCall call ? call.getOperandList() : List.of();
    return switch (element.getKind()) {
      case ROW -> product(parts, this::expand);
      case GROUP_BY_DISTINCT -> product(parts, this::expand).stream().distinct().toList();
      case CUBE -> product(parts, part -> List.of(expand(part).get(0), new BitSet()));
      case ROLLUP -> {
        checkCount(parts.size() + 1);
        List<BitSet> prefixes = Lists.newArrayList(new BitSet());
        parts.forEach(part -> prefixes.add(union(Util.last(prefixes), expand(part).get(0))));
        yield Lists.reverse(prefixes);
      }
      case GROUPING_SETS -> {
        List<BitSet> listed = new ArrayList<>();
        for (SqlNode part : parts) {
          listed.addAll(expand(part));
          checkCount(listed.size());
        }
        yield listed;
      }
      default -> {
        BitSet one = new BitSet();
        one.set(position(rewrite.apply(element)));
        yield List.of(one);
      }
    };
  }

  /** The union of one set of each element, for every way to choose them. */
  private static List<BitSet> product(
      List<SqlNode> elements, Function<SqlNode, List<BitSet>> setsOf) {
    List<BitSet> product = List.of(new BitSet());
    for (SqlNode element : elements) {
      List<BitSet> choices = setsOf.apply(element);
      checkCount(product.size() * choices.size());
      product =
          product.stream()
              .flatMap(set -> choices.stream().map(choice -> union(set, choice)))
              .toList();
    }
    return product;
  }

  private static BitSet union(BitSet a, BitSet b) {
    BitSet both = (BitSet) a.clone();
    both.or(b);
    return both;
  }

  private int position(SqlNode key) {
    PlanningLimits.step();
    SqlNode value = resolve.apply(key);
    int known =
        Iterables.indexOf(keys, each -> resolve.apply(each).equalsDeep(value, Litmus.IGNORE));
    if (known >= 0) {
      return known;
    }
    keys.add(key);
    return keys.size() - 1;
  }

  private static void checkCount(int sets) {
    if (sets > MOST_SETS) {
      throw ErrorCode.LIMIT.error(
          "GROUP BY may make " + MOST_SETS + " grouping sets. Put fewer columns in CUBE.");
    }
  }
}
