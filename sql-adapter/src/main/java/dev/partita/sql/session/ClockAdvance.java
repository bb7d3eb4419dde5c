package dev.partita.sql.session;

import static java.util.Objects.requireNonNull;

import dev.partita.sql.Outcome;
import dev.partita.sql.ResultColumn;
import dev.partita.sql.Rows;
import dev.partita.sql.exec.Executable;
import dev.partita.sql.exec.Operator;
import dev.partita.sql.exec.QueryExecution;
import dev.partita.sql.query.QueryPlan;
import dev.partita.sql.type.Casts;
import dev.partita.sql.type.SqlType;
import dev.partita.sql.type.Texts;
import dev.partita.store.error.ErrorCode;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code CALL sys.advance_clock(seconds)}. */
record ClockAdvance(QueryPlan seconds) implements Executable {
  /** Longer than any date can be moved, and short enough to count in milliseconds. */
  private static final BigDecimal MOST_SECONDS = BigDecimal.TEN.pow(12);

  @Override
  public @Nullable List<ResultColumn> columns() {
    return null;
  }

  @Override
  public String heading() {
    return "CALL sys.advance_clock";
  }

  @Override
  public List<Operator> roots() {
    return seconds.roots();
  }

  @Override
  public boolean writes() {
    return true;
  }

  @Override
  public Outcome execute(Supplier<QueryExecution> runs) {
    QueryExecution run = runs.get();
    Rows rows = requireNonNull(seconds.execute(() -> run).rows());
    rows.next();
    BigDecimal given = (BigDecimal) Casts.cast(rows.get(0), SqlType.NUMBER);
    if (given == null
        || given.abs().compareTo(MOST_SECONDS) > 0
        || given.stripTrailingZeros().scale() > 3) {
      throw ErrorCode.BAD_VALUE.error(
          "The clock cannot move by %s seconds. Give a number with up to three decimals, that stays within the year 9999."
              .formatted(Texts.brief(given)));
    }
    run.context()
        .store()
        .simulation()
        .orElseThrow(
            () -> ErrorCode.NOT_SUPPORTED.error("Only the embedded store has a clock to move."))
        .advanceClock(
            Duration.ofMillis(given.movePointRight(3).longValueExact()), run.context().options());
    return Outcome.DONE;
  }
}
