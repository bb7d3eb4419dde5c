package dev.partita.server.partiql;

import static dev.partita.server.protocol.ServiceException.validation;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.partita.store.expression.Conditions;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Path;
import dev.partita.store.item.Scalar;
import dev.partita.store.item.Value;
import dev.partita.store.request.Comparison;
import dev.partita.store.request.Condition;
import dev.partita.store.request.Operand;
import dev.partita.store.table.KeySchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The queries that a SELECT's WHERE comes to. {@code pk IN [1, 2] AND (sk < 5 OR sk = 9)} is four,
 * and {@code pk = 1 OR total > 5} is a scan. They cover every item that the WHERE can take, each
 * once, and the reader still tests what they find.
 */
public final class KeyBranches {
  private static final int MOST_LISTED_PARTITIONS = 50;

  /** Bounds the work of multiplying out ORs that are joined by AND. */
  private static final int MOST_BRANCHES = 10_000;

  /** One query. */
  public record PartitionRange(Scalar partition, KeyRange range) {}

  /** What a branch tests besides its keys, which decides whether it may overlap another. */
  private enum Residue {
    NONE,
    /** Other attributes. It may have the very range of another branch. */
    FILTER,
    /** A key, in a way that gives no range, such as {@code sk <> 1}. It may overlap any. */
    KEY
  }

  /** One way for the condition to hold. With no partition it holds in any. */
  private record Branch(@Nullable Scalar partition, KeyRange range, Residue residue) {}

  private final KeySchema key;

  private KeyBranches(KeySchema key) {
    this.key = key;
  }

  /**
   * The queries, by partition as first written and then in sort key order; or null if it takes a
   * scan.
   */
  public static @Nullable List<PartitionRange> of(KeySchema key, Condition where) {
    KeyEquality.checkWhole(key, where);
    if (!Conditions.paths(where).contains(Path.of(key.partition().name()))) {
      return null;
    }
    List<Branch> branches = new KeyBranches(key).branches(where);
    return branches.stream().anyMatch(branch -> branch.partition == null)
        ? null
        : merged(branches, true).stream()
            .map(branch -> new PartitionRange(requireNonNull(branch.partition), branch.range))
            .toList();
  }

  private List<Branch> branches(Condition condition) {
    if (condition instanceof Condition.All all) {
      return all.conditions().stream()
          .map(this::branches)
          .reduce(List.of(new Branch(null, KeyRange.ALL, Residue.NONE)), KeyBranches::product);
    } else if (condition instanceof Condition.Any any) {
      List<Branch> union = new ArrayList<>();
      for (Condition part : any.conditions()) {
        union.addAll(branches(part));
        checkCount(union.size(), MOST_BRANCHES);
      }
      Branch filter = new Branch(null, KeyRange.ALL, Residue.FILTER);
      return union.stream().allMatch(filter::equals) ? List.of(filter) : union;
    }
    List<Value> partitions = KeyEquality.valuesOf(key.partition(), condition);
    checkCount(partitions.size(), MOST_LISTED_PARTITIONS);
    if (!partitions.isEmpty()) {
      return partitions.stream()
          .map(value -> KeyEquality.keyValue(key.partition(), value))
          .map(value -> new Branch(value, KeyRange.ALL, Residue.NONE))
          .toList();
    }
    List<KeyRange> ranges = key.sort() == null ? List.of() : ranges(key.sort(), condition);
    if (!ranges.isEmpty()) {
      return ranges.stream().map(range -> new Branch(null, range, Residue.NONE)).toList();
    }
    boolean onKey =
        Conditions.paths(condition).stream().anyMatch(path -> key.has(path.attribute()));
    return List.of(new Branch(null, KeyRange.ALL, onKey ? Residue.KEY : Residue.FILTER));
  }

  /** The ranges that one test leaves the sort key; none if it does not bound it. */
  private static List<KeyRange> ranges(KeySchema.Attribute sort, Condition test) {
    Operand tested = new Operand.At(Path.of(sort.name()));
    Function<Operand.Literal, Scalar> bound = each -> KeyEquality.keyValue(sort, each.value());
    if (test instanceof Condition.Compare compare && compare.comparison() != Comparison.NE) {
      if (compare.left().equals(tested) && compare.right() instanceof Operand.Literal value) {
        return List.of(compare.comparison().range(bound.apply(value)));
      } else if (compare.right().equals(tested)
          && compare.left() instanceof Operand.Literal value) {
        return List.of(compare.comparison().mirrored().range(bound.apply(value)));
      }
    } else if (test instanceof Condition.Between between
        && between.operand().equals(tested)
        && between.low() instanceof Operand.Literal low
        && between.high() instanceof Operand.Literal high) {
      return List.of(new KeyRange(bound.apply(low), true, bound.apply(high), true));
    } else if (test instanceof Condition.BeginsWith begins
        && begins.whole().equals(tested)
        && begins.prefix() instanceof Operand.Literal prefix) {
      return List.of(KeyRange.beginningWith(bound.apply(prefix)));
    }
    return KeyEquality.valuesOf(sort, test).stream()
        .map(value -> KeyRange.only(KeyEquality.keyValue(sort, value)))
        .toList();
  }

  private static List<Branch> product(List<Branch> left, List<Branch> right) {
    // Merging first keeps (sk = 1 OR a = 1) AND (sk = 2 OR a = 2) AND ... from doubling each time.
    boolean multiplies = left.size() > 1 && right.size() > 1;
    List<Branch> firsts = multiplies ? merged(left, false) : left;
    List<Branch> seconds = multiplies ? merged(right, false) : right;
    checkCount(firsts.size() * seconds.size(), MOST_BRANCHES);
    List<Branch> product = new ArrayList<>();
    for (Branch first : firsts) {
      for (Branch second : seconds) {
        KeyRange range = first.range.intersect(second.range);
        if (!range.isEmpty()
            && (first.partition == null
                || second.partition == null
                || first.partition.equals(second.partition))) {
          product.add(
              new Branch(
                  first.partition == null ? second.partition : first.partition,
                  range,
                  Comparators.max(first.residue, second.residue)));
        }
      }
    }
    return product;
  }

  /** Joins the branches that overlap, or if {@code strict} refuses those that the service does. */
  private static List<Branch> merged(List<Branch> branches, boolean strict) {
    Map<@Nullable Scalar, List<Branch>> byPartition = new LinkedHashMap<>();
    branches.forEach(
        each -> byPartition.computeIfAbsent(each.partition, any -> new ArrayList<>()).add(each));
    List<Branch> merged = new ArrayList<>();
    for (List<Branch> group : byPartition.values()) {
      boolean refuses = strict && group.stream().noneMatch(each -> each.residue == Residue.KEY);
      group.sort((a, b) -> a.range.compareLow(b.range));
      Branch current = group.get(0);
      for (Branch next : group.subList(1, group.size())) {
        if (current.range.intersect(next.range).isEmpty()) {
          merged.add(current);
          current = next;
        } else if (refuses && !(next.residue == Residue.FILTER && next.equals(current))) {
          throw validation(
              "Overlapping conditions with range keys are not supported in where clause");
        } else if (!next.equals(current)) {
          current = new Branch(current.partition, current.range.hull(next.range), Residue.KEY);
        }
      }
      merged.add(current);
    }
    return merged;
  }

  private static void checkCount(int count, int most) {
    if (count > most) {
      throw validation("Too many decomposed read operations for a given query.");
    }
  }
}
