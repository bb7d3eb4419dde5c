package dev.partita.sql.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.partita.sql.access.BoundFormula;
import dev.partita.sql.access.ColumnTest;
import dev.partita.sql.access.KeyColumns;
import dev.partita.sql.access.KeyTerm;
import dev.partita.sql.access.LeadingText;
import dev.partita.sql.access.Pushdown;
import dev.partita.sql.catalog.KeyLayout;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Compare;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.expr.FunctionCall;
import dev.partita.sql.expr.IsNull;
import dev.partita.sql.expr.Like;
import dev.partita.sql.expr.Logic;
import dev.partita.sql.expr.SortKey;
import dev.partita.sql.type.SqlType;
import dev.partita.store.item.KeyRange;
import dev.partita.store.item.Text;
import dev.partita.store.request.Comparison;
import dev.partita.store.table.IndexDef;
import dev.partita.store.table.KeyPart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds a key's parts in a statement. Each expression of an index gets a stand-in column, so that
 * {@code lower(email) = ?} is to that key what {@code id = ?} is to any other.
 */
final class KeyMatcher {
  private final Node.Source source;
  private final KeyLayout key;
  private final Implication implication;
  private final KeyColumns columns;

  /** The expression that each stand-in is, by a slot that no frame has. */
  private final Map<Integer, Expr> expressions = new HashMap<>();

  /** The WHERE of a partial index, or TRUE. */
  private final Expr filter;

  /** The statement's conditions, less those that all entries pass. */
  private final List<Expr> needed;

  /** The same over the stand-ins, with each as it was written; and any that they imply. */
  private final List<Expr> conditions = new ArrayList<>();

  private final IdentityHashMap<Expr, Expr> written = new IdentityHashMap<>();
  private final List<Expr> given;

  KeyMatcher(Node.Source source, @Nullable IndexDef index, List<Expr> given, ArgumentFacts facts) {
    this.source = source;
    this.given = given;
    this.key = source.table().key(index);
    Set<Integer> row = source.produces();
    this.implication = new Implication(row, facts);
    List<@Nullable ColumnRef> own = new ArrayList<>();
    for (KeyPart part : key.parts()) {
      own.add(part.isColumn() ? source.column(part.text()) : standIn(part.text()));
    }
    this.columns =
        new KeyColumns(
            own,
            key.partitionColumns().size(),
            Sets.union(row, expressions.keySet()).immutableCopy());
    String where = key.filter();
    this.filter = where == null ? Constant.TRUE : Logic.condition(bound(where));
    this.needed =
        where == null ? given : given.stream().filter(each -> !passesAlways(each)).toList();
    boolean derived = key.stored().hasTuple();
    for (Expr condition : needed) {
      Expr rewritten = derived ? Implication.asComparison(withStandIns(condition)) : condition;
      conditions.add(rewritten);
      written.put(rewritten, condition);
    }
    own.stream()
        .filter(column -> column != null && expressions.containsKey(column.slot()))
        .forEach(this::addImplied);
  }

  private BoundFormula formula(String sql) {
    return (BoundFormula) source.table().derivedKeys().formula(sql);
  }

  private Expr bound(String sql) {
    return formula(sql).over(name -> requireNonNull(source.column(name)));
  }

  private ColumnRef standIn(String sql) {
    Expr expression = bound(sql);
    int slot = Integer.MIN_VALUE + expressions.size();
    expressions.put(slot, expression);
    return new ColumnRef(
        slot, formula(sql).keyType(), expression.toString(), !expression.slots().isEmpty(), null);
  }

  private Expr expressionOf(ColumnRef standIn) {
    return requireNonNull(expressions.get(standIn.slot()));
  }

  private boolean passesAlways(Expr condition) {
    return Logic.conjuncts(filter).stream().anyMatch(each -> implication.isSame(condition, each))
        || (ColumnTest.of(Implication.asComparison(condition), implication.row()) != null
            && implication.implies(List.of(filter), condition));
  }

  private Expr withStandIns(Expr expression) {
    if (expressions.isEmpty() || !expression.reads(implication.row())) {
      return expression;
    }
    for (ColumnRef column : columns.columns()) {
      Expr indexed = column == null ? null : expressions.get(column.slot());
      if (column != null
          && indexed != null
          && indexed.type().equals(column.type())
          && implication.isSame(expression, indexed)) {
        return column;
      }
    }
    return Implication.mapOperands(expression, this::withStandIns);
  }

  /** Adds the value that a constant has, or that first letters have under {@code LIKE 'Dav%'}. */
  private void addImplied(ColumnRef standIn) {
    Expr indexed = expressionOf(standIn);
    LeadingText leading = LeadingText.of(indexed);
    if (indexed.slots().isEmpty()) {
      conditions.add(new Compare(Comparison.EQ, standIn, indexed));
    } else if (leading != null) {
      given.stream()
          .map(condition -> lettersUnder(Implication.asComparison(condition), leading, standIn))
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(letters -> conditions.add(Compare.of(Comparison.EQ, standIn, letters)));
    }
  }

  /** The first letters of every row that passes the condition, or null when they may differ. */
  private @Nullable Expr lettersUnder(Expr condition, LeadingText leading, ColumnRef standIn) {
    if (leading.ignoresCase()
        && condition instanceof Compare compare
        && compare.comparison() == Comparison.EQ
        && compare.right().type().family() == SqlType.Family.TEXT
        && ColumnTest.areFixed(List.of(compare.right()), implication.row())
        && implication.isSame(compare.left(), expressionOf(standIn))) {
      return compare.right();
    }
    ColumnTest test = ColumnTest.of(condition, implication.row());
    if (test == null || test.column().slot() != leading.column().slot()) {
      return null;
    }
    List<Expr> inputs = test.arguments();
    Function<Frame, @Nullable String> start =
        frame -> {
          List<KeyRange> ranges = test.ranges().apply(frame);
          return !ranges.isEmpty() && ranges.get(0).low() instanceof Text low ? low.value() : null;
        };
    boolean decides =
        test.form() == ColumnTest.Form.ONE_VALUE
            || ((condition instanceof Like || condition instanceof FunctionCall)
                && implication
                    .facts()
                    .holds(
                        inputs,
                        List.of(condition, leading),
                        frame -> leading.isIn(Objects.requireNonNullElse(start.apply(frame), ""))));
    return !decides
        ? null
        : FunctionCall.takingNulls(
            "left",
            SqlType.VARCHAR,
            List.of(inputs.get(0), Constant.of(leading.length())),
            (values, frame) -> {
              String text = start.apply(frame);
              return text == null ? null : leading.in(text);
            });
  }

  KeyColumns columns() {
    return columns;
  }

  /** The conditions as the key sees them. They are for planning, and cannot be tested. */
  List<Expr> conditions() {
    return conditions;
  }

  /** The statement's conditions that the key's entries may fail. */
  List<Expr> needed() {
    return needed;
  }

  /** Whether the partition key is a constant, so that one partition is the whole index. */
  boolean hasOnePartition() {
    return columns.columns().subList(0, columns.partitionSize()).stream()
        .allMatch(
            column ->
                column != null
                    && expressions.containsKey(column.slot())
                    && expressionOf(column).slots().isEmpty());
  }

  /** Whether the conditions narrow a read of that partition, with these arguments. */
  boolean narrowsPartition() {
    Pushdown found = Pushdown.of(conditions, columns);
    return found.boundsSort() && !openRanges().isOpen(found);
  }

  OpenRanges openRanges() {
    return new OpenRanges(implication.facts());
  }

  /** Why reading by the key could lose a row, as a sentence, or null when it cannot. */
  @Nullable String objection() {
    for (int i = 0; i < key.parts().size(); i++) {
      KeyPart part = key.parts().get(i);
      if (!part.keepsNulls() && mayBeNull(columns.columns().get(i))) {
        return "it leaves out rows whose %1$s is NULL. Add %1$s IS NOT NULL, or declare the column NOT NULL%2$s."
            .formatted(
                part.text(),
                i < columns.partitionSize()
                    ? ""
                    : ", or make the index with " + part.text() + " NULLS FIRST");
      }
    }
    return filter.equals(Constant.TRUE) || implication.implies(given, filter)
        ? null
        : "it holds only rows WHERE " + key.filter() + ". Add that condition.";
  }

  private boolean mayBeNull(@Nullable ColumnRef column) {
    return column != null
        && column.nullable()
        && !Logic.rejectsNull(ConditionSplit.concat(conditions, given), Set.of(column.slot()));
  }

  /**
   * Whether the statement asks by name for what the index leaves out of its table to be left out.
   */
  boolean isAskedForAsSparse() {
    return key.filter() != null
        || conditions.stream()
            .anyMatch(
                condition ->
                    condition instanceof IsNull test
                        && test.negated()
                        && test.operand() instanceof ColumnRef column
                        && column.nullable()
                        && isSparseIn(column));
  }

  private boolean isSparseIn(ColumnRef column) {
    int position = columns.positionOf(column);
    return position >= 0 && !key.parts().get(position).keepsNulls();
  }

  /** An order as the key sees it. One that wants NULLs at the other end is none of its columns. */
  List<SortKey> order(List<SortKey> wanted) {
    List<SortKey> order = new ArrayList<>();
    for (SortKey each : wanted) {
      Expr value = withStandIns(each.value());
      int position = columns.positionOf(value);
      KeyPart.Nulls nulls =
          position < 0 ? KeyPart.Nulls.LEFT_OUT : key.parts().get(position).nulls();
      boolean wantsLow = each.direction().nullsFirst() != each.direction().descending();
      boolean misplaced =
          nulls == (wantsLow ? KeyPart.Nulls.HIGH : KeyPart.Nulls.LOW)
              && mayBeNull(columns.columns().get(position));
      order.add(new SortKey(misplaced ? Constant.NULL : value, each.direction()));
    }
    return order;
  }

  /** What the key takes, with the conditions as they were written. */
  Pushdown pushdown() {
    Pushdown found = Pushdown.of(conditions, columns);
    return new Pushdown(
        found.key(),
        key.parts().stream().anyMatch(KeyPart::keepsNulls)
            ? withoutNulls(found.term())
            : found.term(),
        found.taken().stream()
            .map(
                each ->
                    written.containsKey(each) ? written.get(each) : each.substitute(expressions))
            .toList(),
        found.loose().stream().map(test -> test.testing(testable(test.condition()))).toList(),
        found.leftover().stream().filter(written::containsKey).map(written::get).toList());
  }

  /** A LIKE over the row's own columns. It may have been written inside an IS TRUE. */
  private Expr testable(Expr like) {
    return written.get(like) instanceof Like same ? same : like.substitute(expressions);
  }

  /** A NULL passes no test, and a range with no lower bound would hold those that the key keeps. */
  private KeyTerm withoutNulls(KeyTerm term) {
    if (term instanceof KeyTerm.And and) {
      return new KeyTerm.And(and.terms().stream().map(this::withoutNulls).toList());
    } else if (term instanceof KeyTerm.Or or) {
      return new KeyTerm.Or(or.terms().stream().map(this::withoutNulls).toList());
    }
    return term instanceof KeyTerm.Leaf leaf && key.parts().get(leaf.position()).keepsNulls()
        ? new KeyTerm.Leaf(leaf.position(), leaf.test().bounded())
        : term;
  }
}
