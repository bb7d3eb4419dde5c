package dev.partita.jdbc.internal.result;

import dev.partita.sql.Rows;
import org.jspecify.annotations.Nullable;

/** Where a result set's rows come from. */
public sealed interface ResultCursor permits StreamingCursor, BufferedCursor {
  boolean next();

  /** Whether {@link #next} would find a row. The current row stays. */
  boolean hasNext();

  /** A value of the current row, counting from 0. */
  @Nullable Object get(int column);

  /** As {@link Rows#continuation}. */
  @Nullable String continuation();

  /** Lets go of what its statement holds. */
  default void close() {}
}
