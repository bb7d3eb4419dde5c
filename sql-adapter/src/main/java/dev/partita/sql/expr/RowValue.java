package dev.partita.sql.expr;

import com.google.common.collect.Lists;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.request.Comparison;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Several values in brackets. Comparisons take it apart; selected as it is, it is an array. */
public record RowValue(List<Expr> operands) implements Expr {
  /** An order expands to a test for each value and all before it, which keys can then take. */
  private static final int MOST_ORDERED = 100;

  static Expr compare(Comparison comparison, Expr left, Expr right) {
    Expr other = left instanceof RowValue ? right : left;
    if (other.type().kind() == SqlType.Kind.NULL
        || (!(other instanceof RowValue) && fields(left).size() == fields(right).size())) {
      // A row in a column is one value, so as in PostgreSQL its NULLs equal each other.
      return new Compare(comparison, left, right);
    } else if (!(left instanceof RowValue && right instanceof RowValue)
        || left.operands().size() != right.operands().size()) {
      throw ErrorCode.TYPE_MISMATCH.error(
          "Cannot compare %s with %s. Give both sides the same number of values."
              .formatted(left, right));
    }
    boolean ordered = comparison != Comparison.EQ && comparison != Comparison.NE;
    if (ordered && left.operands().size() > MOST_ORDERED) {
      throw ErrorCode.LIMIT.error(
          "Rows compared with < or > may have %d values, and these have %d. Compare fewer."
              .formatted(MOST_ORDERED, left.operands().size()));
    }
    List<Expr> equalSoFar = new ArrayList<>();
    List<Expr> ways = new ArrayList<>();
    int last = left.operands().size() - 1;
    for (int i = 0; i <= last; i++) {
      Expr a = left.operands().get(i);
      Expr b = right.operands().get(i);
      Comparison decides =
          i == last
              ? comparison
              : comparison == Comparison.GE
                  ? Comparison.GT
                  : comparison == Comparison.LE ? Comparison.LT : comparison;
      if (ordered) {
        ways.add(Logic.and(List.of(Logic.and(equalSoFar), Compare.of(decides, a, b))));
      }
      equalSoFar.add(Compare.of(Comparison.EQ, a, b));
    }
    return switch (comparison) {
      case EQ -> Logic.and(equalSoFar);
      case NE -> Not.of(Logic.and(equalSoFar));
      default -> Logic.or(ways);
    };
  }

  /** The fields of a row, or none for any other value. */
  public static List<Expr> fields(Expr value) {
    return value instanceof RowValue row
        ? row.operands
        : LongStream.rangeClosed(1, value.type().fieldTypes().size())
            .<Expr>mapToObj(position -> new Subscript(value, Constant.of(position)))
            .toList();
  }

  @Override
  public SqlType type() {
    return SqlType.rowOf(Lists.transform(operands, Expr::type));
  }

  @Override
  public Object eval(Frame frame) {
    return Arrays.asList(frame.evaluate(operands));
  }

  @Override
  public Expr with(List<Expr> changed) {
    return new RowValue(changed);
  }

  @Override
  public String toString() {
    return "(" + Expr.list(operands) + ")";
  }
}
