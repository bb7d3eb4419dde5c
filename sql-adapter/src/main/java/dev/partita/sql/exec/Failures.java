package dev.partita.sql.exec;

import com.google.common.base.Throwables;
import dev.partita.sql.cost.Amounts;
import dev.partita.store.error.ErrorCode;
import dev.partita.store.error.PartitaException;
import java.time.DateTimeException;

/** The one way out for whatever planning or running throws. */
public final class Failures {
  private Failures() {}

  public static PartitaException of(Throwable thrown) {
    for (Throwable cause : Throwables.getCausalChain(thrown)) {
      if (cause instanceof PartitaException known) {
        return known;
      } else if (cause instanceof OutOfMemoryError) {
        return ErrorCode.LIMIT.error(
            "The Java heap of %s ran out while this statement ran. The application, databases in memory and statements share it. Hold less in one of them, or raise -Xmx."
                .formatted(Amounts.bytes(Runtime.getRuntime().maxMemory())));
      } else if (cause instanceof StackOverflowError) {
        return ErrorCode.LIMIT.error(
            "The statement nests too deeply for this thread's stack. Flatten its expressions, joins or subqueries, or raise -Xss.");
      }
    }
    if (thrown instanceof ArithmeticException || thrown instanceof DateTimeException) {
      return ErrorCode.OUT_OF_RANGE.error(
          "A result is out of range: " + thrown.getMessage() + ".", thrown);
    }
    return ErrorCode.INTERNAL.error(
        "Partita failed on this statement, which is a bug. Please report it with the SQL: "
            + thrown,
        thrown);
  }
}
