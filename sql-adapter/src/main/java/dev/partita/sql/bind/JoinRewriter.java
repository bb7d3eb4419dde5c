package dev.partita.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.partita.sql.ast.SqlNodes;
import dev.partita.sql.bind.FromRewriter.From;
import dev.partita.store.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Rewrites one join, so that every kind has a plain ON. */
final class JoinRewriter {
  private static final int MOST_JOINED = 100;

  private final RewriteContext all;
  private final SqlJoin join;
  private final SqlParserPos position;

  JoinRewriter(RewriteContext all, SqlJoin join) {
    this.all = all;
    SqlJoin regrouped = dependsOnItsLeft(join) ? belowComma(join, all) : null;
    this.join = regrouped == null ? join : regrouped;
    this.position = join.getParserPosition();
  }

  /** Whether it would give other rows or columns with more tables on its left. */
  private static boolean dependsOnItsLeft(SqlJoin join) {
    return join.getJoinType().generatesNullsOnLeft()
        || join.isNatural()
        || join.getConditionType() == JoinConditionType.USING;
  }

  /**
   * Calcite reads {@code a, b JOIN c} as {@code (a, b) JOIN c}, and SQL as {@code a, (b JOIN c)}.
   * This gives the second, or null when no comma precedes. Other joins stay as they were read, so
   * that their ON may name {@code a}, as in H2.
   */
  private static @Nullable SqlJoin belowComma(SqlJoin join, RewriteContext all) {
    if (!(join.getLeft() instanceof SqlJoin left)) {
      return null;
    }
    SqlJoin comma =
        left.getJoinType() == JoinType.COMMA ? left : all.nested(() -> belowComma(left, all));
    return comma == null
        ? null
        : between(comma.getLeft(), comma, between(comma.getRight(), join, join.getRight()));
  }

  private static SqlJoin between(SqlNode left, SqlJoin join, SqlNode right) {
    return new SqlJoin(
        join.getParserPosition(),
        left,
        join.isNaturalNode(),
        join.getJoinTypeNode(),
        right,
        join.getConditionTypeNode(),
        join.getCondition());
  }

  From rewrite(NameScope outer, NameScope lateral, Predicate<SqlNode> writes) {
    JoinType type = type();
    From left = all.froms.from(join.getLeft(), outer, lateral, writes);
    Correlations used = new Correlations(all.opaque);
    NameScope beside = lateral.inner(left.heading(), List.of()).behind(used);
    From right = all.froms.from(join.getRight(), outer, beside, writes);

    List<SqlNode> conditions = new ArrayList<>();
    FromColumns heading = heading(left.heading(), right.heading(), conditions);
    if (join.getConditionType() == JoinConditionType.ON) {
      conditions.add(
          all.scalars.value(requireNonNull(join.getCondition()), outer.inner(heading, List.of())));
    }
    List<SqlNode> operands = new ArrayList<>(used.operands());
    operands.addAll(conditions);
    SqlNode on = all.opaque.call(new OperatorMeaning.On(used.meanings()), position, operands);
    return new From(SqlNodes.join(left.node(), type, right.node(), on), heading);
  }

  private JoinType type() {
    JoinType type = join.getJoinType();
    boolean cross = type == JoinType.COMMA || type == JoinType.CROSS;
    if (!cross
        && !Set.of(JoinType.INNER, JoinType.LEFT, JoinType.RIGHT, JoinType.FULL).contains(type)) {
      throw ErrorCode.NOT_SUPPORTED.error(
          type + " JOIN is not supported. Write it with EXISTS, or LATERAL with a LIMIT.");
    }
    int conditions =
        (join.isNatural() ? 1 : 0) + (join.getConditionType() == JoinConditionType.NONE ? 0 : 1);
    if (conditions != (cross ? 0 : 1)) {
      throw all.error(
          ErrorCode.SYNTAX,
          cross
              ? "A CROSS JOIN takes no condition"
              : "This JOIN needs one of ON, USING and NATURAL",
          position,
          "Write JOIN ... ON for matching rows, or CROSS JOIN for every pair.");
    }
    return cross ? JoinType.INNER : type;
  }

  /** The columns of USING come first and once. Their equalities are added to {@code conditions}. */
  private FromColumns heading(FromColumns left, FromColumns right, List<SqlNode> conditions) {
    List<ScopeColumn> shared = new ArrayList<>();
    List<ScopeColumn> rest = Lists.newArrayList(Iterables.concat(left.fields(), right.fields()));
    for (String name : sharedNames(left, right)) {
      ScopeColumn a = all.columns.shared(left, name, position);
      ScopeColumn b = all.columns.shared(right, name, position);
      if (rest.removeAll(List.of(a, b))) {
        shared.add(merged(a, b));
        conditions.add(
            all.opaque.call(
                new OperatorMeaning.Named("="),
                position,
                a.node(all.opaque, position),
                b.node(all.opaque, position)));
      }
    }
    shared.addAll(rest);
    return new FromColumns(ranges(left, right), shared);
  }

  private List<String> sharedNames(FromColumns left, FromColumns right) {
    if (join.getCondition() instanceof SqlNodeList using) {
      return Lists.transform(using, name -> Util.last(((SqlIdentifier) name).names));
    } else if (join.isNatural() && ranges(left, right).stream().anyMatch(FromItem::isSampled)) {
      throw all.error(
          ErrorCode.NOT_SUPPORTED,
          "A NATURAL JOIN would depend on the columns that a sample lists",
          position,
          "Name the columns with ON.");
    }
    return left.fields().stream()
        .map(ScopeColumn::name)
        .filter(name -> join.isNatural() && !right.named(name).isEmpty())
        .toList();
  }

  /** Where one side is always there, the column is that side's, and so can still serve as a key. */
  private ScopeColumn merged(ScopeColumn left, ScopeColumn right) {
    return switch (join.getJoinType()) {
      case RIGHT -> right;
      case FULL ->
          new ScopeColumn(
              left.name(), ImmutableList.copyOf(Iterables.concat(left.sources(), right.sources())));
      default -> left;
    };
  }

  private List<FromItem> ranges(FromColumns left, FromColumns right) {
    if (left.ranges().size() + right.ranges().size() > MOST_JOINED) {
      throw ErrorCode.LIMIT.error("A FROM may join " + MOST_JOINED + " tables. Split the query.");
    }
    for (FromItem range : right.ranges()) {
      String alias = range.alias();
      if (alias != null
          && left.ranges().stream()
              .anyMatch(
                  other ->
                      alias.equals(other.alias())
                          && (range.schema() == null
                              || other.schema() == null
                              || range.schema().equals(other.schema())))) {
        throw all.error(
            ErrorCode.AMBIGUOUS_NAME,
            "FROM names " + alias + " twice",
            join.getRight().getParserPosition(),
            "Give one an alias.");
      }
    }
    return ImmutableList.copyOf(Iterables.concat(left.ranges(), right.ranges()));
  }
}
