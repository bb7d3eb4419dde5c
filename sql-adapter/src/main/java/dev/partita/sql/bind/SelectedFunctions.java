package dev.partita.sql.bind;

import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.ColumnRef;
import dev.partita.sql.expr.Constant;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Subscript;
import dev.partita.sql.function.TableFunction;
import dev.partita.sql.function.TableFunctions;
import dev.partita.sql.plan.Node;
import dev.partita.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The functions of one select list that give rows. As in PostgreSQL, {@code SELECT unnest(a),
 * unnest(b)} reads both in step, and {@code unnest(regexp_matches(...))} runs the outer one for
 * each row of the inner.
 */
final class SelectedFunctions {
  /** The calls that run in step, the innermost first. */
  private final List<List<Binding>> levels = new ArrayList<>();

  /** For each level, a column for the values of all its calls together. */
  private final List<ColumnRef> together = new ArrayList<>();

  /** The column that will hold each value of the call. */
  ColumnRef add(TableFunction call, Binder binder) {
    int level = levels.size();
    while (level > 0 && !call.reads(Expr.slotsOf(Binding.columns(levels.get(level - 1))))) {
      level--;
    }
    if (level == levels.size()) {
      levels.add(new ArrayList<>());
      together.add(binder.column("elements", SqlType.ARRAY));
    }
    ColumnRef column = binder.column(call.name(), call.type());
    levels.get(level).add(new Binding(column, call));
    return column;
  }

  /** Each row of {@code input}, once for each value of the calls. */
  Node joinedTo(Node input) {
    Node rows = input;
    for (int i = 0; i < levels.size(); i++) {
      Node values = inStep(levels.get(i), together.get(i));
      rows =
          rows.equals(Node.Rows.ONE)
              ? values
              : new Node.Join(Node.Join.Kind.INNER, rows, values, List.of());
    }
    return rows;
  }

  private static Node inStep(List<Binding> calls, ColumnRef values) {
    if (calls.size() == 1) {
      return new Node.Elements(calls.get(0).value(), Binding.columns(calls));
    }
    return new Node.Project(
        new Node.Elements(TableFunctions.inStep(Binding.values(calls)), List.of(values)),
        IntStream.range(0, calls.size())
            .mapToObj(
                i -> new Binding(calls.get(i).column(), new Subscript(values, Constant.of(i + 1L))))
            .toList());
  }
}
