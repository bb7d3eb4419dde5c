package dev.partita.sql.exec;

import com.google.common.collect.Iterators;
import java.util.List;

/** UNION ALL of inputs that fill the same slots. */
public record UnionAll(List<Operator> inputs) implements Operator {
  @Override
  public Cursor open(QueryExecution run, long demand) {
    long[] taken = {0};
    return Cursor.concat(
            Iterators.transform(
                inputs.iterator(),
                input ->
                    input.open(
                        run, demand == ALL_ROWS ? ALL_ROWS : Math.max(1, demand - taken[0]))))
        .each(() -> taken[0]++);
  }

  @Override
  public String describe() {
    return "UNION ALL";
  }
}
