package dev.partita.sql.exec;

import dev.partita.sql.bounds.HeapSize;
import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.expr.Expr;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.type.SqlType;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.request.Comparison;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A subquery that gives one value.
 *
 * @param keys for an EXISTS that only equates the outer values with its own columns: those columns,
 *     found by key and without the outer row
 */
public record Subquery(Kind kind, Subplan nested, List<Expr> operands, @Nullable Subplan keys)
    implements Subplan.User {
  /** What is made of the rows. */
  public enum Kind {
    SCALAR,
    EXISTS,
    ARRAY
  }

  /** The same filter as an IN, whose rows can serve as keys, where there is such a form. */
  public static Expr asKeys(Expr condition) {
    return condition instanceof Subquery exists && exists.keys != null
        ? new InQuery(new AnySubquery(Comparison.EQ, exists.keys, exists.operands), null)
        : condition;
  }

  @Override
  public SqlType type() {
    return switch (kind) {
      case SCALAR -> nested.outputs().get(0).type();
      case EXISTS -> SqlType.BOOLEAN;
      case ARRAY -> SqlType.arrayOf(List.of(nested.outputs().get(0).type()));
    };
  }

  @Override
  public @Nullable Object eval(Frame frame) {
    return nested
        .result(
            frame,
            operands,
            demand(),
            rows -> Optional.ofNullable(value((QueryExecution) frame, rows)))
        .orElse(null);
  }

  /** How many rows it needs to see. */
  public long demand() {
    return kind == Kind.EXISTS ? 1 : kind == Kind.SCALAR ? 2 : Operator.ALL_ROWS;
  }

  private @Nullable Object value(QueryExecution run, Iterator<@Nullable Object[]> rows) {
    return switch (kind) {
      case EXISTS -> rows.hasNext();
      case ARRAY -> {
        Reservation memory = run.reserve(nested);
        List<@Nullable Object> elements = new ArrayList<>();
        rows.forEachRemaining(
            row -> {
              memory.addValue(row[0], HeapSize.LIST_ELEMENT);
              elements.add(row[0]);
            });
        yield Collections.unmodifiableList(elements);
      }
      case SCALAR -> {
        Object value = rows.hasNext() ? rows.next()[0] : null;
        if (rows.hasNext()) {
          throw ErrorCode.TOO_MANY_ROWS.error(
              "A subquery used as a value gave more than one row. Use IN, an aggregate or LIMIT 1.");
        }
        yield value;
      }
    };
  }

  @Override
  public Expr with(List<Expr> changed) {
    return new Subquery(kind, nested, changed, keys);
  }

  @Override
  public String toString() {
    return kind == Kind.SCALAR ? "(subquery)" : kind + " (subquery)";
  }
}
