package dev.partita.sql.bind;

import dev.partita.sql.expr.Direction;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.function.WindowFrame;
import dev.partita.sql.type.SqlType;
import dev.partita.store.request.Comparison;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** What an opaque operator stands for. Calcite carries it through without looking. */
sealed interface OperatorMeaning {
  /** A {@code ?}. */
  record Argument(int index) implements OperatorMeaning {}

  /** A constant, or a column from outside the query, which is in its slot before it runs. */
  record Given(Expr value) implements OperatorMeaning {}

  /** An operator or a scalar function. */
  record Named(String name) implements OperatorMeaning {}

  /**
   * A function such as {@code nextval} in a view, which means the sequences of the view's schema.
   */
  record SequenceCall(String name, String schema) implements OperatorMeaning {}

  /**
   * {@code CASE x WHEN}. After x come each branch's values, as many as {@code counts} says, and its
   * result. The last operand is the ELSE.
   */
  record Switch(List<Integer> counts) implements OperatorMeaning {}

  /** Its first operand compared with ANY, or else ALL, of the others. */
  record Quantified(Comparison comparison, boolean any) implements OperatorMeaning {}

  /** CAST, or with {@code orNull} TRY_CAST. */
  record Conversion(SqlType type, boolean orNull) implements OperatorMeaning {}

  /** Its operand, a column, or else the unit of the same name: its type decides. */
  record ColumnOrUnit(BareUnit unit) implements OperatorMeaning {}

  /** Its first operand, where Calcite insists on a condition. */
  record Truth() implements OperatorMeaning {}

  /** Its operand, where Calcite insists on a collection. */
  record Collection() implements OperatorMeaning {}

  /** Its operand, which holds a call such as {@code random()}. It equals none written elsewhere. */
  record Apart(SqlParserPos written) implements OperatorMeaning {}

  /** Its operand, a selected item such as {@code random()}, which has one value for a row. */
  record VolatileItem(SqlNode item) implements OperatorMeaning {}

  /** An aggregate that only carries the grouping sets, each as the positions of its keys. */
  record Groups(List<List<Integer>> sets) implements OperatorMeaning {}

  /** An aggregate. Its operands are its arguments, its filter, and the keys of its ORDER BY. */
  record Aggregation(String name, boolean distinct, int arguments, List<Direction> order)
      implements OperatorMeaning {}

  /**
   * A window call. After an aggregation's operands come the partition, the order and two offsets.
   */
  record Windowed(
      Aggregation function,
      boolean ignoreNulls,
      int partition,
      List<Direction> order,
      WindowFrame frame)
      implements OperatorMeaning {}

  /**
   * A subquery. Its operands are the values that it tests, those of {@code outer}, and the query.
   *
   * @param comparison for IN, ANY and ALL; else null
   */
  record Inner(SqlKind kind, @Nullable Comparison comparison, List<Outer> outer)
      implements OperatorMeaning {}

  /** The query of an {@link Inner}, once it is converted. */
  record Query(RelNode rel) implements OperatorMeaning {}

  /** A join's ON. Its operands are the values of {@code lateral}, and then its conditions. */
  record On(List<Outer> lateral) implements OperatorMeaning {}

  /** Marks the rows beneath it as those of a CTE. */
  record Use(NameScope.Cte cte) implements OperatorMeaning {}

  /** A function that gives rows, in FROM. */
  record FromFunction(String name) implements OperatorMeaning {}

  /** A function that gives rows, in a select list. */
  record SelectedFunction(String name) implements OperatorMeaning {}

  /**
   * Chooses among the rows beneath it, in their order. Its operands are the OFFSET, the LIMIT, and
   * then the keys of DISTINCT ON.
   *
   * @param ordered whether the query beneath it has an ORDER BY of its own
   */
  record Limit(boolean ordered, boolean percent, boolean withTies) implements OperatorMeaning {}

  /** A value of an enclosing query, as one subquery sees it. It equals no other. */
  final class Outer implements OperatorMeaning {}
}
