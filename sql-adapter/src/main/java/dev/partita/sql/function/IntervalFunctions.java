package dev.partita.sql.function;

import static dev.partita.sql.type.SqlType.INTERVAL;

import dev.partita.sql.type.Interval;
import java.util.List;
import java.util.function.UnaryOperator;

/** Functions that carry an interval's hours into days, and its days into months. */
final class IntervalFunctions {
  private IntervalFunctions() {}

  static void declare(FunctionRegistry registry) {
    declare(registry, "justify_hours", Interval::justifyHours);
    declare(registry, "justify_days", Interval::justifyDays);
    declare(registry, "justify_interval", Interval::justify);
  }

  private static void declare(
      FunctionRegistry registry, String name, UnaryOperator<Interval> body) {
    registry.add(name, INTERVAL, List.of(INTERVAL), (v, frame) -> body.apply((Interval) v[0]));
  }
}
