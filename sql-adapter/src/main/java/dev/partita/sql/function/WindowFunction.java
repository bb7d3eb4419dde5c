package dev.partita.sql.function;

import dev.partita.sql.bounds.Reservation;
import dev.partita.sql.expr.Frame;
import dev.partita.sql.type.SqlType;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A window call whose types have been checked, ready to run over partitions. */
public record WindowFunction(
    SqlType type, Function<Partition, IntFunction<@Nullable Object>> body) {
  /** The rows of one partition, in the window's order. */
  public interface Partition {
    int size();

    /** A frame that holds the row at this position, until the next call. Notices a cancel. */
    Frame row(int position);

    /** Counts what the function holds, until the partition ends. */
    Reservation memory();
  }

  /** The function's value at a position. It must be asked for each position in turn. */
  public IntFunction<@Nullable Object> over(Partition rows) {
    return body.apply(rows);
  }
}
