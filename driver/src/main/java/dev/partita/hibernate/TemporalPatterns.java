package dev.partita.hibernate;

import org.jspecify.annotations.Nullable;

/** The SQL for HQL's date arithmetic. A unit is either version's {@code TemporalUnit}. */
final class TemporalPatterns {
  private TemporalPatterns() {}

  static String extract(Enum<?> unit) {
    return switch (unit.name()) {
      case "DAY_OF_MONTH" -> "extract(day from ?2)";
      case "DAY_OF_WEEK" -> "dayofweek(?2)";
      case "DAY_OF_YEAR" -> "dayofyear(?2)";
      default -> "extract(?1 from ?2)";
    };
  }

  static String add(boolean ofInterval) {
    return ofInterval ? "(?3+?2)" : "timestampadd(?1,?2,?3)";
  }

  static String difference(@Nullable Enum<?> unit) {
    return unit == null ? "(?3-?2)" : "timestampdiff(?1,?2,?3)";
  }
}
