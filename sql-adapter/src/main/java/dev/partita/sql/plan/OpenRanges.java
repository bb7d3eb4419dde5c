package dev.partita.sql.plan;

import com.google.common.collect.Lists;
import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.access.KeyRanges;
import dev.partita.sql.access.KeyTerm;
import dev.partita.sql.access.Pushdown;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.Like;
import dev.partita.sql.expr.LikePattern;
import dev.partita.sql.function.DocumentFunctions;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Scalar;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells a range that leaves out nothing worth a request, such as {@code name > ''} or {@code name
 * LIKE '%x'}, from one that narrows a read. Often only the arguments show which it is.
 */
record OpenRanges(ArgumentFacts facts) {
  /** Whether a key could seek it, with these arguments: {@code LIKE '%x'} has no prefix. */
  boolean isSeekable(Expr condition) {
    return !(condition instanceof Like like)
        || ((!like.ignoreCase() || like.value().type().family() == SqlType.Family.CASELESS_TEXT)
            && facts.holds(
                List.of(like.pattern(), like.escape()),
                "has a prefix",
                frame -> {
                  LikePattern pattern = like.compile(frame);
                  return pattern == null || pattern.isAnchored();
                }));
  }

  /** Whether everything in its range passes. */
  boolean isExact(ColumnTest test) {
    return facts.holds(test.arguments(), List.of("is exact", test.condition()), test::isExact);
  }

  /** Whether a LIMIT's argument is NULL, which takes all rows. */
  boolean isNull(Expr fetch) {
    return facts.holds(List.of(fetch), "is NULL", frame -> fetch.eval(frame) == null);
  }

  /** Whether it asks for what follows, or begins with, the empty text. No index could serve it. */
  boolean startsAtNothing(Expr condition) {
    Expr start = null;
    if (condition instanceof Compare compare) {
      start =
          switch (compare.comparison()) {
            case GT, GE -> compare.right();
            case LT, LE -> compare.left();
            case EQ, NE -> null;
          };
    } else if (condition instanceof FunctionCall call
        && call.name().equals(DocumentFunctions.BEGINS_WITH)) {
      start = call.operands().get(1);
    }
    return start != null && isEmptyText(start);
  }

  private boolean isEmptyText(Expr value) {
    return facts.holds(List.of(value), "is empty", frame -> "".equals(value.eval(frame)));
  }

  /** Whether it allows every value of the key's first sort column, or all but single ones. */
  boolean isOpen(Pushdown pushdown) {
    KeyTerm term = pushdown.term();
    int column = pushdown.key().partitionSize();
    List<ColumnTest> tests = tests(term, column).toList();
    List<Expr> unseekable =
        tests.stream().map(ColumnTest::condition).filter(each -> !isSeekable(each)).toList();
    List<ColumnTest> compared = tests.stream().filter(OpenRanges::isComparison).toList();
    return facts.holds(
        compared.stream().flatMap(test -> test.arguments().stream()).toList(),
        List.of("is open", pushdown.taken(), tests.stream().map(ColumnTest::column).toList()),
        frame -> coverAll(ranges(term, column, unseekable, frame)));
  }

  private static boolean isComparison(ColumnTest test) {
    return !test.namesValues() && !(test.condition() instanceof Like);
  }

  private static Stream<ColumnTest> tests(KeyTerm term, int column) {
    if (term instanceof KeyTerm.And and) {
      return and.terms().stream().flatMap(each -> tests(each, column));
    } else if (term instanceof KeyTerm.Or or) {
      return or.terms().stream().flatMap(each -> tests(each, column));
    }
    return term instanceof KeyTerm.Leaf leaf && leaf.position() == column
        ? Stream.of(leaf.test())
        : Stream.empty();
  }

  /** Values and prefixes count for nothing, so lists and subqueries need not be evaluated. */
  private static List<KeyRange> ranges(
      KeyTerm term, int column, List<Expr> unseekable, Frame frame) {
    if (term instanceof KeyTerm.And and) {
      return KeyRanges.intersectAll(
          Lists.transform(and.terms(), each -> ranges(each, column, unseekable, frame)));
    } else if (term instanceof KeyTerm.Or or) {
      return KeyRanges.union(
          or.terms().stream()
              .flatMap(each -> ranges(each, column, unseekable, frame).stream())
              .toList());
    } else if (!(term instanceof KeyTerm.Leaf leaf) || leaf.position() != column) {
      return term.namesValues(column) ? List.of() : KeyRanges.ALL;
    } else if (isComparison(leaf.test())) {
      return leaf.test().ranges().apply(frame);
    } else {
      return unseekable.contains(leaf.test().condition()) ? KeyRanges.ALL : List.of();
    }
  }

  private static boolean coverAll(List<KeyRange> ranges) {
    if (ranges.isEmpty()) {
      return false;
    }
    Scalar low = ranges.get(0).low();
    return (low == null || low.size() == 0)
        && ranges.get(ranges.size() - 1).high() == null
        && IntStream.range(1, ranges.size())
            .allMatch(i -> Objects.equals(ranges.get(i - 1).high(), ranges.get(i).low()));
  }
}
