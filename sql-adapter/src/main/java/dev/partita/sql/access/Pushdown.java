package dev.partita.sql.access;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.partita.sql.expr.Coalesce;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.expr.Like;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.Membership;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a key takes of some conditions, and what is left.
 *
 * @param key the columns that can narrow the read
 * @param taken the conditions that the key helps with
 * @param loose tests that the key takes but that may need a second look, by their arguments
 * @param leftover the conditions that must still be tested
 */
public record Pushdown(
    KeyColumns key, KeyTerm term, List<Expr> taken, List<ColumnTest> loose, List<Expr> leftover) {
  public static final Pushdown NONE = of(List.of(), new KeyColumns(List.of(), 1, Set.of()));

  private record Part(KeyTerm term, boolean exact) {
    static final Part NOTHING = new Part(KeyTerm.And.ANY, false);
  }

  /**
   * A key serves equalities on its first columns and a range on the next. So of {@code a = 1 AND b
   * > 2 AND c = 3}, the key {@code (a, b, c)} leaves {@code c = 3}.
   */
  public static Pushdown of(List<Expr> conditions, KeyColumns key) {
    List<KeyTerm> terms = new ArrayList<>();
    Pushdown result =
        new Pushdown(
            key, new KeyTerm.And(terms), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Expr condition : conditions) {
      Part part = part(condition, key);
      if (!part.term.equals(KeyTerm.And.ANY)) {
        terms.add(part.term);
        result.taken.add(condition);
      }
      if (condition instanceof Like && part.term instanceof KeyTerm.Leaf leaf) {
        result.loose.add(leaf.test());
      } else if (!part.exact) {
        result.leftover.add(condition);
      }
    }
    int usable = Math.max(result.namedColumns(), key.partitionSize()) + 1;
    return usable >= key.columns().size()
        ? result
        : of(
            conditions,
            new KeyColumns(key.columns().subList(0, usable), key.partitionSize(), key.row()));
  }

  /** How many columns, from the first, are tied to values with = or IN. */
  public int namedColumns() {
    return (int) IntStream.range(0, key.columns().size()).takeWhile(term::namesValues).count();
  }

  /** Whether it names the partitions to read, so that no scan is needed. */
  public boolean namesPartitions() {
    return namedColumns() >= key.partitionSize();
  }

  /** Whether it needs only a part of each partition. */
  public boolean boundsSort() {
    return term.bounds(key.partitionSize());
  }

  private static Part part(Expr condition, KeyColumns key) {
    if (condition instanceof Logic logic) {
      List<Part> parts = logic.operands().stream().map(operand -> part(operand, key)).toList();
      List<KeyTerm> terms =
          parts.stream().map(Part::term).filter(term -> !term.equals(KeyTerm.And.ANY)).toList();
      if (terms.isEmpty() || (logic.isOr() && terms.size() < parts.size())) {
        return Part.NOTHING;
      }
      return new Part(
          logic.isOr() ? new KeyTerm.Or(terms) : new KeyTerm.And(terms),
          parts.stream().allMatch(Part::exact));
    }
    if (condition instanceof Coalesce either
        && either.operands().size() == 2
        && needsNullKey(either.operands().get(1), key)) {
      return part(either.operands().get(0), key);
    }
    if (condition instanceof Membership in && in.tested().size() > 1) {
      return rows(in, key);
    }
    ColumnTest test = ColumnTest.of(condition, key.row());
    int position = test == null ? -1 : key.positionOf(test.column());
    if (test == null || position < 0) {
      return Part.NOTHING;
    }
    // Two requests around one excluded value would cost more than reading it.
    boolean splits =
        position >= key.partitionSize()
            && test.form() == ColumnTest.Form.MOST
            && !(condition instanceof IsNull);
    return splits ? Part.NOTHING : new Part(new KeyTerm.Leaf(position, test), test.isAlwaysExact());
  }

  /** Whether it is "both are NULL", from IS NOT DISTINCT FROM, of a key that never is. */
  private static boolean needsNullKey(Expr condition, KeyColumns key) {
    return condition instanceof Logic logic
        && !logic.isOr()
        && logic.operands().stream()
            .filter(each -> each instanceof IsNull test && !test.negated())
            .map(test -> test.operands().get(0))
            .anyMatch(tested -> isNotNullKey(tested, key));
  }

  private static boolean isNotNullKey(Expr expression, KeyColumns key) {
    int position = key.positionOf(expression);
    return position >= 0 && !requireNonNull(key.columns().get(position)).nullable();
  }

  private static Part rows(Membership in, KeyColumns key) {
    List<Integer> positions = Lists.transform(in.tested(), key::positionOf);
    List<Integer> places =
        IntStream.range(0, key.columns().size())
            .mapToObj(positions::indexOf)
            .takeWhile(place -> place >= 0)
            .toList();
    if (places.isEmpty() || !ColumnTest.areFixed(in.inputs(), key.row())) {
      return Part.NOTHING;
    }
    return places.size() > 1
        ? new Part(new KeyTerm.Tuples(in, places), places.size() == in.tested().size())
        : new Part(new KeyTerm.Leaf(0, ColumnTest.among(in, places.get(0))), false);
  }
}
