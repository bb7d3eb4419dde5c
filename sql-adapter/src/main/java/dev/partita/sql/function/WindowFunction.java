package dev.partita.sql.function;

import dev.partita.sql.expr.Frame;
import dev.partita.sql.type.SqlType;
import org.jspecify.annotations.Nullable;

/** A window call whose types have been checked, ready to run over partitions. */
public interface WindowFunction {
  /** The rows of one partition, in the window's order. */
  interface Partition {
    int size();

    /** A frame that holds the row at this position, until the next call. Notices a cancel. */
    Frame row(int position);

    /** Reports bytes beyond one small result for each row, or their release if negative. */
    default void holds(long bytes) {}
  }

  SqlType type();

  /** The function's value for each row. */
  @Nullable Object[] apply(Partition rows);
}
