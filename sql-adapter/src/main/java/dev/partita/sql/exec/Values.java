package dev.partita.sql.exec;

import dev.partita.sql.expr.Binding;
import dev.partita.sql.expr.Expr;
import java.util.List;

/** Rows written in the statement. */
public record Values(List<List<Binding>> rows) implements Operator {
  @Override
  public Cursor open(QueryExecution run, long demand) {
    return Cursor.over(run, rows.iterator(), row -> Binding.apply(row, run));
  }

  @Override
  public String describe() {
    return "VALUES " + rows.size() + (rows.size() == 1 ? " row" : " rows");
  }

  @Override
  public List<Expr> expressions() {
    return rows.stream().flatMap(List::stream).map(Binding::value).toList();
  }
}
