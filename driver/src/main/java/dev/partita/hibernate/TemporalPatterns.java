package dev.partita.hibernate;

/**
 * The SQL for HQL's date arithmetic. It takes no {@code TemporalUnit}, not even as an {@code Enum}:
 * to verify such a call the JVM would load version 7's class, which version 6 lacks.
 */
final class TemporalPatterns {
  private TemporalPatterns() {}

  static String extract(String unit) {
    return switch (unit) {
      case "DAY_OF_MONTH" -> "extract(day from ?2)";
      case "DAY_OF_WEEK" -> "dayofweek(?2)";
      case "DAY_OF_YEAR" -> "dayofyear(?2)";
      default -> "extract(?1 from ?2)";
    };
  }

  static String add(boolean ofInterval) {
    return ofInterval ? "(?3+?2)" : "timestampadd(?1,?2,?3)";
  }

  static String difference(boolean inUnits) {
    return inUnits ? "timestampdiff(?1,?2,?3)" : "(?3-?2)";
  }
}
