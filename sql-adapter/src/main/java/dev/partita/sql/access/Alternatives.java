package dev.partita.sql.access;

import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys that an OR allows. Its branches are filed by value, column after column, so that a
 * thousand of {@code (a = 1 AND b = ? AND c = ?)} take linear time.
 */
final class Alternatives implements KeyTerm.Keys {
  private final Filing first = new Filing(List.of());

  /** The latest filing for each length of prefix. Keys are listed in order, so one is enough. */
  private final Map<Integer, Filing> later = new HashMap<>();

  /** The branches that allow a prefix, by the values that they name for the next column. */
  private record Filing(
      List<Scalar> prefix, Map<Scalar, List<KeyTerm.Keys>> named, List<KeyTerm.Keys> everywhere) {
    Filing(List<Scalar> prefix) {
      this(List.copyOf(prefix), new HashMap<>(), new ArrayList<>());
    }

    void add(KeyTerm.Keys branch, @Nullable Set<Scalar> values) {
      if (values == null) {
        everywhere.add(branch);
      } else {
        values.forEach(
            value -> named.computeIfAbsent(value, unused -> new ArrayList<>()).add(branch));
      }
    }
  }

  Alternatives(List<KeyTerm.Keys> branches) {
    branches.forEach(branch -> first.add(branch, branch.firstValues()));
  }

  @Override
  public @Nullable Set<Scalar> firstValues() {
    return first.everywhere.isEmpty() ? first.named.keySet() : null;
  }

  @Override
  public List<KeyRange> after(List<Scalar> prefix) {
    return KeyRanges.union(
        branchesFor(prefix).flatMap(keys -> keys.after(prefix).stream()).toList());
  }

  private Stream<KeyTerm.Keys> branchesFor(List<Scalar> prefix) {
    int last = prefix.size() - 1;
    Filing filing = last == 0 ? first : filingAfter(prefix.subList(0, last));
    return Stream.concat(
        filing.everywhere.stream(),
        filing.named.getOrDefault(prefix.get(last), List.of()).stream());
  }

  private Filing filingAfter(List<Scalar> prefix) {
    Filing known = later.get(prefix.size());
    if (known != null && known.prefix.equals(prefix)) {
      return known;
    }
    Filing filing = new Filing(prefix);
    for (KeyTerm.Keys branch : branchesFor(prefix).toList()) {
      List<KeyRange> next = branch.after(prefix);
      boolean points = next.stream().allMatch(range -> range.point() != null);
      filing.add(branch, points ? KeyRanges.points(next) : null);
    }
    later.put(prefix.size(), filing);
    return filing;
  }
}
