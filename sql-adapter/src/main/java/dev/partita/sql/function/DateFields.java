package dev.partita.sql.function;

import dev.partita.sql.expr.TimeArithmetic;
import dev.partita.sql.type.CalendarUnit;
import dev.partita.sql.type.Interval;
import dev.partita.sql.type.Numbers;
import dev.partita.sql.type.Temporals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.Locale;

/** What EXTRACT reads from a date, a time or an interval, with PostgreSQL's meanings. */
final class DateFields {
  private DateFields() {}

  /** An instant has the fields that it shows in {@code zone}. */
  static BigDecimal extract(String field, Object value, ZoneId zone) {
    String name = field.toLowerCase(Locale.ROOT);
    if (value instanceof Interval interval) {
      return name.equals("epoch")
          ? epoch(interval)
          : ofInterval(CalendarUnit.named(name), interval);
    } else if (value instanceof LocalTime time) {
      if (!name.equals("epoch")
          && (CalendarUnit.find(name) == null || CalendarUnit.named(name).isWholeDays())) {
        throw FunctionArguments.refuse(
            "A time of day", field, "Ask it for hour, minute, second or epoch.");
      }
      return extract(name, TimeArithmetic.sinceMidnight(time), zone);
    }
    LocalDateTime at = Temporals.local(value, zone);
    return switch (name) {
      case "epoch" ->
          epoch(
              Interval.of(
                  Duration.between(Instant.EPOCH, Temporals.instant(value, ZoneOffset.UTC))));
      case "dow" -> BigDecimal.valueOf(at.get(ChronoField.DAY_OF_WEEK) % 7);
      case "day_of_week", "dayofweek" ->
          BigDecimal.valueOf(at.get(ChronoField.DAY_OF_WEEK) % 7 + 1);
      case "isodow", "iso_day_of_week" -> BigDecimal.valueOf(at.get(ChronoField.DAY_OF_WEEK));
      case "doy", "day_of_year", "dayofyear" -> BigDecimal.valueOf(at.getDayOfYear());
      case "day_of_month", "dayofmonth" -> BigDecimal.valueOf(at.getDayOfMonth());
      case "isoyear", "iso_year", "iso_week_year" ->
          BigDecimal.valueOf(at.get(IsoFields.WEEK_BASED_YEAR));
      case "timezone" -> BigDecimal.valueOf(offset(value, zone));
      case "timezone_hour" -> BigDecimal.valueOf(offset(value, zone) / 3600);
      case "timezone_minute" -> BigDecimal.valueOf(offset(value, zone) / 60 % 60);
      default -> ofTimestamp(CalendarUnit.named(name), at);
    };
  }

  /** In seconds east of UTC. */
  private static int offset(Object value, ZoneId zone) {
    return Temporals.instant(value, zone).atZoneSameInstant(zone).getOffset().getTotalSeconds();
  }

  private static BigDecimal ofTimestamp(CalendarUnit unit, LocalDateTime at) {
    return switch (unit) {
      case MILLENNIUM -> BigDecimal.valueOf((at.getYear() + 999) / 1000);
      case CENTURY -> BigDecimal.valueOf((at.getYear() + 99) / 100);
      case DECADE -> BigDecimal.valueOf(at.getYear() / 10);
      case YEAR -> BigDecimal.valueOf(at.getYear());
      case QUARTER -> BigDecimal.valueOf(at.get(IsoFields.QUARTER_OF_YEAR));
      case MONTH -> BigDecimal.valueOf(at.getMonthValue());
      case WEEK -> BigDecimal.valueOf(at.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
      case DAY -> BigDecimal.valueOf(at.getDayOfMonth());
      default -> ofInterval(unit, TimeArithmetic.sinceMidnight(at.toLocalTime()));
    };
  }

  private static BigDecimal ofInterval(CalendarUnit unit, Interval interval) {
    long months = interval.months();
    Duration time = interval.time().abs();
    long sign = interval.time().isNegative() ? -1 : 1;
    long nanos = sign * (time.toSecondsPart() * 1_000_000_000L + time.toNanosPart());
    return switch (unit) {
      case MILLENNIUM, CENTURY, DECADE, YEAR -> BigDecimal.valueOf(months / unit.one().months());
      case QUARTER -> BigDecimal.valueOf(months % 12 / 3 + 1);
      case MONTH -> BigDecimal.valueOf(months % 12);
      case WEEK -> BigDecimal.valueOf(interval.days() / 7);
      case DAY -> BigDecimal.valueOf(interval.days());
      case HOUR -> BigDecimal.valueOf(sign * time.toHours());
      case MINUTE -> BigDecimal.valueOf(sign * time.toMinutesPart());
      case SECOND -> shortest(BigDecimal.valueOf(nanos, 9));
      case MILLISECOND -> shortest(BigDecimal.valueOf(nanos, 6));
      case MICROSECOND -> shortest(BigDecimal.valueOf(nanos, 3));
      case NANOSECOND -> BigDecimal.valueOf(nanos);
    };
  }

  /** A year counts as 365.25 days, which is 5.25 more than its twelve months of thirty. */
  private static BigDecimal epoch(Interval interval) {
    return shortest(
        interval
            .plus(Interval.of(Duration.ofHours(126).multipliedBy(interval.months() / 12)))
            .seconds());
  }

  private static BigDecimal shortest(BigDecimal number) {
    return Numbers.plain(number.stripTrailingZeros());
  }
}
