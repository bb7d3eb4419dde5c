package dev.partita.sql.parse;

import dev.partita.sql.type.SqlType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement with its literals lifted out, so that all the statements that differ only in them
 * share one plan.
 *
 * @param text the statement with a {@code ?} for each lifted literal
 * @param arguments a value for each {@code ?}: a lifted literal's, or null for one of the caller's
 */
public record StatementShape(String text, @Nullable Object[] arguments, Set<Hint> hints) {
  /** Lifts every literal that shapes neither the plan nor the result's columns. */
  public static StatementShape of(String sql) {
    return new LiteralLifter(sql).lift();
  }

  /** The statement as it was written, which is what errors must point into. */
  public StatementShape unlifted(String sql, int parameterCount) {
    return new StatementShape(sql, new Object[parameterCount], hints);
  }

  /** The lifted literals and the caller's arguments, in the order of the text. */
  public @Nullable Object[] merge(@Nullable Object[] given) {
    if (given.length == 0) {
      return arguments;
    }
    @Nullable Object[] all = arguments.clone();
    for (int i = 0, next = 0; i < all.length; i++) {
      if (arguments[i] == null) {
        all[i] = given[next++];
      }
    }
    return all;
  }

  /** A literal has its own type. The caller's whole numbers are BIGINT, whatever their size. */
  public SqlType typeOf(int position, @Nullable Object value) {
    return value instanceof Long && arguments[position] == null
        ? SqlType.BIGINT
        : SqlType.ofValue(value);
  }
}
